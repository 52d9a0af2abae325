//! An expression in other notations.

use serde_json::{Map, Value};

use crate::{
    app::{
        output::{Failure, choice_name, explain::Written},
        render::{Renderer, Tone, html},
    },
    lang::syntax::{Dialect, Expr, Markup, Printer, Reader},
};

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

pub(super) fn show(
    expr: &Expr,
    to: Option<Written>,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (is_json, style) = (out.is_json(), out.style());
    let dialect = out.rules().dialect();
    let can_show = |written: &Written| *written != Written::Unicode || style.unicode || is_json;
    let wanted = match to {
        Some(written) => vec![written],
        None => Written::READABLE.into_iter().filter(can_show).collect(),
    };
    let mut fields = Map::new();
    for written in wanted {
        let (name, text) = (choice_name(written), written.of(expr, dialect));
        // RPN and names can outgrow the limits on the depth and the length of a line.
        if written != Written::Mathml
            && let Err(error) = Reader::new(dialect).expression(&text)
        {
            out.note(&format!("fours cannot read the {name} form back: {error}"))?;
        }
        if is_json {
            fields.insert(name, Value::String(text));
        } else if to.is_some() {
            out.print_verbatim(&text)?;
        } else {
            let name = style.paint(Tone::Dim, format!("{name:8}"));
            out.print_verbatim(&format!("{name} {text}"))?;
        }
    }
    if is_json {
        out.print_json(&fields)?;
    }
    Ok(())
}
