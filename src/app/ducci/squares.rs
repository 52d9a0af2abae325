//! Steps as on paper: corners round a square, and each difference in the middle of its side.

use super::steps::Shown;
use crate::app::render::{TermStyle, Tone, text};

const BETWEEN: &str = "    ";

/// The columns of one side that are no label: ` ─ ` twice.
const RULES: usize = 6;

/// Room for the longest heading.
const NARROWEST: usize = 13;

pub(super) struct Squares {
    style: TermStyle,
    width: usize,
}

impl Squares {
    /// The most that a label may take, for one square to fit.
    pub fn room_for_label(style: TermStyle) -> usize {
        (style.width - RULES) / 3
    }

    pub fn new(widest_label: usize, style: TermStyle) -> Self {
        Self { style, width: (3 * widest_label + RULES).max(NARROWEST) | 1 }
    }

    pub fn in_a_band(&self) -> usize {
        ((self.style.width + BETWEEN.len()) / (self.width + BETWEEN.len())).max(1)
    }

    /// Squares side by side, each given with the corners of the next, and then an empty line.
    pub fn band(&self, squares: &[(Shown, Vec<String>)]) -> String {
        let drawn: Vec<_> =
            squares.iter().map(|(shown, sides)| self.square(shown, sides)).collect();
        let line = |index: usize| {
            let pieces = drawn.iter().map(|lines| self.spread(&lines[index], " ", ""));
            pieces.collect::<Vec<_>>().join(BETWEEN).trim_end().to_owned() + "\n"
        };
        let has_remark = squares.iter().any(|(shown, _)| shown.remark.is_some());
        (0..6 + usize::from(has_remark)).map(line).collect()
    }

    fn square(&self, shown: &Shown, sides: &[String]) -> [String; 7] {
        let paint = |tone, labels: &[String]| -> [String; 4] {
            std::array::from_fn(|at| {
                labels.get(at).map_or_else(String::new, |one| self.style.paint(tone, one))
            })
        };
        let [a, b, c, d] = paint(Tone::Strong, &shown.corners);
        let [top, right, bottom, left] = paint(Tone::Number, sides);
        let uprights = self.spread("│", " ", "│");
        [
            self.style.paint(Tone::Dim, format!("step {}", shown.step)),
            self.side(&a, &top, &b),
            uprights.clone(),
            if sides.is_empty() { uprights.clone() } else { self.spread(&left, " ", &right) },
            uprights,
            self.side(&d, &bottom, &c),
            self.style.paint(Tone::Warning, shown.remark.unwrap_or_default()),
        ]
    }

    fn side(&self, left: &str, middle: &str, right: &str) -> String {
        let middle = if middle.is_empty() { String::new() } else { format!(" {middle} ") };
        let rule = (self.width.saturating_sub(text::width(&middle)) / 2)
            .saturating_sub(text::width(left) + 1);
        self.spread(&format!("{left} {}{middle}", "─".repeat(rule)), "─", &format!(" {right}"))
    }

    /// `left` and `right`, with enough of `filler` between to make the width of a square.
    fn spread(&self, left: &str, filler: &str, right: &str) -> String {
        let missing = self.width.saturating_sub(text::width(left) + text::width(right));
        format!("{left}{}{right}", filler.repeat(missing))
    }
}
