//! A rule set in plain words.

use super::{Best, Feature, RuleSet, Stock, Usage};
use crate::diagnostic::listed;

impl RuleSet {
    /// "at most four 4s", "exactly the tiles 1, 3, 4 and 6".
    pub(crate) fn spending(&self) -> String {
        let pieces: Vec<String> = self.stock.pieces().iter().map(u64::to_string).collect();
        let Some(first) = pieces.first() else { return "any numbers".to_owned() };
        let alike = matches!(self.stock, Stock::Digits(_)) && pieces.iter().all(|one| one == first);
        let plural = if pieces.len() == 1 { "" } else { "s" };
        let of_one_digit = format!("{} {first}{plural}", cardinal(pieces.len()));
        let of_several = format!("the {}{plural} {}", self.stock.noun(), listed(&pieces, "and"));
        match (self.usage, alike) {
            (Usage::AtMost, true) => format!("at most {of_one_digit}"),
            (Usage::Exactly, true) => format!("exactly {of_one_digit}"),
            (Usage::Any, true) => format!("any number of {first}s"),
            (Usage::AtMost, false) => format!("{of_several}, each at most once"),
            (Usage::Exactly, false) => format!("{of_several}, each exactly once"),
            (Usage::Any, false) => format!("{of_several}, as often as you like"),
        }
    }

    /// The rules as whole sentences, for a pupil.
    pub(crate) fn in_plain_words(&self) -> Vec<String> {
        let mut sentences = vec![format!("Use {}.", self.spending())];
        let mut levels: Vec<u8> = self.features.values().copied().collect();
        levels.sort_unstable();
        levels.dedup();
        for level in levels {
            let features = self.features.iter().filter(|&(_, &its_level)| its_level == level);
            let named: Vec<String> = features.map(|(&feature, _)| describe(feature)).collect();
            sentences.push(match level {
                0 => format!("You may use brackets, {}.", listed(&named, "and")),
                _ => format!("Level {level} adds {}.", listed(&named, "and")),
            });
        }
        sentences.extend(self.special_rules());
        sentences
    }

    /// A sentence for each rule that is not about what may be spent or used.
    pub(crate) fn special_rules(&self) -> Vec<String> {
        let limits = self.limits;
        let when = |applies: bool, sentence: &str| applies.then(|| sentence.to_owned());
        let special = [
            limits.factorial.map(|most| format!("The largest factorial is {most}!.")),
            limits.power.map(|most| format!("A power must come to between -{most} and {most}.")),
            when(limits.whole_steps, "Every step must give a positive whole number."),
            when(limits.percent_on_numbers_only, "% only follows a written number."),
            when(self.zero_to_the_zero, "0^0 is 1."),
            self.tolerance.map(|n| format!("A value within 10^-{n} of a whole number counts.")),
            when(self.nearest, "If a target is out of reach, get as near as you can."),
        ];
        special.into_iter().flatten().collect()
    }

    /// Which answer wins, to follow "the best answer".
    pub(crate) fn what_is_best(&self) -> String {
        match self.best {
            Best::Shortest => "is the shortest in compact RPN".to_owned(),
            Best::FewestDigits => format!("uses the fewest {}s", self.stock.noun()),
            Best::Purest => "has the lowest level, then the fewest operations".to_owned(),
            Best::InOrder => "keeps the digits in order, and then is the shortest".to_owned(),
        }
    }
}

fn describe(feature: Feature) -> String {
    use crate::operator::Operator::{Add, Divide, Multiply, Subtract};
    match feature {
        Feature::Operator(sign @ (Add | Subtract | Multiply | Divide)) => sign.key().to_owned(),
        Feature::Operator(operator) => {
            let (example, value) = operator.row().example;
            let shown =
                if example == value { example.into() } else { format!("{example} = {value}") };
            format!("{} ({shown})", feature.name())
        }
        Feature::Form(_) => format!("{} ({})", feature.name(), feature.example()),
    }
}

fn cardinal(number: usize) -> String {
    const WORDS: [&str; 10] =
        ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(number).map_or_else(|| number.to_string(), |&word| word.to_owned())
}

pub(super) fn ordinal(number: usize) -> String {
    const WORDS: [&str; 7] = ["zeroth", "first", "second", "third", "fourth", "fifth", "sixth"];
    let ending = match (number / 10 % 10, number % 10) {
        (1, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
    };
    WORDS.get(number).map_or_else(|| format!("{number}{ending}"), |&word| word.to_owned())
}
