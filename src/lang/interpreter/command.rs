//! Filling in the `$name` and `${code}` of a command.

use std::sync::Arc;

use super::{Event, Interpreter};
use crate::lang::{
    budget::Budget,
    code::{Outcome, SourceLine, Value, ValueKind, holes},
    operator::Operator,
};

impl Interpreter {
    /// `values` are those of the line's `${code}`s. A `$` before anything but a name stays, as
    /// LaTeX needs.
    pub(super) fn hand_over_command(&mut self, values: Vec<Value>, budget: &Budget) -> Outcome<()> {
        let line = Arc::clone(&self.line);
        let (mut text, mut done, mut values) = (String::new(), 0, values.into_iter());
        for hole in holes(&line.text) {
            let name = hole.inside.of(&line.text);
            let value = if hole.is_code { values.next() } else { self.value_of(name, budget) };
            let Some(value) = value else { continue };
            text += &line.text[done..hole.whole.start];
            done = hole.whole.end;
            let written = value.to_argument(self.machine.gauge())?;
            if value.kind() == ValueKind::Number
                && needs_brackets(&text, &written, &line.text[done..])
            {
                text.extend(["(", &written, ")"]);
            } else {
                text += &written;
            }
        }
        text += &line.text[done..];
        self.lend_numerals(&text);
        let words = text.split_once(':').map_or("", |(_, words)| words).to_owned();
        self.line = Arc::new(SourceLine { file: line.file.clone(), number: line.number, text });
        self.emit(Event::Command(words));
        Ok(())
    }
}

/// Whether the signs `before` and `after` a `number` would take only a part of it, as `^2` takes
/// only the 2 of 3/2. Where it stands alone, as a target or a tile does, it needs none.
fn needs_brackets(before: &str, number: &str, after: &str) -> bool {
    if number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || byte == b'_') {
        return false;
    }
    let is_fraction = number.bytes().all(|byte| byte.is_ascii_digit() || b"-/._".contains(&byte));
    let last_word = before.trim_end().rsplit([' ', '(']).next().unwrap_or_default();
    let next_word = after.trim_start().split([' ', '(']).next().unwrap_or_default();
    let is_operator = |word: &str| Operator::from_word(word).is_some() || word == "x";
    let binds_before = before.ends_with(|last: char| last.is_alphanumeric() || last == ')')
        || before.trim_end().ends_with(['-', '−', '*', '×', '/', '÷', ':', '^', '√', '|'])
        || is_operator(last_word);
    let binds_after = after.starts_with(|next: char| next.is_alphanumeric() || "($".contains(next))
        || after.trim_start().starts_with(['^', '!', '%', '|'])
        || after.trim_start().starts_with("**")
        || is_operator(next_word);
    !is_fraction || binds_before || binds_after
}

#[cfg(test)]
mod tests {
    use super::needs_brackets;

    #[test]
    fn a_number_is_bracketed_only_where_a_sign_would_split_it() {
        let bracketed = |line: &str, number| {
            let (before, after) = line.split_once('@').unwrap();
            needs_brackets(before, number, after)
        };
        for line in ["@^2", "@ ** 2", "1/@", "1 - @", "2@", "sqrt @", "@!", "@²", "@ mod 2"] {
            assert!(
                bracketed(line, "3/2") && bracketed(line, "-2") && !bracketed(line, "12"),
                "{line}"
            );
        }
        for line in
            [":search @", ":search 1,@ --all", ":search @..5", ":x --tiles=@", ":eval @ + 1"]
        {
            assert!(!bracketed(line, "3/2") && !bracketed(line, "-2"), "{line}");
        }
        assert!(bracketed(":eval @*2", "1+√5"));
    }
}
