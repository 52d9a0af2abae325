//! The charts, as text and as data.

use serde::{Serialize, Serializer};

use super::bars;
use crate::{
    app::{
        command::{Context, Flow, Response, Status},
        output::{Cell, Failure, Format, Table},
        render::Renderer,
    },
    lang::budget::Stop,
    school::teach::coverage::{Curve, Point},
    solve::search::Halt,
};

pub(crate) struct Charts {
    pub(super) curves: Vec<Curve>,
}

impl Charts {
    fn points(&self) -> impl Iterator<Item = (&Curve, &Point)> {
        self.curves.iter().flat_map(|curve| curve.points.iter().map(move |point| (curve, point)))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.points().next().is_none()
    }
}

#[derive(Serialize)]
struct PointRecord<'a> {
    length: usize,
    solved: usize,
    seconds: f64,
    strings: String,
    targets: usize,
    rules: &'a str,
}

impl Serialize for Charts {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.points().map(|(curve, point)| PointRecord {
            length: point.length,
            solved: point.solved,
            seconds: point.time.as_secs_f64(),
            strings: point.strings.to_string(),
            targets: curve.targets,
            rules: &curve.name,
        }))
    }
}

impl Response for Charts {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        match out.format() {
            _ if self.is_empty() => Ok(()),
            Format::Text => out.print(&bars::draw(&self.curves, out.style())),
            _ => out.print_table(&table(self.points())),
        }
    }

    fn end(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let Some(halt) = self.curves.last().and_then(|curve| curve.stopped) else {
            return Ok(Flow::DONE);
        };
        context.note(format!("{halt}, so only lengths that were searched in full are shown"))?;
        Ok(Flow::Ended(match halt {
            Halt::Stopped(Stop::Interrupted) => Status::Interrupted,
            _ => Status::Wrong,
        }))
    }
}

fn table<'a>(points: impl Iterator<Item = (&'a Curve, &'a Point)>) -> Table {
    let headings = ["rules", "length", "solved", "seconds", "strings"];
    let mut table = Table::new("Targets solved by length", headings);
    for (curve, point) in points {
        table.push([
            Cell::Text(curve.name.clone()),
            Cell::Count(point.length),
            Cell::Count(point.solved),
            Cell::Value(format!("{:.6}", point.time.as_secs_f64())),
            Cell::Value(point.strings.to_string()),
        ]);
    }
    table
}
