//! Rule files: TOML to a [`RuleSet`].

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::{Best, Feature, Order, Preset, RuleSet, Stock, Usage, Uses, error::RulesError};
use crate::lang::{
    diagnostic::Diagnostic,
    operator::DefinedOperators,
    sort::sort_by_key,
    syntax::define_operator,
    toml_file::{self, Text},
};

pub(super) const FORMAT: u32 = 1;
pub(super) const MAX_DECIMALS: u32 = 1000;

type Keys = Vec<Spanned<String>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct RuleFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    extends: Option<Spanned<String>>,
    name: Option<String>,
    description: Option<String>,
    digits: Option<Spanned<Text>>,
    fours: Option<Spanned<usize>>,
    tiles: Option<Spanned<Vec<u64>>>,
    #[serde(rename = "use")]
    usage: Option<Usage>,
    order: Option<Order>,
    brackets: Option<bool>,
    needs_operator: Option<bool>,
    operators: Option<Keys>,
    numbers: Option<Keys>,
    #[serde(default)]
    allow: Keys,
    #[serde(default)]
    forbid: Keys,
    #[serde(default)]
    levels: BTreeMap<Spanned<String>, Keys>,
    #[serde(default)]
    define: BTreeMap<Spanned<String>, Spanned<String>>,
    #[serde(default)]
    uses: BTreeMap<Spanned<String>, Spanned<Text>>,
    targets: Option<Spanned<Text>>,
    best: Option<Best>,
    zero_to_the_zero: Option<bool>,
    tolerance: Option<Spanned<u32>>,
    nearest: Option<bool>,
    #[serde(default)]
    limits: LimitsTable,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct LimitsTable {
    factorial: Option<Bound>,
    power: Option<Bound>,
    whole_steps: Option<bool>,
    percent_on_numbers_only: Option<bool>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a limit is a whole number, or \"none\"")]
enum Bound {
    At(u64),
    Lifted(Lifted),
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Lifted {
    None,
}

impl Bound {
    fn value(self) -> Option<u64> {
        match self {
            Self::At(limit) => Some(limit),
            Self::Lifted(Lifted::None) => None,
        }
    }
}

/// Reads rule files. It is handed the year, which `digits = "year"` stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Loader {
    pub year: i32,
}

impl Loader {
    pub fn preset(self, name: &str) -> Result<RuleSet, Diagnostic> {
        let preset = Preset::named(name)?;
        self.read(preset.name, preset.text)
    }

    /// `name` names the rule set if the file does not.
    pub fn read(self, name: &str, text: &str) -> Result<RuleSet, Diagnostic> {
        let file: RuleFile = toml_file::read(text, "rule file", FORMAT)?;
        let (name, description) = (name.to_owned(), String::new());
        let base = RuleSet { name, description, ..self.base(&file)? };
        self.apply(file, text, base)
    }

    /// `rules`, as changed by the keys of a rule file that `text` holds.
    pub fn amend(self, rules: RuleSet, text: &str) -> Result<RuleSet, Diagnostic> {
        let file: RuleFile = toml_file::read(text, "rule file", FORMAT)?;
        let base = if file.extends.is_some() { self.base(&file)? } else { rules };
        self.apply(file, text, base)
    }

    fn apply(
        self,
        mut file: RuleFile,
        text: &str,
        mut rules: RuleSet,
    ) -> Result<RuleSet, Diagnostic> {
        rules.name = file.name.take().unwrap_or(rules.name);
        rules.description = file.description.take().unwrap_or(rules.description);
        if let Some(stock) = self.stock(&file)? {
            rules = rules.with_stock(stock);
        }
        let defined_before = rules.defined.iter().count();
        rules.defined = definitions(&file, text, rules.defined)?;
        apply_features(&file, rules.defined, defined_before, &mut rules.features)?;
        // An operator that has just been forbidden is no longer required.
        rules.uses.retain(|&operator, _| rules.features.contains_key(&operator.into()));
        apply_uses(&file, &mut rules)?;
        if let Some(targets) = &file.targets {
            rules.targets = located(targets, targets.get_ref().text().parse())?;
        }
        if let Some(decimals) = &file.tolerance {
            rules.tolerance = located(decimals, tolerance(*decimals.get_ref()))?;
        }
        rules.usage = file.usage.unwrap_or(rules.usage);
        rules.order = file.order.unwrap_or(rules.order);
        rules.brackets = file.brackets.unwrap_or(rules.brackets);
        rules.needs_operator = file.needs_operator.unwrap_or(rules.needs_operator);
        rules.best = file.best.unwrap_or(rules.best);
        rules.zero_to_the_zero = file.zero_to_the_zero.unwrap_or(rules.zero_to_the_zero);
        rules.nearest = file.nearest.unwrap_or(rules.nearest);
        let (given, limits) = (file.limits, &mut rules.limits);
        limits.factorial = given.factorial.map_or(limits.factorial, Bound::value);
        limits.power = given.power.map_or(limits.power, Bound::value);
        limits.whole_steps = given.whole_steps.unwrap_or(limits.whole_steps);
        limits.percent_on_numbers_only =
            given.percent_on_numbers_only.unwrap_or(limits.percent_on_numbers_only);
        Ok(rules)
    }

    /// The rules that the file's keys then change.
    fn base(self, file: &RuleFile) -> Result<RuleSet, Diagnostic> {
        if let Some(preset) = &file.extends {
            let name = preset.get_ref();
            let base = if name.ends_with(".toml") {
                Err(RulesError::ExtendsFile.into())
            } else {
                self.preset(name)
            };
            return located(preset, base);
        }
        let has_stock = file.digits.is_some() || file.fours.is_some() || file.tiles.is_some();
        if !has_stock || file.operators.is_none() && file.uses.is_empty() {
            return Err(RulesError::Incomplete { has_stock }.into());
        }
        Ok(RuleSet { features: BTreeMap::new(), ..RuleSet::unrestricted() })
    }

    fn stock(self, file: &RuleFile) -> Result<Option<Stock>, Diagnostic> {
        let of_digits = |digits: &Text| match digits.text().as_str() {
            "any" => Ok(Stock::Anything),
            "target" => Ok(Stock::Target),
            "year" => Stock::of_digits(&self.year.to_string()),
            digits => Stock::of_digits(digits),
        };
        let given = [
            file.digits.as_ref().map(|digits| (digits.span(), of_digits(digits.get_ref()))),
            file.fours.as_ref().map(|fours| (fours.span(), Stock::of_fours(*fours.get_ref()))),
            file.tiles.as_ref().map(|tiles| (tiles.span(), Stock::of_tiles(tiles.get_ref()))),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (Some((first, _)), Some((second, _))) => {
                Err(RulesError::TwoStocks { first: first.into(), second: second.into() }.into())
            }
            (Some((span, stock)), None) => stock.map(Some).map_err(|error| error.at(span, "here")),
            (None, _) => Ok(None),
        }
    }
}

fn tolerance(decimals: u32) -> Result<Option<u32>, Diagnostic> {
    if decimals > MAX_DECIMALS {
        return Err(RulesError::TooManyDecimals.into());
    }
    Ok((decimals > 0).then_some(decimals))
}

/// The operators under `[define]`, in the order written, since a body may call an earlier one.
fn definitions(
    file: &RuleFile,
    text: &str,
    mut defined: DefinedOperators,
) -> Result<DefinedOperators, Diagnostic> {
    let mut written: Vec<_> = file.define.iter().collect();
    sort_by_key(&mut written, |(head, _)| head.span().start);
    for (head, body) in written {
        define_operator(head.get_ref(), body.get_ref(), &mut defined).map_err(|error| {
            // The fault is the file's, and advice meant for the prompt does not hold in it.
            let in_file = Diagnostic::usage(error.what());
            let Some(label) = error.labels().first() else {
                let help = error.help().unwrap_or("change this definition, or take it away");
                return in_file.at(head.span(), "here").with_help(help);
            };
            // A body with escapes in it is not in the file letter for letter.
            let offset = text.get(body.span()).and_then(|quoted| quoted.find(body.get_ref()));
            let span = offset.map_or(body.span().into(), |offset| {
                label.span.shifted(body.span().start + offset)
            });
            in_file.at(span, &label.text).with_help(
                "write a body in infix, from numbers, operators and the operator's own values",
            )
        })?;
    }
    Ok(defined)
}

fn apply_features(
    file: &RuleFile,
    defined: DefinedOperators,
    defined_before: usize,
    features: &mut BTreeMap<Feature, u8>,
) -> Result<(), Diagnostic> {
    let feature = |key| feature_among(key, defined);
    if file.operators.is_some() {
        features.retain(|feature, _| !matches!(feature, Feature::Operator(_)));
    }
    if file.numbers.is_some() {
        features.retain(|feature, _| !matches!(feature, Feature::Form(_)));
    }
    for key in file.operators.iter().chain(&file.numbers).flatten().chain(&file.allow) {
        features.insert(feature(key)?, 0);
    }
    features.extend(defined.iter().skip(defined_before).map(|operator| (operator.into(), 0)));
    for (level, keys) in &file.levels {
        let number =
            level.get_ref().parse().map_err(|_| RulesError::BadLevel(level.span().into()))?;
        for key in keys {
            features.insert(feature(key)?, number);
        }
    }
    for key in &file.forbid {
        features.remove(&feature(key)?);
    }
    Ok(())
}

/// An operator that may appear is allowed, whether or not the file lists it elsewhere.
fn apply_uses(file: &RuleFile, rules: &mut RuleSet) -> Result<(), Diagnostic> {
    let defined = rules.defined;
    let feature = |key| feature_among(key, defined);
    let mut counts = BTreeMap::new();
    for (key, count) in &file.uses {
        let counted @ Feature::Operator(operator) = feature(key)? else {
            return Err(RulesError::CountedForm(key.span().into()).into());
        };
        let uses: Uses = located(count, count.get_ref().text().parse())?;
        if let Some(ban) = file.forbid.iter().find(|ban| feature(ban) == Ok(counted)) {
            let (feature, counted, forbidden) = (counted, key.span().into(), ban.span().into());
            return Err(RulesError::CountedAndForbidden { feature, counted, forbidden }.into());
        }
        if counts.insert(operator, uses).is_some() {
            return Err(RulesError::CountedTwice(counted, key.span().into()).into());
        }
        if uses.most == 0 {
            rules.uses.remove(&operator);
            rules.features.remove(&counted);
        } else {
            rules.uses.insert(operator, uses);
            rules.features.entry(counted).or_insert(0);
        }
    }
    Ok(())
}

/// The operator or way to write a number that a file names.
pub(crate) fn feature(key: &Spanned<String>) -> Result<Feature, Diagnostic> {
    feature_among(key, DefinedOperators::NONE)
}

fn feature_among(key: &Spanned<String>, defined: DefinedOperators) -> Result<Feature, Diagnostic> {
    let word = key.get_ref();
    defined
        .named(word)
        .map(Feature::from)
        .or_else(|| Feature::from_key(word))
        .ok_or_else(|| RulesError::UnknownFeature { word, span: key.span().into(), defined }.into())
}

fn located<T, U>(value: &Spanned<T>, result: Result<U, Diagnostic>) -> Result<U, Diagnostic> {
    result.map_err(|error| error.at(value.span(), "here"))
}
