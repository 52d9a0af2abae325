//! The page's prompt and script editor. Their output is printed as a terminal would print it.

mod editor;

use std::{io, path::PathBuf};

pub(crate) use editor::{Complete, FindDefinition, Highlight, Hover, PreviewLine, Proofread};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::app::{
    command::Invocation,
    host::MemoryHost,
    output::{Failure, InputMode, Output, Scope, Sink},
    page::{Browser, Mirror, Notice, Page, PageCall, Problem, ScriptError, publish},
    render::{Stream, Streams, TermStyle, Transcript},
    script::run_file,
    session::{Request, Session, Standing},
    state::Options,
    storage::Line,
};

const PROMPT: &str = "fours> ";

/// A value that takes more than this to write is not kept over a reload.
const MAX_LASTING_BYTES: usize = 20_000;

/// Where the session stands after a line or a script.
#[derive(Serialize, TS)]
pub(crate) struct PromptState {
    prompt: &'static str,
    /// Lines that give a new session the names, settings and stack that this left. None of them
    /// does the work again.
    lasting: Vec<String>,
    /// Whether it met an error in code, which ends a paste.
    aborted: bool,
}

/// Runs a line of the prompt. Its output comes as notices.
#[derive(Deserialize, TS)]
pub(crate) struct EnterLine {
    text: String,
}

impl PageCall for EnterLine {
    type Reply = PromptState;

    fn call(self, page: &mut Page) -> Result<PromptState, Problem> {
        print(Request::Line(Line::typed(self.text)), None, page)
    }
}

/// Runs `text` as the script called `name`, in a new session, so that each run gives the same.
#[derive(Deserialize, TS)]
pub(crate) struct RunScript {
    name: String,
    text: String,
}

impl PageCall for RunScript {
    type Reply = PromptState;

    fn call(self, page: &mut Page) -> Result<PromptState, Problem> {
        page.mirror(&self.name, Some(self.text.into()));
        page.session = fresh_session(page)?;
        let command = Some(run_file(PathBuf::from(&self.name)));
        let invocation = Box::new(Invocation { command, options: Options::default() });
        print(Request::Command(invocation, InputMode::Prompt), Some(&self.name), page)
    }
}

/// Gives a new worker what [`PromptState::lasting`] has gathered, with no output.
#[derive(Deserialize, TS)]
pub(crate) struct RestoreSession {
    lines: Vec<String>,
}

impl PageCall for RestoreSession {
    type Reply = ();

    fn call(self, page: &mut Page) -> Result<(), Problem> {
        for line in self.lines.iter().flat_map(|lines| lines.lines()) {
            let request = Request::Line(Line::typed(line));
            page.session
                .handle(request, &page.host, &mut Transcript::default())
                .map_err(Failure::Output)?;
        }
        Ok(())
    }
}

fn fresh_session(page: &Page) -> Result<Session, Failure> {
    Session::start(&page.setup.options(), &page.host, &mut Transcript::default())
}

/// Errors in the file called `script` go to the editor too.
fn print(request: Request, script: Option<&str>, page: &mut Page) -> Result<PromptState, Problem> {
    let Page { host, session, mirrored, browser, .. } = page;
    let mut screen = Screen { script, host, mirrored, log: Log(&**browser) };
    let response = session.handle(request, host, &mut screen).map_err(Failure::Output)?;
    let (prompt, mut lasting) = match response {
        Standing::AwaitingReply(prompt) => (prompt, Vec::new()),
        Standing::AwaitingScript => ("...> ", Vec::new()),
        Standing::Ended(_) => (PROMPT, session.state_mut().effects()),
    };
    lasting.retain(|lines| lines.len() <= MAX_LASTING_BYTES);
    Ok(PromptState { prompt, lasting, aborted: session.is_aborted() })
}

struct Screen<'a> {
    script: Option<&'a str>,
    host: &'a MemoryHost,
    mirrored: &'a mut Mirror,
    log: Log<'a>,
}

impl Sink for Screen<'_> {
    fn show(&mut self, output: Output<'_>, scope: Scope<'_>) -> Result<(), Failure> {
        let (source, browser) = (scope.source, self.log.0);
        // The script may yet be stopped, and this may be about to say that something is saved.
        publish(self.host, self.mirrored, browser);
        if let Output::Error(error) = output
            && self.script.is_some_and(|name| source.file == Some(name))
        {
            for error in ScriptError::all(error, source.line, source.text) {
                browser.notify(&Notice::ScriptError { error });
            }
        }
        self.log.show(output, scope)
    }
}

struct Log<'a>(&'a dyn Browser);

impl Streams for Log<'_> {
    fn style(&self, _: Stream) -> TermStyle {
        TermStyle { color: true, width: 68, ..TermStyle::PLAIN }
    }

    fn write(&mut self, _: Stream, lines: &str) -> io::Result<()> {
        self.0.notify(&Notice::Printed { text: lines.to_owned() });
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn enter(page: &mut Page, text: &str) -> Vec<String> {
        page.call(EnterLine { text: text.into() }).unwrap().lasting
    }

    #[test]
    fn what_lasts_has_the_values_and_none_of_the_work() {
        let mut page = Page::for_tests();
        let lines = [
            ":set fours 5",
            "n := 0",
            "for k in 1..100",
            "n := n + k",
            "end",
            ":search 7",
            "print n",
        ];
        let lasting: Vec<_> = lines.iter().flat_map(|line| enter(&mut page, line)).collect();
        assert_eq!(lasting, [":set fours 5", "n := 0", "n := 5050"]);

        let mut page = Page::for_tests();
        page.call(RestoreSession { lines: lasting }).unwrap();
        assert_eq!(enter(&mut page, "m := n + 1"), ["m := 5051"]);
    }

    #[test]
    fn each_run_starts_afresh() {
        let mut page = Page::for_tests();
        for _ in 0..2 {
            let text = "a := 0\nlet b = 44/4-4\n:rules free".to_owned();
            let lasting = page.call(RunScript { name: "a.fours".into(), text }).unwrap().lasting;
            assert_eq!(lasting, [":rules free", "a := 0", "let b = 44/4-4"]);
            enter(&mut page, ":set digits 5");
        }
    }
}
