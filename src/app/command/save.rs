//! `save`.

use std::path::{Path, PathBuf};

use super::{Context, Flow, Perform};
use crate::{
    app::{output::Failure, storage::write_whole},
    lang::diagnostic::{Diagnostic, counted},
};

/// Write the lines that went well as a script
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours save today.fours")]
pub(crate) struct Save {
    /// The script to write; :load runs it
    file: PathBuf,
}

impl Perform for Save {
    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        super::require_session("save", context.mode)?;
        let (host, name) = (context.host, self.file.display());
        if context
            .source
            .file
            .is_some_and(|own| host.resolve(Path::new(own)) == host.resolve(&self.file))
        {
            let error = Diagnostic::usage(format!("`{name}` is the script that is running"));
            return Err(error.with_help("save under another name").into());
        }
        let script = context.state.journal.script().map_err(Diagnostic::from)?;
        write_whole(host, &self.file, script)?;
        context.note(&format!("saved {} to {name}", counted(script.lines().count(), "line")))?;
        Ok(Flow::DONE)
    }
}
