//! Rustyline, joined to the session's completion, highlighting and preview.

use std::{
    borrow::Cow,
    cell::Cell,
    io,
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use rustyline::{
    ColorMode, CompletionType, Config, Context, Editor,
    completion::{Completer, FilenameCompleter, Pair},
    error::ReadlineError,
    highlight::{CmdKind, Highlighter},
    hint::{Hint, Hinter},
    history::FileHistory,
    validate::{ValidationContext, ValidationResult, Validator},
};

use crate::app::{
    editing::{self, Assistant},
    host::{Budget, Diagnostic, Stop},
    render::{TermStyle, Tone, text},
};

const MAX_HISTORY: usize = 10_000;

/// Less than the gap between two keys, even of one that is held down.
const PREVIEW_TIME: Duration = Duration::from_millis(15);

/// What a line is read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Statement,
    /// The reply to a question, which a preview would give away.
    Reply,
}

pub(super) enum Typed {
    /// A paste arrives as one text with many lines.
    Text(String),
    /// Ctrl-C.
    Cancelled,
    /// Ctrl-D.
    End,
}

pub(super) struct LineEditor(Editor<Helper, FileHistory>);

impl LineEditor {
    pub fn open() -> Result<Self, Diagnostic> {
        let open = || {
            let config = Config::builder()
                .max_history_size(MAX_HISTORY)?
                .completion_type(CompletionType::List)
                .completion_show_all_if_ambiguous(true)
                // Without colour rustyline would skip the highlighter, which also hides escapes.
                .color_mode(ColorMode::Forced);
            Editor::with_config(config.build())
        };
        open()
            .map(Self)
            .map_err(|error| Diagnostic::file(format!("cannot use the terminal: {error}")))
    }

    pub fn history(&mut self) -> &mut FileHistory {
        self.0.history_mut()
    }

    pub fn read(
        &mut self,
        prompt: &str,
        purpose: Purpose,
        assistant: Assistant,
        style: TermStyle,
    ) -> Result<Typed, Diagnostic> {
        self.0.set_helper(Some(Helper { assistant, style, purpose, is_final: false.into() }));
        let read = self.0.readline(prompt);
        self.0.set_helper(None);
        match read {
            Ok(text) => Ok(Typed::Text(text)),
            Err(ReadlineError::Interrupted) => Ok(Typed::Cancelled),
            Err(ReadlineError::Eof) => Ok(Typed::End),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Ok(Typed::Text(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(error) => Err(Diagnostic::file(format!("cannot read the terminal: {error}"))),
        }
    }
}

struct Helper {
    assistant: Assistant,
    style: TermStyle,
    purpose: Purpose,
    /// Whether the line is being drawn for the last time, with no cursor in it.
    is_final: Cell<bool>,
}

/// Unlike rustyline's own hints, the right arrow does not type it.
struct PreviewHint(String);

impl Hint for PreviewHint {
    fn display(&self) -> &str {
        &self.0
    }

    fn completion(&self) -> Option<&str> {
        None
    }
}

impl Hinter for Helper {
    type Hint = PreviewHint;

    /// Works on a thread that is left behind when time is up, since one step of big-number
    /// arithmetic cannot be stopped.
    fn hint(&self, line: &str, _: usize, _: &Context<'_>) -> Option<PreviewHint> {
        if self.purpose == Purpose::Reply {
            return None;
        }
        let (line, assistant, style) = (line.to_owned(), self.assistant.clone(), self.style);
        let deadline = Instant::now() + PREVIEW_TIME;
        let budget =
            Budget::stop_when(move || (Instant::now() >= deadline).then_some(Stop::TimedOut));
        let (sender, receiver) = mpsc::channel();
        let work = move || sender.send(assistant.preview(&line, style, &budget));
        thread::Builder::new().spawn(work).ok()?;
        receiver.recv_timeout(PREVIEW_TIME).ok()?.map(PreviewHint)
    }
}

impl Highlighter for Helper {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        editing::paint(line, (!self.is_final.get()).then_some(cursor), self.style).into()
    }

    fn highlight_hint<'h>(&self, hint: &'h str) -> Cow<'h, str> {
        self.style.paint(Tone::Dim, hint).into()
    }

    fn highlight_char(&self, _: &str, _: usize, kind: CmdKind) -> bool {
        self.is_final.set(kind == CmdKind::ForcedRefresh);
        true
    }
}

impl Completer for Helper {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let mut offer = self.assistant.complete(&line[..cursor]);
        if offer.takes_files && offer.words.is_empty() {
            let (start, files) = FilenameCompleter::new().complete_path(line, cursor)?;
            // Rustyline lists and types a name raw, so one with an escape in it is left out.
            let files = files.into_iter().filter(|file| text::is_safe(&file.replacement));
            return Ok((start, files.map(|file| quoted(file, &line[..start])).collect()));
        }
        offer.words.sort();
        let pair = |word: String| Pair { display: word.clone(), replacement: word };
        Ok((offer.start, offer.words.into_iter().map(pair).collect()))
    }
}

/// Enter adds a line while a block is open, so that the block is edited whole.
impl Validator for Helper {
    fn validate(&self, entry: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        let is_open =
            self.purpose == Purpose::Statement && editing::open_blocks(entry.input()).is_some();
        Ok(if is_open { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl rustyline::Helper for Helper {}

/// Rustyline escapes a space with a backslash, where a command takes quotes.
fn quoted(mut file: Pair, before: &str) -> Pair {
    if cfg!(unix) {
        file.replacement =
            rustyline::completion::unescape(&file.replacement, Some('\\')).into_owned();
    }
    if file.replacement.contains(' ')
        && !file.replacement.starts_with('"')
        && !before.ends_with(['"', '\''])
    {
        file.replacement.insert(0, '"');
    }
    let is_open = file.replacement.starts_with('"') || before.ends_with('"');
    if is_open && !file.replacement.ends_with(std::path::is_separator) {
        file.replacement.push('"');
    }
    file
}
