//! What happens as lines are run.

use std::{fmt, sync::Arc};

use crate::lang::{
    answer::Answer,
    code::ValueKind,
    diagnostic::{Diagnostic, Message},
    eval::Evaluation,
    number::Number,
    rules::RuleSet,
    syntax::Expr,
};

/// Something that a line did. [`Interpreter::line`](super::Interpreter::line) says which line.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// An answer that keeps the rules, or a claim that holds.
    Answer(Judged),
    /// A true step of working at the prompt, which is no whole answer yet.
    Step(Judged),
    /// An expression at the prompt that has this value, but breaks a rule.
    OutsideRules(Number, Diagnostic),
    /// A `let`.
    Defined(Defined),
    /// A line has changed the stack that lasts from line to line. The notes are on its spelling.
    Stacked(Vec<Note>),
    /// A `print`.
    Printed(Printed),
    /// How a spelling with two readings was read, on a line that gives no answer.
    Note(Note),
    /// What follows a line's `:`, with each `$name` and `${code}` filled in. The caller runs it.
    Command(String),
    /// Code has called a command as a function. An interpreter has none unless it is given them.
    Call(Call),
    /// An answer, a claim, a `let` or an `assert` failed. It changed nothing, and the script goes on.
    Failed(Diagnostic),
    /// An error in code, which ends the script.
    Aborted(Diagnostic),
    /// `exit` or `quit`.
    Quit,
}

/// An answer, and what it makes.
#[derive(Debug)]
pub struct Judged {
    pub(crate) expr: Arc<Expr>,
    pub(crate) claimed: Option<Expr>,
    pub(crate) result: Evaluation,
    pub(crate) notes: Vec<Message>,
    /// A line that means the same by itself, if this one builds on earlier steps.
    pub(crate) joined: Option<String>,
}

impl Judged {
    pub(crate) fn new(answer: Answer, result: Evaluation, rules: &RuleSet) -> Self {
        let (mut notes, joined) = (answer.all_notes(), answer.line());
        notes.extend(result.tolerance_note(rules));
        Self { expr: Arc::new(answer.expr), claimed: answer.claimed, result, notes, joined }
    }

    /// Its exact value.
    pub fn value(&self) -> &Number {
        &self.result.value
    }

    /// It as ASCII infix, with its names written out.
    pub fn infix(&self) -> String {
        self.expr.infix()
    }

    /// Whether the line said what it makes, as `7 = 44/4 - 4` does.
    pub fn is_claim(&self) -> bool {
        self.claimed.is_some()
    }

    /// How each spelling with two readings was read, and how steps were joined.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().map(Message::as_str)
    }
}

/// A name that `let` has defined.
#[derive(Debug)]
pub struct Defined {
    pub(crate) name: String,
    pub(crate) meaning: Meaning,
}

#[derive(Debug)]
pub(crate) enum Meaning {
    /// It spends `spent` digits or tiles at each use.
    Value { result: Evaluation, spent: usize },
    /// As they were written: `half(x)` and `x/√4`.
    Function { head: String, body: String },
}

impl Defined {
    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its value, unless it is a function.
    pub fn value(&self) -> Option<&Number> {
        if let Meaning::Value { result, .. } = &self.meaning { Some(&result.value) } else { None }
    }
}

/// A remark that is no result and no error.
#[derive(Debug)]
pub struct Note(pub(crate) Message);

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What `print` shows. A list of records is a table, which is displayed with tabs between its cells.
#[derive(Debug)]
pub struct Printed(pub(crate) PrintedForm);

#[derive(Debug)]
pub(crate) enum PrintedForm {
    Text(String),
    /// The records of a list, under the names of their fields.
    Table {
        headings: Vec<String>,
        rows: Vec<Vec<Field>>,
    },
}

/// One value of a record, in a table.
#[derive(Debug, Default)]
pub(crate) struct Field {
    /// Empty for `none`, and for a field that this record lacks.
    pub text: String,
    /// `None` where the text is empty for lack of a value.
    pub kind: Option<ValueKind>,
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            PrintedForm::Text(text) => f.write_str(text),
            PrintedForm::Table { headings, rows } => {
                f.write_str(&headings.join("\t"))?;
                rows.iter().try_for_each(|row| {
                    let texts: Vec<&str> = row.iter().map(|field| &*field.text).collect();
                    write!(f, "\n{}", texts.join("\t"))
                })
            }
        }
    }
}

/// A command that code has called, such as `search(24, count: true)`.
#[derive(Debug)]
pub struct Call {
    pub(crate) name: String,
    pub(crate) arguments: Vec<Argument>,
    pub(crate) options: Vec<(String, Argument)>,
}

/// A value that code passes to a command, with each number written as it would be typed.
#[derive(Clone, Debug)]
pub(crate) enum Argument {
    Truth(bool),
    Word(String),
    List(Vec<String>),
}

impl Argument {
    pub fn words(&self) -> Vec<String> {
        match self {
            Self::Truth(truth) => vec![truth.to_string()],
            Self::Word(word) => vec![word.clone()],
            Self::List(words) => words.clone(),
        }
    }
}

/// The claims and `assert`s of a script.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many held.
    pub passed: u64,
    /// How many were false, or broke a rule.
    pub failed: u64,
}

impl Tally {
    pub(super) fn count(&mut self, has_passed: bool) {
        *(if has_passed { &mut self.passed } else { &mut self.failed }) += 1;
    }
}
