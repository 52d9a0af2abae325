//! `save`.

use std::path::PathBuf;

use crate::{
    app::{
        command::{Command, Context, Flow, Force, require_session},
        output::Failure,
    },
    lang::diagnostic::{Diagnostic, counted},
};

/// Write the session as a script that gives the same results
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours save today.fours")]
pub(crate) struct Save {
    /// The script to write; :load runs it
    file: PathBuf,
    #[command(flatten)]
    force: Force,
}

impl Command for Save {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        require_session("save", context.mode)?;
        let (host, name) = (context.host, self.file.display());
        if context.state.scripts_run.contains(&host.resolve(&self.file)) {
            let message =
                format!("this session has run `{name}`, and saving over it would lose its lines");
            let help = "save under another name; the new script will run the old one";
            return Err(Diagnostic::usage(message).with_help(help).into());
        }
        let script = context.state.journal.script()?;
        context.write_file(&self.file, script, self.force)?;
        context.note(format!("saved {} to {name}", counted(script.lines().count(), "line")))?;
        Ok(Flow::DONE)
    }
}
