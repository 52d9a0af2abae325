//! A board as TOML.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Answers, Board};
use crate::lang::{diagnostic::Diagnostic, number::Rational, rules::Targets, toml_file};

const FORMAT: u32 = 1;

type ByTarget<T> = BTreeMap<Spanned<String>, T>;

/// An unknown key is refused, since saving would lose it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BoardFile {
    #[serde(rename = "format")]
    _format: u32,
    puzzle: String,
    own: ByTarget<Vec<String>>,
    given: ByTarget<Vec<String>>,
    hints: ByTarget<u8>,
}

impl Board {
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        let file: BoardFile = toml_file::read_any_size(text, "board", FORMAT)?;
        Ok(Self {
            puzzle: file.puzzle,
            own: read_keys(file.own)?,
            given: read_keys(file.given)?,
            hints: read_keys(file.hints)?,
        })
    }

    /// Written line by line, to keep the targets in the order of their values.
    pub fn to_toml(&self) -> String {
        let answers = |answers: &Answers| write_table(answers, |texts| Value::from(texts.clone()));
        format!(
            "format = {FORMAT}\npuzzle = {}\n\n[own]\n{}\n[given]\n{}\n[hints]\n{}",
            Value::from(self.puzzle.as_str()),
            answers(&self.own),
            answers(&self.given),
            write_table(&self.hints, |&step| step.into()),
        )
    }
}

fn read_keys<T>(table: ByTarget<T>) -> Result<BTreeMap<Rational, T>, Diagnostic> {
    let mut by_value = BTreeMap::new();
    for (key, value) in table {
        let target =
            Targets::parse_one(key.get_ref()).map_err(|error| error.at(key.span(), "here"))?;
        if by_value.insert(target, value).is_some() {
            return Err(Diagnostic::usage("a target is listed twice").at(key.span(), "here"));
        }
    }
    Ok(by_value)
}

fn write_table<T>(table: &BTreeMap<Rational, T>, write: impl Fn(&T) -> Value) -> String {
    let line = |(target, value): (&Rational, &T)| {
        let quote = if target.is_int() { "" } else { "\"" };
        format!("{quote}{target}{quote} = {}\n", write(value))
    };
    table.iter().map(line).collect()
}
