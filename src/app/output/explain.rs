//! One expression, explained or written in other notations.

use clap::ValueEnum;

use crate::{
    lang::syntax::Expr,
    school::teach::explain::{Explanation, Traps},
};

pub(crate) enum ExplainOutput<'a> {
    /// With no `parts` named, all that apply are wanted.
    Explanation {
        explanation: &'a Explanation<'a>,
        traps: &'a Traps,
        typed: &'a str,
        parts: &'a [Part],
    },
    /// With no notation named, each that reads back is wanted.
    Conversion { expr: &'a Expr, to: Option<Written> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Part {
    Steps,
    Traps,
    Tree,
    Stack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Written {
    /// ASCII: (4+4!)/4
    #[value(alias = "ascii")]
    Infix,
    /// Compact RPN: 4,4!+4/
    #[value(alias = "compact")]
    Rpn,
    /// Spaced RPN: 4 4 ! + 4 /
    Spaced,
    /// With the signs and small digits of a school book
    Unicode,
    /// For maths mode: \frac{4 + 4!}{4}
    #[value(alias = "tex")]
    Latex,
    /// For a web page
    Mathml,
}
