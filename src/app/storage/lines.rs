//! A script, a line at a time, in constant memory.

use std::{
    io::{BufRead, BufReader, Read},
    mem,
    path::{Path, PathBuf},
};

use encoding_rs::Decoder;

use super::{
    Encoding, cannot,
    decode::{Sample, choose_encoding, refuse_documents},
};
use crate::lang::{diagnostic::Diagnostic, syntax::MAX_LINE_BYTES};

const MAX_BYTES: usize = 256 << 20;
const BUFFER_BYTES: usize = 64 << 10;

pub(crate) struct Line {
    pub number: usize,
    /// An overlong line is cut, just past the limit at which the parser refuses it.
    pub text: String,
    /// Says which encoding was guessed, with the first line read after the guess.
    pub note: Option<String>,
}

impl Line {
    pub fn typed(text: impl Into<String>) -> Self {
        Self { number: 1, text: text.into(), note: None }
    }
}

/// Takes `\n`, `\r\n` and `\r` for line endings.
pub(crate) struct Lines {
    path: PathBuf,
    source: BufReader<Box<dyn Read>>,
    named: Option<Encoding>,
    /// `None` while all has been ASCII, which tells nothing of the encoding.
    decoder: Option<Decoder>,
    note: Option<String>,
    /// The part of the text that was decoded last, and how much of it has been taken.
    chunk: String,
    taken: usize,
    number: usize,
    bytes_read: usize,
    after_return: bool,
    has_ended: bool,
}

impl Lines {
    /// `path` is what errors call the `source`.
    pub fn new(source: Box<dyn Read>, path: &Path, named: Option<Encoding>) -> Self {
        Self {
            path: path.into(),
            source: BufReader::with_capacity(BUFFER_BYTES, source),
            named,
            decoder: None,
            note: None,
            chunk: String::new(),
            taken: 0,
            number: 0,
            bytes_read: 0,
            after_return: false,
            has_ended: false,
        }
    }

    pub fn next(&mut self) -> Result<Option<Line>, Diagnostic> {
        let mut text = String::new();
        loop {
            if self.taken == self.chunk.len() {
                match (self.has_ended, text.is_empty()) {
                    (false, _) => self.read_chunk()?,
                    (true, false) => break,
                    (true, true) => return Ok(None),
                }
                continue;
            }
            let ends_last_line = mem::take(&mut self.after_return);
            self.taken += usize::from(ends_last_line && self.chunk[self.taken..].starts_with('\n'));
            let rest = &self.chunk[self.taken..];
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes());
            if text.len() <= MAX_LINE_BYTES {
                text += &rest[..end.unwrap_or(rest.len())];
            }
            self.taken += end.map_or(rest.len(), |end| end + 1);
            if let Some(end) = end {
                self.after_return = rest.as_bytes()[end] == b'\r';
                break;
            }
        }
        self.number += 1;
        Ok(Some(Line { number: self.number, text, note: self.note.take() }))
    }

    fn read_chunk(&mut self) -> Result<(), Diagnostic> {
        let bytes = self.source.fill_buf().map_err(|error| cannot("read", &self.path, &error))?;
        let (length, is_first) = (bytes.len(), self.bytes_read == 0);
        (self.bytes_read, self.has_ended) = (self.bytes_read + length, length == 0);
        if self.bytes_read > MAX_BYTES {
            return Err(Diagnostic::limit("a script can be at most 256 MB"));
        }
        let is_ascii = bytes.is_ascii() && !bytes.contains(&0);
        if self.decoder.is_none() && (self.named.is_some() || !is_ascii) {
            let encoding;
            (encoding, self.note) = choose_encoding(bytes, Sample::PartOfScript, self.named);
            self.decoder = Some(encoding.new_decoder_with_bom_removal());
        }
        self.chunk.clear();
        self.taken = 0;
        match &mut self.decoder {
            None => self.chunk += &String::from_utf8_lossy(bytes),
            Some(decoder) => {
                self.chunk.reserve(decoder.max_utf8_buffer_length(length).unwrap_or_default());
                // With that much room it takes every byte, and it replaces those that are not valid.
                let _ = decoder.decode_to_string(bytes, &mut self.chunk, self.has_ended);
            }
        }
        if is_first {
            refuse_documents(bytes, &self.path)?;
            if self.chunk.contains("\0\0") {
                return Err(Diagnostic::file(format!("`{}` is not text", self.path.display()))
                    .with_help("it looks like a picture or a program; check the file's name"));
            }
        }
        self.source.consume(length);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    #[test]
    fn the_encoding_is_chosen_where_ascii_ends() {
        let ascii = "4\r\n".repeat(BUFFER_BYTES);
        for (last, is_guessed) in [("4×4÷4".as_bytes(), false), (b"4\xd74\xf74", true)] {
            let bytes = [ascii.as_bytes(), last].concat();
            let mut lines = Lines::new(Box::new(Cursor::new(bytes)), Path::new("a"), None);
            let all: Vec<Line> = std::iter::from_fn(|| lines.next().unwrap()).collect();
            assert_eq!((all.len(), all[BUFFER_BYTES].text.as_str()), (BUFFER_BYTES + 1, "4×4÷4"));
            assert_eq!(
                all.iter().filter(|line| line.note.is_some()).count(),
                usize::from(is_guessed)
            );
        }
    }
}
