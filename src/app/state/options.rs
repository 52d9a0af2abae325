//! The options that every command takes, and that `:set` makes last.

use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use toml::Value;

use crate::{
    app::{
        output::{Charset, ColorChoice, Format, choice_name},
        storage::Encoding,
    },
    lang::{
        diagnostic::{Diagnostic, excerpt},
        rules::{Best, Order, Overrides, Stock, Usage},
        syntax::{Notation, Region},
    },
};

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = Options::HEADING, next_display_order = 100)]
pub(crate) struct Options {
    /// The rule set: a preset or a rule file [default: classic]
    #[arg(long, global = true, value_name = "NAME|FILE.toml")]
    pub rules: Option<String>,
    /// N fours in place of four
    #[arg(long, global = true, value_name = "N")]
    pub fours: Option<usize>,
    /// The digits to spend, such as 2027, or `target` for each target's own
    #[arg(long, global = true)]
    pub digits: Option<String>,
    /// Whole numbers to spend, which never join, such as 25,50,3 or the cards A,2,Q,Q
    #[arg(long, global = true, value_name = "LIST")]
    pub tiles: Option<String>,
    /// How many of them an answer spends
    #[arg(long = "use", global = true, value_name = "HOW")]
    pub usage: Option<Usage>,
    /// Whether they must stay in order
    #[arg(long, global = true, value_name = "HOW")]
    pub order: Option<Order>,
    /// Which answer wins
    #[arg(long, global = true, value_name = "WHICH")]
    pub best: Option<Best>,
    /// Also allow these operators and ways to write a number, such as "gamma !!"
    #[arg(long, global = true, value_name = "LIST")]
    pub allow: Vec<String>,
    /// Forbid these operators and ways to write a number, such as "^ recurring"
    #[arg(long, global = true, value_name = "LIST")]
    pub forbid: Vec<String>,
    /// Set any key of a rule file, such as 'brackets = false'; it may be repeated
    #[arg(long, global = true, value_name = "KEY = VALUE")]
    pub with: Vec<String>,
    /// How lines are read
    #[arg(long, global = true)]
    pub notation: Option<Notation>,
    /// Whose school signs, decimal mark and terms to use [default: uk]
    #[arg(long, global = true)]
    pub region: Option<Region>,
    /// Tables take all six; other results take text and json
    #[arg(long, global = true)]
    pub format: Option<Format>,
    /// Whose board and progress to use
    #[arg(long, global = true, value_name = "NAME")]
    pub player: Option<String>,
    /// How many threads to use; 0 is one for each core
    #[arg(long, global = true, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(0..=256))]
    pub threads: Option<usize>,
    /// Stop each command or line after this long; 0 is never
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// When to use colour
    #[arg(long, global = true, alias = "colour", value_name = "WHEN")]
    pub color: Option<ColorChoice>,
    /// Whether to print signs such as the square root, or only ASCII
    #[arg(long, global = true)]
    pub charset: Option<Charset>,
    /// The encoding of the files to read, such as windows-1252 [default: guessed]
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<Encoding>,
}

/// A shell and the prompt both eat quotes, so a value that is no TOML, as in `use = exactly`, is text.
fn rule_key(typed: &str) -> Result<String, Diagnostic> {
    let (key, value) = typed.split_once('=').ok_or_else(|| {
        Diagnostic::usage(format!("`{}` needs a key, `=` and a value", excerpt(typed.trim())))
            .with_help("write it as a line of a rule file, such as 'brackets = false'")
    })?;
    let (key, value) = (key.trim(), value.trim());
    let is_toml = value.starts_with(['"', '\'', '[', '{']) || value.parse::<Value>().is_ok();
    Ok(if is_toml { format!("{key} = {value}") } else { format!("{key} = {}", Value::from(value)) })
}

fn encoding(name: &str) -> Result<Encoding, &'static str> {
    encoding_rs::Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("give a name such as utf-8, windows-1252, macintosh or shift_jis")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 10 or 0.5")
}

impl Options {
    pub const HEADING: &str = "Options for every command";

    /// The name and value, for `set`, of each option given that changes what a line means.
    pub fn as_settings(&self) -> Vec<(&'static str, String)> {
        let given = [
            ("rules", self.rules.clone()),
            ("fours", self.fours.map(|count| count.to_string())),
            ("digits", self.digits.clone()),
            ("tiles", self.tiles.clone()),
            ("use", self.usage.map(choice_name)),
            ("order", self.order.map(choice_name)),
            ("best", self.best.map(choice_name)),
            ("notation", self.notation.map(choice_name)),
            ("region", self.region.map(choice_name)),
        ];
        let lists = [("with", &self.with), ("allow", &self.allow), ("forbid", &self.forbid)];
        let listed = lists.into_iter().flat_map(|(name, values)| {
            values.iter().map(move |value| (name, Some(value.trim().to_owned())))
        });
        // The order is that in which they take effect.
        let [rules, others @ ..] = given;
        let all = [rules].into_iter().chain(listed).chain(others);
        all.filter_map(|(name, value)| Some((name, value?))).collect()
    }

    /// `--with`, `--allow` and `--forbid`, each as a line of a rule file.
    pub(super) fn rule_keys(&self) -> Result<Vec<String>, Diagnostic> {
        let mut keys =
            self.with.iter().map(|text| rule_key(text)).collect::<Result<Vec<_>, _>>()?;
        for (key, lists) in [("allow", &self.allow), ("forbid", &self.forbid)] {
            let words = lists.iter().flat_map(|list| list.split([' ', ',']));
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            keys.extend((!words.is_empty()).then(|| format!("{key} = {}", Value::from(words))));
        }
        Ok(keys)
    }

    pub(super) fn overrides(&self) -> Result<Overrides, Diagnostic> {
        let stock = match (self.fours, &self.digits, &self.tiles) {
            (None, None, None) => None,
            (Some(count), None, None) => Some(Stock::of_fours(count)?),
            (None, Some(digits), None) if digits == "target" => Some(Stock::Target),
            (None, Some(digits), None) => Some(Stock::of_digits(digits)?),
            (None, None, Some(tiles)) => Some(Stock::parse_tiles(tiles)?),
            _ => {
                return Err(Diagnostic::usage(
                    "only one of --fours, --digits and --tiles can be given",
                )
                .with_help("each says what to spend; five 7s are --digits 77777"));
            }
        };
        Ok(Overrides { stock, usage: self.usage, order: self.order, best: self.best })
    }
}
