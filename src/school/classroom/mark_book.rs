//! Pupils by assignments.

use std::collections::{HashMap, HashSet};

use super::{
    assignment::{Assignment, PupilSheet},
    class::same_pupils,
    names::name_key,
    pupil::Pupil,
};
use crate::{
    lang::{rules::Stock, sort::sort_by_key},
    school::marking::Slip,
};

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
    class_id: &'a str,
    /// One for each assignment; `None` where the pupil was not set it, or left without handing in.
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
            let class_id = assignment.class_id.as_str();
            for (sheet, place) in assignment.sheets.iter().zip(rows_of(assignment, &rows)) {
                let place = place.unwrap_or_else(|| {
                    let sheets = vec![None; assignments.len()];
                    rows.push(MarkBookRow { pupil: &sheet.pupil, class_id, sheets });
                    rows.len() - 1
                });
                let row = &mut rows[place];
                let is_older =
                    row.pupil.id == sheet.pupil.id && row.pupil.edits > sheet.pupil.edits;
                if !is_older {
                    (row.pupil, row.class_id) = (&sheet.pupil, class_id);
                }
                row.sheets[column] = Some(sheet);
            }
        }
        for MarkBookRow { pupil, sheets, .. } in &mut rows {
            for sheet in sheets {
                sheet.take_if(|sheet| pupil.has_left && !sheet.work.is_handed_in());
            }
        }
        rows.retain(|row| row.sheets.iter().any(Option::is_some));
        Self { assignments, rows }
    }

    /// The whole class's, the commonest first.
    pub fn slips(&self) -> Vec<SlipCounts> {
        count_slips(&self.rows)
    }
}

/// For each pupil of `assignment`, their row so far. Within one class an id decides, and so does
/// listing a leaver's name as another spelling. Assignments of no common class go by names.
fn rows_of(assignment: &Assignment, rows: &[MarkBookRow<'_>]) -> Vec<Option<usize>> {
    let is_classmate =
        |row: &MarkBookRow<'_>| !row.class_id.is_empty() && row.class_id == assignment.class_id;
    let (classmates, others): (Vec<_>, Vec<_>) =
        rows.iter().zip(0..).partition(|(row, _)| is_classmate(row));
    let by_id =
        HashMap::<_, usize>::from_iter(classmates.iter().map(|&(row, at)| (row.pupil.id, at)));
    let mut places = Vec::from_iter(assignment.pupils().map(|pupil| by_id.get(&pupil.id).copied()));
    let taken = HashSet::<usize>::from_iter(places.iter().flatten().copied());
    let leavers = classmates.iter().filter(|(row, at)| row.pupil.has_left && !taken.contains(at));
    let mut leavers =
        HashMap::<_, _>::from_iter(leavers.map(|&(row, at)| (name_key(&row.pupil.name), at)));
    let unplaced = places.iter_mut().zip(assignment.pupils()).filter(|(place, _)| place.is_none());
    let (unplaced, pupils): (Vec<_>, Vec<_>) = unplaced.unzip();
    let by_name = same_pupils(&pupils, &Vec::from_iter(others.iter().map(|(row, _)| row.pupil)));
    for ((place, pupil), other) in unplaced.into_iter().zip(pupils).zip(by_name) {
        let leaver = pupil.also.iter().find_map(|old_name| leavers.remove(&name_key(old_name)));
        *place = leaver.or(other.map(|at| others[at].1));
    }
    places
}

fn count_slips(rows: &[MarkBookRow<'_>]) -> Vec<SlipCounts> {
    let mut counts: HashMap<Slip, SlipCounts> = HashMap::new();
    for row in rows {
        let zeros = vec![0; row.sheets.len()];
        for (column, sheet) in row.sheets.iter().enumerate() {
            for (slip, times) in sheet.iter().flat_map(|sheet| sheet.work.slips()) {
                let none = || SlipCounts { slip, answers: zeros.clone(), pupils: zeros.clone() };
                let counts = counts.entry(slip).or_insert_with(none);
                counts.answers[column] += times;
                counts.pupils[column] += 1;
            }
        }
    }
    let mut counts: Vec<SlipCounts> = counts.into_values().collect();
    sort_by_key(&mut counts, |counts| (std::cmp::Reverse(counts.total()), counts.slip));
    counts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::school::classroom::{
        assignment::tests::{class_of, paper, set_for, two_pupils},
        roster::Roster,
    };

    fn rows(weeks: &[Assignment]) -> Vec<(String, usize, usize)> {
        let row = |row: &MarkBookRow<'_>| (row.pupil.name.clone(), row.score(), row.out_of());
        MarkBook::new(weeks).rows.iter().map(row).collect()
    }

    #[test]
    fn a_renamed_pupil_is_followed_from_another_class_and_slips_are_counted_over_time() {
        let renamed = Pupil { name: "Pupil Renamed".into(), ..two_pupils()[1].clone() };
        let mut later = class_of([renamed, Pupil::named("Pupil New")]);
        later.id = "other".into();
        let mut weeks = [set_for(&class_of(two_pupils()), "1"), set_for(&later, "2")];
        let wrong = Some(Slip::LeftToRight);
        weeks[0].sheets[1].work.add(paper(&[(9, wrong), (10, wrong)]));
        weeks[1].sheets[0].work.add(paper(&[(7, None), (8, wrong)]));
        let expected = [("Élève \"First\"", 0, 2), ("Pupil Renamed", 1, 4), ("Pupil New", 0, 2)];
        assert_eq!(
            rows(&weeks),
            expected.map(|(name, score, out_of)| (name.into(), score, out_of))
        );
        let slips = MarkBook::new(&weeks).slips().remove(0);
        assert_eq!((slips.answers, slips.pupils), (vec![2, 1], vec![1, 1]));
    }

    #[test]
    fn a_pupil_who_was_taken_for_a_leaver_is_joined_by_listing_the_old_name() {
        let mut class = class_of([Pupil::named("Alpha")]);
        let mut first = set_for(&class, "1");
        first.sheets[0].work.add(paper(&[(7, None)]));
        class.follow(Roster { pupils: vec![Pupil::named("Omega")] });
        let mut weeks = [first, set_for(&class, "2")];
        weeks.iter_mut().for_each(|week| week.join(&mut class));
        assert_eq!(rows(&weeks).len(), 2);
        class.add_spelling(class.pupils[0].id, "Alpha");
        weeks.iter_mut().for_each(|week| week.join(&mut class));
        assert_eq!(rows(&weeks), [("Omega".into(), 1, 4)]);
    }
}
