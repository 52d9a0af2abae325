//! The closest value to a real number.

use serde::Serialize;

use super::{
    notes::conclude,
    written::{Written, print_equation, table},
};
use crate::{
    app::{
        output::{Cell, Failure, Format},
        render::{Renderer, text},
    },
    solve::search::closest::{Closest, RealTarget, Tried},
};

#[derive(Serialize)]
struct Line<'a> {
    target: &'a str,
    status: &'a str,
    #[serde(flatten)]
    answer: Option<Answer<'a>>,
    /// Whether nothing that the rules allow is closer.
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

#[derive(Serialize)]
struct Answer<'a> {
    #[serde(flatten)]
    written: Written,
    approx: &'a str,
    distance: String,
}

pub(super) fn show(
    target: &RealTarget,
    found: &Closest,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (rules, best) = (out.rules(), found.best.as_ref());
    let status = match (best, found.tried) {
        (Some(_), _) => "closest",
        (None, Tried::Everything) => "impossible",
        (None, _) => "not-found",
    };
    match out.format() {
        Format::Text => print_text(target, found, out),
        Format::Json => out.print_json(&Line {
            target: &target.text,
            status,
            answer: best.map(|best| Answer {
                written: Written::new(&best.expr, rules),
                approx: &best.decimal,
                distance: best.distance.to_string(),
            }),
            complete: found.tried == Tried::Everything,
            bounds: (found.tried == Tried::AllWithinBounds).then_some(&found.bounds),
            stopped: match found.tried {
                Tried::UntilStopped(stop) => Some(stop.to_string()),
                Tried::UntilOutOfWork => Some("the work allowed ran out".to_owned()),
                Tried::UntilOutOfRoom => Some("the largest tables were searched".to_owned()),
                Tried::Everything | Tried::AllWithinBounds => None,
            },
        }),
        _ => {
            let mut table = table(
                "Closest value",
                false,
                &["target", "status", "infix", "rpn", "used", "distance"],
                rules,
            );
            let answer = best.into_iter().flat_map(|best| {
                let Written { rpn, used, .. } = Written::new(&best.expr, rules);
                [
                    Cell::Expr(best.expr.clone()),
                    Cell::Code(rpn),
                    Cell::Count(used),
                    Cell::Value(best.distance.to_string()),
                ]
            });
            table.push(
                [Cell::Code(target.text.clone()), Cell::Text(status.to_owned())]
                    .into_iter()
                    .chain(answer),
            );
            out.print_table(&table)
        }
    }
}

fn print_text(target: &RealTarget, found: &Closest, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let name = text::safe(&target.text);
    match &found.best {
        None => out.print("No expression that keeps the rules was found.")?,
        Some(best) if best.distance.is_zero() => {
            print_equation(("", &format!("{name} =")), &best.expr, "", out)?;
            return conclude("This is exact.", out);
        }
        Some(best) => {
            print_equation(("", &format!("{name} ≈")), &best.expr, "", out)?;
            out.print(&format!("It is {}, which is {} away.", best.decimal, best.distance))?;
        }
    }
    let words = match found.tried {
        Tried::Everything => "Every way that the rules allow was tried.".to_owned(),
        Tried::AllWithinBounds => {
            format!("Every way within these bounds was tried: {}.", found.bounds)
        }
        Tried::UntilOutOfWork => {
            "Not everything was tried. To look further, give a --timeout.".to_owned()
        }
        Tried::UntilOutOfRoom => {
            "Not everything was tried, only what the largest tables reach.".to_owned()
        }
        Tried::UntilStopped(stop) => format!("Not everything was tried: {stop}."),
    };
    conclude(&words, out)
}
