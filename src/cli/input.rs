//! Requests from a person at a keyboard, or from standard input.

use std::{collections::VecDeque, path::Path};

use super::{
    console::Console,
    editor::{LineEditor, Purpose, Typed},
    history::History,
    system::System,
};
use crate::app::{
    editing,
    host::{Diagnostic, Host},
    output::{Failure, Output},
    render::{Stream, Streams},
    session::{Request, Session},
    storage::{Line, Lines},
};

#[derive(Default)]
pub(super) struct Input {
    editor: Option<LineEditor>,
    /// Only the prompt keeps one.
    pub history: Option<History>,
    /// The lines of a paste that have not been run yet.
    pub pasted: VecDeque<String>,
    /// The one reader of standard input, which a script and its commands share.
    stdin: Option<Lines>,
}

impl Input {
    pub fn piped(&mut self, session: &Session, system: &System) -> Result<Request, Diagnostic> {
        let stdin = self.stdin.get_or_insert_with(|| {
            let name = Path::new("standard input");
            Lines::new(system.standard_input(), name, session.settings().encoding)
        });
        Ok(stdin.next()?.map_or(Request::End, Request::Line))
    }

    /// The next line from the keyboard, or from what was pasted.
    pub fn typed(
        &mut self,
        (prompt, purpose): (&str, Purpose),
        session: &Session,
        system: &System,
        console: &mut Console,
    ) -> Result<Request, Failure> {
        console.flush().map_err(Failure::Output)?;
        if self.pasted.is_empty() {
            let editor = match &mut self.editor {
                Some(editor) => editor,
                None => self.editor.insert(LineEditor::open()?),
            };
            if let Some(history) = &mut self.history {
                history.load(editor.history(), system);
            }
            let style = console.style(Stream::Results).with(session.settings().appearance);
            let text = match editor.read(prompt, purpose, session.assistant(), style)? {
                Typed::Text(text) => text,
                Typed::Cancelled => return Ok(Request::Interrupt),
                Typed::End => return Ok(Request::End),
            };
            let text = text.trim_end_matches(['\n', '\r']).replace('\r', "\n");
            self.pasted.extend(text.split('\n').map(str::to_owned));
            let statements = editing::statements(&text);
            let lines = statements.iter().map(String::as_str);
            let unsaved =
                self.history.as_mut().and_then(|it| it.add(lines, editor.history(), system));
            if let Some(why) = unsaved {
                session.show(
                    Output::Note(&format!("the history is not being saved: {why}")),
                    console,
                )?;
            }
        }
        Ok(Request::Line(Line::typed(self.pasted.pop_front().unwrap_or_default())))
    }
}
