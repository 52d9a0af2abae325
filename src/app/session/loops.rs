//! `for` ... `end`. A loop's lines are collected as text, and run once for each value.

use std::{ops::RangeInclusive, vec};

use crate::{
    app::storage::Line,
    lang::{
        diagnostic::{Diagnostic, Span},
        rules::Targets,
        syntax::{Definition, Dialect, Names, Reader},
    },
};

/// The most passes of a loop, multiplied by those of each loop around it.
const MAX_PASSES: u64 = 1_000_000;
const MAX_NESTED: usize = 16;
/// The most text between a `for` and its `end`.
const MAX_BODY_BYTES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LoopError {
    Unclosed,
    StrayEnd(Span),
    /// A `for` or an `end` as the argument of a command.
    InArgument,
    TooManyPasses(Span),
    TooDeep(Span),
    TooLong,
}

impl From<LoopError> for Diagnostic {
    fn from(error: LoopError) -> Self {
        match error {
            LoopError::Unclosed => {
                Self::syntax("this `for` has no `end`, so its lines were not run")
                    .with_help("put `end` on a line of its own after the lines to repeat")
            }
            LoopError::StrayEnd(span) => Self::syntax("this `end` has no loop to close")
                .at(span, "no `for` is open here")
                .with_help("a loop begins with a line such as: for n in 1..9"),
            LoopError::InArgument => Self::syntax("a loop takes several lines")
                .with_help("write it in a script, or at the prompt"),
            LoopError::TooManyPasses(span) => {
                Self::limit("a loop, with those around it, can make at most 1,000,000 passes")
                    .at(span, "this list takes it past that")
                    .with_help("give a shorter list")
            }
            LoopError::TooDeep(span) => {
                Self::limit(format!("loops can be nested at most {MAX_NESTED} deep"))
                    .at(span, "this is too deep")
            }
            LoopError::TooLong => {
                Self::limit("a loop can hold at most 1,000,000 bytes, so this one will not run")
                    .with_help("see that each `for` has its `end`")
            }
        }
        .caused_by(error)
    }
}

/// A part of a list of values.
enum Run {
    Range(RangeInclusive<i64>),
    /// As it was written, since `1.5` and `3/2` spend different digits.
    One(Option<String>),
}

impl Run {
    /// `text` is known to be a part of a list of targets.
    fn read(text: &str) -> Self {
        let range = text.split_once("..").and_then(|(first, last)| {
            Some(first.trim().parse().ok()?..=last.trim_start_matches('=').trim().parse().ok()?)
        });
        range.map_or_else(|| Self::One(Some(text.trim().replace('−', "-"))), Self::Range)
    }

    fn count(&self) -> u64 {
        match self {
            Self::Range(range) => range.end().abs_diff(*range.start()) + 1,
            Self::One(_) => 1,
        }
    }

    fn next(&mut self) -> Option<String> {
        match self {
            Self::Range(range) => range.next().map(|whole| whole.to_string()),
            Self::One(text) => text.take(),
        }
    }
}

pub(super) struct Loop {
    variable: String,
    /// The text of the variable's present value.
    value: String,
    runs: std::iter::Peekable<vec::IntoIter<Run>>,
    /// Its own passes, multiplied by those of the loops around it.
    passes: u64,
    /// Each line's number and text.
    body: Vec<(usize, String)>,
    body_bytes: usize,
    next_line: usize,
    /// What the variable's name meant before, once the loop has begun.
    hidden: Option<Option<Definition>>,
}

impl Loop {
    /// A loop with no lines yet, over the list at `values` in `line`. `outer` are the loops that
    /// are running, from the outermost.
    pub fn new(
        variable: &str,
        line: &str,
        values: Span,
        outer: &[&Self],
    ) -> Result<Self, Diagnostic> {
        let list = substituted(values.of(line), outer, true);
        list.parse::<Targets>().map_err(|error| error.at(values, "in this list"))?;
        let runs: Vec<Run> = list.split(',').map(Run::read).collect();
        let passes =
            runs.iter().map(Run::count).sum::<u64>() * outer.last().map_or(1, |outer| outer.passes);
        if outer.len() >= MAX_NESTED {
            return Err(LoopError::TooDeep(values).into());
        } else if passes > MAX_PASSES {
            return Err(LoopError::TooManyPasses(values).into());
        }
        Ok(Self {
            variable: variable.to_owned(),
            value: String::new(),
            runs: runs.into_iter().peekable(),
            passes,
            body: Vec::new(),
            body_bytes: 0,
            next_line: 0,
            hidden: None,
        })
    }

    pub fn add_line(&mut self, number: usize, text: &str) -> Result<(), LoopError> {
        self.body_bytes += text.len() + 1;
        self.body.push((number, text.to_owned()));
        self.next_line = self.body.len();
        if self.body_bytes > MAX_BODY_BYTES { Err(LoopError::TooLong) } else { Ok(()) }
    }

    /// The next line to run. At the start of each pass, it gives the variable its next value.
    pub fn next_line(
        &mut self,
        names: &mut Names,
        dialect: Dialect,
    ) -> Result<Option<Line>, Diagnostic> {
        if self.next_line == self.body.len() {
            let Some(value) = self.next_value().filter(|_| !self.body.is_empty()) else {
                return Ok(None);
            };
            let numeral = Reader::new(dialect)
                .expression(&value)
                .map_err(|error| error.in_argument(&value))?;
            let old = names.replace(&self.variable, Definition::Value(numeral.expr))?;
            self.hidden.get_or_insert(old);
            (self.value, self.next_line) = (value, 0);
        }
        let (number, text) = &self.body[self.next_line];
        self.next_line += 1;
        Ok(Some(Line { number: *number, text: text.clone(), note: None }))
    }

    fn next_value(&mut self) -> Option<String> {
        loop {
            if let Some(value) = self.runs.peek_mut()?.next() {
                return Some(value);
            }
            self.runs.next();
        }
    }

    /// Whether this pass has lines left.
    pub fn has_more_lines(&self) -> bool {
        self.next_line < self.body.len()
    }

    /// Leaves out the rest of this pass, and all the others.
    pub fn cut_short(&mut self) {
        (self.runs, self.next_line) = (Vec::new().into_iter().peekable(), self.body.len());
    }

    /// Gives the variable's name back its earlier meaning.
    pub fn finish(self, names: &mut Names) {
        if let Some(old) = self.hidden {
            names.restore(&self.variable, old);
        }
    }

    /// The variable's name, and its present value.
    pub fn variable(&self) -> (String, String) {
        (self.variable.clone(), self.value.clone())
    }
}

/// `text` with the value of the variable `n` in place of each `$n` and `${n}`, and of each bare `n`
/// too if `is_list`.
pub(super) fn substituted(text: &str, loops: &[&Loop], is_list: bool) -> String {
    let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let (mut done, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(|c: char| c == '$' || is_list && c.is_ascii_alphabetic()) {
        let (before, found) = rest.split_at(start);
        let (open, close) = if found.starts_with("${") { ("${", "}") } else { ("$", "") };
        let unmarked = found.strip_prefix(open).unwrap_or(found);
        let (name, after) =
            unmarked.split_at(unmarked.find(|c| !is_in_name(c)).unwrap_or(unmarked.len()));
        let named = loops.iter().rev().find(|outer| outer.variable == name);
        done += before;
        rest = match named.zip(after.strip_prefix(close)) {
            Some((named, after)) => {
                done += &named.value;
                after
            }
            None => {
                done += &found[..found.len() - after.len()];
                after
            }
        };
    }
    done + rest
}
