//! The stack that lasts from line to line.

use serde::Serialize;

use crate::{
    app::{
        output::{Failure, InputMode},
        render::{Renderer, Tone, text},
    },
    lang::{diagnostic::excerpt, eval::StackValue},
};

/// In a script, the stack stands this far from the left, after its line.
const LINE_WIDTH: usize = 16;

/// Each list runs from the bottom of the stack, and has what `eval` gives under its name.
#[derive(Serialize)]
struct Json<'a> {
    stack: Vec<Option<String>>,
    approx: Vec<String>,
    used: Vec<usize>,
    infix: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [String],
}

pub(super) fn show(
    line: &str,
    values: &[StackValue],
    notes: &[String],
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let (stock, style) = (&out.rules().stock, out.style());
    if out.is_json() {
        let numbers = values.iter().map(|value| &value.result.value);
        return out.print_json(&Json {
            stack: numbers
                .clone()
                .map(|number| number.as_rational().map(ToString::to_string))
                .collect(),
            approx: numbers.map(|number| number.approx()).collect(),
            used: values.iter().map(|value| stock.spent_by(&value.expr)).collect(),
            infix: values.iter().map(|value| value.expr.infix()).collect(),
            notes,
        });
    }
    notes.iter().try_for_each(|note| out.note(note))?;
    let spent = |value: &StackValue| stock.counted(stock.spent_by(&value.expr));
    let numbers: Vec<String> =
        values.iter().map(|value| style.spell(&value.result.value.brief()).into_owned()).collect();
    if out.mode() != InputMode::Prompt {
        let shown: Vec<_> = numbers
            .iter()
            .zip(values)
            .map(|(number, value)| format!("{number} ({})", spent(value)))
            .collect();
        let line = excerpt(line.split('#').next().unwrap_or(line).trim());
        return out.print(&format!("{:LINE_WIDTH$} [{}]", text::safe(&line), shown.join(", ")));
    }
    if values.is_empty() {
        return out.print(&style.paint(Tone::Dim, "the stack is empty"));
    }
    // As on a calculator, the top of the stack is level 1, and is nearest to the prompt.
    let width = numbers.iter().map(|number| text::width(number)).max().unwrap_or(0);
    numbers.iter().zip(values).zip((1..=values.len()).rev()).try_for_each(
        |((number, value), level)| {
            let details = format!("{}   {}", spent(value), excerpt(&value.expr.infix()));
            let number = style.paint(Tone::Strong, format!("{number:>width$}"));
            out.print(&format!("{level:>3}: {number}   {}", style.paint(Tone::Dim, details)))
        },
    )
}
