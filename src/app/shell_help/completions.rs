//! `completions`.

use clap::builder::PossibleValuesParser;
use clap_complete::Shell;

use crate::{
    app::{
        command::{Command, Context, Flow, definition},
        output::{Document, Failure, InputMode},
    },
    lang::rules::PRESETS,
};

/// Print a script that completes commands and options in your shell
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours completions bash > ~/.local/share/bash-completion/completions/fours
  fours completions fish > ~/.config/fish/completions/fours.fish")]
pub(crate) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Command for Completions {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let presets = PossibleValuesParser::new(PRESETS.map(|preset| preset.name));
        let mut definition =
            definition(InputMode::Shell).mut_arg("rules", |rules| rules.value_parser(presets));
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "fours", &mut script);
        context.show(&Document(String::from_utf8_lossy(&script).into_owned())).map(|()| Flow::DONE)
    }
}
