//! Lists of numbers to make, such as `73`, `0..100` or `1,5,7..9,3/2`.

use std::{collections::HashSet, fmt, mem, str::FromStr};

use super::error::RulesError;
use crate::lang::{
    diagnostic::Diagnostic,
    number::{Integer, Rational},
    syntax::Region,
};

#[derive(Clone, Debug, PartialEq, Eq)]
enum TargetRun {
    /// A fraction, or a whole number that is too large for a range.
    One(Rational),
    /// Both ends count.
    Range(i64, i64),
}

/// Numbers to make, in the order given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Targets(Vec<TargetRun>);

impl Targets {
    pub const MAX: u64 = 1_000_000;
    const MAX_CHARACTERS: usize = 1000;

    pub fn check_count(count: u64) -> Result<(), Diagnostic> {
        if count <= Self::MAX {
            return Ok(());
        }
        Err(RulesError::TooManyTargets.into())
    }

    /// Reads a list that a shell has cut into words.
    pub fn from_words<'a>(words: impl Iterator<Item = &'a str>) -> Result<Self, Diagnostic> {
        words.collect::<Vec<_>>().join(" ").trim().trim_matches(',').parse()
    }

    /// How many targets there are, counting any that is listed twice.
    pub fn count(&self) -> usize {
        self.0.iter().map(|run| run.count() as usize).sum()
    }

    /// Each target once.
    pub fn to_vec(&self) -> Vec<Rational> {
        let mut all = Vec::new();
        for run in &self.0 {
            match run {
                TargetRun::One(target) => all.push(target.clone()),
                TargetRun::Range(first, last) => all.extend((*first..=*last).map(Rational::from)),
            }
        }
        if self.0.len() > 1 {
            let mut seen = HashSet::new();
            all.retain(|target| seen.insert(target.clone()));
        }
        all
    }

    /// `targets`, with each run of whole numbers that follow one another as one range.
    pub fn in_ranges(targets: impl IntoIterator<Item = Rational>) -> Self {
        let mut runs = Vec::new();
        for target in targets {
            match (runs.last_mut(), whole(&target)) {
                (Some(TargetRun::Range(_, last)), Some(next))
                    if last.checked_add(1) == Some(next) =>
                {
                    *last = next;
                }
                (_, Some(first)) => runs.push(TargetRun::Range(first, first)),
                (_, None) => runs.push(TargetRun::One(target)),
            }
        }
        Self(runs)
    }

    /// All but `left_out`, which are some of these targets, in the same order.
    pub fn without<'a>(&self, left_out: impl IntoIterator<Item = &'a Rational>) -> Self {
        let mut left_out = left_out.into_iter().peekable();
        let mut runs = Vec::new();
        for run in &self.0 {
            let TargetRun::Range(first, last) = *run else {
                let is_this =
                    |next: &&Rational| matches!(run, TargetRun::One(target) if target == *next);
                runs.extend(left_out.next_if(is_this).is_none().then(|| run.clone()));
                continue;
            };
            let is_inside =
                |next: &&Rational| whole(next).is_some_and(|n| (first..=last).contains(&n));
            let mut rest = Some(first);
            while let Some(gap) = left_out.next_if(is_inside).and_then(whole) {
                runs.extend(
                    rest.filter(|&start| start < gap).map(|start| TargetRun::Range(start, gap - 1)),
                );
                rest = gap.checked_add(1).filter(|&start| start <= last);
            }
            runs.extend(rest.map(|start| TargetRun::Range(start, last)));
        }
        Self(runs)
    }

    /// How many ranges and single targets it is written with.
    pub fn run_count(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, value: &Rational) -> bool {
        let whole = whole(value);
        self.0.iter().any(|run| match run {
            TargetRun::One(target) => target == value,
            TargetRun::Range(first, last) => whole.is_some_and(|n| (*first..=*last).contains(&n)),
        })
    }

    /// Reads one target: `73`, `-4`, `3/2` or `1.5`, which in Europe is also `1,5`.
    pub fn parse_one(text: &str) -> Result<Rational, Diagnostic> {
        let text = text.trim().replace('−', "-");
        let text =
            if Region::current().has_decimal_comma() { text.replace(',', ".") } else { text };
        let whole = |digits: &str| {
            let unsigned = digits.strip_prefix('-').unwrap_or(digits);
            let plain = unsigned.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse::<Integer>().ok().filter(|_| plain).map(Rational::from)
        };
        let read = || match (text.split_once('/'), text.split_once('.')) {
            (Some((top, bottom)), None) => {
                Some(whole(top.trim())? / whole(bottom.trim()).filter(|n| !n.is_zero())?)
            }
            (None, Some((before, after))) if !after.is_empty() && !after.starts_with('-') => {
                let scale = Rational::from(Integer::from(10).pow(after.len()));
                Some(whole(&format!("{before}{after}"))? / scale)
            }
            _ => whole(&text),
        };
        let target = (text.len() <= Self::MAX_CHARACTERS).then(read).flatten();
        target.ok_or_else(|| RulesError::NotTarget(&text).into())
    }
}

fn whole(value: &Rational) -> Option<i64> {
    i64::try_from(value.numerator()).ok().filter(|_| value.is_int())
}

impl TargetRun {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        let Some((first, last)) = text.split_once("..") else {
            let target = Targets::parse_one(text)?;
            return Ok(whole(&target).map_or(Self::One(target), |n| Self::Range(n, n)));
        };
        let end = |end: &str| end.trim().parse::<i64>().map_err(|_| RulesError::NotRange(text));
        let (first, last) = (end(first)?, end(last.strip_prefix('=').unwrap_or(last))?);
        if first > last {
            return Err(RulesError::BackwardRange { first, last }.into());
        }
        Ok(Self::Range(first, last))
    }

    fn count(&self) -> u64 {
        match self {
            Self::One(_) => 1,
            Self::Range(first, last) => last.abs_diff(*first).saturating_add(1),
        }
    }
}

/// The items of a list of numbers, which commas or spaces separate. A space does not end an item
/// that must go on, as in `1 .. 9`, `1 to 9` and `3 / 2`.
pub(super) fn list_items(text: &str) -> Result<Vec<String>, Diagnostic> {
    let mut items: Vec<String> = Vec::new();
    for part in text.split(',') {
        let mut item = String::new();
        for word in part.split_whitespace().map(|word| if word == "to" { ".." } else { word }) {
            let goes_on = item.is_empty()
                || item.ends_with(['.', '=', '/', '-', '−'])
                || word.starts_with("..")
                || word.starts_with('/')
                || word == "-";
            if !goes_on {
                items.push(mem::take(&mut item));
            }
            item.push_str(word);
        }
        items.push(item);
    }
    // No one writes a list with `000` or `050` in it, so these are the thousands of one number.
    let is_thousands = |item: &str| {
        item.starts_with('0') && item.bytes().take_while(u8::is_ascii_digit).count() == 3
    };
    let is_padded = items.first().is_some_and(|first| is_thousands(first));
    match items.array_windows().find(|[_, next]| is_thousands(next) && !is_padded) {
        Some([before, after]) => Err(RulesError::Thousands { before, after }.into()),
        None => Ok(items),
    }
}

impl FromStr for Targets {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let items = list_items(text)?;
        let runs: Vec<TargetRun> =
            items.iter().map(|it| TargetRun::parse(it)).collect::<Result<_, _>>()?;
        Self::check_count(runs.iter().map(TargetRun::count).fold(0, u64::saturating_add))?;
        Ok(Self(runs))
    }
}

impl fmt::Display for Targets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, run) in self.0.iter().enumerate() {
            let comma = if index == 0 { "" } else { "," };
            match run {
                TargetRun::One(target) => write!(f, "{comma}{target}")?,
                TargetRun::Range(first, last) if first == last => write!(f, "{comma}{first}")?,
                TargetRun::Range(first, last) => write!(f, "{comma}{first}..{last}")?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<String>, String> {
        let targets: Targets = text.parse().map_err(|error: Diagnostic| error.to_string())?;
        Ok(targets.to_vec().iter().map(Rational::to_string).collect())
    }

    #[test]
    fn reads_lists_ranges_and_fractions_each_once() {
        assert_eq!(read("1, 5,4..6,-6/4,.5").unwrap(), ["1", "5", "4", "6", "-3/2", "1/2"]);
        assert_eq!(read("-2..=0").unwrap(), ["-2", "-1", "0"]);
    }

    #[test]
    fn spaces_separate_targets_and_thousands_are_refused() {
        assert_eq!(read("10 20").unwrap(), ["10", "20"]);
        assert_eq!(read(" 1 to 2, 4 .. 5 3 / 2 -7").unwrap(), ["1", "2", "4", "5", "3/2", "-7"]);
        assert_eq!(read("24,100").unwrap(), ["24", "100"]);
        for text in ["1,000", "10 000", "1..1,000", "1,000..1,010", "1,500,000"] {
            assert!(read(text).unwrap_err().contains("thousands"), "{text}");
        }
    }

    #[test]
    fn joins_runs_and_leaves_targets_out() {
        let list = |text: &str| text.parse::<Targets>().unwrap().to_vec();
        let all = Targets::in_ranges(list("1/2,1,2,3,4,5,6,8,17/2"));
        assert_eq!(all.to_string(), "1/2,1..6,8,17/2");
        assert_eq!(all.without(&list("1/2,1,3,8")).to_string(), "2,4..6,17/2");
    }

    #[test]
    fn refuses_what_is_no_list_of_targets() {
        for text in
            ["", "1,,2", "1/0", "1..", "9..1", "1.5..3", "1_0", "4.", "x", "1 - 9", "0..1000000"]
        {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
