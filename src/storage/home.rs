//! The folders that hold configuration, history and boards.

use std::{env, path::PathBuf};

use etcetera::BaseStrategy;

use crate::diagnostic::Diagnostic;

/// Neither folder is made until something is stored in it.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Home {
    /// `FOURS_HOME` if that is set, and otherwise the platform's usual places.
    pub fn find() -> Result<Self, Diagnostic> {
        if let Some(home) = env::var_os("FOURS_HOME").filter(|home| !home.is_empty()) {
            return Ok(Self { config: home.clone().into(), data: home.into() });
        }
        let places = etcetera::choose_base_strategy().map_err(|_| {
            Diagnostic::file("there is no home folder to keep this in")
                .with_help("set FOURS_HOME to a folder")
        })?;
        Ok(Self {
            config: places.config_dir().join("fours"),
            data: places.data_dir().join("fours"),
        })
    }
}
