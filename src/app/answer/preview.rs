//! An answer that is still being typed: how it looks, what it makes and what it spends.

use std::{iter, time::Duration};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{keys::NumberKeys, problem, read, reader};
use crate::{
    app::{
        host::Host,
        page::{Formula, Page, PageCall, Problem},
        rules::page::keypad,
    },
    lang::{
        answer::{Answer, Puzzle, Working},
        budget::{Budget, Stop},
        diagnostic::{Diagnostic, Message},
        eval,
        number::Number,
        operator::Precedence,
        rules::RuleSet,
        syntax::{Expr, LexemeKind, Markup, Notation, Printer, Reader, StandIn, lex},
    },
};

/// Less than the gap between two keys. A value that takes longer waits for the Check button.
const PATIENCE: Duration = Duration::from_millis(30);
/// A longer answer is read only when it is submitted.
const LONGEST: usize = 1000;
/// The deepest stack that is shown.
const MAX_STACK: usize = 12;

/// The longest result that a key can bring back.
const LONGEST_RESULT: usize = 24;

/// A preview under the rules in force.
#[derive(Deserialize, TS)]
pub(crate) struct PreviewAnswer {
    pub(super) text: String,
    /// The number keys that typed it, as far as they are known.
    pub(super) pressed: Vec<usize>,
}

#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Preview {
    /// That of the last line.
    formula: Option<Formula>,
    /// With its sign: `= 7`, `≈ 1.414214`.
    pub(super) value: Option<String>,
    /// If so, the formula has a blank or a bracket that has not been typed yet.
    is_unfinished: bool,
    pub(super) problems: Vec<Problem>,
    notes: Vec<Message>,
    /// In RPN, from the bottom.
    pub(super) stack: Vec<String>,
    pub(super) keys: NumberKeys,
    /// The value of the last line, if that could be a step.
    pub(super) step_value: Option<String>,
}

impl PageCall for PreviewAnswer {
    type Reply = Preview;

    fn call(self, page: &mut Page) -> Result<Preview, Problem> {
        Ok(self.under(&page.rules(), page.setup.rpn, page))
    }
}

impl PreviewAnswer {
    pub fn under(&self, rules: &RuleSet, is_rpn: bool, page: &Page) -> Preview {
        Preview::new(self, rules, is_rpn, &page.host.budget(Some(PATIENCE)))
    }
}

impl Preview {
    pub(super) fn new(
        request: &PreviewAnswer,
        rules: &RuleSet,
        is_rpn: bool,
        budget: &Budget,
    ) -> Self {
        let typed = request.text.as_str();
        if typed.len() > LONGEST {
            return Self::default();
        }
        let puzzle = Puzzle { rules, reader: reader(rules, is_rpn), budget };
        let mut preview =
            Self { keys: NumberKeys::count(typed, &request.pressed, puzzle), ..Self::default() };
        let start = typed.rfind('\n').map_or(0, |newline| newline + 1);
        // Blanks in place of the earlier lines keep the spans true to the whole text.
        let line = &(" ".repeat(start) + &typed[start..]);
        // A line that follows steps has their results in it, so its rules are checked on the whole.
        let arithmetic = &RuleSet { limits: rules.limits, ..RuleSet::unrestricted() };
        let shown = preview
            .show(line, if start > 0 { Puzzle { rules: arithmetic, ..puzzle } } else { puzzle });
        let mistake = shown.and_then(|()| match read(typed, rules, is_rpn, budget) {
            Ok(answer) if start > 0 && !preview.is_unfinished => {
                rules.check_part(&answer.expr).map_err(|error| answer.locate(error))
            }
            _ => Ok(()),
        });
        if let Some(error) = mistake.err().filter(|_| !preview.may_be_half_typed(line, rules)) {
            preview.problems =
                iter::once(&error).chain(error.others()).map(|it| problem(it, typed)).collect();
        }
        preview
            .step_value
            .take_if(|_| is_rpn || line.contains('=') || !preview.problems.is_empty());
        preview
    }

    /// Fails for a mistake that typing more cannot put right.
    fn show(&mut self, line: &str, puzzle: Puzzle) -> Result<(), Diagnostic> {
        let Puzzle { rules, reader, budget } = puzzle;
        let error = match Working::default().read(line, None, puzzle) {
            Ok(answer) => return self.show_finished(&answer, puzzle),
            Err(_) if line.trim().is_empty() => return Ok(()),
            Err(error) => error,
        };
        if let Some(expr) = completed(line, puzzle) {
            self.is_unfinished = true;
            return self.show_unfinished(&expr, line.len(), rules, &reader, budget);
        }
        let in_other_notation = read(line, rules, reader.notation == Notation::Rpn, budget);
        self.show_finished(&in_other_notation.map_err(|_| error)?, puzzle)
    }

    fn show_finished(
        &mut self,
        answer: &Answer,
        Puzzle { rules, budget, .. }: Puzzle,
    ) -> Result<(), Diagnostic> {
        let expr = &answer.expr;
        self.formula = Some(Formula::new(expr, rules));
        self.notes = answer.notes.iter().cloned().map(Message::sentence).collect();
        let result = eval::evaluate(expr, rules, budget);
        if let Ok(result) = &result {
            let decimal = expr.as_decimal(&result.value);
            self.value =
                Some(decimal.as_ref().map_or_else(|| result.predicate(), |it| format!("= {it}")));
            self.stack = vec![result.value.brief()];
            let exact = decimal.or_else(|| Some(result.value.as_rational()?.to_string()));
            self.step_value = exact.filter(|text| expr.root() > 0 && text.len() <= LONGEST_RESULT);
        }
        rules.check_part(expr).map_err(|error| answer.locate(error))?;
        match result {
            Err(error) if budget.check() != Err(Stop::TimedOut) => Err(answer.locate(error)),
            _ => Ok(()),
        }
    }

    /// Whether a mistake may only be that a tile, a result or a run of equals signs is half typed.
    fn may_be_half_typed(&self, line: &str, rules: &RuleSet) -> bool {
        let begun = &line[line.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let tiles = rules.stock.pieces().into_iter().map(|tile| tile.to_string());
        let mut numbers = tiles.chain(self.keys.results.iter().map(|result| result.label.clone()));
        let is_begun = |number: String| number.len() > begun.len() && number.starts_with(begun);
        let is_run =
            line.split_once('=').is_some_and(|(left, _)| left.trim().parse::<i64>().is_err());
        !begun.is_empty() && numbers.any(is_begun) || is_run || line.trim_end().ends_with('=')
    }

    /// The nodes of `expr` that lie past `length` were not typed.
    fn show_unfinished(
        &mut self,
        expr: &Expr,
        length: usize,
        rules: &RuleSet,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let is_typed = |node: usize| expr.nodes()[node].span.start < length;
        if reader.notation == Notation::Rpn {
            let (values, _) = eval::trace(expr, rules, budget);
            for (node, value) in values.iter().enumerate().take_while(|&(node, _)| is_typed(node)) {
                self.stack.truncate(self.stack.len() - expr.operands(node).len());
                self.stack.push(Number::brief(value));
                self.formula = Some(Formula::new(&expr.part(node), rules));
            }
        } else {
            let blank = || StandIn { text: "□".to_owned(), precedence: Precedence::Atom };
            let stand_ins: Vec<_> =
                (0..expr.nodes().len()).map(|node| (!is_typed(node)).then(blank)).collect();
            let printer = Printer::for_dialect(Markup::MathMl, rules.dialect());
            self.formula =
                Some(Formula::printed(expr, Printer { stand_ins: &stand_ins, ..printer }));
        }
        match rules.check_part(expr) {
            Err(error) if error.span().is_some_and(|span| span.end <= length) => Err(error),
            _ => Ok(()),
        }
    }
}

/// What `text` would be with the fewest signs added, if it is only the start of an expression.
fn completed(text: &str, puzzle: Puzzle) -> Option<Expr> {
    let Puzzle { rules, reader, .. } = puzzle;
    let piece = keypad::pieces(rules).first().copied().unwrap_or(1);
    let endings: Vec<String> = match reader.notation {
        Notation::Rpn => {
            let plus = if text.trim().contains(' ') { " +" } else { "+" };
            (1..MAX_STACK).map(|count| plus.repeat(count)).collect()
        }
        _ => {
            let depth = lex(text).iter().fold(0usize, |depth, lexeme| match lexeme.kind {
                LexemeKind::Open(_) => depth + 1,
                LexemeKind::Close(_) => depth.saturating_sub(1),
                _ => depth,
            });
            let operands = [
                String::new(),
                format!("{piece}"),
                format!(" {piece}"),
                format!(",{piece}"),
                format!("{piece},{piece}"),
                format!("({piece},{piece})"),
            ];
            operands.map(|operand| operand + &")".repeat(depth)).into()
        }
    };
    let read =
        |ending: &String| Working::default().read(&[text, ending].concat(), None, puzzle).ok();
    endings.iter().filter_map(read).find(|answer| answer.joined.is_none()).map(|answer| answer.expr)
}
