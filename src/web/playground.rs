//! The prompt and scripts, printed as a terminal would print them.

use std::{io, mem, time::Duration};

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    browser::{self, Notice},
    engine::{Engine, Mirror, parse_command, publish},
    proofread::Proofreader,
    view::{Reply, ScriptError, reply, utf16_offset},
};
use crate::app::{
    host::MemoryHost,
    output::{Failure, InputMode, Output, Scope, Sink, editing::TokenClass},
    render::{self, Stream, Streams, TermStyle},
    session::{Request, Response, Status},
    storage::Line,
};

const PROMPT: &str = "fours> ";
/// Less than the gap between two keys.
const PATIENCE: Duration = Duration::from_millis(15);
/// The rest of a huge script is left for its run to check.
const PROOFREADING_TIME: Duration = Duration::from_millis(500);

/// Where the session stands after a line or a script.
#[derive(Serialize, Tsify)]
pub struct PromptState {
    prompt: &'static str,
    /// The lines to run again, if a new session is to have the same names, settings and stack.
    lasting: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Tokens(Vec<Token>);

#[derive(Serialize, Tsify)]
struct Token {
    start: usize,
    end: usize,
    kind: &'static str,
}

#[derive(Serialize, Tsify)]
pub struct Completions {
    start: usize,
    words: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct ScriptErrors(Vec<ScriptError>);

#[wasm_bindgen]
impl Engine {
    /// Runs a line of the prompt. Its output comes as notices.
    pub fn line(&mut self, text: &str) -> Reply<PromptState> {
        let is_reply = self.is_awaiting_reply && !self.session.is_in_open_loop();
        let source = if is_reply { "" } else { text };
        self.print(Request::Line(Line::typed(text)), source, None)
    }

    /// Runs `text` as the script called `name`. Its output and its errors come as notices.
    #[wasm_bindgen(js_name = runScript)]
    pub fn run_script(&mut self, name: &str, text: &str) -> Reply<PromptState> {
        self.mirror(name, Some(text.into()));
        self.print(parse_command(&["run", "--", name], InputMode::Prompt)?, text, Some(name))
    }

    /// The mistakes that show without running `script`. `earlier` are the session's lasting lines.
    pub fn proofread(&self, earlier: Vec<String>, script: &str) -> Reply<ScriptErrors> {
        let budget = browser::budget(Some(PROOFREADING_TIME));
        let mut proofreader = Proofreader::new(&self.setup.options(), &self.host)?;
        for line in earlier.iter().take_while(|_| budget.check().is_ok()) {
            // Its mistakes were shown when it was run.
            let _ = proofreader.read(line);
        }
        let mut errors = Vec::new();
        for (line, number) in script.lines().zip(1..).take_while(|_| budget.check().is_ok()) {
            if let Err(error) = proofreader.read(line) {
                errors.extend(ScriptError::all(&error, number, line));
            }
        }
        reply(ScriptErrors(errors))
    }

    /// Runs `lines` with no output.
    #[wasm_bindgen(js_name = replayLines)]
    pub fn replay_lines(&mut self, lines: Vec<String>) {
        for line in lines {
            // A line that failed then fails now, and changes nothing.
            let _ = self.request(Request::Line(Line::typed(line)), &mut |_, _| {});
        }
        if self.session.is_in_open_loop() {
            let _ = self.request(Request::Interrupt, &mut |_, _| {});
        }
    }

    /// `typed` is the line up to the cursor.
    pub fn complete(&self, typed: &str) -> Reply<Completions> {
        let mut found = self.session.assistant().complete(typed);
        if found.takes_files {
            let files = self.host.files.borrow();
            let names = files.keys().map(|path| path.to_string_lossy().into_owned());
            found.words.extend(names.filter(|name| name.starts_with(&typed[found.start..])));
        }
        reply(Completions { start: utf16_offset(typed, found.start), words: found.words })
    }

    /// The parts of `text` that have a colour.
    pub fn highlight(&self, text: &str) -> Reply<Tokens> {
        let (mut bytes, mut units) = (0, 0);
        let mut place = |offset: usize| {
            units += text[mem::replace(&mut bytes, offset)..offset].encode_utf16().count();
            units
        };
        let tokens = self.session.assistant().highlight(text, None).into_iter().map(|part| Token {
            start: place(part.span.start),
            end: place(part.span.end),
            kind: match part.class {
                TokenClass::Command => "command",
                TokenClass::Number => "number",
                TokenClass::Comment => "comment",
                TokenClass::Invalid => "mistake",
                _ => "operator",
            },
        });
        reply(Tokens(tokens.collect()))
    }

    /// The value of the line so far, and what it spends.
    #[wasm_bindgen(js_name = previewLine)]
    pub fn preview_line(&self, line: &str) -> Option<String> {
        let preview = self.session.assistant().preview(line, &browser::budget(Some(PATIENCE)));
        let preview = preview.filter(|_| !self.is_awaiting_reply)?;
        Some(render::editing::preview(&preview, &self.rules(), TermStyle::PLAIN))
    }
}

impl Engine {
    /// `source` is the lines that `request` runs.
    fn print(
        &mut self,
        request: Request,
        source: &str,
        script: Option<&str>,
    ) -> Reply<PromptState> {
        let mut screen =
            Screen { script, host: &self.page.host, mirrored: &mut self.page.mirrored };
        let response = self.page.session.handle(request, &self.page.host, &mut screen);
        self.publish_files();
        let response = response.map_err(Failure::Output)?;
        let is_stopped = response == Response::Ended(Status::Interrupted);
        let lasting = source.lines().filter(|line| !is_stopped && can_last(line));
        let prompt = match response {
            Response::AwaitingReply(prompt) => prompt,
            Response::AwaitingScript => "...> ",
            Response::Ended(_) => PROMPT,
        };
        self.is_awaiting_reply = matches!(response, Response::AwaitingReply(_));
        reply(PromptState { prompt, lasting: lasting.map(str::to_owned).collect() })
    }
}

/// Other commands leave the session as it was, and may be slow.
fn can_last(line: &str) -> bool {
    match line.trim_start().strip_prefix(':').map(|command| command.split_whitespace().next()) {
        Some(name) => matches!(name, Some("set" | "rules" | "stack")),
        None => !line.trim().is_empty() && !line.trim_start().starts_with('#'),
    }
}

/// Prints, and tells the editor of the errors in its `script`.
struct Screen<'a> {
    script: Option<&'a str>,
    host: &'a MemoryHost,
    mirrored: &'a mut Mirror,
}

impl Sink for Screen<'_> {
    fn show(&mut self, output: Output<'_>, scope: Scope<'_>) -> Result<(), Failure> {
        let source = scope.source;
        if matches!(output, Output::Board(_)) {
            // The script may yet be stopped, and this is about to say that an answer is saved.
            publish(self.host, self.mirrored);
        }
        if let Output::Error(error) = output
            && self.script.is_some_and(|name| source.file == Some(name))
        {
            for error in ScriptError::all(error, source.line, source.text) {
                Notice::ScriptError { error }.send();
            }
        }
        Log.show(output, scope)
    }
}

struct Log;

impl Streams for Log {
    fn style(&self, _: Stream) -> TermStyle {
        TermStyle { color: true, width: 68, ..TermStyle::PLAIN }
    }

    fn write(&mut self, _: Stream, lines: &str) -> io::Result<()> {
        Notice::Printed { text: lines.to_owned() }.send();
        Ok(())
    }
}
