//! The charts as rows of bars, for a terminal.

use super::scale::Measure;
use crate::{
    app::{
        output::{Cell, Format, Table},
        render::{TermStyle, Tone, text},
    },
    lang::sort::sort_by_key,
    school::teach::coverage::{Curve, Point},
};

/// The columns that figures take in a row, beside the bars.
const FIGURES: usize = 36;

pub(super) fn draw(curves: &[Curve], style: TermStyle) -> String {
    // Each rule set has its own shade, so that none needs colour to be told apart.
    let shades = style.pick(['█', '░', '▓', '▒'], ['#', '=', '+', ':']).into_iter().cycle();
    let key = curves.iter().zip(shades.clone()).map(|(curve, shade)| {
        style.wrap(
            &format!("{shade} "),
            &format!("{}: {} targets", text::safe(&curve.name), curve.targets),
        )
    });
    let mut rows: Vec<(&Point, char)> = (curves.iter().zip(shades))
        .flat_map(|(curve, shade)| curve.points.iter().map(move |point| (point, shade)))
        .collect();
    sort_by_key(&mut rows, |(point, _)| point.length);

    let room = style.width.min(100).saturating_sub(FIGURES).max(8) as f64;
    let most_targets = curves.iter().map(|curve| curve.targets).max().unwrap_or(1) as f64;
    let mut solved = Table::new("", ["length", "solved", ""]);
    let mut cost = Table::new("", ["length", "time", "", "strings", ""]);
    for (point, shade) in rows {
        let bar = |columns: f64| Cell::Text(shade.to_string().repeat(columns.ceil() as usize));
        let on_log_scale = |measure: Measure| {
            let (log, decades) = (measure.log(point), measure.decades(curves));
            let (low, high) = (f64::from(*decades.start()), f64::from(*decades.end()));
            [
                Cell::Value(measure.label(log)),
                bar(((log - low) / (high - low) * room / 2.0).max(1.0)),
            ]
        };
        let length = Cell::Count(point.length);
        let share = point.solved as f64 / most_targets;
        solved.push([length.clone(), Cell::Count(point.solved), bar(share * room)]);
        let measures = [Measure::Seconds, Measure::Strings].into_iter().flat_map(on_log_scale);
        cost.push([length].into_iter().chain(measures));
    }
    let chart = |title: &str, table: Table| {
        let title = style.paint(Tone::Strong, style.wrap("", title));
        format!("{title}\n{}", table.render(Format::Text, style))
    };
    [
        key.collect::<Vec<_>>().join("\n"),
        chart("Targets solved as the allowed length grows", solved),
        chart("Time to search, and possible strings, on log scales", cost),
    ]
    .join("\n\n")
}
