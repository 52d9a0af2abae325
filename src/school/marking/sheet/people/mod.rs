//! The columns that say who a row is about, and when they handed in. Rosters and answer sheets are
//! both read with it.
//!
//! The cells come first, so a table needs no heading that is understood: addresses and times show
//! themselves, names differ from row to row, and groups repeat. A heading only chooses among
//! columns that hold the same kind of thing.

mod hint;
mod survey;

use std::collections::HashMap;

pub(super) use hint::Hint;
use survey::Survey;
pub(super) use survey::{Holds, is_email};
use unicode_normalization::UnicodeNormalization;

use super::{
    cell::SheetRow,
    heading::mentions,
    names::is_name,
    sent::{DateOrder, Sent, Time},
};

/// In fewer rows, a column of houses or colours may differ as much as one of surnames does.
const ROWS_THAT_SHOW_NAMES: usize = 8;

/// Each is the index of a column.
#[derive(Clone, Debug, Default)]
pub(super) struct People {
    /// One column, or the two parts of a name in the order that they are said.
    pub names: Vec<usize>,
    /// Whether no heading says that these are the names.
    pub are_names_guessed: bool,
    /// A column that could hold the names just as well.
    pub rival: Option<usize>,
    /// Whether the names are of those who found answers for the whole class.
    pub are_finders: bool,
    /// Email addresses first, and then user names and pupils' numbers.
    pub addresses: Vec<usize>,
    pub group: Option<usize>,
    pub other_spellings: Option<usize>,
    pub attempt: Option<usize>,
    pub is_attempt_headed: bool,
    pub time: Option<(usize, DateOrder)>,
}

impl People {
    /// Looks among the `free` columns of `rows`. From the column `remarks` on, words are more often
    /// remarks than names. The user may have `chosen` the column of names.
    pub fn find(
        header: Option<&SheetRow>,
        rows: &[&SheetRow],
        free: impl Iterator<Item = usize>,
        remarks: usize,
        chosen: Option<usize>,
    ) -> Self {
        let columns = Vec::from_iter(free.map(|index| Survey::new(index, header, rows)));
        let hinted = |hint: Hint| columns.iter().filter(move |column| column.hint == hint);
        let emails = columns.iter().filter(|it| it.holds(Holds::Email) && it.hint != Hint::Aside);
        let others = hinted(Hint::Address).filter(|it| !it.holds(Holds::Email));
        let mut people = Self {
            addresses: emails.clone().chain(others).map(|column| column.index).collect(),
            group: hinted(Hint::Group).map(|column| column.index).next(),
            time: time(&columns),
            ..Self::default()
        };
        match chosen {
            Some(index) => people.names = vec![index],
            None => people.find_names(&columns, emails.clone().next(), remarks),
        }
        let mut spellings = hinted(Hint::OtherSpellings).map(|column| column.index);
        people.other_spellings = spellings.find(|index| !people.names.contains(index));
        people.attempt = people.attempt(&columns, rows);
        people.is_attempt_headed = hinted(Hint::Attempt).any(|it| Some(it.index) == people.attempt);
        // A system that counts attempts gives each pupil a number. Elsewhere, `ID` counts the rows.
        if let Some(header) = header.filter(|_| people.is_attempt_headed) {
            let is_id = |column: &&Survey| header.text(column.index).eq_ignore_ascii_case("id");
            people.addresses.extend(columns.iter().find(is_id).map(|column| column.index));
        }
        people
    }

    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.addresses.is_empty()
    }

    /// Whether the column with this `index` has a name or an address.
    pub fn identifies(&self, index: usize) -> bool {
        self.names.contains(&index) || self.addresses.contains(&index)
    }

    /// Empty if `row` has none.
    pub fn name(&self, row: &SheetRow) -> String {
        let parts = Vec::from_iter(self.names.iter().map(|&index| row.text(index)));
        tidied(&parts.join(" "))
    }

    pub fn address<'a>(&self, row: &'a SheetRow) -> Option<&'a str> {
        // Microsoft Forms writes `anonymous` where it collects no address.
        let mut given = self.addresses.iter().map(|&index| row.text(index));
        given.find(|text| !text.is_empty() && *text != "anonymous")
    }

    pub fn sent(&self, row: &SheetRow) -> Sent {
        Sent {
            attempt: self.attempt.and_then(|index| row.text(index).parse().ok()),
            time: self.time.and_then(|(index, order)| Time::read(row.text(index), order)),
            line: row.line,
        }
    }

    fn find_names(&mut self, columns: &[Survey], emails: Option<&Survey>, remarks: usize) {
        let is_spelt = |column: &Survey| emails.is_some_and(|emails| column.is_spelt_in(emails));
        let could_be = |column: &&Survey| {
            column.holds(Holds::Words)
                && matches!(column.hint, Hint::Unknown | Hint::OtherSpellings)
                && (column.index < remarks || column.mostly(is_name))
        };
        let mut unheaded = Vec::from_iter(columns.iter().filter(could_be));
        let mut headed = Vec::from_iter(columns.iter().filter(|column| column.hint.is_name()));
        // Under `Student` may stand numbers or addresses, with the names in another column.
        if headed.iter().any(|column| column.holds(Holds::Words)) {
            headed.retain(|column| column.holds(Holds::Words));
        } else if unheaded.iter().any(|column| is_spelt(column)) {
            headed.clear();
        }
        if !headed.is_empty() {
            unheaded.retain(|column| column.hint == Hint::Unknown);
            return self.take_headed(&headed, &unheaded, is_spelt);
        }
        // A group, a status or a role has far fewer values than there are people.
        let most = unheaded.iter().map(|column| column.different).max().unwrap_or(0);
        let has_evidence = unheaded.iter().any(|column| is_spelt(column) && column.different > 1);
        let (mut names, rest): (Vec<&Survey>, Vec<&Survey>) =
            unheaded.iter().partition(|it| is_spelt(it) || 2 * it.different > most);
        // An address such as `alee@` has only one part of the name.
        let spelt = Vec::from_iter(names.iter().copied().filter(|column| is_spelt(column)));
        if has_evidence && (spelt.len() > 1 || !spelt[0].has_single_words()) {
            names = spelt;
        }
        if names.first().is_some_and(|column| column.index < remarks) {
            names.retain(|column| column.index < remarks);
        }
        let names = without_parts(&names);
        let Some(first) = names.first() else { return };
        let second = names.get(1).filter(|second| {
            let are_parts = first.has_single_words() && second.has_single_words();
            second.index == first.index + 1 && are_parts || is_spelt(first) && is_spelt(second)
        });
        self.names = [first].into_iter().chain(second).map(|column| column.index).collect();
        self.rival = names.get(self.names.len()).map(|column| column.index);
        self.are_names_guessed = true;
        self.group = self.group.or(rest.iter().find(|it| it.different > 1).map(|it| it.index));
    }

    /// `headed` are the columns whose headings ask for a name, or for a part of one.
    fn take_headed(
        &mut self,
        headed: &[&Survey],
        unheaded: &[&Survey],
        is_spelt: impl Fn(&Survey) -> bool,
    ) {
        let find = |hint: Hint| headed.iter().copied().find(|column| column.hint == hint);
        let mut names = match (find(Hint::GivenName), find(Hint::FamilyName)) {
            (Some(given), Some(family)) => vec![given, family],
            _ => without_parts(headed),
        };
        if names.iter().any(|column| column.hint != Hint::Finder) {
            names.retain(|column| column.hint != Hint::Finder);
        }
        let first = names[0];
        let is_part = |column: &Survey| column.hint != Hint::Name || column.has_single_words();
        let is_beside = |column: &&&Survey| {
            let differs = column.texts.len() >= ROWS_THAT_SHOW_NAMES
                && 3 * column.different > 2 * first.different;
            column.index.abs_diff(first.index) == 1
                && column.has_single_words()
                && (is_spelt(column) || differs || first.hint == Hint::FamilyName)
        };
        let second = match names.get(1) {
            Some(second) => Some(second).filter(|second| is_part(first) || is_part(second)),
            None if first.has_single_words() && first.hint != Hint::Finder => {
                unheaded.iter().find(is_beside)
            }
            None => None,
        };
        let mut parts = Vec::from_iter([first].into_iter().chain(second.copied()));
        if first.hint == Hint::FamilyName || second.is_some_and(|it| it.hint == Hint::GivenName) {
            parts.reverse();
        }
        self.names = parts.iter().map(|column| column.index).collect();
        self.are_names_guessed = parts.iter().any(|column| !column.hint.is_name());
        self.are_finders = first.hint == Hint::Finder;
    }

    /// The column that is headed as attempts, or else one that counts each pupil's rows from 1.
    /// Scores can do that by chance, so a column of times is trusted before it.
    fn attempt(&self, columns: &[Survey], rows: &[&SheetRow]) -> Option<usize> {
        let is_whole = |column: &&Survey| column.mostly(|text| text.parse::<u16>().is_ok());
        let counts_rows = |column: &&Survey| {
            let mut by_pupil: HashMap<_, Vec<usize>> = HashMap::new();
            for (row, text) in rows.iter().zip(&column.texts) {
                let pupil = (self.name(row), self.address(row));
                by_pupil.entry(pupil).or_default().push(text.parse().unwrap_or(0));
            }
            let is_run = |numbers: &Vec<usize>| (1..=numbers.len()).all(|n| numbers.contains(&n));
            by_pupil.len() < column.texts.len() && by_pupil.values().all(is_run)
        };
        let numbers = || columns.iter().filter(is_whole);
        let unheaded = numbers().filter(|it| it.hint == Hint::Unknown && self.time.is_none());
        let headed = numbers().find(|column| column.hint == Hint::Attempt);
        headed.or_else(|| unheaded.clone().find(counts_rows)).map(|column| column.index)
    }
}

/// `columns` without those that only repeat a part of another: a surname beside a whole name.
fn without_parts<'a, 'b>(columns: &[&'a Survey<'b>]) -> Vec<&'a Survey<'b>> {
    let is_part = |part: &Survey| {
        let has_it = |whole: &&Survey| {
            whole.includes(part) && (whole.index < part.index || !part.includes(whole))
        };
        columns.iter().any(has_it)
    };
    let wholes = Vec::from_iter(columns.iter().copied().filter(|column| !is_part(column)));
    if wholes.is_empty() { columns.to_vec() } else { wholes }
}

/// Of the times when work was started and finished, the last. A date alone may be a birthday.
fn time(columns: &[Survey]) -> Option<(usize, DateOrder)> {
    let times = columns.iter().filter(|column| column.mostly(Time::is_written));
    let column = times.max_by_key(|column| column.mostly(|text| text.contains(':')))?;
    Some((column.index, DateOrder::of(&column.texts)))
}

/// With single spaces and composed accents, and without what a file has put round it: a stray
/// quote, or the `'` that keeps a spreadsheet from running a name as a formula.
pub(super) fn tidied(text: &str) -> String {
    let is_stray = text.matches('"').count() == 1;
    let text = if is_stray { text.trim().trim_matches('"') } else { text.trim() };
    let escaped = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    let words = escaped.unwrap_or(text).split(|c: char| c.is_whitespace() || c.is_control());
    let joined = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
    if joined.is_ascii() { joined } else { joined.nfc().collect() }
}

/// Whether a column with this `heading` holds a sheet's questions, and so nobody's name.
pub(super) fn holds_questions(heading: &str) -> bool {
    mentions("question", heading)
}
