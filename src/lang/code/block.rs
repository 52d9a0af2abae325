//! Gathers lines until each `if`, `for`, `while` and function among them has its `end`.

use std::sync::Arc;

use super::{
    error::{CodeError, LineError},
    grammar::{Mistakes, parse_code, parse_statement},
    source::{LineKind, SourceLine, holes},
    token::{CodeToken, tokens},
    tree::{Code, Form, Statement},
};
use crate::lang::{diagnostic::Span, syntax::MAX_LINE_BYTES};

const MAX_NESTED: usize = 32;
const MAX_BYTES: usize = 1_000_000;

/// How other languages spell `else if`.
const ELSE_IFS: [&str; 3] = ["elif", "elsif", "elseif"];

/// One statement with all the lines inside it, each parsed once.
#[derive(Debug, Default)]
pub(crate) struct Block {
    pub(super) lines: Vec<(Arc<SourceLine>, Statement)>,
    /// The lines whose `end` has not come yet.
    open: Vec<Arc<SourceLine>>,
    /// The start of a line that goes on, since it broke off inside brackets.
    unfinished: Option<SourceLine>,
    bytes: usize,
    mistakes: Vec<LineError>,
}

impl Block {
    /// Whether it waits for more lines.
    pub fn is_open(&self) -> bool {
        !self.open.is_empty() || self.unfinished.is_some()
    }

    /// How many `end`s are still to come.
    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Whether its first line has a mistake.
    pub fn is_broken_from_the_start(&self) -> bool {
        self.open.first().is_some_and(|line| self.has_mistake_on(line))
    }

    fn is_in_if(&self) -> bool {
        self.open.last().is_some_and(|line| LineKind::first_word(&line.text) == "if")
    }

    fn has_mistake_on(&self, line: &Arc<SourceLine>) -> bool {
        self.mistakes.iter().any(|mistake| Arc::ptr_eq(&mistake.line, line))
    }

    /// Its lines, but for those that are blank.
    pub fn lines(&self) -> impl Iterator<Item = &Arc<SourceLine>> {
        self.lines.iter().map(|(line, _)| line)
    }

    pub fn push(&mut self, mut line: SourceLine) {
        let was_within_limit = self.bytes <= MAX_BYTES;
        self.bytes += line.text.len() + 1;
        if was_within_limit && self.bytes > MAX_BYTES {
            self.mistakes.push(CodeError::BlockTooLong.on(&Arc::new(line.clone())));
        }
        let is_continued = self.unfinished.is_some();
        if let Some(mut start) = self.unfinished.take() {
            // A new statement shows that the bracket was forgotten.
            if line.text.contains(":=") || line.text.trim() == "end" {
                self.add(start);
                return self.add(line);
            }
            start.text.extend(["\n", &line.text]);
            line = start;
        }
        let is_code = LineKind::of(&line.text) == LineKind::Code;
        if is_code && line.text.len() <= MAX_LINE_BYTES && goes_on(&line.text, is_continued) {
            self.unfinished = Some(line);
        } else {
            self.add(line);
        }
    }

    /// Ends the block where it stands, and gives its mistakes.
    pub(crate) fn close(&mut self) -> Vec<LineError> {
        if let Some(line) = self.unfinished.take() {
            self.add(line);
        }
        if let Some(line) = self.open.pop().filter(|line| !self.has_mistake_on(line)) {
            let word = ["if", "for", "while"]
                .into_iter()
                .find(|it| *it == LineKind::first_word(&line.text));
            self.mistakes.push(CodeError::NoEnd(word).on(&line));
        }
        self.open.clear();
        std::mem::take(&mut self.mistakes)
    }

    fn add(&mut self, line: SourceLine) {
        let (kind, line) = (LineKind::of(&line.text), Arc::new(line));
        let parsed = match kind {
            LineKind::Blank => return,
            // As an answer it would fail only if it were reached, and its lines would run unasked.
            LineKind::Bare
                if self.is_in_if() && ELSE_IFS.contains(&LineKind::first_word(&line.text)) =>
            {
                Err(vec![(CodeError::ElseIfAsOneWord, line.trimmed())])
            }
            LineKind::Bare => Ok(Statement::Bare),
            _ if line.text.len() > MAX_LINE_BYTES => {
                Err(vec![(CodeError::LineTooLong, Span::default())])
            }
            LineKind::Command => parse_command(&line.text),
            LineKind::Code => parse_statement(&line.text),
        };
        let first_word = LineKind::first_word(&line.text);
        // A line with a mistake still opens or closes its block, so that the rest reads as meant.
        let opens_block = match &parsed {
            Ok(statement) => statement.opens_block(),
            Err(_) => {
                matches!(first_word, "if" | "for" | "while") && !line.text.contains(":=")
                    || line.text.trim_end().ends_with(") :=")
            }
        };
        if opens_block {
            if self.open.len() == MAX_NESTED {
                self.mistakes.push(CodeError::BlocksTooDeep(MAX_NESTED).on(&line));
            }
            self.open.push(Arc::clone(&line));
        } else if first_word == "end" && self.open.pop().is_none() && parsed.is_ok() {
            return self.mistakes.push(CodeError::Misplaced("end").on(&line));
        }
        match parsed {
            Ok(statement) if self.bytes <= MAX_BYTES => self.lines.push((line, statement)),
            Ok(_) => {}
            Err(mistakes) if self.bytes <= MAX_BYTES => {
                // An editor still needs the lines after it to be inside a block.
                let (span, names) = (Span::default(), Vec::new());
                let stand_in = match first_word {
                    "end" => Some(Statement::End),
                    "if" if opens_block => Some(Statement::If(Code { form: Form::None, span })),
                    "for" | "while" if opens_block => {
                        Some(Statement::While(Code { form: Form::None, span }))
                    }
                    _ => opens_block.then_some(Statement::Function {
                        name: span,
                        parameters: names,
                        body: None,
                    }),
                };
                self.lines.extend(stand_in.map(|statement| (Arc::clone(&line), statement)));
                self.mistakes.push(LineError::of_mistakes(mistakes, line));
            }
            Err(_) => {}
        }
    }
}

fn parse_command(text: &str) -> Result<Statement, Mistakes> {
    let holes = holes(text).into_iter().filter(|hole| hole.is_code);
    holes
        .map(|hole| parse_code(text, hole.inside))
        .collect::<Result<_, _>>()
        .map(Statement::Command)
}

/// Whether `text` breaks off inside brackets. A first line must end with a bracket, a comma or a
/// sign, so that one forgotten `)` is reported at once.
fn goes_on(text: &str, is_continued: bool) -> bool {
    if !text.contains(['(', '[', '{']) {
        return false;
    }
    let (mut depth, mut last) = (0, None);
    for (token, _) in tokens(text, Span::new(0, text.len())) {
        match token {
            CodeToken::Comment => continue,
            CodeToken::Mark('(' | '[' | '{') => depth += 1,
            CodeToken::Mark(')' | ']' | '}') => depth -= 1,
            _ => {}
        }
        last = Some(token);
    }
    let breaks_off = match last {
        Some(CodeToken::Operator(operator)) => operator.arity() == 2,
        last => matches!(last, Some(CodeToken::Mark('(' | '[' | '{' | ','))),
    };
    depth > 0 && (is_continued || breaks_off)
}
