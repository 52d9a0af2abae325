//! What `--reset` and `--undo` did.

use serde_json::json;

use super::{Renderer, text};
use crate::app::output::{Failure, Reset};

pub(super) fn show(
    outcome: &Reset,
    noun: &str,
    command: &str,
    has_options: bool,
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    let words = match outcome {
        Reset::WasEmpty => format!("The {noun} is empty already."),
        Reset::Emptied => {
            let undo = out.mode().typed(&format!("{command} --undo"));
            let how = if has_options { " with the same options" } else { "" };
            format!("The {noun} is empty now. `{undo}`{how} brings it back.")
        }
        Reset::SetAside(path) => {
            format!("The {noun} is empty now. The damaged one is kept as {}", path.display())
        }
        Reset::Undone => format!("The {noun} is back, with all that was added since."),
    };
    if out.is_json() {
        return out.print_json(&json!({ "message": words }));
    }
    out.print(&out.style().wrap("", &text::safe(&words)))
}
