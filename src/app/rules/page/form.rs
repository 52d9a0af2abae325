//! The rules in force, as a form.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::page::{Formula, Page, PageCall, Problem},
    lang::{
        diagnostic::Message,
        operator::Operator,
        rules::{Best, Feature, Order, RuleSet, Stock, Usage},
        syntax::Reader,
    },
};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct RulesForm {
    name: String,
    description: String,
    /// The description, to be read and not edited.
    about: Message,
    stock: StockKind,
    /// The digits or the tiles.
    pieces: String,
    #[ts(type = r#""at-most" | "exactly" | "any""#)]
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
    #[ts(type = r#""plainest" | "shortest" | "fewest-digits" | "in-order" | "purest""#)]
    best: Best,
    /// The same rules as a rule file.
    file: String,
}

#[derive(Clone, Copy, Deserialize, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(super) enum StockKind {
    Digits,
    Tiles,
    Target,
    Any,
}

#[derive(Serialize, TS)]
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

#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum FeatureGroup {
    /// A way to write a number.
    Number,
    /// An operator that is taught at school.
    Common,
    Rare,
    Defined,
}

#[derive(Deserialize, TS)]
pub(crate) struct GetRulesForm {}

impl PageCall for GetRulesForm {
    type Reply = RulesForm;

    fn call(self, page: &mut Page) -> Result<RulesForm, Problem> {
        let rules = &*page.rules();
        let (stock, separator) = match rules.stock {
            Stock::Digits(_) => (StockKind::Digits, ""),
            Stock::Tiles(_) => (StockKind::Tiles, ", "),
            Stock::Target => (StockKind::Target, ""),
            Stock::Anything => (StockKind::Any, ""),
        };
        let pieces: Vec<String> = rules.stock.pieces().iter().map(u64::to_string).collect();
        Ok(RulesForm {
            name: rules.name.clone(),
            description: rules.description.clone(),
            about: Message::from(&rules.description),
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
}

pub(super) fn features(rules: &RuleSet) -> impl Iterator<Item = Feature> {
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
