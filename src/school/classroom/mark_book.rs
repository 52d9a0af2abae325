//! Pupils by assignments.

use std::collections::{BTreeMap, HashMap};

use super::{
    assignment::{Assignment, PupilSheet},
    names::name_key,
    roster::Pupil,
};
use crate::{lang::rules::Stock, school::marking::Slip};

/// How many answers showed a slip, in each assignment.
pub(crate) struct SlipCounts {
    pub slip: Slip,
    pub answers: Vec<usize>,
    /// How many pupils gave those answers.
    pub pupils: Vec<usize>,
}

impl SlipCounts {
    /// The assignments may have had digits or tiles, so it says "number" for either.
    pub fn title(&self) -> String {
        self.slip.title(&Stock::Anything)
    }

    pub fn total(&self) -> usize {
        self.answers.iter().sum()
    }
}

pub(crate) struct MarkBookRow<'a> {
    /// As the latest assignment has them.
    pub pupil: &'a Pupil,
    /// One for each assignment; `None` where the pupil was not set it.
    pub sheets: Vec<Option<&'a PupilSheet>>,
}

impl MarkBookRow<'_> {
    pub fn score(&self) -> usize {
        self.sheets.iter().flatten().filter_map(|sheet| sheet.score()).sum()
    }

    /// All the questions that were set, handed in or not.
    pub fn out_of(&self) -> usize {
        self.sheets.iter().flatten().map(|sheet| sheet.questions.len()).sum()
    }

    /// The commonest first.
    pub fn slips(&self) -> Vec<SlipCounts> {
        count_slips(std::slice::from_ref(self))
    }
}

pub(crate) struct MarkBook<'a> {
    /// The earliest first.
    pub assignments: &'a [Assignment],
    /// In the order that the pupils first appear.
    pub rows: Vec<MarkBookRow<'a>>,
}

impl<'a> MarkBook<'a> {
    pub fn new(assignments: &'a [Assignment]) -> Self {
        let mut rows: Vec<MarkBookRow<'a>> = Vec::new();
        for (column, assignment) in assignments.iter().enumerate() {
            let earlier: Vec<&Pupil> = rows.iter().map(|row| row.pupil).collect();
            let pupils: Vec<&Pupil> = assignment.pupils().collect();
            for (sheet, row) in assignment.sheets.iter().zip(same_pupils(&pupils, &earlier)) {
                let row = row.unwrap_or_else(|| {
                    let sheets = vec![None; assignments.len()];
                    rows.push(MarkBookRow { pupil: &sheet.pupil, sheets });
                    rows.len() - 1
                });
                (rows[row].pupil, rows[row].sheets[column]) = (&sheet.pupil, Some(sheet));
            }
        }
        Self { assignments, rows }
    }

    /// The whole class's, the commonest first.
    pub fn slips(&self) -> Vec<SlipCounts> {
        count_slips(&self.rows)
    }
}

/// For each of `pupils`, their place among the `earlier` ones. A roster may have been corrected in
/// between, so a pupil is known by name, or else by an address, or else by listing the old name.
fn same_pupils(pupils: &[&Pupil], earlier: &[&Pupil]) -> Vec<Option<usize>> {
    type Keys = fn(&Pupil) -> &[String];
    let name: Keys = |pupil| std::slice::from_ref(&pupil.name);
    let (emails, also): (Keys, Keys) = (|pupil| &pupil.emails, |pupil| &pupil.also);
    let mut places = vec![None; pupils.len()];
    let mut is_taken = vec![false; earlier.len()];
    for (now, then) in [(name, name), (emails, emails), (also, name)] {
        let (now, then) = (sole_owners(pupils, now), sole_owners(earlier, then));
        for (key, pupil) in now {
            let Some((pupil, place)) = pupil.zip(then.get(&key).copied().flatten()) else {
                continue;
            };
            if places[pupil].is_none() && !is_taken[place] && !differ(pupils[pupil], earlier[place])
            {
                (places[pupil], is_taken[place]) = (Some(place), true);
            }
        }
    }
    places
}

/// Each key's pupil, or `None` for a key that two share.
fn sole_owners(
    pupils: &[&Pupil],
    keys: fn(&Pupil) -> &[String],
) -> BTreeMap<String, Option<usize>> {
    let mut owners = BTreeMap::new();
    for (place, pupil) in pupils.iter().enumerate() {
        for key in keys(pupil) {
            owners.entry(name_key(key)).and_modify(|owner| *owner = None).or_insert(Some(place));
        }
    }
    owners
}

/// Namesakes from two classes are told apart by their addresses.
fn differ(one: &Pupil, other: &Pupil) -> bool {
    let is_shared = |email: &String| other.emails.iter().any(|it| name_key(it) == name_key(email));
    !one.emails.is_empty() && !other.emails.is_empty() && !one.emails.iter().any(is_shared)
}

fn count_slips(rows: &[MarkBookRow<'_>]) -> Vec<SlipCounts> {
    let mut counts: HashMap<Slip, SlipCounts> = HashMap::new();
    for row in rows {
        let zeros = vec![0; row.sheets.len()];
        for (column, sheet) in row.sheets.iter().enumerate() {
            let work = sheet.and_then(|sheet| sheet.work.as_ref());
            for (slip, times) in work.into_iter().flat_map(|work| work.slips()) {
                let none = || SlipCounts { slip, answers: zeros.clone(), pupils: zeros.clone() };
                let counts = counts.entry(slip).or_insert_with(none);
                counts.answers[column] += times;
                counts.pupils[column] += 1;
            }
        }
    }
    let mut counts: Vec<SlipCounts> = counts.into_values().collect();
    counts.sort_by_key(|counts| (std::cmp::Reverse(counts.total()), counts.slip));
    counts
}
