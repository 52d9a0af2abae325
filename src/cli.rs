//! The `fours` program: from its arguments to its exit status.

use std::{env, ffi::OsString, io, path::Path, process::ExitCode};

use crate::{
    command::{Invocation, Parsed, Place, Status},
    console::{self, Console, Failure},
    diagnostic::Diagnostic,
    interpreter::Interpreter,
    render::{Format, report::Source},
    repl,
    session::Session,
};

/// Runs the `fours` program with the arguments of this process.
pub fn main() -> ExitCode {
    console::catch_interrupts();
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let format = if asks_for_json(&arguments) { Format::Json } else { Format::Text };
    let mut console = Console::new();
    let outcome = run(arguments, &mut console);
    let outcome = console.conclude(outcome, Source::typed(""), format);
    ExitCode::from(match outcome.and_then(|status| console.flush().map(|()| status)) {
        Ok(Status::Fine | Status::Quit) => 0,
        Ok(Status::Wrong) => 1,
        Ok(Status::Unusable) | Err(Failure::Diagnostic(_)) => 2,
        Ok(Status::Interrupted) => 130,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Err(Failure::Output(error)) => {
            console.complain(&Diagnostic::file(format!("cannot write the results: {error}")));
            2
        }
    })
}

fn run(mut arguments: Vec<OsString>, console: &mut Console) -> Result<Status, Failure> {
    let Invocation { command, options } = loop {
        match Invocation::parse(arguments.clone(), Place::Shell)? {
            Parsed::Invocation(invocation) => break *invocation,
            Parsed::Text(text) => return console.print(&text).map(|()| Status::Fine),
            Parsed::UnknownCommand(word) => {
                let position =
                    arguments.iter().position(|argument| argument.to_string_lossy() == word);
                match position.filter(|&position| names_a_script(&arguments[position])) {
                    Some(position) if !arguments.contains(&"run".into()) => {
                        arguments.insert(position, "run".into())
                    }
                    _ => return Err(Place::Shell.unknown_command(&word).into()),
                }
            }
        }
    };
    console.restyle(options.color.unwrap_or_default(), options.charset.unwrap_or_default());
    let session = Session::start(&options)?;
    console.restyle(session.settings.color, session.settings.charset);
    let mut interpreter = Interpreter { session, console };
    match command {
        Some(command) => {
            interpreter.run_command(command, &options, Source::typed(""), Place::Shell)
        }
        None if interpreter.console.has_keyboard() => repl::run(&mut interpreter),
        None => interpreter.run_script(Path::new("-")),
    }
}

fn names_a_script(word: &OsString) -> bool {
    let path = Path::new(word);
    word == "-"
        || path.is_file()
        || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("fours"))
}

/// Looks at the raw words, so that an error in another option is JSON too.
fn asks_for_json(arguments: &[OsString]) -> bool {
    arguments.iter().any(|word| word == "--format=json")
        || arguments.windows(2).any(|pair| pair == ["--format", "json"])
}
