//! The results of lines that are no commands.

use serde::Serialize;
use serde_json::json;

use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Format, InputMode, Table},
        render::{Renderer, Tone, text},
    },
    lang::{
        diagnostic::{Message, excerpt},
        eval::Evaluation,
        interpreter::{Defined, Field, Judged, Layout, Meaning, Printed, Tally},
        number::{Number, with_commas},
        rules::{RuleSet, Stock},
        syntax::{Expr, Markup, Printer},
    },
};

/// The fields that `eval` prints, and that `explain` adds to.
#[derive(Serialize)]
pub(crate) struct Evaluated {
    value: Option<String>,
    approx: String,
    used: usize,
    infix: String,
    rpn: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    counts_as: Option<String>,
}

impl Evaluated {
    pub fn new(expr: &Expr, result: &Evaluation, rules: &RuleSet) -> Self {
        let dialect = rules.dialect();
        Self {
            value: result.value.as_rational().map(ToString::to_string),
            approx: result.value.approx(),
            used: rules.stock.spent_by(expr),
            infix: Printer { guards_percent: dialect.is_calculator, ..Printer::new(Markup::Ascii) }
                .print(expr),
            rpn: expr.rpn(dialect),
            level: rules.level(expr),
            counts_as: result.counts_as.as_ref().map(ToString::to_string),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    result: Evaluated,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [Message],
}

impl Response for Judged {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let result = Evaluated::new(&self.expr, &self.result, out.rules());
        out.print_json(&Json { result, notes: &self.notes })
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { expr, claimed, result, notes, .. } = self;
        notes.iter().try_for_each(|note| out.note(note))?;
        out.print(&match (claimed, out.mode()) {
            (Some(target), _) => {
                let sign = if result.counts_as.is_some() { "≈" } else { "=" };
                [&out.style().paint(Tone::Good, "✓"), &target.infix(), sign, &expr.infix()]
                    .join(" ")
            }
            (None, InputMode::Shell) => result.value.to_string(),
            (None, InputMode::Script) => equation(&expr.infix(), result),
            (None, InputMode::Prompt) => with_details(expr, result, out),
        })
    }
}

/// Where there is nothing to spend, there is no puzzle, and so only the value matters.
fn with_details(expr: &Expr, result: &Evaluation, out: &Renderer<'_>) -> String {
    let (rules, style) = (out.rules(), out.style());
    let value = style.paint(Tone::Strong, &result.value);
    if rules.stock == Stock::Anything {
        return value;
    }
    let spent = rules.stock.counted(rules.stock.spent_by(expr));
    let level = rules.level(expr).map(|level| format!(", level {level}")).unwrap_or_default();
    let (infix, rpn) = (excerpt(&expr.to_string()), excerpt(&expr.rpn(rules.dialect())));
    format!("{value}   {}", style.paint(Tone::Dim, format!("{infix}   RPN {rpn}   {spent}{level}")))
}

fn equation(left: &str, result: &Evaluation) -> String {
    [left, &result.predicate()].join(" ")
}

/// A true step of working, which is no whole answer yet.
pub(crate) struct SoFar<'a>(pub &'a Judged);

impl Response for SoFar<'_> {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        self.0.json(out)
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let remark = out.style().paint(Tone::Dim, "so far; the next line can build on it");
        out.print(&format!("{}   {remark}", equation(&self.0.expr.infix(), &self.0.result)))
    }
}

/// The value of an expression that breaks a rule. The error follows, and is all that JSON has.
pub(crate) struct ValueOutsideRules(pub Number);

impl Response for ValueOutsideRules {
    fn json(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let style = out.style();
        let remark = style.paint(Tone::Dim, "though not in this puzzle");
        out.print(&format!("{}   {remark}", style.paint(Tone::Strong, &self.0)))
    }
}

/// A script defines its names without a word.
impl Response for Defined {
    fn json(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.mode() == InputMode::Script {
            return Ok(());
        }
        let (definition, spends) = self.described(out.rules());
        out.print(&format!(
            "{}   {}",
            text::safe(&definition),
            out.style().paint(Tone::Dim, spends)
        ))
    }
}

impl Defined {
    /// What the name stands for, and what it spends.
    pub(crate) fn described(&self, rules: &RuleSet) -> (String, String) {
        match &self.meaning {
            Meaning::Value { result, spent } => {
                let spends = format!("spends {} at each use", rules.stock.counted(*spent));
                (equation(&self.name, result), spends)
            }
            Meaning::Function { head, body } => (
                format!("{head} = {}", excerpt(body)),
                "spends what it would spend written out".into(),
            ),
        }
    }
}

impl Response for Printed {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match &self.0 {
            Layout::Text(text) => out.print_json(&json!({ "text": text })),
            Layout::Table { .. } => self.text(out),
        }
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match &self.0 {
            Layout::Text(text) if out.format() == Format::Text => out.print(&text::safe_echo(text)),
            Layout::Text(text) => out.print_verbatim(&text::safe_echo(text)),
            Layout::Table { headings, rows } => {
                let cell = |Field { text, is_number }: &Field| match text.clone() {
                    text if text.is_empty() => Cell::Empty,
                    text if *is_number => Cell::Value(text),
                    text => Cell::Text(text),
                };
                let mut table = Table::new("Results", headings);
                rows.iter().for_each(|row| table.push(row.iter().map(cell)));
                out.print_table(&table)
            }
        }
    }
}

/// What a script with claims or `assert`s ends with. It is a note, so the results stay as they are.
pub(crate) struct Count(pub Tally);

impl Response for Count {
    fn json(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        self.text(out)
    }

    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Tally { passed, failed } = self.0;
        if passed + failed == 0 {
            return Ok(());
        }
        out.note(&format!("{} passed, {} failed", with_commas(passed), with_commas(failed)))
    }
}
