//! The targets in rows, marked so that they can be told apart without colour.

use crate::{
    app::render::{TermStyle, Tone},
    lang::number::Rational,
    school::teach::board::FoundBy,
};

const MAX_IN_A_ROW: usize = 10;
/// With more targets than this, rows in which all are open are left out.
const MAX_DRAWN_WHOLE: usize = 200;

pub(crate) fn draw(
    targets: &[Rational],
    solver_of: impl Fn(&Rational) -> Option<FoundBy>,
    style: TermStyle,
) -> String {
    let widest = targets.iter().map(|target| target.to_string().len()).max().unwrap_or(0);
    let width = widest + "[] ".len();
    let cell = |target: &Rational| {
        let text = target.to_string();
        let padding = " ".repeat(widest - text.len());
        format!(" {padding}{}", marked(&text, solver_of(target), style))
    };
    let mut lines: Vec<String> = Vec::new();
    for (index, row) in targets.chunks((style.width / width).clamp(1, MAX_IN_A_ROW)).enumerate() {
        let is_drawn = targets.len() <= MAX_DRAWN_WHOLE
            || index == 0
            || row.iter().any(|target| solver_of(target).is_some());
        let line = if is_drawn {
            row.iter().map(cell).collect::<String>().trim_end().to_owned()
        } else {
            format!("{:>1$}", "…", width - 1)
        };
        if lines.last() != Some(&line) {
            lines.push(line);
        }
    }
    lines.join("\n")
}

pub(super) fn marked(text: &str, origin: Option<FoundBy>, style: TermStyle) -> String {
    match origin {
        Some(FoundBy::Own) => style.paint(Tone::Good, format!("[{text}]")),
        Some(FoundBy::Given) => style.paint(Tone::Warning, format!("({text})")),
        None => format!(" {} ", style.paint(Tone::Dim, text)),
    }
}
