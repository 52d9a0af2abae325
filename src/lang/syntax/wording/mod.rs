//! Each mistake of syntax, in words that a learner follows.

mod ambiguity;
mod habit;
mod unknown;

pub(super) use ambiguity::note;

use super::{
    dialect::Dialect,
    error::{Mistake, SyntaxError},
    scope::{Meaning, Scope},
};
use crate::lang::{
    diagnostic::{Cause, Diagnostic, Message, Span, counted, excerpt, math, message},
    operator::Operator::{
        self, Add, Divide, Factorial, Multiply, Power, ShiftLeft, Sqrt, Subtract,
    },
};

/// More than this for one line would bury the first.
const MAX_MISTAKES: usize = 8;

/// The first of `mistakes`, which carries the others. An unknown word is reported only once.
pub(super) fn diagnose(mistakes: Vec<Mistake>, text: &str, scope: Scope<'_>) -> Diagnostic {
    let mut unknown = Vec::new();
    let is_new = |mistake: &Mistake| {
        let word = mistake.span.of(text);
        let is_unknown = matches!(mistake.error, SyntaxError::UnknownWord { .. });
        let is_new = !is_unknown || !unknown.contains(&word);
        unknown.extend((is_unknown && is_new).then_some(word));
        is_new
    };
    let mut worded = mistakes.into_iter().filter(is_new).take(MAX_MISTAKES).map(|mistake| {
        Wording { text, scope, span: mistake.span }
            .word(&mistake.error)
            .caused_by(Cause::Syntax(mistake.error))
    });
    worded.next().unwrap_or_else(no_expression).with_others(worded)
}

pub(crate) fn no_expression() -> Diagnostic {
    Diagnostic::syntax("there is no expression here")
        .with_help(message!("write one, such as {}", math("44/4 - 4")))
        .caused_by(Cause::Syntax(SyntaxError::NoExpression))
}

struct Wording<'a> {
    text: &'a str,
    scope: Scope<'a>,
    /// The text at fault.
    span: Span,
}

impl Wording<'_> {
    fn word(&self, error: &SyntaxError) -> Diagnostic {
        use SyntaxError as E;
        let (span, dialect) = (self.span, self.scope.dialect);
        let typed = self.quoted(span);
        let at = |what: &str, label: &str| Diagnostic::syntax(what).at(span, label);
        let about = |what: Message, label: &str| Diagnostic::syntax(what).at(span, label);
        match *error {
            E::NoExpression => no_expression(),
            E::Stray => self.stray(),
            E::UnknownWord { in_rpn } => unknown::word(self.text, span, self.scope, in_rpn),
            E::Habit(habit) => habit::word(habit, self.text, span, dialect),
            E::Ambiguous { ambiguity, left, right } => {
                ambiguity::refusal(ambiguity, self.text, left, right)
            }
            E::BarePoint => at("a point needs a digit after it", "nothing follows this point")
                .with_help("write .4 or 4.4; only compact RPN puts the point last"),
            E::MisplacedMark => {
                at("only a digit after a point can recur", "this says that a digit recurs")
                    .with_help("write .4_ for 0.444..., which is 4/9")
            }
            E::LooseMark => at(
                &format!("in compact RPN, {typed} must come straight after a written number"),
                "there are no digits just before this",
            )
            .with_help("4. is .4 and 4_ is 0.444...; neither works on a value that was worked out"),
            E::AmbiguousMark => {
                at("`_` makes a single digit recur", "it is not clear which digit this means")
                    .with_help("write 4_ for 0.444..., or give the point first: 44._ is .44_")
            }

            E::MissingValue { sign, operator } => self.missing_value(sign, operator),
            E::NothingBefore => {
                about(message!("{} needs a number before it", typed), "nothing comes before this")
                    .with_help(if dialect.allows(Operator::Negate) {
                        "put a number first, or take it out; only a minus can come first"
                    } else {
                        "put a number first, or take it out"
                    })
            }
            E::MissingOperator { left } => {
                at("an operator is missing between two values", "this follows with nothing between")
                    .at(left, "this ends a value")
                    .with_help(match &allowed(dialect, &[Add, Subtract, Multiply, Divide])[..] {
                        [] => "put an operator between them".into(),
                        [only] => message!("put {} between them", *only),
                        [rest @ .., last] => {
                            message!(
                                "put {} or {} between them",
                                Message::join(rest.to_vec(), " "),
                                *last
                            )
                        }
                    })
            }
            E::EmptyBrackets => at("there is nothing inside these brackets", "empty")
                .with_help("put something in them, as in (4+4), or take them out"),
            E::Unclosed { last } => at(&format!("this {typed} is never closed"), "it opens here")
                .at(last, "and is still open at the end")
                .with_help("add a closing bracket where that part ends"),
            E::Unopened => {
                at(&format!("this {typed} has no bracket to close"), "nothing is open here")
                    .with_help("take it out, or add an opening bracket where that part begins")
            }
            E::Mismatched { open } => at(
                &format!("{typed} cannot close {}", self.quoted(open)),
                "this is one kind of bracket",
            )
            .at(open, "and this is another")
            .with_help("brackets go in matching pairs: ( ) or [ ]"),
            E::StrayComma
                if self.text[span.end..].starts_with(|next: char| next.is_ascii_digit()) =>
            {
                at("a comma cannot be part of a number", "is this a decimal comma?")
                    .with_help("write decimals with a point, as in 4.4, and thousands with nothing")
            }
            E::StrayComma => at("a comma has no meaning here", "here").with_help(
                "in infix, a comma only separates the values of a function that takes several",
            ),
            E::WrongCount(operator) => {
                let (row, needs) = (operator.row(), counted(operator.arity(), "value"));
                at(&format!("{} takes {needs}", row.name), "here")
                    .with_help(message!("write it like this: {}", math(row.example.0)))
            }
            E::WrongArguments { name } => self.wrong_arguments(name),

            E::TooFewValues { needs, operator, ref stack } => self.too_few(needs, operator, stack),
            E::ValuesLeftOver { depth, ref stack } => self.left_over(depth, stack),
            E::NoValueLeft => at("there is no number here", "this leaves the stack empty")
                .with_help("an expression must leave one value"),

            E::IncompleteLet => at("`let` needs a name, an `=` and an expression", "here")
                .with_help("write it like this: let nine = 4/.4_, or let twice(x) = x+x"),
            E::BadName => at(&format!("{typed} cannot be a name"), "here")
                .with_help("start with a letter, and go on with up to 63 letters, digits or _"),
            E::ReservedName => at(&format!("{typed} already has a meaning"), "here")
                .with_help("choose another name"),
            E::RepeatedParameter => {
                at(&format!("{typed} names two of this function's values"), "the second")
                    .with_help("give each value a name of its own, as in mean(a, b)")
            }
            E::ParameterCount { limit } => {
                at(&format!("a function takes from 1 to {limit} values"), "here").with_help(
                    "name each one between the brackets; a name without brackets takes none",
                )
            }

            E::LineTooLong => Diagnostic::limit("a line can be at most 100,000 bytes long")
                .with_help("put each expression on a line of its own"),
            E::TooDeep { limit } => {
                Diagnostic::limit(format!("an expression can be nested at most {limit} deep"))
                    .at(span, "this is too deep")
                    .with_help("each open bracket, function, leading minus and power is one level")
            }
            E::TooLong => {
                Diagnostic::limit("an expression can have at most 100,000 numbers and operators")
                    .at(span, "written out in full, this takes it past that")
            }
            E::TooMuchCopying => {
                Diagnostic::limit("a line can copy at most 1,000,000 numbers and operators")
                    .at(span, "this takes it past that")
                    .with_help("names, functions and stack words each copy what they stand for")
            }
        }
    }

    fn quoted(&self, span: Span) -> Message {
        message!("`{}`", math(excerpt(span.of(self.text))))
    }

    fn stray(&self) -> Diagnostic {
        let (typed, dialect) = (self.quoted(self.span), self.scope.dialect);
        let (shown, help) = match self.span.of(self.text).chars().next() {
            Some('\u{fffd}') => ("a byte that is not text".into(), "save the text as UTF-8".into()),
            Some(hidden) if hidden.is_control() => (
                format!("the control character U+{:04X}", u32::from(hidden)).into(),
                "delete it".into(),
            ),
            Some('=' | '＝') => (typed, "a claim has one `=`, as in 8 = 4+4".into()),
            Some('<' | '>') if dialect.allows(ShiftLeft) => {
                (typed, "a shift is written << or >>".into())
            }
            _ => {
                let signs =
                    allowed(dialect, &[Add, Subtract, Multiply, Divide, Power, Factorial, Sqrt]);
                let signs =
                    if signs.is_empty() { "operators".into() } else { Message::join(signs, " ") };
                (typed, message!("write numbers, brackets and {}", signs))
            }
        };
        Diagnostic::syntax(message!("{} has no meaning here", shown))
            .at(self.span, "here")
            .with_help(help)
    }

    fn missing_value(&self, sign: Span, operator: Option<Operator>) -> Diagnostic {
        let error = Diagnostic::syntax(message!("{} needs a number after it", self.quoted(sign)));
        let error = if self.span == sign {
            error.at(sign, "nothing comes after this")
        } else {
            error.at(self.span, "but this comes next").at(sign, "this waits for a number")
        };
        let before = self.text[..sign.start].trim_end();
        let before_digits = before.trim_end_matches(|c: char| c.is_ascii_digit());
        let follows_decimal = before_digits.len() < before.len() && before_digits.ends_with('.');
        error.with_help(match operator.filter(|&operator| self.scope.dialect.allows(operator)) {
            _ if sign.of(self.text) == "R" && follows_decimal => {
                "R is a square root here; a recurring decimal is written .4_".into()
            }
            Some(operator) => message!("write it like this: {}", math(operator.row().example.0)),
            None => "add a number, or take it out".into(),
        })
    }

    fn wrong_arguments(&self, name: Span) -> Diagnostic {
        let Some(Meaning::Function(function)) = self.scope.meaning(name.of(self.text)) else {
            return unknown::word(self.text, name, self.scope, false);
        };
        let (source, needs) = (&function.source, counted(function.parameters, "value"));
        Diagnostic::syntax(format!("{} takes {needs}", self.quoted(name)))
            .at(self.span, "here")
            .with_help(format!("write it like this: {}", source.head.of(&source.text)))
            .with_related(source.related(source.head))
    }

    fn too_few(&self, needs: usize, operator: Option<Operator>, stack: &[String]) -> Diagnostic {
        let has = match stack.len() {
            0 => "the stack is empty".to_owned(),
            depth => format!("the stack has only {depth}"),
        };
        let word = operator.map_or(self.span.of(self.text), |operator| operator.key());
        let example = math(format!("{}{word}", "4 ".repeat(needs)));
        let help = match (needs, operator) {
            (1, _) => message!("RPN puts the value first, as in {}", example),
            (_, Some(operator)) => {
                message!(
                    "RPN puts both values first, as in {}; infix is {}",
                    example,
                    math(operator.row().example.0)
                )
            }
            (_, None) => message!("RPN puts the values first, as in {}", example),
        };
        let (typed, needs) = (self.quoted(self.span), counted(needs, "value"));
        Diagnostic::syntax(message!("{} needs {needs}, but {has}", typed))
            .at(
                self.span,
                message!("the stack here is [{}]", Message::join(stack.iter().map(math), ", ")),
            )
            .with_help(help)
    }

    fn left_over(&self, depth: usize, stack: &[String]) -> Diagnostic {
        let before = self.text.get(..self.span.start).unwrap_or_default();
        let signs = allowed(self.scope.dialect, &[Add, Multiply, Subtract, Divide]);
        let such_as = signs.first().map(|&sign| message!(" such as {}", sign)).unwrap_or_default();
        let mut help = message!(
            "add {}{} to join them: at the end in RPN, or between them in infix",
            counted(depth - 1, "operator"),
            such_as
        );
        if before.contains(',') && !before.contains('.') {
            help.push(". If a comma is a decimal comma, write a point: 4.4");
        }
        let hidden = if depth > stack.len() { "..., " } else { "" };
        Diagnostic::syntax(format!(
            "{depth} values are left over, and an expression makes only one"
        ))
        .at(
            self.span,
            message!("the stack ends as [{hidden}{}]", Message::join(stack.iter().map(math), ", ")),
        )
        .with_help(help)
    }
}

/// Those `operators` that may be suggested.
fn allowed(dialect: Dialect, operators: &[Operator]) -> Vec<Operator> {
    operators.iter().copied().filter(|&operator| dialect.allows(operator)).collect()
}
