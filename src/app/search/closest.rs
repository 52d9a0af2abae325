//! The closest value to a real number.

use serde::{Serialize, Serializer};

use super::{
    conclusion::conclude,
    written::{Written, print_equation, table},
};
use crate::{
    app::{
        command::Response,
        output::{Cell, Failure, Format},
        render::{Renderer, text},
    },
    lang::rules::RuleSet,
    solve::search::closest::{Closest, RealTarget, Tried},
};

#[derive(Serialize)]
struct ClosestRecord<'a> {
    target: &'a str,
    status: &'a str,
    #[serde(flatten)]
    answer: Option<ClosestAnswer<'a>>,
    /// Whether nothing that the rules allow is closer.
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

#[derive(Serialize)]
struct ClosestAnswer<'a> {
    #[serde(flatten)]
    written: Written,
    approx: &'a str,
    distance: String,
}

pub(super) struct ClosestValue<'a> {
    pub target: &'a RealTarget,
    pub found: &'a Closest,
    pub rules: &'a RuleSet,
}

impl ClosestValue<'_> {
    fn status(&self) -> &'static str {
        match (&self.found.best, self.found.tried) {
            (Some(_), _) => "closest",
            (None, Tried::Everything) => "impossible",
            (None, _) => "not-found",
        }
    }
}

impl Serialize for ClosestValue<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { found, rules, .. } = self;
        let record = ClosestRecord {
            target: &self.target.text,
            status: self.status(),
            answer: found.best.as_ref().map(|best| ClosestAnswer {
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
        };
        record.serialize(to)
    }
}

impl Response for ClosestValue<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if out.format() == Format::Text {
            return print_text(self.target, self.found, out);
        }
        let headings = ["target", "status", "infix", "rpn", "used", "distance"];
        let mut table = table("Closest value", false, &headings, out.rules());
        let mut cells =
            vec![Cell::Code(self.target.text.clone()), Cell::Text(self.status().to_owned())];
        if let Some(best) = &self.found.best {
            let Written { rpn, used, .. } = Written::new(&best.expr, out.rules());
            let distance = Cell::Value(best.distance.to_string());
            cells.extend([
                Cell::Expr(best.expr.clone()),
                Cell::Code(rpn),
                Cell::Count(used),
                distance,
            ]);
        }
        table.push(cells);
        out.print_table(&table)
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
