//! Help while typing: mistakes, completion, colours, the preview, hovers and definitions.

use std::{mem, path::Path, time::Duration};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::fresh_session;
use crate::app::{
    editing::{self, Analysis, Cursor, TokenClass},
    host::Host,
    page::{Page, PageCall, Problem, ScriptError, view::utf16_offset},
    render::TermStyle,
};

/// Less than the gap between two keys.
const PREVIEW_TIME: Duration = Duration::from_millis(15);
/// The rest of a huge script is left for its run to check.
const ANALYSIS_TIME: Duration = Duration::from_millis(500);

/// The editor's script, or the prompt's text, with a place in it.
#[derive(Deserialize, TS)]
pub(crate) struct EditedText {
    /// `None` for the prompt.
    #[ts(optional)]
    name: Option<String>,
    text: String,
    position: usize,
}

impl EditedText {
    fn analysis(&self, page: &Page) -> Result<Analysis, Problem> {
        let (path, budget) = (Path::new(self.file()), page.host.budget(Some(ANALYSIS_TIME)));
        Ok(Analysis::of_text(
            path,
            &self.text,
            fresh_session(page)?.settings(),
            &page.host,
            &budget,
        ))
    }

    fn file(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }

    fn cursor(&self) -> Cursor<'_> {
        let before = &self.text[..editing::byte_offset(&self.text, self.position)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let (number, text) = (before.matches('\n').count() + 1, self.text[start..].lines().next());
        Cursor {
            file: self.file(),
            number,
            text: text.unwrap_or_default(),
            column: before.len() - start,
        }
    }
}

/// The mistakes that show without running a script.
#[derive(Deserialize, TS)]
pub(crate) struct Proofread(EditedText);

impl PageCall for Proofread {
    type Reply = Vec<ScriptError>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        let mistakes = self.0.analysis(page)?.mistakes;
        let each = mistakes
            .iter()
            .flat_map(|it| ScriptError::all(&it.error, it.line.number, &it.line.text));
        Ok(each.collect())
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct Hover(EditedText);

impl PageCall for Hover {
    type Reply = Option<String>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        Ok(self.0.analysis(page)?.hover(self.0.cursor()))
    }
}

/// The line and the column at which a name is first given a value, if that is in this script.
#[derive(Deserialize, TS)]
pub(crate) struct FindDefinition(EditedText);

impl PageCall for FindDefinition {
    type Reply = Option<(usize, usize)>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        let (analysis, cursor) = (self.0.analysis(page)?, self.0.cursor());
        let found =
            analysis.definition(cursor).filter(|it| it.line.file.as_deref() == Some(cursor.file));
        Ok(found.map(|mention| mention.place()).map(|(number, span)| {
            (
                number,
                utf16_offset(self.0.text.lines().nth(number - 1).unwrap_or_default(), span.start),
            )
        }))
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct Complete(EditedText);

#[derive(Serialize, TS)]
pub(crate) struct Completions {
    /// Where in its line the word to be replaced begins.
    start: usize,
    words: Vec<String>,
}

impl PageCall for Complete {
    type Reply = Completions;

    fn call(self, page: &mut Page) -> Result<Completions, Problem> {
        let cursor = self.0.cursor();
        let typed = &cursor.text[..cursor.column];
        let mut found = match self.0.name {
            Some(_) => self.0.analysis(page)?.complete(cursor),
            None => page.session.assistant().complete(typed),
        };
        if found.takes_files {
            let files = page.host.files.borrow();
            let names = files.keys().map(|path| path.to_string_lossy().into_owned());
            found.words.extend(names.filter(|name| name.starts_with(&typed[found.start..])));
        }
        Ok(Completions { start: utf16_offset(typed, found.start), words: found.words })
    }
}

/// The parts of `text` that have a colour.
#[derive(Deserialize, TS)]
pub(crate) struct Highlight {
    text: String,
}

#[derive(Serialize, TS)]
pub(crate) struct ColouredPart {
    start: usize,
    end: usize,
    kind: TokenClass,
}

impl PageCall for Highlight {
    type Reply = Vec<ColouredPart>;

    fn call(self, _: &mut Page) -> Result<Self::Reply, Problem> {
        let (mut bytes, mut units) = (0, 0);
        let mut place = |offset: usize| {
            units += self.text[mem::replace(&mut bytes, offset)..offset].encode_utf16().count();
            units
        };
        let parts = editing::highlights(&self.text, None).into_iter().map(|part| ColouredPart {
            start: place(part.span.start),
            end: place(part.span.end),
            kind: part.class,
        });
        Ok(parts.collect())
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct PreviewLine {
    text: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct LinePreview {
    /// The value of the line so far, and what it spends.
    value: Option<String>,
    /// How many `end`s the text still needs, if it cannot be run as it is.
    open_blocks: Option<usize>,
}

impl PageCall for PreviewLine {
    type Reply = LinePreview;

    fn call(self, page: &mut Page) -> Result<LinePreview, Problem> {
        // A preview would give away the answer to a question.
        if page.session.is_asking() {
            return Ok(LinePreview { value: None, open_blocks: None });
        }
        let budget = page.host.budget(Some(PREVIEW_TIME));
        let value = page.session.assistant().preview(&self.text, TermStyle::PLAIN, &budget);
        Ok(LinePreview { value, open_blocks: editing::open_blocks(&self.text) })
    }
}
