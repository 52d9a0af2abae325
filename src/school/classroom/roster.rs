//! A list of pupils as a teacher wrote it. Its pupils have no ids yet, and may share a name.

use std::collections::{BTreeSet, HashMap};

use super::{names::name_key, pupil::Pupil};
use crate::{
    lang::diagnostic::{Diagnostic, excerpt},
    school::marking::sheet::{ClassList, SheetRow},
};

const MAX_PUPILS: usize = 2000;
const LONGEST_NAME: usize = 120;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roster {
    pub pupils: Vec<Pupil>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum RosterError {
    TooMany,
    NoName { row: usize },
    LongName { row: usize },
    Twice { name: String },
}

impl From<RosterError> for Diagnostic {
    fn from(error: RosterError) -> Self {
        let (message, help) = match &error {
            RosterError::TooMany => {
                (format!("a class can have at most {MAX_PUPILS} pupils"), "split the list")
            }
            RosterError::NoName { row } => (
                format!("row {row} of the list of pupils has no name"),
                "fill in the name, or take the row out",
            ),
            RosterError::LongName { row } => (
                format!("row {row} of the list of pupils is too long for a name"),
                "write one name on each line",
            ),
            RosterError::Twice { name } => (
                format!("two pupils are called `{}`", excerpt(name)),
                "take one out, add an initial to one, or give each an email address",
            ),
        };
        Self::usage(message).with_help(help)
    }
}

impl Roster {
    /// The headings of [`Self::rows`].
    pub const HEADINGS: [&str; 4] = ["name", "group", "email", "also"];

    /// Reads rows of cells. The notes say what was left out or changed.
    pub fn read(rows: &[Vec<String>]) -> Result<(Self, Vec<String>), Diagnostic> {
        let rows = rows.iter().zip(1..).map(|(cells, line)| SheetRow::of(line, cells));
        Self::of(ClassList::from_cells(rows.collect())?)
    }

    /// The pupils of `list`, with the notes that go with them.
    pub fn of(list: ClassList) -> Result<(Self, Vec<String>), Diagnostic> {
        if list.people.len() > MAX_PUPILS {
            return Err(RosterError::TooMany.into());
        }
        let mut roster = Self::default();
        for person in list.people {
            let row = person.line;
            if name_key(&person.name).is_empty() {
                return Err(RosterError::NoName { row }.into());
            } else if person.name.chars().count() > LONGEST_NAME {
                return Err(RosterError::LongName { row }.into());
            }
            let mut pupil = Pupil { name: person.name, group: person.group, ..Pupil::default() };
            person.spellings.iter().for_each(|written| pupil.add_spelling(written));
            roster.pupils.push(pupil);
        }
        roster.spell_groups_alike();
        roster.refuse_repeats()?;
        Ok((roster, list.notices.iter().map(ToString::to_string).collect()))
    }

    pub fn rows(&self) -> impl Iterator<Item = [String; 4]> {
        self.pupils.iter().map(|Pupil { name, emails, group, also, .. }| {
            // A lone `Family, Given` would be read back as two spellings.
            let end = if matches!(&also[..], [one] if one.contains(',')) { ";" } else { "" };
            [name.clone(), group.clone(), emails.join("; "), also.join("; ") + end]
        })
    }

    /// In the order that they first appear.
    pub fn groups(&self) -> Vec<&str> {
        let mut seen = BTreeSet::from([""]);
        let groups = self.pupils.iter().map(|pupil| pupil.group.as_str());
        groups.filter(|group| seen.insert(group)).collect()
    }

    fn spell_groups_alike(&mut self) {
        let mut first_spellings = HashMap::new();
        for pupil in &mut self.pupils {
            let first = first_spellings.entry(name_key(&pupil.group));
            pupil.group = first.or_insert_with(|| pupil.group.clone()).clone();
        }
    }

    /// Namesakes need an address or a group. Two rows that are alike in that too are one pupil.
    fn refuse_repeats(&self) -> Result<(), RosterError> {
        let mut seen = BTreeSet::new();
        let key = |it: &Pupil| {
            [&it.name, it.emails.first().unwrap_or(&it.group)].map(|text| name_key(text))
        };
        let repeated = self.pupils.iter().find(|pupil| !seen.insert(key(pupil)));
        repeated.map_or(Ok(()), |pupil| Err(RosterError::Twice { name: pupil.name.clone() }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `|` parts the cells.
    fn read(text: &str) -> Result<(Roster, Vec<String>), Diagnostic> {
        let cells = |line: &str| line.split('|').map(str::to_owned).collect();
        Roster::read(&text.lines().map(cells).collect::<Vec<_>>())
    }

    #[test]
    fn what_is_written_reads_back() {
        let mut roster = read("name|group|email\nPupil|Red|a@example.org\nPupil|Blue|").unwrap().0;
        roster.pupils.push(Pupil { also: vec!["C, P".into()], ..Pupil::named("Pupil C") });
        let rows = [Roster::HEADINGS.map(String::from)].into_iter().chain(roster.rows());
        assert_eq!(Roster::read(&rows.map(Vec::from).collect::<Vec<_>>()).unwrap().0, roster);
    }

    #[test]
    fn groups_are_spelt_alike_and_a_repeated_row_is_refused() {
        assert_eq!(read("name|group\nA|Red\nB|red").unwrap().0.groups(), ["Red"]);
        assert_eq!(
            read("Pupil A\npupil a").unwrap_err().message(),
            "two pupils are called `pupil a`"
        );
    }
}
