//! `run`.

use std::path::{Path, PathBuf};

use crate::{
    app::{
        command::{AnyCommand, Command, Context, Flow, Status},
        editing::Analysis,
        output::{Failure, Output, Scope},
        storage::{Lines, cannot},
    },
    lang::diagnostic::counted,
};

/// Run a script: answers, claims, code and commands, one a line
#[derive(Debug, clap::Args)]
#[command(
    visible_alias = "load",
    after_help = "Examples:
  fours run examples/tour.fours
  fours run examples/complexity.fours 100
  fours run --check examples/tour.fours
  fours run answers.fours --rules wheeler --format json"
)]
pub(crate) struct Run {
    /// The script; - is standard input
    file: PathBuf,
    /// Texts for the script, which it finds in `args`
    args: Vec<String>,
    /// Report the mistakes that show without running it
    #[arg(long)]
    check: bool,
}

impl Command for Run {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let path = context.files().locate(&self.file);
        if self.check {
            return check(&path, context);
        }
        // A word such as -4 was given a space, so that it would not pass for an option.
        let unshielded = |word: &String| word.strip_prefix(" -").map(|rest| format!("-{rest}"));
        let args = self.args.into_iter().map(|word| unshielded(&word).unwrap_or(word)).collect();
        Ok(Flow::RunScript { path, args })
    }
}

fn check(path: &Path, context: &mut Context<'_>) -> Result<Flow, Failure> {
    let (name, source) = if path == Path::new("-") {
        (Path::new("<stdin>"), context.host.standard_input())
    } else {
        (path, context.host.open(path).map_err(|error| cannot("read", path, &error))?)
    };
    let lines = Lines::new(source, name, context.settings.encoding);
    let analysis = Analysis::of_file(name, lines, context.settings, context.host, &context.budget)?;
    for mistake in &analysis.mistakes {
        let (rules, appearance) = (context.rules(), context.settings.appearance);
        let (mode, source, budget) = (context.mode, (&*mistake.line).into(), &context.budget);
        context.sink.show(
            Output::Error(&mistake.error),
            Scope { rules, appearance, mode, source, budget },
        )?;
    }
    let count = analysis.each_mistake().count();
    let found = if count == 0 { "no mistakes".to_owned() } else { counted(count, "mistake") };
    context.note(format!("found {found} in {}", name.display()))?;
    Ok(Flow::Ended(if count == 0 { Status::Fine } else { Status::Wrong }))
}

/// The command that runs `file`, for a front end that has no words to parse.
pub(crate) fn run_file(file: PathBuf) -> AnyCommand {
    AnyCommand::new("run", Run { file, args: Vec::new(), check: false })
}
