//! Nested squares, drawn in SVG and in LaTeX from the same shapes.

use std::{array, f64::consts::FRAC_1_SQRT_2};

use maud::{Markup as Html, html};

use crate::school::teach::worksheet::Square;

/// Of the outermost square. All lengths are in this unit.
const SIDE: f64 = 100.0;
const MAX_RADIUS: f64 = 7.5;
/// Of the whole drawing, with the corner circles and their ink.
const SIZE: f64 = SIDE + 2.0 * MAX_RADIUS + 1.0;

pub(super) struct Drawing {
    /// The corners of each square, from the outermost in.
    levels: Vec<[Circle; 4]>,
}

#[derive(Clone, Copy)]
struct Circle {
    /// From the top left.
    centre: [f64; 2],
    radius: f64,
    number: Option<u32>,
}

impl Drawing {
    /// With room for `steps` inner squares.
    pub fn blank(square: Square, steps: usize) -> Self {
        Self::new(&[square], steps.max(square.steps()))
    }

    pub fn filled(square: Square) -> Self {
        Self::new(&[vec![square], square.inner_squares()].concat(), square.steps())
    }

    fn new(known: &[Square], steps: usize) -> Self {
        let (near, far) = ((SIZE - SIDE) / 2.0, (SIZE + SIDE) / 2.0);
        let mut centres = [[near, near], [far, near], [far, far], [near, far]];
        let innermost = SIDE * FRAC_1_SQRT_2.powi(steps as i32);
        let level = |depth: usize| {
            // The last three squares crowd each other. The very last only holds zeros.
            let share = match steps - depth {
                0 => 0.26,
                1 | 2 => 0.4,
                _ => 0.54,
            };
            let radius = MAX_RADIUS.min(share * innermost);
            let number = |at: usize| known.get(depth).map(|square| square.0[at]);
            let circles =
                array::from_fn(|at| Circle { centre: centres[at], radius, number: number(at) });
            centres = array::from_fn(|at| {
                array::from_fn(|axis| centres[at][axis].midpoint(centres[(at + 1) % 4][axis]))
            });
            circles
        };
        Self { levels: (0..=steps).map(level).collect() }
    }

    /// The sides of the squares, which stop at the rim of every circle on them.
    fn segments(&self) -> Vec<[[f64; 2]; 2]> {
        let mut segments = Vec::new();
        for (depth, corners) in self.levels.iter().enumerate() {
            for at in 0..4 {
                let middle = self.levels.get(depth + 1).map(|inner| inner[at]);
                let stops = [Some(corners[at]), middle, Some(corners[(at + 1) % 4])];
                let stops = Vec::from_iter(stops.into_iter().flatten());
                segments.extend(
                    stops.windows(2).map(|pair| [pair[0].rim(pair[1]), pair[1].rim(pair[0])]),
                );
            }
        }
        segments
    }

    pub fn svg(&self) -> Html {
        let short = |length: f64| format!("{length:.1}");
        let segment =
            |[[x1, y1], [x2, y2]]: [[f64; 2]; 2]| format!("M{x1:.1} {y1:.1}L{x2:.1} {y2:.1}");
        let given =
            self.levels[0].iter().filter_map(|corner| corner.number.map(|it| it.to_string()));
        html! {
            svg.square viewBox={ "0 0 " (SIZE) " " (SIZE) } role="img"
                aria-label={ "A square with the corners " (Vec::from_iter(given).join(", ")) } {
                path d=(self.segments().into_iter().map(segment).collect::<String>()) {}
                @for (depth, corners) in self.levels.iter().enumerate() {
                    g.given[depth == 0] {
                        @for circle in corners {
                            @let [x, y] = circle.centre.map(short);
                            circle cx=(x) cy=(y) r=(short(circle.radius)) {}
                            @if let Some(number) = circle.number {
                                text x=(x) y=(y) dy=".35em" font-size=(short(circle.type_size())) { (number) }
                            }
                        }
                    }
                }
            }
        }
    }

    /// A `picture` that is `width` millimetres wide. It needs no package.
    pub fn latex(&self, width: f64) -> String {
        const POINTS_PER_MM: f64 = 2.845;
        /// `\line` draws no shorter slope.
        const MIN_LINE_POINTS: f64 = 10.5;
        let unit = width / SIZE;
        let point = |[x, y]: [f64; 2]| format!("({x:.1},{:.1})", SIZE - y);
        let put = |at: [f64; 2], what: String| format!(r"\put{}{{{what}}}", point(at));
        let mut lines = vec![format!(
            r"\setlength{{\unitlength}}{{{unit:.3}mm}}\begin{{picture}}({SIZE},{SIZE})"
        )];
        lines.extend(self.segments().into_iter().map(|[from, to]| {
            let (across, up) = (to[0] - from[0], from[1] - to[1]);
            let length = across.abs().max(up.abs());
            let [across, up] = [across, up].map(|step| (step / length).round() as i8);
            if length * unit * POINTS_PER_MM < MIN_LINE_POINTS {
                let middle = [0, 1].map(|axis| from[axis].midpoint(to[axis]));
                return format!(r"\qbezier{}", [from, middle, to].map(point).concat());
            }
            put(from, format!(r"\line({across},{up}){{{length:.1}}}"))
        }));
        for circle in self.levels.iter().flatten() {
            lines.push(put(circle.centre, format!(r"\circle{{{:.1}}}", 2.0 * circle.radius)));
            // LaTeX's fonts come in whole sizes, from 5 to 12 points and then 14.4 and 17.28.
            let size = (circle.type_size() * unit * POINTS_PER_MM).round().max(5.0);
            let size = if size > 12.0 { 14.4 } else { size };
            lines.extend(circle.number.map(|number| {
                put(
                    circle.centre,
                    format!(r"\makebox(0,0){{\fontsize{{{size}}}{{0}}\selectfont {number}}}"),
                )
            }));
        }
        lines.join("\n") + "\n\\end{picture}"
    }
}

impl Circle {
    /// The point of its rim that faces `other`.
    fn rim(self, other: Self) -> [f64; 2] {
        let [across, down] = [0, 1].map(|axis| other.centre[axis] - self.centre[axis]);
        let share = self.radius / across.hypot(down);
        [self.centre[0] + share * across, self.centre[1] + share * down]
    }

    fn type_size(self) -> f64 {
        self.radius * if self.number > Some(99) { 0.95 } else { 1.25 }
    }
}
