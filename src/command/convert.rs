//! `convert`.

use clap::ValueEnum;
use serde_json::{Map, Value};

use super::{Context, ExpressionWords, Flow, Perform, words::choice_name};
use crate::{
    console::Failure,
    render::{Tone, html},
    syntax::{Dialect, Expr, Markup, Printer, Reader},
};

/// Write an expression in another notation
///
/// The expression need not keep the rules, and is not worked out. Every notation but MathML reads
/// back as the same expression.
#[derive(Debug, clap::Args)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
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
            Self::Mathml => html::math(&print(Markup::MathMl)),
        }
    }
}

impl Perform for Convert {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let (is_json, look) = (context.wants_json()?, context.look());
        let expr = context.read_expression(&self.expression.text())?.expr;
        let dialect = context.rules().dialect();
        let can_show = |written: &Written| *written != Written::Unicode || look.unicode || is_json;
        let wanted = match self.to {
            Some(written) => vec![written],
            None => Written::READABLE.into_iter().filter(can_show).collect(),
        };
        let mut fields = Map::new();
        for written in wanted {
            let (name, text) = (choice_name(written), written.of(&expr, dialect));
            // RPN and names can outgrow the limits on the depth and the length of a line.
            if written != Written::Mathml
                && let Err(error) = Reader::new(dialect).expression(&text)
            {
                context.note(&format!("fours cannot read the {name} form back: {error}"))?;
            }
            if is_json {
                fields.insert(name, Value::String(text));
            } else if self.to.is_some() {
                context.console.print_verbatim(&text)?;
            } else {
                let name = look.paint(Tone::Dim, format!("{name:8}"));
                context.console.print_verbatim(&format!("{name} {text}"))?;
            }
        }
        if is_json {
            context.console.print_json(&fields)?;
        }
        Ok(Flow::DONE)
    }
}
