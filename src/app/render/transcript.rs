//! Lines of text, held in memory.

use std::io;

use super::{Stream, Streams, TermStyle};

/// All that a terminal would have been sent, in order.
#[derive(Debug)]
pub(crate) struct Transcript {
    pub style: TermStyle,
    pub entries: Vec<(Stream, String)>,
}

impl Default for Transcript {
    fn default() -> Self {
        Self { style: TermStyle::PLAIN, entries: Vec::new() }
    }
}

impl Transcript {
    /// What went to standard output, with a line ending after each line.
    pub fn results(&self) -> String {
        let results = self.entries.iter().filter(|(stream, _)| *stream == Stream::Results);
        results.flat_map(|(_, lines)| [lines, "\n"]).collect()
    }
}

impl Streams for Transcript {
    fn style(&self, _: Stream) -> TermStyle {
        self.style
    }

    fn write(&mut self, stream: Stream, lines: &str) -> io::Result<()> {
        self.entries.push((stream, lines.to_owned()));
        Ok(())
    }
}
