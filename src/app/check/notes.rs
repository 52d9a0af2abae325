//! Notes on how the sheets were read, each with the option that overrides it.

use crate::{
    app::{
        command::Context,
        output::{Failure, Show},
        render::Renderer,
    },
    school::marking::{
        class::{Book, Repeated, each_once},
        sheet::{Notice, Override},
    },
};

pub(super) fn show_notices(
    notices: &[Repeated<Notice>],
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    notices.iter().try_for_each(|notice| {
        let way_out = notice.what.overridden_by().map_or("", way_out);
        let words = notice.what.to_string();
        let way_out = if words.ends_with('?') { way_out.trim_start_matches(';') } else { way_out };
        context.note(format!("{}: {words}{way_out}", place(notice)))
    })
}

/// How the answers were scored, and how their doubtful spellings were read.
pub(super) struct AnswerNotes<'a>(pub &'a Book<'a>);

impl Show for AnswerNotes<'_> {
    fn show(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if self.0.has_own_targets && self.0.pupils.iter().all(|pupil| pupil.handed_in.is_none()) {
            out.note("each pupil was scored on the targets in their own rows; --targets sets the same for all")?;
        }
        // Each answer's line of JSON has its own notes already.
        if out.is_json() {
            return Ok(());
        }
        let notes = (self.0.attempts())
            .flat_map(|entry| entry.notes().iter().map(|note| (&entry.origin, entry.line, note)));
        each_once(notes)
            .iter()
            .try_for_each(|note| out.note(&format!("{}: {}", place(note), note.what)))
    }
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
