//! What every kind of output is printed with.

use std::io;

use serde::Serialize;

use super::{
    TermStyle, Tone, json,
    report::{self, ErrorRecord},
    text,
};
use crate::{
    app::output::{Charset, Failure, Format, InputMode, Scope, Table},
    lang::{budget::Budget, diagnostic::Diagnostic, rules::RuleSet},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stream {
    /// Standard output.
    Results,
    /// Standard error: errors and notes.
    Messages,
}

/// Where lines of text go: a terminal, or something that stands in for one.
pub(crate) trait Streams {
    /// What `stream` can show, unless the user says otherwise.
    fn style(&self, stream: Stream) -> TermStyle;

    /// Writes `lines`, and a line ending after the last.
    fn write(&mut self, stream: Stream, lines: &str) -> io::Result<()>;
}

pub(crate) struct Renderer<'a> {
    streams: &'a mut dyn Streams,
    scope: Scope<'a>,
}

impl<'a> Renderer<'a> {
    pub fn new(streams: &'a mut dyn Streams, scope: Scope<'a>) -> Self {
        Self { streams, scope }
    }

    pub fn rules(&self) -> &'a RuleSet {
        self.scope.rules
    }

    pub fn format(&self) -> Format {
        self.scope.appearance.format
    }

    /// The user's own choice, where [`Self::style`] has settled `Auto`.
    pub fn charset(&self) -> Charset {
        self.scope.appearance.charset
    }

    pub fn is_json(&self) -> bool {
        self.format() == Format::Json
    }

    pub fn mode(&self) -> InputMode {
        self.scope.mode
    }

    pub fn budget(&self) -> &'a Budget {
        self.scope.budget
    }

    /// The style of the results.
    pub fn style(&self) -> TermStyle {
        self.style_of(Stream::Results)
    }

    fn style_of(&self, stream: Stream) -> TermStyle {
        self.streams.style(stream).with(self.scope.appearance)
    }

    /// Prints lines for a person to read, in ASCII where need be. Pass users' text through
    /// [`text::safe`] first.
    pub fn print(&mut self, lines: &str) -> Result<(), Failure> {
        self.print_verbatim(&self.style().spell(lines))
    }

    /// Prints a document, or anything else that a program may read.
    pub fn print_verbatim(&mut self, lines: &str) -> Result<(), Failure> {
        self.streams.write(Stream::Results, lines).map_err(Failure::Output)
    }

    pub fn print_json(&mut self, value: &impl Serialize) -> Result<(), Failure> {
        json::write_lines(value, &mut |line| self.streams.write(Stream::Results, line))
            .map_err(Failure::Output)
    }

    pub fn print_table(&mut self, table: &Table) -> Result<(), Failure> {
        let lines = table.render(self.format(), self.style());
        if lines.is_empty() { Ok(()) } else { self.print_verbatim(&lines) }
    }

    /// A remark among the messages, which in a script names the line.
    pub fn note(&mut self, words: &str) -> Result<(), Failure> {
        let (source, style) = (self.scope.source, self.style_of(Stream::Messages));
        let place = source.file.map(|file| format!("{file}:{}: ", source.line));
        let lead = format!("{} ", style.paint(Tone::Warning, "note:"));
        let note = style.wrap(&lead, &text::safe(&(place.unwrap_or_default() + words)));
        self.streams.write(Stream::Messages, &note).map_err(Failure::Output)
    }

    /// Shows an error: as JSON among the results, or drawn among the messages.
    pub fn report(&mut self, error: &Diagnostic) -> Result<(), Failure> {
        if self.is_json() {
            return self.print_json(&ErrorRecord::new(error, self.scope.source));
        }
        let drawn = report::to_text(error, self.scope.source, self.style_of(Stream::Messages));
        self.streams.write(Stream::Messages, &drawn).map_err(Failure::Output)
    }
}
