//! One change to the rules in force, made in the form.

use std::{fmt::Display, str::FromStr};

use serde::Deserialize;
use ts_rs::TS;

use super::{
    form::{StockKind, features},
    own,
};
use crate::{
    app::page::{Page, PageCall, Problem, RuleSource},
    lang::{
        operator::DefinedOperators,
        rules::{Best, Feature, Order, RuleSet, Stock, Targets, Usage},
        syntax::define_operator,
    },
};

/// The largest whole number in TOML.
const LARGEST_LIMIT: u64 = i64::MAX as u64;
/// As in a rule file.
const MOST_DECIMALS: u32 = 1000;

/// One field of the form, with its new value. A feature goes by its key.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
enum RuleChange {
    Name(String),
    Description(String),
    Stock(StockKind, String),
    Usage(#[ts(type = r#"RulesForm["usage"]"#)] Usage),
    Targets(String),
    Allow(String, bool),
    Uses(String, String),
    Level(String, String),
    /// A head and a body, such as `tri(n)` and `n*(n+1)/2`.
    Define(String, String),
    Undefine(String),
    Brackets(bool),
    KeepsOrder(bool),
    WholeSteps(bool),
    Nearest(bool),
    NeedsOperator(bool),
    ZeroToTheZero(bool),
    PercentOnNumbersOnly(bool),
    Tolerance(String),
    LargestFactorial(String),
    LargestPower(String),
    Best(#[ts(type = r#"RulesForm["best"]"#)] Best),
}

/// Keeps the changed rules among the player's own, and gives them. They are not put in force.
#[derive(Deserialize, TS)]
pub(crate) struct ChangeRules {
    change: RuleChange,
}

impl PageCall for ChangeRules {
    type Reply = RuleSource;

    fn call(self, page: &mut Page) -> Result<RuleSource, Problem> {
        let rules = self.change.applied_to(RuleSet::clone(&page.rules()))?;
        // A rule file is refused if its keys contradict each other.
        page.load_rules(&own::source(&rules))
            .map_err(|problem| Problem { source: None, ..problem })?;
        own::keep_changed(rules, page)
    }
}

/// `None` for an empty box.
fn whole_number<T: FromStr + PartialOrd + Display>(
    text: &str,
    most: T,
) -> Result<Option<T>, Problem> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let number = text.trim().parse().ok().filter(|number| *number <= most);
    number.map(Some).ok_or_else(|| {
        Problem::new("Give a whole number, in digits only, or leave this empty.")
            .with_help(format!("It can be from 0 to {most}."))
    })
}

impl RuleChange {
    fn applied_to(self, mut rules: RuleSet) -> Result<RuleSet, Problem> {
        let find = |key: &str, rules: &RuleSet| {
            let found = features(rules).find(|feature| feature.key() == key);
            found.ok_or_else(|| Problem::new("These rules no longer have that operator."))
        };
        match self {
            Self::Name(name) if name.trim().is_empty() => {
                return Err(Problem::new("The rules need a name."));
            }
            Self::Name(name) => rules.name = name.trim().to_owned(),
            Self::Description(text) => rules.description = text.trim().to_owned(),
            Self::Stock(kind, text) => {
                return Ok(rules.with_stock(match kind {
                    StockKind::Digits => Stock::of_digits(&text.replace([' ', ','], ""))?,
                    StockKind::Tiles => Stock::parse_tiles(&text)?,
                    StockKind::Target => Stock::Target,
                    StockKind::Any => Stock::Anything,
                }));
            }
            Self::Usage(usage) => rules.usage = usage,
            Self::Targets(list) if list.trim().is_empty() => rules.targets = Targets::default(),
            Self::Targets(list) => rules.targets = list.trim().parse()?,
            Self::Allow(key, true) => _ = rules.features.insert(find(&key, &rules)?, 0),
            Self::Allow(key, false) => forbid(find(&key, &rules)?, &mut rules),
            Self::Uses(key, count) => {
                if let Feature::Operator(operator) = find(&key, &rules)? {
                    match count.trim() {
                        "" => rules.uses.remove(&operator),
                        count => rules.uses.insert(operator, count.parse()?),
                    };
                }
            }
            Self::Level(key, level) => {
                let level = whole_number(&level, u8::MAX)?.unwrap_or(0);
                rules.features.insert(find(&key, &rules)?, level);
            }
            Self::Define(head, body) => {
                let operator = define_operator(head.trim(), &body, &mut rules.defined)
                    .map_err(|error| Problem::quoting(&error, &body))?;
                rules.features.insert(operator.into(), 0);
            }
            Self::Undefine(key) => undefine(find(&key, &rules)?, &mut rules)?,
            Self::Brackets(brackets) => rules.brackets = brackets,
            Self::KeepsOrder(keeps) => rules.order = if keeps { Order::Kept } else { Order::Any },
            Self::WholeSteps(whole) => rules.limits.whole_steps = whole,
            Self::Nearest(nearest) => rules.nearest = nearest,
            Self::NeedsOperator(needs) => rules.needs_operator = needs,
            Self::ZeroToTheZero(is_one) => rules.zero_to_the_zero = is_one,
            Self::PercentOnNumbersOnly(only) => rules.limits.percent_on_numbers_only = only,
            Self::Tolerance(decimals) => rules.tolerance = whole_number(&decimals, MOST_DECIMALS)?,
            Self::LargestFactorial(most) => {
                rules.limits.factorial = whole_number(&most, LARGEST_LIMIT)?
            }
            Self::LargestPower(most) => rules.limits.power = whole_number(&most, LARGEST_LIMIT)?,
            Self::Best(best) => rules.best = best,
        }
        Ok(rules)
    }
}

fn forbid(feature: Feature, rules: &mut RuleSet) {
    rules.features.remove(&feature);
    rules.uses.retain(|&operator, _| Feature::from(operator) != feature);
}

/// The others are defined again, since each is known by its place among them.
fn undefine(unwanted: Feature, rules: &mut RuleSet) -> Result<(), Problem> {
    forbid(unwanted, rules);
    let mut defined = DefinedOperators::NONE;
    for old in rules.defined.iter().filter(|&operator| Feature::from(operator) != unwanted) {
        let (head, body) = old.row().example;
        let new = define_operator(head, body, &mut defined).map_err(|_| {
            Problem::new(format!("`{head}` is made with it, so remove that first."))
        })?;
        let (level, uses) = (rules.features.remove(&old.into()), rules.uses.remove(&old));
        rules.features.extend(level.map(|level| (new.into(), level)));
        rules.uses.extend(uses.map(|uses| (new, uses)));
    }
    rules.defined = defined;
    Ok(())
}
