//! The nested picture, in SVG: each shape joins the midpoints of the one before.
//!
//! The eighteenth square is 512 times smaller than the first. So the picture is a series of panels,
//! each of which enlarges the middle of the last, at a size at which no two labels touch.

use std::{f64::consts::PI, fmt::Write, ops::RangeInclusive};

use maud::{Markup as Svg, html};

use super::{
    label::Labels,
    response::PlayedGame,
    steps::{remark, verdict},
};
use crate::{
    app::render::{html::finish, text},
    lang::{budget::Budget, diagnostic::Diagnostic},
    solve::ducci::Game,
};

const MAX_CORNERS: usize = 100;
const MAX_STEPS: u64 = 1000;
const LONGEST_LABEL: usize = 14;

/// The steps in a panel, in order of preference. An even number keeps a square upright.
const DEPTHS: [usize; 4] = [6, 4, 2, 1];

/// How many further shapes a panel shows without their labels.
const FAINT_SHAPES: u64 = 14;

// Lengths are in pixels.
const RADII: RangeInclusive<f64> = 190.0..=290.0;
const PAGE_WIDTHS: RangeInclusive<f64> = 640.0..=1400.0;
const LETTER_WIDTH: f64 = 8.5;
const LABEL_HEIGHT: f64 = 22.0;
const LABEL_GAP: f64 = 8.0;
const HEADING_HEIGHT: f64 = 36.0;
const MARGIN: f64 = 18.0;

/// One for each step of a panel, and dark enough for text on white.
const COLOURS: [&str; 7] =
    ["#1f4e9c", "#b3261e", "#1b7340", "#7b3fa0", "#9a5b00", "#00707d", "#444444"];

/// The labels of one step.
struct Polygon {
    step: u64,
    labels: Vec<String>,
}

/// A place in a panel whose outermost shape has radius 1.
#[derive(Clone, Copy)]
struct Point {
    x: f64,
    y: f64,
}

/// Successive shapes, of which there is at least one.
struct Panel<'a>(&'a [Polygon]);

/// Draws the chosen steps.
pub(super) fn draw(played: PlayedGame<'_>, budget: &Budget) -> Result<String, Diagnostic> {
    let PlayedGame { game, steps: runs, has_decimals, .. } = played;
    let labels = Labels { decimals: has_decimals, unicode: true };
    let corners = game.start().len();
    if corners > MAX_CORNERS || runs.iter().any(|run| run.end() - run.start() > MAX_STEPS) {
        return Err(Diagnostic::limit("a picture can have at most 100 corners and 1,000 steps")
            .with_help("without --all, it shows the head and tail of a long game"));
    }
    let mut rows = game.rows();
    let mut shape = |step| {
        let labels = labels.row_within(LONGEST_LABEL, &rows.row(step, budget)?);
        Ok::<_, Diagnostic>(Polygon { step, labels })
    };
    let runs = runs.iter().map(|run| run.clone().map(&mut shape).collect());
    let runs: Vec<Vec<Polygon>> = runs.collect::<Result<_, _>>()?;
    let (panels, radius) = lay_out(&runs);
    Ok(page(game, &panels, radius))
}

/// The deepest panels that need not be too large, and their radius.
fn lay_out(runs: &[Vec<Polygon>]) -> (Vec<Panel<'_>>, f64) {
    let mut layout = (Vec::new(), 0.0);
    for depth in DEPTHS {
        let panels: Vec<_> = runs.iter().flat_map(|run| Panel::split(run, depth)).collect();
        let radius = panels.iter().map(Panel::least_radius).fold(*RADII.start(), f64::max);
        layout = (panels, radius);
        if RADII.contains(&radius) {
            break;
        }
    }
    layout
}

fn page(game: &Game, panels: &[Panel<'_>], radius: f64) -> String {
    let reach = |along: &dyn Fn(Point, &str) -> f64| {
        let labels = panels.iter().flat_map(Panel::labels);
        labels.map(|(_, at, label)| along(at, label)).fold(0.0, f64::max)
    };
    let aside = reach(&|at, label| at.x.abs() * radius + label_width(label) / 2.0);
    let above = reach(&|at, _| LABEL_HEIGHT / 2.0 - at.y * radius);
    let below = reach(&|at, _| LABEL_HEIGHT / 2.0 + at.y * radius);
    let cell_width = 2.0 * (aside + MARGIN);
    let cell_height = HEADING_HEIGHT + above + below + MARGIN;
    let most_columns = ((PAGE_WIDTHS.end() / cell_width) as usize).max(1);
    let bands = panels.len().div_ceil(most_columns);
    let columns = panels.len().div_ceil(bands);
    let width = (cell_width * columns as f64).max(*PAGE_WIDTHS.start()).ceil();
    let height = (cell_height * bands as f64 + HEADING_HEIGHT + MARGIN).ceil();

    let origin = |index: usize| {
        let (column, band) = ((index % columns) as f64, (index / columns) as f64);
        let x = width / 2.0 + (column + 0.5 - columns as f64 / 2.0) * cell_width;
        format!("translate({x:.1} {:.1})", 2.0 * HEADING_HEIGHT + band * cell_height + above)
    };
    let title = verdict(game, Labels { decimals: false, unicode: true });
    finish(html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(width) height=(height)
            viewBox={ "0 0 " (width) " " (height) } role="img" font-family="sans-serif"
            font-size="14" text-anchor="middle" {
            title { "The four numbers game. " (title) }
            rect width="100%" height="100%" fill="white" {}
            text x="50%" y="30" font-size="16" font-weight="bold" { (title) } "\n"
            @for (index, panel) in panels.iter().enumerate() {
                g transform=(origin(index)) {
                    text y=(pixels(-above - 10.0)) fill="#555" { (panel.caption(game)) } "\n"
                    (panel.drawing(game, radius))
                }
            }
        }
    }) + "\n"
}

impl<'a> Panel<'a> {
    /// Each panel begins with the shape that ended the one before.
    fn split(run: &'a [Polygon], depth: usize) -> impl Iterator<Item = Self> {
        let firsts = (0..run.len().saturating_sub(1).max(1)).step_by(depth);
        firsts.map(move |first| Self(&run[first..run.len().min(first + depth + 1)]))
    }

    fn steps(&self) -> RangeInclusive<u64> {
        self.0[0].step..=self.0[self.0.len() - 1].step
    }

    /// Clockwise, with the start's first side on top.
    fn corners(&self, step: u64) -> impl Iterator<Item = Point> + use<> {
        let count = self.0[0].labels.len() as u64;
        let half_side = PI / count as f64;
        let radius = half_side.cos().powi((step - self.steps().start()) as i32);
        (0..count).map(move |corner| {
            let angle = ((2 * corner + step % (2 * count)) as f64 - 1.0) * half_side;
            Point { x: radius * angle.sin(), y: -radius * angle.cos() }
        })
    }

    fn labels(&self) -> impl Iterator<Item = (u64, Point, &'a str)> {
        self.0.iter().flat_map(|shape| {
            let placed = self.corners(shape.step).zip(&shape.labels);
            placed.map(|(at, label)| (shape.step, at, label.as_str()))
        })
    }

    /// The radius at which any two labels are apart, either across or down.
    fn least_radius(&self) -> f64 {
        let labels: Vec<_> = self.labels().map(|(_, at, label)| (at, label_width(label))).collect();
        let mut least = 0f64;
        for (index, (one, width)) in labels.iter().enumerate() {
            for (other, other_width) in &labels[..index] {
                let across = (width.midpoint(*other_width) + LABEL_GAP) / (one.x - other.x).abs();
                least = least.max(across.min((LABEL_HEIGHT + LABEL_GAP) / (one.y - other.y).abs()));
            }
        }
        least
    }

    fn caption(&self, game: &Game) -> String {
        let mut caption = match self.steps().into_inner() {
            (0, 0) => "The start".to_owned(),
            (0, last) => format!("From the start to step {last}"),
            (first, last) => format!("Steps {first} to {last}, enlarged"),
        };
        if let Some((step, words)) = self.steps().find_map(|step| Some((step, remark(game, step)?)))
        {
            let _ = write!(caption, " ({step}: {words})");
        }
        caption
    }

    fn drawing(&self, game: &Game, radius: f64) -> Svg {
        let (first, last) = self.steps().into_inner();
        let colour = |step: u64| COLOURS[(step % COLOURS.len() as u64) as usize];
        let point = |at: Point| format!("{:.1},{:.1}", at.x * radius, at.y * radius);
        html! {
            @for step in first..=last.saturating_add(FAINT_SHAPES).min(game.last_step()) {
                @let (stroke, weight) = if step <= last { (colour(step), "2") } else { ("#bbb", "0.7") };
                polygon points=(self.corners(step).map(point).collect::<Vec<_>>().join(" "))
                    fill="none" stroke=(stroke) stroke-width=(weight) {} "\n"
            }
            @for (step, at, label) in self.labels() {
                @let (x, y, width) = (at.x * radius, at.y * radius, label_width(label));
                rect x=(pixels(x - width / 2.0)) y=(pixels(y - LABEL_HEIGHT / 2.0)) width=(width)
                    height=(pixels(LABEL_HEIGHT)) rx="11" fill="white" stroke=(colour(step)) {}
                text x=(pixels(x)) y=(pixels(y + 5.0)) fill=(colour(step)) { (label) } "\n"
            }
        }
    }
}

fn pixels(length: f64) -> String {
    format!("{length:.1}")
}

fn label_width(label: &str) -> f64 {
    (text::width(label) as f64 * LETTER_WIDTH + 12.0).max(LABEL_HEIGHT)
}
