//! The value of the line so far.

use super::Assistant;
use crate::{
    app::render::TermStyle,
    lang::{
        answer::{Puzzle, Working},
        budget::Budget,
        code::LineKind,
        diagnostic::excerpt,
        eval,
        rules::Stock,
        syntax::{Definition, Expr, LexemeKind, lex},
    },
};

const MAX_LINE_BYTES: usize = 1000;

impl Assistant {
    /// What stands after the cursor. `None` unless the line has a value, found within `budget`.
    pub fn preview(&self, line: &str, style: TermStyle, budget: &Budget) -> Option<String> {
        if line.len() > MAX_LINE_BYTES
            || line.contains('\n')
            || LineKind::of(line) != LineKind::Bare
        {
            return None;
        }
        let (rules, expr) = (&self.settings.rules, self.read(&with_brackets_closed(line), budget)?);
        let within_rules = eval::evaluate(&expr, rules, budget);
        let breaks_rules = within_rules.is_err() || rules.check_part(&expr).is_err();
        let result = within_rules.or_else(|_| eval::evaluate_freely(&expr, budget));
        let (value, spent) = (result.ok()?.predicate(), rules.stock.spent_by(&expr));
        let details = match (rules.stock == Stock::Anything, breaks_rules) {
            (true, false) => String::new(),
            (true, true) => "  (against the rules)".to_owned(),
            (false, false) => format!("  ({})", rules.stock.counted(spent)),
            (false, true) => format!("  ({}, against the rules)", rules.stock.counted(spent)),
        };
        Some(style.spell(&format!("   {}{details}", excerpt(&value))).into_owned())
    }

    fn read(&self, line: &str, budget: &Budget) -> Option<Expr> {
        let reader = self.settings.reader(&self.names);
        if LineKind::first_word(line) == "let" {
            let Definition::Value(expr) = reader.definition(line, None, 1).ok()?.definition else {
                return None;
            };
            Some(expr)
        } else if let Some(stack) = self.stack.as_ref().filter(|_| !line.contains('=')) {
            reader.on_stack(line, &Vec::from_iter(stack)).ok()?.pushed.pop()
        } else {
            let puzzle = Puzzle { rules: &self.settings.rules, reader, budget };
            Some(Working::default().read(line, None, puzzle).ok()?.expr)
        }
    }
}

/// `line`, with a partner for each bracket that is still open.
fn with_brackets_closed(line: &str) -> String {
    let mut open = Vec::new();
    for lexeme in lex(line) {
        match lexeme.kind {
            LexemeKind::Open(_) => open.push(lexeme.span.of(line)),
            LexemeKind::Close(_) => _ = open.pop(),
            _ => {}
        }
    }
    let partner = |opening: &str| {
        let pairs = [("[", "]"), ("{", "}"), ("⌊", "⌋"), ("⌈", "⌉")];
        pairs.into_iter().find(|pair| opening.ends_with(pair.0)).map_or(")", |pair| pair.1)
    };
    open.into_iter().rev().map(partner).fold(line.to_owned(), |line, closing| line + closing)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::session::testing::InMemory;

    #[test]
    fn a_line_has_a_value_before_its_brackets_close() {
        let mut fours = InMemory::with_files(&[]);
        fours.enter("n := 44");
        let assistant = fours.session.assistant();
        let preview = |line| assistant.preview(line, TermStyle::PLAIN, &Budget::unlimited());
        assert_eq!(preview("4*[4+(n").unwrap(), "   = 192  (4 fours)");
        assert!(
            preview("2+3").unwrap().contains("= 5") && preview("2+3").unwrap().contains("against")
        );
        assert_eq!(preview("4*(4+"), None);
        assert_eq!(preview("print 4"), None);
    }
}
