//! Runs fuzzed bytes as a script.

use std::io::Write;

use crate::{
    command::Place,
    console::Console,
    interpreter::Interpreter,
    render::report::Source,
    session::{Options, Session},
    storage::Lines,
    syntax::Statement,
};

/// Whatever the bytes and their encoding, each line gives a result or an error that can be drawn.
pub fn script(bytes: &[u8]) {
    let mut file = tempfile::NamedTempFile::new().expect("a temporary file");
    file.write_all(bytes).expect("room for the script");
    let mut lines = Lines::open(file.path()).expect("the script that was just written");
    let session = Session::start(&Options::default()).expect("a sound configuration");
    let mut interpreter = Interpreter { session, console: &mut Console::new() };
    while let Ok(Some(line)) = lines.next() {
        if is_harmless(&line.text, &interpreter.session) {
            let source = Source { file: Some("fuzzed"), line: line.number, text: &line.text };
            interpreter.run_line(source, Place::Script).expect("output that can be written");
        }
    }
}

/// Other commands write files, wait for input or search for long, and a path may name any file.
fn is_harmless(line: &str, session: &Session) -> bool {
    let Ok(Statement::Command(span)) = session.settings.reader(&session.names).statement(line)
    else {
        return true;
    };
    let command = span.of(line);
    let is_known =
        matches!(command.split_whitespace().next(), Some("set" | "rules" | "explain" | "convert"));
    is_known
        && !command.contains(['/', '\\'])
        && !command.contains("--o")
        && !command.contains(" -o")
}
