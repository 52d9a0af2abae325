//! The rules in force as a form, and changes to it.

use std::{fmt::Display, str::FromStr};

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    engine::{Engine, RuleSource},
    view::{Formula, Problem, Reply, reply},
};
use crate::lang::{
    operator::{DefinedOperators, Operator},
    rules::{Best, Feature, Order, RuleSet, Stock, Targets, Usage},
    syntax::{Reader, define_operator},
};

/// What a preset is called once it has been changed, so that it has a board of its own.
const OWN_NAME: &str = "House rules";
/// The largest whole number in TOML.
const LARGEST_LIMIT: u64 = i64::MAX as u64;
/// As in a rule file.
const MOST_DECIMALS: u32 = 1000;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RulesForm {
    name: String,
    description: String,
    stock: StockKind,
    /// The digits or the tiles.
    pieces: String,
    #[tsify(type = r#""at-most" | "exactly" | "any""#)]
    usage: Usage,
    targets: String,
    features: Vec<FeatureEntry>,
    brackets: bool,
    keeps_order: bool,
    whole_steps: bool,
    nearest: bool,
    needs_operator: bool,
    zero_to_the_zero: bool,
    percent_on_numbers_only: bool,
    /// This and the next two are empty where there is none.
    tolerance: String,
    largest_factorial: String,
    largest_power: String,
    #[tsify(type = r#""plainest" | "shortest" | "fewest-digits" | "in-order" | "purest""#)]
    best: Best,
    /// The same rules as a rule file.
    file: String,
}

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum StockKind {
    Digits,
    Tiles,
    Target,
    Any,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FeatureEntry {
    key: &'static str,
    name: &'static str,
    example: Formula,
    group: FeatureGroup,
    is_allowed: bool,
    /// Empty if it is not counted.
    uses: String,
    level: u8,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum FeatureGroup {
    /// A way to write a number.
    Number,
    /// An operator that is taught at school.
    Common,
    Rare,
    Defined,
}

/// One field of the form, with its new value. A feature goes by its key.
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[expect(private_interfaces, reason = "only the page names these types")]
pub enum RuleChange {
    Name(String),
    Description(String),
    Stock(StockKind, String),
    Usage(#[tsify(type = r#"RulesForm["usage"]"#)] Usage),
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
    Best(#[tsify(type = r#"RulesForm["best"]"#)] Best),
}

#[wasm_bindgen]
impl Engine {
    /// The rules in force, to be edited.
    #[wasm_bindgen(js_name = rulesForm)]
    pub fn rules_form(&self) -> Reply<RulesForm> {
        let rules = &*self.rules();
        let (stock, separator) = match rules.stock {
            Stock::Digits(_) => (StockKind::Digits, ""),
            Stock::Tiles(_) => (StockKind::Tiles, ", "),
            Stock::Target => (StockKind::Target, ""),
            Stock::Anything => (StockKind::Any, ""),
        };
        let pieces: Vec<String> = rules.stock.pieces().iter().map(u64::to_string).collect();
        reply(RulesForm {
            name: rules.name.clone(),
            description: rules.description.clone(),
            stock,
            pieces: pieces.join(separator),
            usage: rules.usage,
            targets: rules.targets.to_string(),
            features: features(rules).map(|feature| entry(feature, rules)).collect(),
            brackets: rules.brackets,
            keeps_order: rules.order == Order::Kept,
            whole_steps: rules.limits.whole_steps,
            nearest: rules.nearest,
            needs_operator: rules.needs_operator,
            zero_to_the_zero: rules.zero_to_the_zero,
            percent_on_numbers_only: rules.limits.percent_on_numbers_only,
            tolerance: written(rules.tolerance),
            largest_factorial: written(rules.limits.factorial),
            largest_power: written(rules.limits.power),
            best: rules.best,
            file: rules.as_rule_file(),
        })
    }

    /// The rules in force with one change. They are not put in force.
    #[wasm_bindgen(js_name = changeRules)]
    pub fn change_rules(&self, change: Ts<RuleChange>) -> Reply<RuleSource> {
        let mut rules = RuleSet::clone(&self.rules());
        if let Ok(preset) = self.loader().preset(&rules.name) {
            rules.name = OWN_NAME.to_owned();
            if rules.description == preset.description {
                rules.description.clear();
            }
        }
        let rules = change.to_rust()?.applied_to(rules)?;
        let source = RuleSource { text: Some(rules.as_rule_file()), name: rules.name };
        // A rule file is refused if its keys contradict each other.
        self.load_rules(&source).map_err(|problem| Problem { source: None, ..problem })?;
        reply(source)
    }
}

fn features(rules: &RuleSet) -> impl Iterator<Item = Feature> {
    Feature::all().chain(rules.defined.iter().map(Feature::from))
}

fn entry(feature: Feature, rules: &RuleSet) -> FeatureEntry {
    use Operator::{
        Add, Defined, Divide, Factorial, Multiply, Negate, Percent, Power, Sqrt, Subtract,
    };
    let (group, uses) = match feature {
        Feature::Form(_) => (FeatureGroup::Number, None),
        Feature::Operator(operator) => {
            let group = match operator {
                Add | Subtract | Multiply | Divide | Power | Negate | Sqrt | Factorial
                | Percent => FeatureGroup::Common,
                Defined(_) => FeatureGroup::Defined,
                _ => FeatureGroup::Rare,
            };
            (group, rules.uses.get(&operator))
        }
    };
    let free = RuleSet::unrestricted();
    let example = match (feature, Reader::new(free.dialect()).expression(feature.example())) {
        (Feature::Operator(operator @ Defined(_)), _) => {
            let (head, body) = operator.row().example;
            Formula::line(&format!("{head} = {body}"), None)
        }
        (_, Ok(reading)) => Formula::new(&reading.expr, &free),
        (_, Err(_)) => Formula::line(feature.example(), None),
    };
    let (key, name, is_allowed) = (feature.key(), feature.name(), rules.allows(feature));
    let level = rules.features.get(&feature).copied().unwrap_or(0);
    FeatureEntry { key, name, example, group, is_allowed, uses: written(uses), level }
}

fn written(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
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
