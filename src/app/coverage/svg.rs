//! The charts as a picture.

use std::ops::RangeInclusive;

use plotters::{coord::Shift, prelude::*};

use super::scale::Measure;
use crate::{
    app::render::text,
    lang::diagnostic::{Diagnostic, excerpt},
    school::teach::coverage::{Curve, Point},
};

const SIZE: (u32, u32) = (900, 760);
const FONT: &str = "sans-serif";

/// From Okabe and Ito's palette, which colour-blind readers can tell apart.
const COLORS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(0, 0, 0),
];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// One chart, with the allowed length along its foot.
struct Panel<'a> {
    title: &'a str,
    span: RangeInclusive<f64>,
    height: &'a dyn Fn(&Point) -> f64,
    label: &'a dyn Fn(f64) -> String,
    has_legend: bool,
}

pub(super) fn draw(curves: &[Curve]) -> Result<String, Diagnostic> {
    let mut svg = String::new();
    draw_panels(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area(), curves)
        .map_err(|error| Diagnostic::limit(format!("cannot draw the chart: {error}")))?;
    Ok(svg)
}

fn draw_panels(page: &Area<'_>, curves: &[Curve]) -> Drawn {
    page.fill(&WHITE)?;
    let (top, bottom) = page.split_vertically(SIZE.1 * 11 / 20);
    let most_targets = curves.iter().map(|curve| curve.targets).max().unwrap_or(1) as f64;
    let solved = Panel {
        title: "Targets solved as the allowed length grows",
        span: 0.0..=most_targets * 1.04,
        height: &|point| point.solved as f64,
        label: &|count| count.to_string(),
        has_legend: true,
    };
    solved.draw(&top, curves)?;
    let (left, right) = bottom.split_horizontally(SIZE.0 / 2);
    for (area, measure, title) in [
        (left, Measure::Seconds, "Time to search (log scale)"),
        (right, Measure::Strings, "Possible strings (log scale)"),
    ] {
        let decades = measure.decades(curves);
        let panel = Panel {
            title,
            span: f64::from(*decades.start())..=f64::from(*decades.end()),
            height: &|point| measure.log(point),
            label: &|log| measure.label(log),
            has_legend: false,
        };
        panel.draw(&area, curves)?;
    }
    page.present()
}

impl Panel<'_> {
    fn draw(&self, area: &Area<'_>, curves: &[Curve]) -> Drawn {
        const MAX_LABELS: usize = 14;
        let longest = curves.iter().map(|curve| curve.points.len()).max().unwrap_or(1);
        let (low, high) = (*self.span.start(), *self.span.end());
        let mut chart = ChartBuilder::on(area)
            .caption(self.title, (FONT, 22))
            .margin(16)
            .x_label_area_size(44)
            .y_label_area_size(64)
            .build_cartesian_2d(0..longest, low..high)?;
        // With no more labels than whole numbers, each label is a whole number.
        chart
            .configure_mesh()
            .x_labels(MAX_LABELS)
            .y_labels(MAX_LABELS.min((high - low) as usize + 1))
            .y_label_formatter(&|&height| (self.label)(height.round()))
            .x_desc("allowed length, in characters of compact RPN")
            .label_style((FONT, 15))
            .light_line_style(TRANSPARENT)
            .bold_line_style(BLACK.mix(0.1))
            .draw()?;
        for (curve, color) in curves.iter().zip(COLORS.into_iter().cycle()) {
            let points = curve.points.iter().map(|point| (point.length, (self.height)(point)));
            let style = color.filled().stroke_width(2);
            chart
                .draw_series(LineSeries::new(points, style).point_size(3))?
                .label(format!("{} ({} targets)", excerpt(&text::safe(&curve.name)), curve.targets))
                .legend(move |(x, y)| {
                    PathElement::new([(x, y), (x + 20, y)], color.stroke_width(3))
                });
        }
        if self.has_legend {
            let mut legend = chart.configure_series_labels();
            legend.position(SeriesLabelPosition::UpperLeft).label_font((FONT, 17));
            legend.background_style(WHITE).draw()?;
        }
        Ok(())
    }
}
