//! Words to a command and its options.

use std::ffi::OsString;

use clap::{
    Args, CommandFactory, FromArgMatches,
    error::{ContextKind, ErrorKind},
};

use super::{
    AnyCommand, Registered, Role,
    usage::usage_error,
    words::{shield_negatives, split},
};
use crate::{
    app::{output::InputMode, registry::COMMANDS, state::Options},
    lang::{
        diagnostic::{Diagnostic, closest, excerpt},
        syntax::SyntaxError,
    },
};

/// An exact calculator, solver and tutor for the four fours puzzle
///
/// With no command, fours starts a prompt on a terminal, and otherwise runs standard input as a
/// script. At the prompt and in scripts, each command is written with a colon, as in :search 73.
#[derive(Debug, clap::Parser)]
#[command(
    name = "fours",
    bin_name = "fours",
    version,
    disable_help_subcommand = true,
    args_override_self = true,
    max_term_width = 80
)]
#[command(after_help = "Examples:
  fours
  fours eval '(4+4!)/4'
  fours search 0..100
  fours search 24 --rules 24 --tiles 3,3,8,8
  fours lesson.fours

Exit status: 0 all is well; 1 an error in the input, a wrong answer, or a single target not made; \
2 wrong usage, or a file that cannot be read; 130 interrupted.

FOURS_HOME, when set, is the folder for all configuration, history and boards.")]
pub(crate) struct Invocation {
    #[command(subcommand)]
    pub command: Option<AnyCommand>,
    #[command(flatten)]
    pub options: Options,
}

pub(crate) enum Parsed {
    Invocation(Box<Invocation>),
    /// What `--help` or `--version` prints.
    Text(String),
    UnknownCommand(String),
}

/// Every command and option, with those that make no sense in `mode` hidden.
pub(crate) fn definition(mode: InputMode) -> clap::Command {
    let role = if mode == InputMode::Shell { Role::Shell } else { Role::Prompt };
    Invocation::command().mut_subcommands(|one| {
        let is_hidden = Registered::named(one.get_name()).is_some_and(|it| !it.is(role));
        one.hide(is_hidden)
    })
}

/// The program, with only those commands whose names are among `words`.
fn named_among(words: &[OsString]) -> clap::Command {
    let named = COMMANDS.iter().filter(|command| words.iter().any(|word| word == command.name));
    let program =
        clap::Command::new("fours").args_override_self(true).disable_help_subcommand(true);
    Options::augment_args(program).subcommands(named.map(Registered::definition))
}

impl Invocation {
    /// `words` leave out the program's name.
    pub fn parse(
        words: impl IntoIterator<Item = OsString>,
        mode: InputMode,
    ) -> Result<Parsed, Diagnostic> {
        let words = shield_negatives(words);
        let read =
            |program: clap::Command| program.no_binary_name(true).try_get_matches_from(&words);
        // Help and errors need every command, but defining them all takes most of the start-up.
        let matches = read(named_among(&words)).or_else(|_| read(definition(mode)));
        let error = match matches.and_then(|mut matches| Self::from_arg_matches_mut(&mut matches)) {
            Ok(invocation) => {
                require_all_kept(&invocation.options, &words)?;
                return Ok(Parsed::Invocation(Box::new(invocation)));
            }
            Err(error) => error,
        };
        match (error.kind(), error.get(ContextKind::InvalidSubcommand)) {
            (ErrorKind::DisplayHelp | ErrorKind::DisplayVersion, _) => {
                Ok(Parsed::Text(respell(error.to_string().trim_end(), mode)))
            }
            (ErrorKind::InvalidSubcommand, Some(name)) => {
                Ok(Parsed::UnknownCommand(name.to_string()))
            }
            _ => Err(usage_error(&error, mode)),
        }
    }
}

/// Parses the `words` that end `line`. An unknown command is an error, which points into the line.
pub(crate) fn parse_line(line: &str, words: &str, mode: InputMode) -> Result<Parsed, Diagnostic> {
    let start = line.len() - words.len();
    let spans = split(words).map_err(|error| error.shifted(start))?;
    match (Invocation::parse(spans.iter().map(|word| word.of(words).into()), mode)?, spans.first())
    {
        (Parsed::UnknownCommand(word), Some(name)) => {
            Err(unknown_command(&word, mode).at(name.shifted(start), "not known"))
        }
        (parsed, _) => Ok(parsed),
    }
}

/// If an option stands on both sides of the command's name, clap keeps only the values after it.
fn require_all_kept(options: &Options, words: &[OsString]) -> Result<(), Diagnostic> {
    let Options { allow, forbid, with, .. } = options;
    for (flag, kept) in [("--allow", allow), ("--forbid", forbid), ("--with", with)] {
        let given = words.iter().take_while(|word| *word != "--").filter_map(|word| word.to_str());
        if given.filter(|word| word.split('=').next() == Some(flag)).count() > kept.len() {
            return Err(Diagnostic::usage(format!("{flag} is given on both sides of the command"))
                .with_help("put them all after the command's name"));
        }
    }
    Ok(())
}

/// Help is written for the shell. Elsewhere, `fours search` is `:search`, and the options that
/// every command takes are only pointed to.
fn respell(help: &str, mode: InputMode) -> String {
    if mode == InputMode::Shell {
        return help.to_owned();
    }
    let common = help.split_once(Options::HEADING);
    let help = match common.and_then(|(own, rest)| Some((own, rest.split_once("Examples:")?.1))) {
        Some((own, examples)) => {
            format!("{own}It also takes the options that :set lists.\n\nExamples:{examples}")
        }
        None => help.to_owned(),
    };
    help.replace("  fours ", "  :").replace("Usage: fours ", "Usage: :")
}

pub(crate) fn unknown_command(name: &str, mode: InputMode) -> Diagnostic {
    let name = name.trim();
    let definition = definition(mode);
    let known = definition.get_subcommands().filter(|one| !one.is_hide_set());
    let help = if mode == InputMode::Shell && name.contains(|c: char| c.is_ascii_digit()) {
        format!("to work it out, use: fours eval '{}'", excerpt(name))
    } else {
        format!("`{}` lists the commands", mode.typed("help"))
    };
    Diagnostic::usage(format!("there is no command `{}`", excerpt(name)))
        .with_help(help)
        .suggesting(name, known.map(clap::Command::get_name))
        .about_one_word()
}

/// `error`, or a better one if the line is a command without its colon: `help`, `fours search 7`.
pub(crate) fn as_lacking_colon(error: Diagnostic, line: &str) -> Diagnostic {
    let word = error.labels().first().filter(|word| line[..word.span.start].trim().is_empty());
    let (Some(word), Some(SyntaxError::UnknownWord { .. })) = (word, error.syntax_error()) else {
        return error;
    };
    let typed = line.trim().trim_start_matches("fours ");
    let definition = definition(InputMode::Prompt);
    let names =
        definition.get_subcommands().filter(|one| !one.is_hide_set()).map(clap::Command::get_name);
    let help = match definition.find_subcommand(typed.split(' ').next().unwrap_or(typed)) {
        Some(_) => format!("a command begins with a colon: `:{}`", excerpt(typed)),
        None => match closest(typed, names).filter(|_| error.spelling().is_none()) {
            Some(meant) => format!("did you mean the command `:{meant}`?"),
            None => return error,
        },
    };
    // The rest of the line is the command's words, so its other mistakes are left out.
    Diagnostic::syntax(error.message()).at(word.span, &word.text).with_help(help).about_one_word()
}
