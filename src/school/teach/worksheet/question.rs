//! One question, without its answer, and the line of text that it is stored as.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    holes,
    kind::SheetKind,
    phrase::{Fragment, Phrase, Side},
    square::Square,
};
use crate::lang::{
    diagnostic::{Diagnostic, excerpt, listed},
    number::Rational,
    rules::{RuleSet, Targets},
    syntax::{Expr, Markup, Notation, Printer, Reader},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Make(Rational),
    Evaluate(Expr),
    /// The same, with a bar for each division.
    Fraction(Expr),
    /// Lines of working that go wrong once. The answer is the true value of the first.
    Mistake(Vec<Expr>),
    /// `shape` has a `?` for each operator.
    Operators {
        shape: String,
        value: Rational,
    },
    /// `typed` has more brackets than `expr` needs.
    Needless {
        typed: String,
        expr: Expr,
    },
    /// `shape` has a `_` for each of the `digits`.
    Greatest {
        shape: String,
        digits: Vec<u8>,
    },
    /// `line` is not `value` until it has brackets.
    Brackets {
        line: Expr,
        value: Rational,
    },
    FromRpn(Expr),
    ToRpn(Expr),
    Ducci(Square),
}

impl Question {
    pub fn kind(&self) -> SheetKind {
        match self {
            Self::Make(_) => SheetKind::Make,
            Self::Evaluate(_) | Self::Fraction(_) => SheetKind::Evaluate,
            Self::Mistake(_) => SheetKind::Mistake,
            Self::Operators { .. } => SheetKind::Operators,
            Self::Needless { .. } => SheetKind::Needless,
            Self::Greatest { .. } => SheetKind::Greatest,
            Self::Brackets { .. } => SheetKind::Brackets,
            Self::FromRpn(_) | Self::ToRpn(_) => SheetKind::Rpn,
            Self::Ducci(_) => SheetKind::Ducci,
        }
    }

    pub fn target(&self) -> Option<&Rational> {
        match self {
            Self::Make(target) => Some(target),
            _ => None,
        }
    }

    /// The expression that the pupil is shown.
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Evaluate(expr) | Self::Fraction(expr) | Self::Needless { expr, .. } => Some(expr),
            Self::FromRpn(expr) | Self::ToRpn(expr) | Self::Brackets { line: expr, .. } => {
                Some(expr)
            }
            Self::Mistake(lines) => lines.first(),
            Self::Make(_) | Self::Ducci(_) | Self::Operators { .. } | Self::Greatest { .. } => None,
        }
    }

    pub fn are_mixed<'a>(questions: impl IntoIterator<Item = &'a Self>) -> bool {
        let mut kinds = questions.into_iter().map(Self::kind);
        kinds.next().is_some_and(|first| kinds.any(|kind| kind != first))
    }

    /// As it stands among questions of other kinds, with what to do in front of it.
    pub fn asked_alone(&self) -> Phrase {
        self.prompt()
            .map(|words| format!("{words}: ").into())
            .into_iter()
            .chain(self.asked())
            .collect()
    }

    /// What to do, unless the question says so itself.
    pub fn prompt(&self) -> Option<&'static str> {
        Some(match self.kind() {
            SheetKind::Make => "Make",
            SheetKind::Brackets => "Put in brackets",
            SheetKind::Mistake => "Find the mistake and the true value",
            SheetKind::Operators => "Put in the operators",
            SheetKind::Needless => "Leave out the needless brackets",
            SheetKind::Greatest => "Make the greatest value",
            SheetKind::Ducci => "Count the steps",
            SheetKind::Rpn => return None,
            _ => "Work out",
        })
    }

    /// As it stands on a sheet.
    pub fn asked(&self) -> Phrase {
        match self.clone() {
            Self::Make(target) => vec![Side::Value(target).into()],
            Self::Evaluate(expr) => vec![Side::InLine(expr).into()],
            Self::Fraction(expr) => vec![Side::Typeset(expr).into()],
            Self::Mistake(lines) => {
                vec![Fragment::Maths(lines.into_iter().map(Side::InLine).collect())]
            }
            Self::Operators { shape, value } => {
                vec![Fragment::Maths(vec![Side::Holes(shape), Side::Value(value)])]
            }
            Self::Needless { typed, .. } => vec![Side::Typed(typed).into()],
            Self::Greatest { shape, digits } => {
                let digits = Vec::from_iter(digits.iter().map(u8::to_string));
                vec![Side::Holes(shape).into(), format!(" from {}", listed(&digits, "and")).into()]
            }
            Self::Brackets { line, value } => {
                vec![Fragment::Maths(vec![Side::InLine(line), Side::Value(value)])]
            }
            Self::FromRpn(expr) => vec!["From RPN: ".into(), Fragment::Rpn(expr.clone())],
            Self::ToRpn(expr) => vec!["To RPN: ".into(), Side::InLine(expr).into()],
            Self::Ducci(square) => vec![square.to_string().into()],
        }
    }
}

/// The stored form. Its label also keeps a spreadsheet from taking `44-4-4` for a date.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Make(target) => write!(f, "make: {target}"),
            Self::Evaluate(expr) => write!(f, "evaluate: {}", as_typed(expr)),
            Self::Fraction(expr) => write!(f, "fraction: {}", as_typed(expr)),
            Self::Mistake(lines) => {
                write!(f, "mistake: {}", Vec::from_iter(lines.iter().map(as_typed)).join(" = "))
            }
            Self::Operators { shape, value } => write!(f, "operators: {shape} = {value}"),
            Self::Needless { typed, .. } => write!(f, "needless: {typed}"),
            Self::Greatest { shape, digits } => {
                write!(f, "greatest: {shape} from")?;
                digits.iter().try_for_each(|digit| write!(f, " {digit}"))
            }
            Self::Brackets { line, value } => write!(f, "brackets: {} = {value}", as_typed(line)),
            Self::FromRpn(expr) => write!(f, "from RPN: {}", expr.spaced_rpn()),
            Self::ToRpn(expr) => write!(f, "to RPN: {}", as_typed(expr)),
            Self::Ducci(square) => write!(f, "ducci: {square}"),
        }
    }
}

/// Reads the stored form, or a question as it stands on a sheet, where only RPN has a label.
impl FromStr for Question {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let make = |text| Targets::parse_one(text).ok().map(Self::Make);
        let evaluate = |text| read_expr(text, Notation::Infix).map(Self::Evaluate);
        let question = match text.split_once(':') {
            None => (make(text).or_else(|| read_square(text)))
                .or_else(|| read_operators(text))
                .or_else(|| read_brackets(text))
                .or_else(|| evaluate(text)),
            Some((label, body)) => match label.trim().to_lowercase().as_str() {
                "make" => make(body),
                "evaluate" => evaluate(body),
                "fraction" => read_expr(body, Notation::Infix).map(Self::Fraction),
                "mistake" => read_mistake(body),
                "operators" => read_operators(body),
                "needless" => read_expr(body, Notation::Infix)
                    .map(|expr| Self::Needless { typed: body.trim().to_owned(), expr }),
                "greatest" => read_greatest(body),
                "brackets" => read_brackets(body),
                "from rpn" => read_expr(body, Notation::Rpn).map(Self::FromRpn),
                "to rpn" => read_expr(body, Notation::Infix).map(Self::ToRpn),
                "ducci" => read_square(body),
                _ => None,
            },
        };
        question.ok_or_else(|| {
            Diagnostic::syntax(format!("`{}` is not a worksheet's question", excerpt(text.trim())))
                .with_help("a question is written like `make: 7` or `evaluate: 4+4*4`")
        })
    }
}

/// In ASCII, with the brackets that a sheet prints: `4-(-4)` rather than `4--4`.
pub(super) fn as_typed(expr: &Expr) -> String {
    Printer { in_line: true, ..Printer::new(Markup::Ascii) }.print(expr)
}

/// How it was typed is dropped, so that it has the misreadings of the expression that was printed.
pub(super) fn read_expr(text: &str, notation: Notation) -> Option<Expr> {
    let reader = Reader { notation, ..Reader::new(RuleSet::unrestricted().dialect()) };
    Expr::from_postfix(reader.expression(text.trim()).ok()?.expr.items().cloned())
}

fn read_brackets(text: &str) -> Option<Question> {
    let (line, value) = text.split_once('=')?;
    let (line, value) = (read_expr(line, Notation::Infix)?, Targets::parse_one(value).ok()?);
    Some(Question::Brackets { line, value })
}

fn read_mistake(text: &str) -> Option<Question> {
    let lines: Option<Vec<_>> =
        text.split('=').map(|line| read_expr(line, Notation::Infix)).collect();
    lines.filter(|lines| lines.len() > 1).map(Question::Mistake)
}

fn read_operators(text: &str) -> Option<Question> {
    let (shape, value) = text.split_once('=')?;
    let (shape, value) =
        (shape.replace(' ', "").replace('○', "?"), Targets::parse_one(value).ok()?);
    let is_sound =
        shape.contains('?') && shape.chars().all(|c| c.is_ascii_digit() || "?()".contains(c));
    read_expr(&shape.replace('?', "+"), Notation::Infix).filter(|_| is_sound)?;
    Some(Question::Operators { shape, value })
}

fn read_greatest(text: &str) -> Option<Question> {
    let (shape, digits) = text.split_once("from")?;
    let digits =
        Vec::from_iter(digits.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0'));
    let filled = shape.replace(['_', '□'], "1");
    let shape = holes::without_digits(
        &read_expr(&filled, Notation::Infix).filter(|_| !shape.contains(char::is_numeric))?,
    );
    (shape.matches('_').count() == digits.len()).then_some(Question::Greatest { shape, digits })
}

fn read_square(text: &str) -> Option<Question> {
    let corner = |word: &str| word.parse().ok().filter(|&corner| corner <= Square::MAX_CORNER);
    let corners: Vec<u32> = text.split_whitespace().map(corner).collect::<Option<_>>()?;
    Some(Question::Ducci(Square(corners.try_into().ok()?)))
}

impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Question {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(|error: Diagnostic| de::Error::custom(error.message()))
    }
}
