//! Reading a list of pupils from a file.

use std::path::Path;

use super::{Encoding, Files, sheet};
use crate::{
    lang::diagnostic::Diagnostic,
    school::{classroom::Roster, marking::sheet::ClassList},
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
