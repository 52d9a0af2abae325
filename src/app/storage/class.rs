//! The files of a class: its roster, its assignments and its boards.

use std::{io, path::Path};

use super::{Encoding, Files, Player, Store, Stored, cannot, sheet};
use crate::{
    app::{
        host::Host,
        output::{Cell, Format, Table},
        render::TermStyle,
    },
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind},
        rules::RuleSet,
    },
    school::{
        classroom::{Assignment, ClassBoard, Roster},
        marking::sheet::ClassList,
    },
};

impl Files<'_> {
    pub fn read_roster(&mut self, path: &Path) -> Result<Roster, Diagnostic> {
        let (roster, notes) = roster_from(&sheet::load(self.host, path)?, path, self.encoding)?;
        self.notes.extend(notes.iter().map(|note| format!("{}: {note}", path.display())));
        Ok(roster)
    }
}

/// Reads a list of names, or a table in text or in a workbook. The notes say what was left out.
pub(crate) fn roster_from(
    bytes: &[u8],
    path: &Path,
    encoding: Option<Encoding>,
) -> Result<(Roster, Vec<String>), Diagnostic> {
    let (list, guess) = sheet::class_list(bytes, path, encoding)?;
    let (roster, notes) = Roster::of(list)?;
    Ok((roster, guess.into_iter().chain(notes).collect()))
}

/// The same, for a list that was typed or pasted.
pub(crate) fn roster_in(text: &str) -> Result<(Roster, Vec<String>), Diagnostic> {
    Roster::of(ClassList::from_text(&text.replace("\r\n", "\n"))?)
}

impl Stored for Roster {
    const NOUN: &str = "list of pupils";
    const COMMAND: Option<&str> = None;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        roster_in(text).map(|(roster, _)| roster)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        let mut table = Table::new("", Self::HEADINGS);
        self.rows().for_each(|row| table.push(row.map(Cell::Text)));
        Ok(table.render(Format::Csv, TermStyle::PLAIN) + "\n")
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

/// `None` stands for a file that does not exist.
impl Stored for Option<Assignment> {
    const NOUN: &str = "assignment";
    const COMMAND: Option<&str> = None;

    fn read(text: &str) -> Result<Self, Diagnostic> {
        // A rule file or a roster that was named by mistake is not a damaged assignment.
        let is_other =
            |error: &Diagnostic| error.kind() != ErrorKind::File && !text.contains("[[pupil]]");
        Assignment::from_toml(text).map(Some).map_err(|error| match is_other(&error) {
            true => {
                Diagnostic::file("this file is not an assignment").at(0..0, "it lists no pupils")
            }
            false => error,
        })
    }

    fn write(&self) -> Result<String, Diagnostic> {
        Ok(self.as_ref().map(Assignment::to_toml).unwrap_or_default())
    }

    fn merge(&mut self, other: Self) {
        match (self, other) {
            (Some(ours), Some(theirs)) => ours.absorb(theirs),
            (ours, theirs) => *ours = ours.take().or(theirs),
        }
    }
}

/// An assignment at a path that the user chose.
pub(crate) struct AssignmentFile<'a>(Store<'a, Option<Assignment>>);

impl<'a> AssignmentFile<'a> {
    pub fn at(host: &'a dyn Host, path: &Path) -> Self {
        Self(Store::named(host, path))
    }

    pub fn load(&self) -> Result<Assignment, Diagnostic> {
        self.0.load()?.ok_or_else(|| self.missing())
    }

    /// Setting the same work again keeps its marks, and other work never replaces marks.
    pub fn create(&self, new: Assignment, budget: &Budget) -> Result<(), Diagnostic> {
        self.0.update(budget, |stored| match stored {
            Some(old) if old.is_same_work(&new) => {
                old.absorb(Assignment { support: old.support, ..new });
                Ok(())
            }
            Some(old) if old.handed_in() > 0 => Err(Diagnostic::file(format!(
                "`{}` holds the marks of another assignment",
                self.0.path().display()
            ))
            .with_help("it has not been changed; save this one under another name")),
            _ => {
                *stored = Some(new);
                Ok(())
            }
        })
    }

    /// Changes the assignment as the file has it now, and gives the result. It must have any `id` given.
    pub fn update(
        &self,
        id: Option<&str>,
        budget: &Budget,
        change: impl FnOnce(&mut Assignment),
    ) -> Result<Assignment, Diagnostic> {
        self.0.update(budget, |stored| match stored {
            Some(assignment) if id.is_none_or(|id| assignment.id == id) => {
                change(assignment);
                Ok(assignment.clone())
            }
            Some(_) => Err(Diagnostic::file(format!(
                "`{}` has just been replaced by another assignment, so nothing was stored in it",
                self.0.path().display()
            ))),
            None => Err(self.missing()),
        })
    }

    fn missing(&self) -> Diagnostic {
        cannot("read", self.0.path(), &io::ErrorKind::NotFound.into())
    }
}

impl Stored for ClassBoard {
    const NOUN: &str = "class board";
    const COMMAND: Option<&str> = Some("class-board");

    fn read(text: &str) -> Result<Self, Diagnostic> {
        Self::from_toml(text)
    }

    fn write(&self) -> Result<String, Diagnostic> {
        Ok(self.to_toml())
    }

    fn merge(&mut self, other: Self) {
        self.absorb(other);
    }
}

/// The folder of class boards, in a player's folder or in a class's.
pub(crate) const CLASS_BOARDS: &str = "class-boards";

/// The class board for `rules` in `folder`. It is named as a player's board is.
pub(crate) fn class_board<'a>(
    host: &'a dyn Host,
    folder: &Path,
    rules: &RuleSet,
) -> Store<'a, ClassBoard> {
    Store::at(host, folder.join(CLASS_BOARDS).join(Player::board_name(rules) + ".toml"))
}
