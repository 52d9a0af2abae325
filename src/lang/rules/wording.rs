//! A rule set in plain words.

use std::collections::BTreeMap;

use super::{Best, Feature, Order, RuleSet, Stock, Usage, Uses};
use crate::lang::{diagnostic::listed, operator::Operator, sort::sort};

impl RuleSet {
    /// "at most four 4s", "exactly the tiles 1, 3, 4 and 6".
    pub(crate) fn spending(&self) -> String {
        let pieces: Vec<String> = self.stock.pieces().iter().map(u64::to_string).collect();
        let plural = if pieces.len() == 1 { "" } else { "s" };
        let which = match &self.stock {
            Stock::Anything => return "any numbers".to_owned(),
            Stock::Digits(digits) if digits.iter().all(|digit| *digit == digits[0]) => {
                let (count, digit) = (cardinal(digits.len()), digits[0]);
                return match self.usage {
                    Usage::AtMost => format!("at most {count} {digit}{plural}"),
                    Usage::Exactly => format!("exactly {count} {digit}{plural}"),
                    Usage::Any => format!("any number of {digit}s"),
                };
            }
            Stock::Target => "the target's own digits".to_owned(),
            Stock::Digits(_) | Stock::Tiles(_) => {
                format!("the {}{plural} {}", self.stock.noun(), listed(&pieces, "and"))
            }
        };
        let how_often = match self.usage {
            Usage::AtMost => "each at most once",
            Usage::Exactly => "each exactly once",
            Usage::Any => "as often as you like",
        };
        let in_order = if self.order == Order::Kept { ", in order" } else { "" };
        format!("{which}{in_order}, {how_often}")
    }

    /// The rules as whole sentences, for a pupil.
    pub(crate) fn in_plain_words(&self) -> Vec<String> {
        let mut sentences = vec![format!("Use {}.", self.spending())];
        let mut levels: Vec<u8> = self.features.values().copied().collect();
        sort(&mut levels);
        levels.dedup();
        for level in levels {
            let features = self.features.iter().filter(|&(_, &its_level)| its_level == level);
            let named: Vec<String> = features.map(|(&feature, _)| describe(feature)).collect();
            sentences.push(match level {
                0 if self.brackets => format!("You may use brackets, {}.", listed(&named, "and")),
                0 => format!("You may use {}.", listed(&named, "and")),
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
        let no_brackets = if self.allows(Operator::Negate) {
            "Use no brackets. A minus sign may negate only at the very front."
        } else {
            "Use no brackets."
        };
        let special = [
            when(!self.brackets, no_brackets),
            when(self.refuses_bare_numbers(), "Work something out: the number alone is no answer."),
            limits.factorial.map(|most| format!("The largest factorial is {most}!.")),
            limits.power.map(|most| format!("A power must come to between -{most} and {most}.")),
            when(limits.whole_steps, "Every step must give a positive whole number."),
            when(limits.percent_on_numbers_only, "% only follows a written number."),
            when(self.zero_to_the_zero, "0^0 is 1."),
            self.tolerance.map(|n| format!("A value within 10^-{n} of a whole number counts.")),
            when(self.nearest, "If a target is out of reach, get as near as you can."),
        ];
        self.counts_in_words().into_iter().chain(special.into_iter().flatten()).collect()
    }

    /// A sentence for each count, naming all the operators that have it.
    fn counts_in_words(&self) -> Vec<String> {
        let mut counted: BTreeMap<Uses, Vec<&str>> = BTreeMap::new();
        for (&operator, &uses) in &self.uses {
            counted.entry(uses).or_default().push(short_name(operator));
        }
        let sentence = |(uses, names): (Uses, Vec<&str>)| {
            let each = if names.len() > 1 { "each of " } else { "" };
            format!("Use {each}{} {}.", listed(&names, "and"), uses.in_words())
        };
        counted.into_iter().map(sentence).collect()
    }

    /// Which answer wins, to follow "the best answer".
    pub(crate) fn what_is_best(&self) -> String {
        match self.best {
            Best::Shortest => "is the shortest in compact RPN".to_owned(),
            Best::FewestDigits => format!("uses the fewest {}s", self.stock.noun()),
            Best::Purest => "has the lowest level, then the fewest operations".to_owned(),
            Best::InOrder => "keeps the digits in order, and then is the shortest".to_owned(),
            Best::Plainest => "has the operators learnt earliest, and then the fewest".to_owned(),
        }
    }
}

/// Whether every pupil knows the sign, so that it needs no name or example.
fn is_familiar(operator: Operator) -> bool {
    use Operator::{Add, Divide, Multiply, Subtract};
    matches!(operator, Add | Subtract | Multiply | Divide)
}

fn short_name(operator: Operator) -> &'static str {
    if is_familiar(operator) { operator.key() } else { operator.row().name }
}

fn describe(feature: Feature) -> String {
    match feature {
        Feature::Operator(sign) if is_familiar(sign) => sign.key().to_owned(),
        Feature::Operator(defined @ Operator::Defined(_)) => {
            let (head, body) = defined.row().example;
            format!("{head} = {body}")
        }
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
