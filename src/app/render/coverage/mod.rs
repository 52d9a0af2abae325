//! The targets solved as the allowed length grows.

mod bars;
mod scale;
mod svg;

use serde_json::json;
pub(crate) use svg::draw as picture;

use super::Renderer;
use crate::{
    app::output::{Cell, Failure, Format, Table},
    school::teach::coverage::{Curve, Point},
};

pub(super) fn show(curves: &[Curve], out: &mut Renderer<'_>) -> Result<(), Failure> {
    let points = || curves.iter().flat_map(|curve| curve.points.iter().map(move |at| (curve, at)));
    match out.format() {
        Format::Text => out.print(&bars::draw(curves, out.style())),
        Format::Json => points().try_for_each(|(curve, point)| {
            out.print_json(&json!({
                "length": point.length,
                "solved": point.solved,
                "seconds": point.time.as_secs_f64(),
                "strings": point.strings.to_string(),
                "targets": curve.targets,
                "rules": curve.name,
            }))
        }),
        _ => out.print_table(&table(points())),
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
