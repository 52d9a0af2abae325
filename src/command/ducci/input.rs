//! Where the corners come from: the arguments, a person, or standard input.

use crate::{
    command::{Context, Place},
    console::Failure,
    ducci::Corners,
};

pub(super) fn corners(words: &[String], context: &mut Context<'_>) -> Result<Corners, Failure> {
    let mut corners = Corners::default();
    let mut read = |line: &str, context: &Context<'_>| {
        let read = corners.read(line, &context.session.names, &context.budget);
        read.map_err(|error| error.in_argument(line))
    };
    if words.is_empty() {
        // Elsewhere the lines after the first may be the rest of a script.
        let reads_to_end = context.place == Place::Shell && !context.console.has_keyboard();
        while let Some(line) = context.console.ask("Corners, such as 5 9 13 7: ")? {
            context.renew_budget();
            read(&line, context)?;
            if !reads_to_end {
                break;
            }
        }
    } else {
        read(&words.iter().map(|word| word.trim()).collect::<Vec<_>>().join(" "), context)?;
    }
    corners.notes.iter().try_for_each(|note| context.note(note))?;
    Ok(corners)
}
