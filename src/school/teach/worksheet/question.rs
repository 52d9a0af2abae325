//! One question, without its answer, and the line of text that it is stored as.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{
    kind::SheetKind,
    phrase::{Fragment, Phrase, Side},
    square::Square,
};
use crate::lang::{
    diagnostic::{Diagnostic, excerpt},
    number::Rational,
    rules::{RuleSet, Targets},
    syntax::{Expr, Markup, Notation, Printer, Reader},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    Make(Rational),
    Evaluate(Expr),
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
            Self::Evaluate(_) => SheetKind::Evaluate,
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
    pub(super) fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Evaluate(expr) | Self::FromRpn(expr) | Self::ToRpn(expr) => Some(expr),
            Self::Brackets { line, .. } => Some(line),
            Self::Make(_) | Self::Ducci(_) => None,
        }
    }

    /// As it stands on a sheet.
    pub fn asked(&self) -> Phrase {
        match self.clone() {
            Self::Make(target) => vec![Side::Value(target).into()],
            Self::Evaluate(expr) => vec![Side::InLine(expr).into()],
            Self::Brackets { line, value } => {
                vec![Fragment::Maths(vec![Side::InLine(line), Side::Value(value)])]
            }
            Self::FromRpn(expr) => vec!["From RPN: ".into(), Fragment::Code(expr.spaced_rpn())],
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
                .or_else(|| read_brackets(text))
                .or_else(|| evaluate(text)),
            Some((label, body)) => match label.trim().to_lowercase().as_str() {
                "make" => make(body),
                "evaluate" => evaluate(body),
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
