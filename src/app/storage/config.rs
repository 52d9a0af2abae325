//! `config.toml`: the defaults that options then change.

use std::path::Path;

use serde::Deserialize;

use super::Files;
use crate::{
    app::output::{Charset, ColorChoice},
    lang::{
        diagnostic::Diagnostic,
        syntax::{Notation, Region},
        toml_file,
    },
};

const FORMAT: u32 = 1;

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Config {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// A preset, or a rule file whose path starts from the configuration's folder.
    pub rules: Option<String>,
    pub notation: Option<Notation>,
    pub region: Option<Region>,
    #[serde(alias = "colour")]
    pub color: Option<ColorChoice>,
    pub charset: Option<Charset>,
    pub player: Option<String>,
}

impl Config {
    pub const FILE: &str = "config.toml";

    /// The default if there is no file.
    pub fn load(folder: &Path, files: &mut Files<'_>) -> Result<Self, Diagnostic> {
        let path = folder.join(Self::FILE);
        if files.host.kind(&path).is_none() {
            return Ok(Self::default());
        }
        let text = files.read_toml(&path)?;
        toml_file::read(&text, "configuration", FORMAT)
            .map_err(|error| error.in_document(&path.to_string_lossy(), &text))
    }
}
