//! `convert`: one expression, written in other notations.

#[cfg(any(test, feature = "web"))]
mod page;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::{
        command::{Command, Context, ExpressionWords, Response},
        output::{Failure, choice_name},
        render::{Renderer, Tone, html},
    },
    lang::syntax::{Dialect, Expr, Markup, Printer, Reader},
};

/// Write an expression in another notation
///
/// The expression need not keep the rules, and is not worked out. Every notation but MathML reads
/// back as the same expression.
#[derive(Debug, clap::Args, Deserialize, TS)]
#[command(after_help = "Examples:
  fours convert '(4+4!)/4'
  fours convert '4,4!+4/' --to infix
  fours convert 'sqrt(4)/.4_' --to latex")]
pub(crate) struct Convert {
    #[command(flatten)]
    expression: ExpressionWords,
    /// The notation to write [default: each that reads back]
    #[arg(long, value_name = "NOTATION")]
    to: Option<Written>,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Deserialize, Serialize, TS,
)]
#[serde(rename_all = "lowercase")]
enum Written {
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

impl Written {
    const READABLE: [Self; 5] = [Self::Infix, Self::Rpn, Self::Spaced, Self::Unicode, Self::Latex];

    fn of(self, expr: &Expr, dialect: Dialect) -> String {
        let print = |markup| Printer::for_dialect(markup, dialect).print(expr);
        match self {
            Self::Infix => print(Markup::Ascii),
            Self::Rpn => expr.rpn(dialect),
            Self::Spaced => expr.spaced_rpn(),
            Self::Unicode => print(Markup::Unicode),
            Self::Latex => print(Markup::Latex),
            Self::Mathml => html::math(&print(Markup::MathMl)).into_string(),
        }
    }
}

#[derive(Debug, Serialize, TS)]
pub(crate) struct Converted(BTreeMap<Written, String>);

impl Command for Convert {
    type Response = Converted;

    fn run(self, context: &mut Context<'_>) -> Result<Converted, Failure> {
        context.require_text_or_json()?;
        let expr = context.read_expression(&self.expression.text())?.expr;
        let dialect = context.rules().dialect();
        let mut forms = BTreeMap::new();
        for written in self.to.map_or(Written::READABLE.to_vec(), |written| vec![written]) {
            let text = written.of(&expr, dialect);
            // RPN and names can outgrow the limits on the depth and the length of a line.
            if written != Written::Mathml
                && let Err(error) = Reader::new(dialect).expression(&text)
            {
                let name = choice_name(written);
                context.note(format!("fours cannot read the {name} form back: {error}"))?;
            }
            forms.insert(written, text);
        }
        Ok(Converted(forms))
    }
}

impl Response for Converted {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let style = out.style();
        for (&written, text) in &self.0 {
            if self.0.len() == 1 {
                out.print_verbatim(text)?;
            } else if written != Written::Unicode || style.unicode {
                let name = style.paint(Tone::Dim, format!("{:8}", choice_name(written)));
                out.print_verbatim(&format!("{name} {text}"))?;
            }
        }
        Ok(())
    }
}
