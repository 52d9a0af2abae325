//! Names between the two languages.
//!
//! In an answer, a name to which code gave a number is that numeral. In code, a name from `let` is
//! its value. Whichever of the two gave a name its meaning last has it.

use std::{collections::HashSet, sync::Arc};

use super::Interpreter;
use crate::lang::{
    answer::Puzzle,
    budget::Budget,
    code::{BUILTINS, CodeError, Gauge, Outcome, Value, ValueKind, leading_word},
    diagnostic::{Diagnostic, ErrorKind, closest, excerpt},
    operator::{Fixity, Operator},
    syntax::{Definition, Expr, Item, Literal, Names, Notation, Reader, SyntaxError},
};

/// The name of the texts that a script is given.
const ARGS: &str = "args";

/// The names that have been given values, in the order of their first time.
#[derive(Debug, Default)]
pub(super) struct Changed {
    names: Vec<String>,
    seen: HashSet<String>,
}

impl Changed {
    pub fn add(&mut self, name: &str) {
        if self.seen.insert(name.to_owned()) {
            self.names.push(name.to_owned());
        }
    }
}

/// A name, as `:names` lists it.
pub(crate) enum Named<'a> {
    /// From `let`, or the last result.
    Answer { name: &'a str, expr: &'a Expr },
    /// Anything else, as it was written or as it is shown: `half(x)` and `x/√4`.
    Other { head: String, body: String },
}

impl Interpreter {
    /// Lends to the next reading each name in `text` to which code has given a number.
    pub(super) fn lend_numerals(&mut self, text: &str) {
        if !self.machine.has_names() {
            return;
        }
        // A name may follow a sign that is a letter, as in `4xn`, and come before a digit of RPN.
        let starts = text.match_indices(|letter: char| letter.is_ascii_alphabetic());
        for rest in starts
            .map(|(start, _)| &text[start..text.ceil_char_boundary(start + 2 * Names::MAX_LENGTH)])
        {
            let word = leading_word(rest);
            let letters = word.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or(word);
            for name in [word, letters] {
                if !self.lent.iter().any(|(lent, _)| lent == name)
                    && let Some(numeral) = self.numeral(name)
                    && let Ok(hidden) = Arc::make_mut(&mut self.names).replace(name, numeral)
                {
                    self.lent.push((name.to_owned(), hidden));
                }
            }
        }
    }

    #[inline]
    pub(super) fn take_back_names(&mut self) {
        while let Some((name, hidden)) = self.lent.pop() {
            Arc::make_mut(&mut self.names).restore(&name, hidden);
        }
    }

    fn numeral(&self, name: &str) -> Option<Definition> {
        let value = self.machine.variable(name).filter(|_| Names::can_have(name))?;
        self.written_out(value).map(Definition::Value)
    }

    fn written_out(&self, value: &Value) -> Option<Expr> {
        if let Value::Whole(whole @ 0..) = *value {
            return Expr::from_postfix([Item::Literal(Literal::whole(whole.unsigned_abs()))]);
        }
        let text =
            (value.kind() == ValueKind::Number).then(|| value.to_argument(&mut Gauge::default()));
        let reader = Reader { notation: Notation::Infix, ..Reader::new(self.dialect) };
        Some(reader.expression(&text?.ok()?).ok()?.expr)
    }

    /// The value of any name, as code would see it.
    pub(super) fn value_of(&self, name: &str, budget: &Budget) -> Option<Value> {
        let own = self.machine.variable(name).filter(|value| value.kind() != ValueKind::Function);
        own.cloned()
            .or_else(|| self.answer_named(name).and_then(|it| Value::worked_out(it, budget).ok()))
    }

    fn answer_named(&self, name: &str) -> Option<&Expr> {
        match self.names.get(name) {
            Some(Definition::Value(expr)) => Some(expr),
            Some(Definition::Function(_)) => None,
            None => self.names.last_result().filter(|_| name == Names::LAST_RESULT),
        }
    }

    /// The value of a name to which code has given none.
    pub(super) fn look_up(&self, name: &str, budget: &Budget) -> Outcome<Value> {
        if name == ARGS && self.names.get(name).is_none() {
            return Value::list(self.script.args.iter().cloned().map(Value::text));
        }
        self.answer_named(name)
            .map_or_else(|| Err(self.unknown(name)), |it| Value::worked_out(it, budget))
    }

    /// The result of a function from `let`, or of a rule file's operator, if `name` is one.
    pub(super) fn call_written(
        &self,
        name: &str,
        values: &[Value],
        budget: &Budget,
    ) -> Option<Outcome<Value>> {
        let is_operator = self.dialect.defined.named(name).is_some();
        let is_function = matches!(self.names.get(name), Some(Definition::Function(_)));
        (is_operator || is_function).then(|| {
            let mut arguments = Vec::new();
            for (position, value) in values.iter().enumerate() {
                value.to_number(position)?;
                arguments.push(value.to_text(&mut Gauge::default())?);
            }
            let reader = Reader { notation: Notation::Infix, ..self.reader() };
            let call = reader.expression(&format!("{name}({})", arguments.join(", ")));
            Value::worked_out(&call.map_err(CodeError::Outside)?.expr, budget)
        })
    }

    pub(super) fn unknown(&self, name: &str) -> Box<CodeError> {
        let assigned =
            self.machine.assigned().map(|(name, _)| name).chain(self.machine.local_names());
        let known = assigned.chain(self.names.all()).chain(self.functions());
        let meant = closest(name, known.filter(|known| *known != name)).map(str::to_owned);
        CodeError::Unknown { name: name.to_owned(), meant }.into()
    }

    /// The names of the functions that code has from the start.
    pub(crate) fn functions(&self) -> impl Iterator<Item = &str> {
        let rows = Operator::ALL.iter().map(|operator| operator.row());
        let operators =
            rows.filter(|row| matches!(row.fixity, Fixity::Call(_))).map(|row| row.ascii);
        let builtins = BUILTINS.iter().map(|builtin| builtin.name);
        builtins.chain(operators).chain(self.commands.iter().copied()).map(|name| -> &str { name })
    }

    /// Adds the code that was probably meant by a failed line such as `n = n + 1` or `n += 1`.
    pub(super) fn with_code_meant(&self, error: Diagnostic) -> Diagnostic {
        let line = self.line.text.split('#').next().unwrap_or_default().trim();
        let name = leading_word(line);
        let (rest, kind) =
            (line[name.len()..].trim_start(), self.machine.variable(name).map(Value::kind));
        let is_new = error.kind() == ErrorKind::Syntax
            && name.starts_with(char::is_alphabetic)
            && Names::can_have(name)
            && self.answer_named(name).is_none();
        if kind.is_none() && !is_new {
            return error;
        }
        // With a number in `n`, the line `n = 4+4` is a claim.
        let is_claim = kind == Some(ValueKind::Number)
            && !rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').any(|it| it == name);
        let code = match rest.as_bytes() {
            [] if kind.is_some() => format!("print {name}"),
            [b'=', b'=', ..] if kind.is_some() => format!("print {line}"),
            [b'=', next, ..] if *next != b'=' && !is_claim => format!("{name} :{rest}"),
            [b'+', b'=', ..] => format!("{name} := {name} + {}", rest[2..].trim()),
            [b'-' | b'*' | b'/', b'=', ..] => {
                format!("{name} := {name} {} ({})", &rest[..1], rest[2..].trim())
            }
            _ => return error,
        };
        error.with_help(format!("a bare line is an answer; as code, write `{}`", excerpt(&code)))
    }

    /// `error`, or a better one if the answer has a word that only code knows.
    pub(super) fn as_misplaced_code(&self, error: Diagnostic) -> Diagnostic {
        let text = &self.line.text;
        let Some(blamed) = error.span().filter(|_| error.kind() == ErrorKind::Syntax) else {
            return error;
        };
        // An answer's reader cuts `factor` into `fact` and `or`, so the whole word is found here.
        let in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
        let before = text.get(..blamed.start).unwrap_or_default().trim_end_matches(in_word);
        let start = text.len()
            - text[before.len()..].trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let word = leading_word(&text[start..]);
        let is_unknown = matches!(error.syntax_error(), Some(SyntaxError::UnknownWord { .. }));
        let is_call = text[start + word.len()..].starts_with('(');
        if word.is_empty() || Operator::from_word(word).is_some() || self.names.get(word).is_some()
        {
            return error;
        }
        let is_function = |word: &str| self.functions().any(|known| known == word);
        let (kind, meant) = match self.machine.variable(word).map(Value::kind) {
            Some(ValueKind::Number) => return error,
            Some(kind) => (kind, word),
            None if is_call && is_function(word) => (ValueKind::Function, word),
            None => match closest(word, self.functions()).filter(|_| is_call && !is_unknown) {
                Some(meant) => (ValueKind::Function, meant),
                None => return error,
            },
        };
        let code = format!(
            "{}{meant}{}",
            text[..start].trim_start(),
            text[start + word.len()..].trim_end()
        );
        let message = match kind {
            _ if meant != word => format!("`{word}` is not a function or a name"),
            ValueKind::Function => {
                format!("`{word}` is a function of code, and a bare line is an answer")
            }
            _ => format!("`{word}` is {}, and an answer takes only numbers", kind.with_article()),
        };
        let statement = if code.contains('=') { "assert" } else { "print" };
        let code = if code.contains("==") { code } else { code.replacen('=', "==", 1) };
        Diagnostic::syntax(message)
            .at(start..start + word.len(), "not for an answer")
            .with_help(format!("to work it out as code, write `{statement} {}`", excerpt(&code)))
            .about_one_word()
    }
}

/// For a caller that shows or saves the names.
impl Interpreter {
    /// What an answer can use, for reading one elsewhere.
    pub(crate) fn names(&self) -> &Names {
        &self.names
    }

    /// The same with every numeral of code, for a line that is still being typed.
    pub(crate) fn all_numerals(&self) -> Arc<Names> {
        let mut names = Arc::clone(&self.names);
        for (name, _) in self.machine.assigned() {
            if let Some(numeral) = self.numeral(name) {
                // A name that does not fit is only missing from a preview.
                let _ = Arc::make_mut(&mut names).replace(name, numeral);
            }
        }
        names
    }

    /// The names to which code has given values.
    pub(crate) fn assigned(&self) -> impl Iterator<Item = &str> {
        self.machine.assigned().map(|(name, _)| name)
    }

    /// Every name with its comment: those of `let`, those of code, and the last result.
    pub(crate) fn listing(&self) -> Vec<(Named<'_>, Option<&str>)> {
        let is_hidden = |name: &str| self.assigned().any(|own| own == name);
        let mut listing = Vec::new();
        for name in self.names.all().filter(|name| !is_hidden(name)) {
            let named = match self.names.get(name) {
                Some(Definition::Function(function)) => {
                    let (head, body) = function.source.head_and_body();
                    Named::Other { head: head.to_owned(), body: body.to_owned() }
                }
                Some(Definition::Value(expr)) => Named::Answer { name, expr },
                None => continue,
            };
            listing.push((named, self.names.comment(name)));
        }
        for (name, value) in self.machine.assigned() {
            let first =
                self.machine.definition(value).and_then(|lines| lines[0].text.split_once(":="));
            let (head, body) = match first.map(|(head, body)| (head.trim(), body.trim())) {
                Some((head, body)) if body.is_empty() || body.starts_with('#') => {
                    (head, "...".to_owned())
                }
                Some((head, body)) => (head, excerpt(body)),
                None => (name, value.brief()),
            };
            listing.push((Named::Other { head: head.to_owned(), body }, None));
        }
        let name = Names::LAST_RESULT;
        let last =
            self.names.last_result().filter(|_| self.names.get(name).is_none() && !is_hidden(name));
        listing.extend(last.map(|expr| (Named::Answer { name, expr }, None)));
        listing
    }

    /// Whether code could use `name`, if code itself gave it no value.
    pub(crate) fn knows(&self, name: &str) -> bool {
        [ARGS, Names::LAST_RESULT].contains(&name)
            || self.names.get(name).is_some()
            || self.dialect.defined.named(name).is_some()
            || self.functions().any(|function| function == name)
    }

    pub(crate) fn forget_changes(&mut self) {
        if !self.changed.names.is_empty() {
            self.changed = Changed::default();
        }
    }

    /// Lines that give each name what it now holds, if it may have changed since
    /// [`Self::forget_changes`].
    pub(crate) fn restoring_lines(&self) -> Vec<String> {
        let restoring = |name: &String| match (self.machine.variable(name), self.names.get(name)) {
            (Some(value), _) if value.kind() == ValueKind::Function => {
                let lines = self.machine.definition(value)?.iter().map(|line| line.text.as_str());
                Some(lines.collect::<Vec<_>>().join("\n"))
            }
            (Some(value), _) => {
                Some(format!("{name} := {}", value.to_code(&mut Gauge::default()).ok()?))
            }
            (None, Some(Definition::Value(expr))) => {
                Some(format!("let {name} = {}", self.printed(expr)))
            }
            (None, Some(Definition::Function(function))) => Some(function.source.text.clone()),
            (None, None) => None,
        };
        self.changed.names.iter().filter_map(restoring).collect()
    }

    /// `expr` as a line that reads back under the rules and the notation in force.
    pub(crate) fn printed(&self, expr: &Expr) -> String {
        Puzzle { rules: &self.rules, reader: self.reader(), budget: &Budget::unlimited() }
            .print(expr)
    }

    /// Makes an answer that a command has shown the last result.
    pub(crate) fn set_last_result(&mut self, expr: Expr) {
        Arc::make_mut(&mut self.names).set_last_result(Arc::new(expr));
    }

    /// Gives a name a value, as `:=` does.
    pub(crate) fn assign(&mut self, name: &str, value: Value) {
        self.machine.set(name, value);
    }
}
