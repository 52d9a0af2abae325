//! A [`RuleSet`] to the text of a rule file.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::{Best, Feature, Order, RuleSet, Stock, Usage, file::FORMAT};
use crate::lang::operator::Operator;

/// Every key that has a value, so that the file needs no preset. TOML leaves out a `None`.
#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct WrittenFile<'a> {
    format: u32,
    name: &'a str,
    description: &'a str,
    digits: Option<String>,
    tiles: Option<&'a [u64]>,
    #[serde(rename = "use")]
    usage: Usage,
    order: Order,
    brackets: bool,
    needs_operator: Option<bool>,
    operators: Vec<&'static str>,
    numbers: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    forbid: Vec<&'static str>,
    targets: Option<String>,
    best: Best,
    zero_to_the_zero: Option<bool>,
    tolerance: Option<u32>,
    nearest: Option<bool>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "table_in_order")]
    define: Vec<(&'static str, &'static str)>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    levels: BTreeMap<String, Vec<&'static str>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    uses: BTreeMap<&'static str, String>,
    limits: Option<WrittenLimits>,
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case")]
struct WrittenLimits {
    factorial: Option<u64>,
    power: Option<u64>,
    whole_steps: Option<bool>,
    percent_on_numbers_only: Option<bool>,
}

fn table_in_order<S: Serializer>(pairs: &[(&str, &str)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl RuleSet {
    /// A rule file that stands alone, and that reads back equal to these rules.
    pub(crate) fn as_rule_file(&self) -> String {
        let (mut operators, mut numbers) = (Vec::new(), Vec::new());
        let mut levels: BTreeMap<String, Vec<&str>> = BTreeMap::new();
        for (&feature, &level) in &self.features {
            let keys = match (feature, level) {
                (Feature::Operator(_), 0) => &mut operators,
                (Feature::Form(_), 0) => &mut numbers,
                _ => levels.entry(level.to_string()).or_default(),
            };
            keys.push(feature.key());
        }
        let (digits, tiles) = match &self.stock {
            Stock::Digits(digits) => (Some(digits.iter().map(u8::to_string).collect()), None),
            Stock::Tiles(tiles) => (None, Some(tiles.as_slice())),
            Stock::Target => (Some("target".to_owned()), None),
            Stock::Anything => (Some("any".to_owned()), None),
        };
        let if_set = |flag: bool| flag.then_some(true);
        let file = WrittenFile {
            format: FORMAT,
            name: &self.name,
            description: &self.description,
            digits,
            tiles,
            usage: self.usage,
            order: self.order,
            brackets: self.brackets,
            needs_operator: if_set(self.needs_operator),
            operators,
            numbers,
            forbid: self
                .defined
                .iter()
                .filter(|&one| !self.allows(one))
                .map(Operator::key)
                .collect(),
            targets: (!self.targets.is_empty()).then(|| self.targets.to_string()),
            best: self.best,
            zero_to_the_zero: if_set(self.zero_to_the_zero),
            tolerance: self.tolerance,
            nearest: if_set(self.nearest),
            define: self.defined.iter().map(|operator| operator.row().example).collect(),
            levels,
            uses: self
                .uses
                .iter()
                .map(|(operator, uses)| (operator.key(), uses.to_string()))
                .collect(),
            limits: (self.limits != Default::default()).then(|| WrittenLimits {
                factorial: self.limits.factorial,
                power: self.limits.power,
                whole_steps: if_set(self.limits.whole_steps),
                percent_on_numbers_only: if_set(self.limits.percent_on_numbers_only),
            }),
        };
        toml::to_string(&file).expect("text, numbers and tables with text keys can all be written")
    }
}
