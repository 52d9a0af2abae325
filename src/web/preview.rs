//! An answer that is still being typed: how it looks, what it makes and what it spends.

use std::{iter, time::Duration};

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    answer::{Answer, reader},
    browser,
    engine::Engine,
    keypad,
    view::{Formula, Problem, Reply, reply, sentence},
};
use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::Diagnostic,
    eval,
    number::Number,
    operator::Precedence,
    rules::{RuleSet, Stock, Usage},
    syntax::{Expr, LexemeKind, Markup, Notation, Printer, Reader, StandIn, lex},
};

/// Less than the gap between two keys. A value that takes longer waits for the Check button.
const PATIENCE: Duration = Duration::from_millis(30);
/// A longer answer is read only when it is submitted.
const LONGEST: usize = 1000;
/// The deepest stack that is shown.
const MAX_STACK: usize = 12;

#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    formula: Option<Formula>,
    /// With its sign: `= 7`, `≈ 1.414214`.
    value: Option<String>,
    /// If so, the formula has a blank or a bracket that has not been typed yet.
    is_unfinished: bool,
    problems: Vec<Problem>,
    notes: Vec<String>,
    /// In RPN, from the bottom.
    stack: Vec<String>,
    /// For each piece of the keypad.
    spent: Vec<bool>,
    /// What earlier steps made, and later ones have not used.
    made: Vec<String>,
    /// The value of the last line, if that could be a step.
    step_value: Option<String>,
}

#[wasm_bindgen]
impl Engine {
    /// Under the rules in force.
    pub fn preview(&self, typed: &str) -> Reply<Preview> {
        reply(Preview::new(typed, &self.rules(), self.setup.rpn, &browser::budget(Some(PATIENCE))))
    }

    /// Under the rules of the question that a lesson or a game is asking.
    #[wasm_bindgen(js_name = previewReply)]
    pub fn preview_reply(&self, typed: &str, is_rpn: bool) -> Reply<Preview> {
        let budget = &browser::budget(Some(PATIENCE));
        let preview = |rules| Preview::new(typed, rules, is_rpn, budget);
        reply(self.question_rules.as_ref().map(preview).unwrap_or_default())
    }
}

impl Preview {
    pub(super) fn new(typed: &str, rules: &RuleSet, is_rpn: bool, budget: &Budget) -> Self {
        let mut preview = Self::default();
        if typed.len() > LONGEST {
            return preview;
        }
        let reader = &reader(rules, is_rpn);
        preview.count_pieces(typed, rules);
        // A line that follows steps has their results in it, so only its arithmetic is checked.
        let start = typed.rfind('\n').map_or(0, |newline| newline + 1);
        let arithmetic = RuleSet { limits: rules.limits, ..RuleSet::unrestricted() };
        let answer = Answer::read(&typed[start..], rules, reader, budget);
        let is_step = start > 0 || answer.is_joined;
        let mistake =
            preview.show(&answer.text, if start > 0 { &arithmetic } else { rules }, reader, budget);
        if let Some(error) = mistake.err().filter(|error| !may_pass(error, &answer, rules)) {
            let errors = iter::once(&error).chain(error.others());
            let placed = |error: &Diagnostic| Problem::within(&error.clone().shifted(start), typed);
            preview.problems = errors.map(placed).collect();
        }
        preview.step_value.take_if(|_| is_rpn || typed[start..].contains('='));
        preview.notes.retain(|_| !is_step);
        preview
    }

    /// Fails for a mistake that typing more cannot put right.
    fn show(
        &mut self,
        text: &str,
        rules: &RuleSet,
        reader: &Reader<'_>,
        budget: &Budget,
    ) -> Result<(), Diagnostic> {
        let reading = match reader.expression(text) {
            Ok(reading) => reading,
            Err(_) if text.trim().is_empty() => return Ok(()),
            Err(error) => {
                self.is_unfinished = true;
                let expr = completed(text, rules, reader).ok_or(error)?;
                return self.show_unfinished(&expr, text.len(), rules, reader, budget);
            }
        };
        let expr = &reading.expr;
        self.formula = Some(Formula::new(expr, rules));
        self.notes = reading.notes.iter().map(|note| sentence(note)).collect();
        let result = eval::evaluate(expr, rules, budget);
        if let Ok(result) = &result {
            self.value = Some(match expr.as_decimal(&result.value) {
                Some(decimal) => format!("= {decimal}"),
                None => result.predicate(),
            });
            self.stack = vec![result.value.brief()];
            let is_step = expr.root() > 0 && result.value.as_rational().is_some();
            self.step_value = is_step.then(|| expr.quote(&result.value));
        }
        rules.check_part(expr)?;
        match result {
            Err(error) if budget.check() != Err(Stop::TimedOut) => Err(error),
            _ => Ok(()),
        }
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

    /// This only dims keys, so it counts numbers as they are typed, whether or not they parse.
    fn count_pieces(&mut self, typed: &str, rules: &RuleSet) {
        let pieces: Vec<String> = keypad::pieces(rules).iter().map(u64::to_string).collect();
        let is_counted = rules.usage != Usage::Any && !rules.stock.pieces().is_empty();
        self.spent = vec![false; pieces.len()];
        let mut lines = typed.split('\n').peekable();
        while let Some(line) = lines.next() {
            let (left, right) = line.split_once('=').unwrap_or((line, ""));
            let is_number = |side: &str| !side.trim().contains(|c: char| !c.is_ascii_digit());
            let sum = if is_number(left) && !is_number(right) { right } else { left };
            for lexeme in lex(sum).iter().filter(|lexeme| lexeme.kind == LexemeKind::Digits) {
                let number = lexeme.span.of(sum);
                let unspent = |spent: &[bool], wanted: &str| {
                    (0..pieces.len()).find(|&at| is_counted && !spent[at] && pieces[at] == wanted)
                };
                let from_step = self.made.iter().position(|made| made == number);
                match (unspent(&self.spent, number), from_step, &rules.stock) {
                    (Some(at), ..) => self.spent[at] = true,
                    (_, Some(at), _) => _ = self.made.remove(at),
                    (.., Stock::Tiles(_)) => {}
                    _ => {
                        for digit in number.split_inclusive(|_| true) {
                            unspent(&self.spent, digit)
                                .into_iter()
                                .for_each(|at| self.spent[at] = true);
                        }
                    }
                }
            }
            if lines.peek().is_some() && !right.trim().is_empty() {
                self.made.push(right.trim().to_owned());
            }
        }
    }
}

/// Whether `error` may only be that a tile, or a run of equals signs, is half typed.
fn may_pass(error: &Diagnostic, answer: &Answer, rules: &RuleSet) -> bool {
    let last = error.span().filter(|span| span.end == answer.text.len());
    let last = last.and_then(|span| answer.text.get(span));
    let begins_a_tile = last.is_some_and(|begun| {
        let mut tiles = rules.stock.pieces().into_iter().map(|tile| tile.to_string());
        tiles.any(|tile| tile.len() > begun.len() && tile.starts_with(begun))
    });
    begins_a_tile || answer.is_joined || answer.text.contains('=')
}

/// What `text` would be with the fewest signs added, if it is only the start of an expression.
fn completed(text: &str, rules: &RuleSet, reader: &Reader<'_>) -> Option<Expr> {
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
    endings.iter().find_map(|ending| Some(reader.expression(&[text, ending].concat()).ok()?.expr))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::rules::Loader;

    fn preview(typed: &str, preset: &str, is_rpn: bool) -> Preview {
        let rules = Loader { year: 2027 }.preset(preset).unwrap();
        Preview::new(typed, &rules, is_rpn, &Budget::unlimited())
    }

    #[test]
    fn no_start_of_a_right_answer_is_a_mistake() {
        for (answer, preset, is_rpn) in [
            ("(4+4!)÷√4−.4_", "classic", false),
            ("√(4×4)^−4.4", "classic", false),
            ("44 4 ÷ 4 √ −", "classic", true),
            ("4,4!+4/", "classic", true),
            ("75×3 = 225\n225−6", "countdown", false),
            ("4+4=8+4=12", "classic", false),
        ] {
            for (end, _) in answer.char_indices() {
                let problems = preview(&answer[..end], preset, is_rpn).problems;
                assert!(problems.is_empty(), "{}: {problems:?}", &answer[..end]);
            }
        }
    }

    #[test]
    fn a_mistake_shows_before_the_answer_is_finished() {
        for typed in ["4+×", "4+5+", "44+44+4+", "4)+"] {
            assert!(!preview(typed, "classic", false).problems.is_empty(), "{typed}");
        }
    }

    #[test]
    fn the_stack_and_the_spent_pieces_follow_the_typing() {
        let rpn = preview("4 4 ! 4", "classic", true);
        assert_eq!(
            (rpn.stack, rpn.spent),
            (["4", "24", "4"].map(String::from).into(), vec![true, true, true, false])
        );
        let steps = preview("75×3 = 225\n100+6 = 106\n225−", "countdown", false);
        assert_eq!(
            (steps.spent, steps.made),
            (vec![false, false, true, true, true, true], vec!["106".to_owned()])
        );
    }
}
