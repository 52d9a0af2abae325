//! What can be wrong with code, as data and then in words.

use std::sync::Arc;

use super::{grammar::Mistakes, source::SourceLine, token::keywords, value::ValueKind};
use crate::lang::{
    budget::Stop,
    diagnostic::{Diagnostic, ErrorKind, Span, counted, excerpt, listed, message},
    number::{Fault, Number, with_commas},
    operator::Operator,
};

/// The error is boxed, so that a result is no larger than a value.
pub(crate) type Outcome<T> = Result<T, Box<CodeError>>;

/// An error, and the line that it points into.
#[derive(Clone, Debug)]
pub(crate) struct LineError {
    pub error: Diagnostic,
    pub line: Arc<SourceLine>,
}

/// What the grammar needed, where it found something else.
#[derive(Clone, Debug)]
pub(crate) enum Wanted {
    Value,
    Name,
    Word(&'static str),
    /// The partner of the bracket or quote `sign`, which stands at `open`.
    Closing {
        open: Span,
        sign: String,
    },
    EndOfLine,
}

#[derive(Clone, Debug)]
pub(crate) enum CodeError {
    /// `found` is `None` at the end of the line.
    Unexpected {
        wanted: Wanted,
        previous: Option<String>,
        found: Option<String>,
    },
    /// This word has no block to belong to.
    Misplaced(&'static str),
    /// A block that begins with this word, or else a function, has no `end`.
    NoEnd(Option<&'static str>),
    ElseIfAsOneWord,
    FunctionInFunction,
    RepeatedName(String),

    Unknown {
        name: String,
        meant: Option<String>,
    },
    /// A function's own name is used before the function gives it a value.
    Unassigned(String),
    NotAFunction {
        name: String,
        found: ValueKind,
    },
    ArgumentCount {
        name: String,
        least: usize,
        most: usize,
        given: usize,
    },
    TakesNoOptions(String),
    /// `operand` is to blame: 0 is the first.
    WrongKind {
        operand: usize,
        wanted: &'static str,
        found: String,
    },
    Incomparable(ValueKind, ValueKind),
    NoSuchItem {
        index: String,
        length: usize,
    },
    NoSuchField {
        name: String,
        fields: Vec<String>,
    },
    WrongLength {
        names: usize,
        items: usize,
    },
    EmptyList,
    NotProvedPrime,
    /// An operator has no result for this `value` of its `operand`.
    Domain {
        fault: Fault,
        operand: usize,
        value: Number,
    },
    Arithmetic(Fault),
    /// What a command, or a `let`, said when code called it.
    Outside(Diagnostic),

    LineTooLong,
    TooDeep,
    BlockTooLong,
    BlocksTooDeep(usize),
    CallsTooDeep(usize),
    ListsTooDeep(usize),
    ListTooLarge,
    TextTooLong,
    OutOfMemory,
    /// A loop makes a longer answer at each pass, as with `ans+1`.
    GrowingAnswer,
    Stopped(Stop),
}

impl From<Fault> for Box<CodeError> {
    fn from(fault: Fault) -> Self {
        Self::new(CodeError::Arithmetic(fault))
    }
}

impl LineError {
    /// The first of `mistakes`, with the others attached.
    pub(super) fn of_mistakes(mistakes: Mistakes, line: Arc<SourceLine>) -> Self {
        let mut worded = mistakes.into_iter().map(|(error, span)| error.at(span, [span; 2]));
        let first = worded.next().expect("a failed parse has a mistake");
        Self { error: first.with_others(worded), line }
    }
}

impl CodeError {
    /// Blames all of `line`.
    pub(super) fn on(self, line: &Arc<SourceLine>) -> LineError {
        LineError::of_mistakes(vec![(self, line.trimmed())], Arc::clone(line))
    }

    /// Words the error of the code at `span`, whose first two operands are at `operands`.
    pub(crate) fn at(self, span: Span, operands: [Span; 2]) -> Diagnostic {
        let domain = |message: String| Diagnostic::new(ErrorKind::Domain, message);
        let limit = |message: String| Diagnostic::limit(message).at(span, "this passes it");
        let operand = |index: usize| operands.get(index).copied().unwrap_or(span);
        match self {
            Self::Unexpected { wanted, previous, found } => {
                unexpected(wanted, previous.as_deref(), found.as_deref(), span)
            }
            Self::Misplaced(word) => {
                let (lacks, help) = match word {
                    "end" => {
                        ("block to close", "`if`, `for`, `while` and `f(x) :=` each begin one")
                    }
                    "else" => {
                        ("`if` to belong to", "an `if` can have one plain `else`, at its end")
                    }
                    "return" => ("function to return from", "`exit` ends a script"),
                    _ => {
                        ("loop around it", "it belongs between a `for` or a `while` and its `end`")
                    }
                };
                let error = Diagnostic::syntax(format!("this `{word}` has no {lacks}"));
                error.at(span, "here").with_help(help)
            }
            Self::NoEnd(word) => {
                let block = word.map_or("function".to_owned(), |word| format!("`{word}`"));
                Diagnostic::syntax(format!("this {block} has no `end`, so its lines were not run"))
                    .at(span, "it begins here")
                    .with_help("put `end` on a line of its own after its last line")
            }
            Self::ElseIfAsOneWord => {
                Diagnostic::syntax("`else if` is written as two words").at(span, "here")
            }
            Self::FunctionInFunction => {
                Diagnostic::syntax("a function cannot be defined inside another")
                    .at(span, "this one is")
                    .with_help("move it out, and pass it the values that it needs")
            }
            Self::RepeatedName(name) => Diagnostic::syntax(format!("`{name}` is given twice"))
                .at(span, "this is the second"),

            Self::Unknown { name, meant } => {
                let error = Diagnostic::syntax(format!("`{}` is not defined", excerpt(&name)))
                    .at(span, "not known")
                    .with_help("give it a value first, with `:=`; `help code` lists the functions");
                meant.into_iter().fold(error, |error, meant| error.with_spelling(&meant))
            }
            Self::Unassigned(name) => domain(format!("`{name}` has no value yet"))
                .at(span, "it is used here")
                .with_help("a name that a function assigns to is its own, so pass the value in"),
            Self::NotAFunction { name, found } => {
                domain(format!("`{name}` is {}, not a function", found.with_article()))
                    .at(span, "it is called here")
                    .with_help("a name of yours hides a function; a product needs its `*`")
            }
            Self::ArgumentCount { name, least, most, given } => {
                let takes = match most - least {
                    0 => counted(least, "value"),
                    1 => format!("{least} or {most} values"),
                    _ => format!("at least {}", counted(least, "value")),
                };
                Diagnostic::syntax(format!("`{name}` takes {takes}"))
                    .at(span, format!("this gives it {given}"))
            }
            Self::TakesNoOptions(name) => {
                Diagnostic::syntax(format!("`{name}` takes its values in order, without names"))
                    .at(span, "this names one")
                    .with_help("only a command, such as `search`, has options")
            }
            Self::WrongKind { operand: index, wanted, found } => {
                domain(format!("{wanted} is needed here"))
                    .at(operand(index), format!("this is {found}"))
            }
            Self::Incomparable(left, right) => {
                let [first, second] = [left, right].map(ValueKind::with_article);
                let error = domain(format!("{first} and {second} cannot be put in order"));
                let help =
                    (left == ValueKind::Truth).then_some("for a < b < c, write a < b and b < c");
                help.into_iter().fold(error.at(span, "compared here"), Diagnostic::with_help)
            }
            Self::NoSuchItem { index, length } => domain(format!("there is no item {index}"))
                .at(operands[0], format!("this has {}", counted(length, "item")))
                .with_help("xs[1] is the first item, and xs[len(xs)] is the last"),
            Self::NoSuchField { name, fields } => {
                let known =
                    if fields.is_empty() { "none".to_owned() } else { listed(&fields, "and") };
                domain(format!("this record has no field `{}`", excerpt(&name)))
                    .at(operands[1], "not among its fields")
                    .with_help(format!("its fields are {known}"))
            }
            Self::WrongLength { names, items } => {
                domain(format!("this needs a list of {}", counted(names, "item")))
                    .at(span, format!("it is given {items}"))
            }
            Self::EmptyList => domain("an empty list has no largest or smallest item".to_owned())
                .at(operands[0], "this is empty"),
            Self::NotProvedPrime => {
                let message =
                    "a number here passes the tests for a prime, but is too large to prove";
                Diagnostic::new(ErrorKind::Undecided, message)
                    .at(span, "while working this out")
                    .with_help("every number of up to 24 digits is settled")
            }
            Self::Domain { fault, operand: index, value } => {
                Diagnostic::from(fault).at(operand(index), message!("this is {}", &value))
            }
            Self::Arithmetic(Fault::Stopped(stop)) | Self::Stopped(stop) => stop.into(),
            Self::Arithmetic(fault) => Diagnostic::from(fault).at(span, "while working this out"),
            Self::Outside(error) if error.kind() == ErrorKind::Interrupted => error,
            Self::Outside(error) => {
                let own = Diagnostic::new(error.kind(), error.what()).at(span, "in this call");
                error.advice().into_iter().fold(own, Diagnostic::with_help)
            }

            Self::LineTooLong => Diagnostic::limit("a line can have at most 100,000 bytes"),
            Self::TooDeep => limit("this code passes the limit on nesting".to_owned())
                .with_help("give some of its parts names, on lines of their own"),
            Self::BlockTooLong => Diagnostic::limit("a block can hold at most 1,000,000 bytes")
                .with_help("see that each `if`, `for`, `while` and function has its `end`"),
            Self::BlocksTooDeep(most) => limit(format!("blocks can be nested at most {most} deep")),
            Self::CallsTooDeep(most) => {
                limit(format!("calls can be nested at most {} deep", with_commas(most as u64)))
                    .with_help("see that the function has a case in which it does not call itself")
            }
            Self::ListsTooDeep(most) => {
                limit(format!("lists and records can be nested at most {most} deep"))
            }
            Self::ListTooLarge => limit("a list can take at most 128 MB".to_owned())
                .with_help("`for` walks a range or permutations without making a list"),
            Self::TextTooLong => limit("a text can have at most 16,000,000 bytes".to_owned()),
            Self::GrowingAnswer => Diagnostic::limit("this answer grows at each pass of the loop")
                .at(span, "it now has over 1,000 numbers and operators")
                .with_help(
                    "an answer keeps its whole expression; to keep a value, write n := n + 1",
                ),
            Self::OutOfMemory => limit("all values together can take at most 400 MB".to_owned()),
        }
    }
}

fn unexpected(
    wanted: Wanted,
    previous: Option<&str>,
    found: Option<&str>,
    span: Span,
) -> Diagnostic {
    let quoted = found.map(|found| format!("`{}`", excerpt(found)));
    let missing = |what: &str| match (&quoted, previous) {
        (Some(found), _) => Diagnostic::syntax(format!("{what} should come before {found}"))
            .at(span, format!("{what} is needed here")),
        (None, Some(last)) => {
            Diagnostic::syntax(format!("{what} should follow `{}`", excerpt(last)))
                .at(span, "the code ends here")
        }
        (None, None) => Diagnostic::syntax(format!("{what} is missing")).at(span, "here"),
    };
    let is_keyword = |word: Option<&str>| keywords().any(|keyword| Some(keyword) == word);
    let reserved = |word: &str| {
        Diagnostic::syntax(format!("`{word}` is a word of the language, so it cannot be a name"))
            .at(span, "here")
    };
    let error = match (&wanted, &quoted) {
        (Wanted::Name, _) if is_keyword(found) => reserved(found.unwrap_or_default()),
        _ if found == Some(":=") && is_keyword(previous) => reserved(previous.unwrap_or_default()),
        (Wanted::Value, _) => missing("a value"),
        (Wanted::Name, Some(found)) => Diagnostic::syntax(format!("{found} cannot be a name"))
            .at(span, "a name is needed here"),
        (Wanted::Name, None) => missing("a name"),
        (Wanted::Word(word), _) => missing(&format!("`{word}`")),
        (Wanted::Closing { open, sign }, None) => {
            Diagnostic::syntax(format!("this `{sign}` is never closed")).at(*open, "it opens here")
        }
        (_, found) => {
            let found = found.as_deref().unwrap_or("the end of the line");
            Diagnostic::syntax(format!("{found} has no meaning here")).at(span, "not expected")
        }
    };
    habit(&wanted, previous.unwrap_or_default(), found.unwrap_or_default())
        .into_iter()
        .fold(error, Diagnostic::with_help)
}

/// Advice for a habit from an answer, or from another language.
fn habit(wanted: &Wanted, previous: &str, found: &str) -> Option<&'static str> {
    let begins_value = found.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '(');
    let ends_value = previous.ends_with(|c: char| c.is_ascii_alphanumeric() || c == ')');
    let is_after_value = matches!(wanted, Wanted::EndOfLine | Wanted::Closing { .. });
    Some(match (previous, found) {
        (_, "=") if matches!(wanted, Wanted::Closing { .. }) => {
            "`==` compares two values, and an option is given with a colon, as in count: true"
        }
        (_, ".") if matches!(wanted, Wanted::Word(":=")) => {
            "to change a field, write r[\"used\"] := 3"
        }
        (_, "if") if is_after_value => "a choice of values is written `if c then a else b`",
        (_, "=") => "`==` compares two values, and `:=` gives a name its value",
        ("*", "*") => "a power is written with ^",
        ("/", "/") => "to round a quotient down, write floor(a/b)",
        ("%", _) if begins_value => "`%` is per cent; the remainder is a mod b",
        (_, "&" | "|" | "!") => "the words are `and`, `or` and `not`",
        (_, "×" | "·" | "÷" | "√" | "²" | "³" | "≤" | "≥" | "≠") => {
            "code has one spelling for each sign: * / ^ sqrt() <= >= !="
        }
        (_, "'" | "“" | "”" | "‘" | "’") => {
            "a text goes between straight double quotes: \"like this\""
        }
        (_, ":" | "then" | "do" | "{") if matches!(wanted, Wanted::EndOfLine) => {
            "the lines of a block follow on their own, up to `end`"
        }
        _ if Operator::from_word(found).is_some() && matches!(wanted, Wanted::Name) => {
            "it is an operator; choose another name"
        }
        _ if is_after_value && begins_value && ends_value => {
            "put a sign between two values: code has no RPN, and a product needs its `*`"
        }
        _ => return None,
    })
}
