//! When work was handed in, as far as its sheet says.
//!
//! A date such as `3/4/2026` is read in the order that fits the whole column, and that puts the
//! class's dates closest together.

use std::fmt;

use crate::{
    lang::sort::sort_by_key,
    school::marking::words::{has_word, words},
};

/// What tells one of a pupil's submissions from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sent {
    pub attempt: Option<u32>,
    pub time: Option<Time>,
    /// The line at which it starts; 0 if it is the whole sheet.
    pub line: usize,
}

/// Sorts one pupil's submissions, which are in the order of their files, oldest first. Times
/// count if all have one, and then attempts if all have one.
pub(crate) fn in_order<T>(submissions: &mut [T], sent: impl Fn(&T) -> Sent) {
    let has_times = submissions.iter().all(|one| sent(one).time.is_some());
    let has_attempts = submissions.iter().all(|one| sent(one).attempt.is_some());
    sort_by_key(submissions, |one| {
        let Sent { attempt, time, .. } = sent(one);
        (time.filter(|_| has_times), attempt.filter(|_| has_attempts))
    });
}

/// The year, month, day, hour, minute and second, in the time zone of the export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Time([u16; 6]);

/// How a column writes `03/04/2026`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DateOrder {
    DayFirst,
    MonthFirst,
}

/// The starts of each month's name, in the languages that school systems most often export.
const MONTHS: [&str; 12] = [
    "jan ene gen янв",
    "feb fév fev фев",
    "mar mär maa mrt мар",
    "apr avr abr апр",
    "may mai mei mag maj мая май",
    "jun juin giu июн",
    "jul juil lug июл",
    "aug aoû ago авг",
    "sep set сен",
    "oct okt ott out окт",
    "nov ноя",
    "dec dez déc dic дек",
];

impl Time {
    pub(super) fn is_written(text: &str) -> bool {
        [DateOrder::DayFirst, DateOrder::MonthFirst]
            .iter()
            .any(|&it| Self::read(text, it).is_some())
    }

    /// Reads `2026-09-25 20:01:01 UTC`, `9/25/26 8:01 PM` or `Friday, 25 September 2026, 20:01`.
    pub(super) fn read(text: &str, order: DateOrder) -> Option<Self> {
        const MAX_BYTES: usize = 80;
        if let Some(time) = Self::from_day_count(text) {
            return Some(time);
        }
        let numbers = |text: &str| -> Option<Vec<u16>> {
            let runs = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
            runs.map(|run| run.parse().ok()).collect()
        };
        let colon = text.find(':').unwrap_or(text.len());
        let (date, clock) = match text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()) {
            _ if text.len() > MAX_BYTES => return None,
            date if colon < text.len() => text.split_at(date.len()),
            _ => (text, ""),
        };
        let [year, month, day] = match (month_in(date), &numbers(date)?[..]) {
            (Some(month), &[day, year]) => [year, month, day],
            (None, &[year, month, day]) if year > 31 => [year, month, day],
            (None, &[day, month, year]) if order == DateOrder::DayFirst => [year, month, day],
            (None, &[month, day, year]) => [year, month, day],
            _ => return None,
        };
        // Two digits for the year and no clock could be a calculation, such as `4/4/44`.
        let year = if year < 100 && !clock.is_empty() { year + 2000 } else { year };
        let end = clock.find(|c: char| !c.is_ascii_digit() && c != ':').unwrap_or(clock.len());
        let parts = numbers(&clock[..end])?;
        let [mut hour, minute, second] = [0, 1, 2].map(|at| parts.get(at).copied().unwrap_or(0));
        if has_word("pm p 午後 下午 오후", text) {
            hour = hour % 12 + 12;
        } else if has_word("am a 午前 上午 오전", clock) {
            hour %= 12;
        }
        let is_valid = (1900..2200).contains(&year)
            && (1..=12).contains(&month)
            && (1..=31).contains(&day)
            && hour < 24
            && minute < 60;
        is_valid.then_some(Self([year, month, day, hour, minute, second]))
    }

    /// Reads `46290.834`: a date that has lost its format shows the days since 1900. Without its
    /// fraction it could be a pupil's number.
    fn from_day_count(text: &str) -> Option<Self> {
        const JULIAN_DAY_0: i32 = 2_415_019;
        let days: f64 =
            text.replace(',', ".").parse().ok().filter(|_| text.contains(['.', ',']))?;
        let seconds = (days * 86_400.0).round() as i64;
        let day =
            i32::try_from(seconds / 86_400).ok().filter(|day| (40_000..55_000).contains(day))?;
        let date = time::Date::from_julian_day(JULIAN_DAY_0 + day).ok()?;
        let [hour, minute, second] =
            [seconds / 3600 % 24, seconds / 60 % 60, seconds % 60].map(|it| it as u16);
        let [month, day] = [u8::from(date.month()), date.day()].map(u16::from);
        Some(Self([date.year().try_into().ok()?, month, day, hour, minute, second]))
    }

    /// Roughly, since the year 0.
    fn days(self) -> u32 {
        let [year, month, day, ..] = self.0.map(u32::from);
        (12 * year + month) * 31 + day
    }
}

/// The last word that names a month, since a weekday such as `mardi` may stand in front.
fn month_in(date: &str) -> Option<u16> {
    words(date).rev().find_map(|word| {
        let word = word.to_lowercase();
        let is_named = |starts: &&str| starts.split(' ').any(|start| word.starts_with(start));
        MONTHS.iter().zip(1..).find(|(starts, _)| is_named(starts)).map(|(_, month)| month)
    })
}

impl DateOrder {
    /// The order in which more of `texts` are dates. If all are in both, it is the one that puts
    /// them closer together: work comes in on 3, 4 and 5 March, not on the 3rd of three months.
    pub fn of(texts: &[&str]) -> Self {
        let misfit = |order: &Self| {
            let read = texts.iter().filter_map(|text| Time::read(text, *order));
            let days = Vec::from_iter(read.map(Time::days));
            let span = days.iter().max().zip(days.iter().min()).map(|(last, first)| last - first);
            (texts.len() - days.len(), span)
        };
        std::cmp::min_by_key(Self::DayFirst, Self::MonthFirst, misfit)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [year, month, day, hour, minute, second] = self.0;
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_export_s_way_of_writing_a_time_is_read() {
        for text in [
            "2026-09-25 20:01:00 UTC",
            "2026-09-25T20:01:00.250+01:00",
            "2026/09/25 8:01:00 pm GMT+1",
            "9/25/26 8:01 PM",
            "46290.834028",
            "25.09.2026 20:01",
            "Friday, 25 September 2026, 8:01 PM",
            "Sep 25, 2026 20:01",
            "mardi 25 septembre 2026, 20:01",
        ] {
            let time = Time::read(text, DateOrder::of(&[text])).unwrap();
            assert_eq!(time.to_string(), "2026-09-25 20:01:00", "{text}");
        }
        for text in ["4/4/44", "44:4-4", "Mark 3", "25 50 75", ""] {
            assert!(!Time::is_written(text), "{text}");
        }
    }

    #[test]
    fn a_column_shows_whether_the_day_comes_first() {
        assert_eq!(DateOrder::of(&["3/4/2026", "3/13/2026"]), DateOrder::MonthFirst);
        assert_eq!(DateOrder::of(&["3/4/2026", "3/5/2026"]), DateOrder::MonthFirst);
        assert_eq!(DateOrder::of(&["3/4/2026", "5/4/2026"]), DateOrder::DayFirst);
    }
}
