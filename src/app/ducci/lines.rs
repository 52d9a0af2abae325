//! Steps as lines of aligned numbers.

use super::steps::Shown;
use crate::app::render::{TermStyle, Tone, text};

/// Room for the longest remark beside a row.
const REMARK_WIDTH: usize = 17;

pub(super) struct RowLayout {
    pub style: TermStyle,
    pub widest_label: usize,
    pub last_step: u64,
}

impl RowLayout {
    /// A row that is too wide is shared evenly among several lines.
    pub fn row(&self, shown: &Shown) -> String {
        let Self { style, widest_label, last_step } = *self;
        let margin = format!("{last_step}:").len();
        let room = style.width.saturating_sub(margin);
        let count = shown.corners.len();
        let widest =
            shown.corners.iter().map(|one| text::width(one)).fold(widest_label, usize::max);
        let width = widest + 1 + usize::from(count * (widest + 2) + REMARK_WIDTH <= room);
        let in_a_line = count.div_ceil(count.div_ceil((room / width).max(1)));
        let aligned = |corners: &[String]| -> String {
            corners.iter().map(|corner| format!("{corner:>width$}")).collect()
        };
        let mut lines: Vec<_> = shown.corners.chunks(in_a_line).map(aligned).collect();
        if let Some(remark) = shown.remark {
            let remark = style.paint(Tone::Warning, format!("  <- {remark}"));
            match lines.last_mut() {
                Some(last) if text::width(last) + REMARK_WIDTH <= room => last.push_str(&remark),
                _ => lines.push(remark),
            }
        }
        let step = style.paint(Tone::Dim, format!("{:>margin$}", format!("{}:", shown.step)));
        step + &lines.join(&format!("\n{:margin$}", ""))
    }
}
