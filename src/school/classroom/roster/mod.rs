//! The list of a class's pupils.

mod columns;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use columns::Column;

use super::names::name_key;
use crate::lang::diagnostic::{Diagnostic, excerpt, listed};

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
    Empty,
    TooMany,
    NoName { row: usize },
    LongName { row: usize },
    NoHeadings,
    Twice { name: String },
}

impl From<RosterError> for Diagnostic {
    fn from(error: RosterError) -> Self {
        let (message, help) = match &error {
            RosterError::Empty => (
                "the list of pupils has no names".to_owned(),
                "write one name on each line, or use a table with a column headed `name`",
            ),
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
            RosterError::NoHeadings => (
                "the list of pupils has several columns, and no heading says which has the names"
                    .to_owned(),
                "add a first row with headings from `name`, `first name`, `last name`, `group`, \
                 `email` and `also`",
            ),
            RosterError::Twice { name } => (
                format!("two pupils are called `{}`", excerpt(name)),
                "take one out, add an initial to one, or give each an email address",
            ),
        };
        Self::usage(message).with_help(help).caused_by(error)
    }
}

impl Roster {
    /// The headings of [`Self::rows`].
    pub const HEADINGS: [&str; 4] = ["name", "group", "email", "also"];

    /// How many columns `rows` have, if they are a table that says which has the names.
    pub fn headed_columns(rows: &[Vec<String>]) -> Option<usize> {
        columns::find_headings(rows).map(|(_, columns)| columns.len())
    }

    /// Reads a table, or a list with a pupil on each row. The notes say what was left out or changed.
    pub fn read(rows: &[Vec<String>]) -> Result<(Self, Vec<String>), Diagnostic> {
        let mut notes = Vec::new();
        let headings = columns::find_headings(rows);
        if headings.is_none() && rows.first().is_some_and(|row| columns::are_other_headings(row)) {
            return Err(RosterError::NoHeadings.into());
        }
        let mut pupils = Vec::new();
        let first = headings.as_ref().map_or(0, |(at, _)| at + 1);
        for (cells, row) in rows.iter().zip(1..).skip(first) {
            // A blank row, or one such as the line under the headings of a Markdown table.
            if cells.concat().chars().all(|c| c.is_whitespace() || c.is_ascii_punctuation()) {
                continue;
            }
            let pupil = match &headings {
                Some((_, columns)) => columns::pupil_under(columns, cells),
                None => columns::pupil_in_list(cells).ok_or(RosterError::NoHeadings)?,
            };
            if name_key(&pupil.name).is_empty() {
                return Err(RosterError::NoName { row }.into());
            } else if pupil.name.chars().count() > LONGEST_NAME {
                return Err(RosterError::LongName { row }.into());
            } else if pupils.len() == MAX_PUPILS {
                return Err(RosterError::TooMany.into());
            }
            pupils.push(pupil);
        }
        match &headings {
            _ if pupils.is_empty() => return Err(RosterError::Empty.into()),
            None if columns::end_in_groups(&pupils) => return Err(RosterError::NoHeadings.into()),
            None => {}
            Some((at, columns)) => notes.extend(unused_columns(&rows[*at], columns)),
        }
        let mut roster = Self { pupils };
        roster.spell_groups_alike();
        notes.extend(roster.tell_namesakes_apart()?);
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

    /// Pupils who share a name get their address or their group after it.
    fn tell_namesakes_apart(&mut self) -> Result<Vec<String>, RosterError> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        for pupil in &self.pupils {
            *counts.entry(name_key(&pupil.name)).or_default() += 1;
        }
        let (mut seen, mut notes) = (BTreeSet::new(), Vec::new());
        for pupil in &mut self.pupils {
            let name = pupil.name.clone();
            let detail = pupil.emails.first().unwrap_or(&pupil.group);
            if counts[&name_key(&name)] > 1 && !detail.is_empty() {
                pupil.name = format!("{name} ({detail})");
                pupil.add_spelling(&name);
                notes.push(format!("a name is shared, so one pupil is called `{}`", pupil.name));
            }
            if !seen.insert(name_key(&pupil.name)) {
                return Err(RosterError::Twice { name });
            }
        }
        Ok(notes)
    }
}

fn unused_columns(headings: &[String], columns: &[Column]) -> Option<String> {
    let unused = headings.iter().zip(columns).filter(|(_, column)| **column == Column::Other);
    let unused = unused.map(|(heading, _)| heading.trim()).filter(|heading| !heading.is_empty());
    let unused: Vec<String> = unused.map(|heading| format!("`{heading}`")).collect();
    let words = excerpt(&listed(&unused, "and"));
    (!unused.is_empty()).then(|| format!("the list of pupils was read without {words}"))
}
