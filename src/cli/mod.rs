//! The `fours` program, from its arguments to its exit status. Only this layer touches the world.

mod console;
mod driver;
mod editor;
mod history;
mod input;
mod interrupt;
mod lsp;
mod system;
mod watch;

use std::{env, ffi::OsString, io, path::Path, process::ExitCode};

use console::Console;
use driver::Driver;
use input::Input;
use system::System;

use crate::app::{
    command::{self, Invocation, Parsed},
    host::Host,
    output::{Appearance, Failure, Format, InputMode, show_outside_session},
    render::{Stream, Streams},
    script,
    session::{Request, Session, Status},
};

/// Runs the `fours` program with the arguments of this process.
pub fn main() -> ExitCode {
    interrupt::catch_interrupts();
    let arguments: Vec<OsString> = env::args_os().skip(1).collect();
    let format = if asks_for_json(&arguments) { Format::Json } else { Format::Text };
    let (mut console, mut appearance) =
        (Console::new(), Appearance { format, ..Default::default() });
    let outcome = match run(arguments, &mut appearance, &mut console) {
        Err(Failure::Diagnostic(error)) => {
            show_outside_session(&error, appearance, &mut console).map(|()| Status::from(&error))
        }
        outcome => outcome,
    };
    ExitCode::from(
        match outcome.and_then(|status| console.flush().map(|()| status).map_err(Failure::Output)) {
            Ok(Status::Fine | Status::Quit) => 0,
            Ok(Status::Wrong) => 1,
            Ok(Status::Unusable) | Err(Failure::Diagnostic(_)) => 2,
            Ok(Status::Interrupted) => 130,
            Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Err(Failure::Output(error)) => {
                console.write_message(&format!("error: cannot write the results: {error}"));
                2
            }
        },
    )
}

/// Fills in `appearance` as soon as it is known, for an error that comes before the session.
fn run(
    mut arguments: Vec<OsString>,
    appearance: &mut Appearance,
    console: &mut Console,
) -> Result<Status, Failure> {
    let mut invocation = loop {
        match Invocation::parse(arguments.clone(), InputMode::Shell)? {
            Parsed::Invocation(invocation) => break invocation,
            Parsed::Text(text) => {
                return console
                    .write(Stream::Results, &text)
                    .map(|()| Status::Fine)
                    .map_err(Failure::Output);
            }
            Parsed::UnknownCommand(word) => {
                let position =
                    arguments.iter().position(|argument| argument.to_string_lossy() == word);
                match position.filter(|&position| names_a_script(&arguments[position])) {
                    Some(position) if !arguments.contains(&"run".into()) => {
                        arguments.insert(position, "run".into())
                    }
                    _ => return Err(command::unknown_command(&word, InputMode::Shell).into()),
                }
            }
        }
    };
    appearance.color = invocation.options.color.unwrap_or_default();
    appearance.charset = invocation.options.charset.unwrap_or_default();
    let system = &System::new(console.clone());
    let session = Session::start(&invocation.options, system, console)?;
    if invocation.command.as_ref().is_some_and(|command| command.name() == "lsp") {
        return lsp::serve(session.settings(), system);
    }
    let mut driver = Driver { session, system, console, input: Input::default() };
    if invocation.command.is_none() && system.is_interactive() {
        return driver.prompt();
    }
    invocation.command.get_or_insert_with(|| script::run_file("-".into()));
    driver.run(Request::Command(invocation, InputMode::Shell))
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
