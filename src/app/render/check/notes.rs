//! Notes on how the sheets were read, each with the option that overrides it.

use crate::{
    app::{output::Failure, render::Renderer},
    school::marking::{
        class::{Book, Repeated, each_once},
        sheet::{Notice, Override},
    },
};

pub(super) fn show_notices(
    notices: &[Repeated<Notice>],
    out: &mut Renderer<'_>,
) -> Result<(), Failure> {
    notices.iter().try_for_each(|notice| {
        let way_out = notice.what.overridden_by().map_or("", way_out);
        out.note(&format!("{}: {}{way_out}", place(notice), notice.what))
    })
}

/// Says how the answers' doubtful spellings were read, unless JSON has said so.
pub(super) fn show_notes(book: &Book<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    if book.has_own_targets && book.pupils.iter().all(|pupil| pupil.handed_in.is_none()) {
        out.note("each pupil was scored on the targets in their own rows; --targets sets the same for all")?;
    }
    let attempts = book.attempts().filter(|_| !out.is_json());
    let notes = attempts
        .flat_map(|entry| entry.notes().iter().map(|note| (&entry.origin, entry.line, note)));
    each_once(notes)
        .iter()
        .try_for_each(|note| out.note(&format!("{}: {}", place(note), note.what)))
}

fn place<T>(said: &Repeated<T>) -> String {
    let more = if said.more > 0 { format!(" and {} more", said.more) } else { String::new() };
    format!("{}:{}{more}", said.origin.place, said.line)
}

fn way_out(option: Override) -> &'static str {
    match option {
        Override::Layout => "; --layout chooses",
        Override::NameColumn => "; --name-column names another column, or none",
        Override::AnswerColumns => "; --answer-columns names those to mark",
        Override::Submission => "; --submission first, last or best says what counts",
        Override::Encoding => " with --encoding",
        Override::Assignment => ", which --assignment names",
    }
}
