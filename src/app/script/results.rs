//! The results of lines that are no commands.

use serde::Serialize;

use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Format, InputMode, Show, Table},
        render::{Renderer, Tone, text},
    },
    lang::{
        code::ValueKind,
        diagnostic::{Message, excerpt},
        eval::Evaluation,
        interpreter::{Defined, Field, Judged, Meaning, Printed, PrintedForm, Tally},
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

/// An answer or a claim that keeps to the rules.
#[derive(Clone, Copy, Serialize)]
#[serde(into = "AnswerRecord")]
pub(crate) struct RightAnswer<'a>(pub &'a Judged, pub &'a RuleSet);

#[derive(Serialize)]
struct AnswerRecord {
    #[serde(flatten)]
    result: Evaluated,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Message>,
}

impl From<RightAnswer<'_>> for AnswerRecord {
    fn from(RightAnswer(Judged { expr, result, notes, .. }, rules): RightAnswer<'_>) -> Self {
        Self { result: Evaluated::new(expr, result, rules), notes: notes.clone() }
    }
}

impl Response for RightAnswer<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Judged { expr, claimed, result, notes, .. } = self.0;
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
#[derive(Serialize)]
pub(crate) struct SoFar<'a>(pub RightAnswer<'a>);

impl Response for SoFar<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self(RightAnswer(Judged { expr, result, .. }, _)) = self;
        let remark = out.style().paint(Tone::Dim, "so far; the next line can build on it");
        out.print(&format!("{}   {remark}", equation(&expr.infix(), result)))
    }
}

/// The value of an expression that breaks a rule. The error follows, and is all that JSON has.
pub(crate) struct ValueOutsideRules(pub Number);

impl Show for ValueOutsideRules {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.is_json() {
            return Ok(());
        }
        let style = out.style();
        let remark = style.paint(Tone::Dim, "though not in this puzzle");
        out.print(&format!("{}   {remark}", style.paint(Tone::Strong, &self.0)))
    }
}

/// A script defines its names without a word.
impl Show for Defined {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.is_json() || out.mode() == InputMode::Script {
            return Ok(());
        }
        let (definition, spends) = self.described(out.rules());
        let spends = out.style().paint(Tone::Dim, spends);
        out.print(&format!("{}   {spends}", text::safe(&definition)))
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

/// What `print` shows.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Printout {
    Text { text: String },
    Table(Table),
}

impl From<Printed> for Printout {
    fn from(printed: Printed) -> Self {
        let (headings, rows) = match printed.0 {
            PrintedForm::Text(text) => return Self::Text { text },
            PrintedForm::Table { headings, rows } => (headings, rows),
        };
        let cell = |Field { text, kind }| match kind {
            _ if text.is_empty() => Cell::Empty,
            Some(ValueKind::Number) => Cell::Value(text),
            Some(ValueKind::Truth) => Cell::Truth(text == "true"),
            _ => Cell::Text(text),
        };
        let mut table = Table::new("Results", headings);
        rows.into_iter().for_each(|row| table.push(row.into_iter().map(cell)));
        Self::Table(table)
    }
}

impl Response for Printout {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match self {
            Self::Text { text } if out.format() == Format::Text => {
                out.print(&text::safe_echo(text))
            }
            Self::Text { text } => out.print_verbatim(&text::safe_echo(text)),
            Self::Table(table) => out.print_table(table),
        }
    }
}

/// What a script with claims or `assert`s ends with. It is a note, so the results stay as they are.
impl Show for Tally {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let Self { passed, failed } = *self;
        if passed + failed == 0 {
            return Ok(());
        }
        out.note(&format!("{} passed, {} failed", with_commas(passed), with_commas(failed)))
    }
}
