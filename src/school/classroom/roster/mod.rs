//! The list of a class's pupils.

#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use super::names::name_key;
use crate::{
    lang::diagnostic::{Diagnostic, excerpt},
    school::marking::sheet::{ClassList, Row},
};

const MAX_PUPILS: usize = 2000;
const LONGEST_NAME: usize = 120;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pupil {
    /// No other pupil of the roster has it.
    pub name: String,
    pub emails: Vec<String>,
    /// Empty for a pupil who is in none.
    pub group: String,
    /// Other spellings of the name.
    pub also: Vec<String>,
}

impl Pupil {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// All that this pupil's work may come under.
    pub fn spellings(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.name).chain(&self.emails).chain(&self.also).map(String::as_str)
    }

    /// False if it was known already.
    pub fn add_spelling(&mut self, written: &str) -> bool {
        let key = name_key(written);
        let is_new = !key.is_empty() && self.spellings().all(|known| name_key(known) != key);
        if is_new {
            let list = if written.contains('@') { &mut self.emails } else { &mut self.also };
            list.push(written.trim().to_owned());
        }
        is_new
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Roster {
    pub pupils: Vec<Pupil>,
}

#[derive(Debug, PartialEq, Eq)]
enum RosterError {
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
        let rows = rows.iter().zip(1..).map(|(cells, line)| Row::of(line, cells));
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
            person.spellings.iter().for_each(|written| _ = pupil.add_spelling(written));
            roster.pupils.push(pupil);
        }
        roster.spell_groups_alike();
        let notes = list.notices.iter().map(ToString::to_string);
        let notes = notes.chain(roster.tell_namesakes_apart()?).collect();
        Ok((roster, notes))
    }

    pub fn rows(&self) -> impl Iterator<Item = [String; 4]> {
        self.pupils.iter().map(|Pupil { name, emails, group, also }| {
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

    /// Adds the pupils and the spellings that only `other` has.
    pub fn absorb(&mut self, other: Self) {
        for theirs in other.pupils {
            let key = name_key(&theirs.name);
            match self.pupils.iter_mut().find(|ours| name_key(&ours.name) == key) {
                Some(ours) => theirs.spellings().for_each(|written| _ = ours.add_spelling(written)),
                None => self.pupils.push(theirs),
            }
        }
    }

    fn spell_groups_alike(&mut self) {
        let mut first_spellings = HashMap::new();
        for pupil in &mut self.pupils {
            let first = first_spellings.entry(name_key(&pupil.group));
            pupil.group = first.or_insert_with(|| pupil.group.clone()).clone();
        }
    }

    /// Pupils who share a name get their address after it, or else a number. Their group would show
    /// a child their level. Two rows that are alike in every way are more likely one pupil.
    fn tell_namesakes_apart(&mut self) -> Result<Vec<String>, RosterError> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for pupil in &self.pupils {
            *counts.entry(name_key(&pupil.name)).or_default() += 1;
        }
        let (mut seen, mut numbers, mut notes) = (BTreeSet::new(), HashMap::new(), Vec::new());
        for pupil in &mut self.pupils {
            let (name, key) = (pupil.name.clone(), name_key(&pupil.name));
            if counts[&key] == 1 {
                continue;
            }
            let detail = name_key(pupil.emails.first().unwrap_or(&pupil.group));
            if !seen.insert((key.clone(), detail)) {
                return Err(RosterError::Twice { name });
            }
            let number = numbers.entry(key).and_modify(|number| *number += 1).or_insert(1);
            let detail = pupil.emails.first().cloned().unwrap_or_else(|| number.to_string());
            pupil.name = format!("{name} ({detail})");
            pupil.add_spelling(&name);
            notes.push(format!("a name is shared, so one pupil is called `{}`", pupil.name));
        }
        let mut names = BTreeSet::new();
        match self.pupils.iter().find(|pupil| !names.insert(name_key(&pupil.name))) {
            Some(pupil) => Err(RosterError::Twice { name: pupil.name.clone() }),
            None => Ok(notes),
        }
    }
}
