//! JSON Lines: a line for each object, however the lists around the objects are nested.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

use super::text::safe_json;

/// Hands each line to `take` as soon as it is whole, so a long list is never held as text.
pub(super) fn write_lines(
    value: &impl Serialize,
    take: &mut dyn FnMut(&str) -> io::Result<()>,
) -> io::Result<()> {
    let line = Line { bytes: Vec::with_capacity(256), take };
    Ok(value.serialize(&mut Serializer::with_formatter(line, LinePerObject { depth: 0 }))?)
}

struct Line<'a> {
    bytes: Vec<u8>,
    take: &'a mut dyn FnMut(&str) -> io::Result<()>,
}

impl Write for Line<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        (self.take)(&safe_json(str::from_utf8(&self.bytes).map_err(io::Error::other)?))?;
        self.bytes.clear();
        Ok(())
    }
}

/// Writes nothing outside an object, and flushes after each outermost one.
struct LinePerObject {
    depth: usize,
}

impl LinePerObject {
    fn write_inside(&self, text: &[u8], to: &mut (impl Write + ?Sized)) -> io::Result<()> {
        if self.depth > 0 { to.write_all(text) } else { Ok(()) }
    }
}

impl Formatter for LinePerObject {
    fn begin_object<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.depth += 1;
        to.write_all(b"{")
    }

    fn end_object<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.depth -= 1;
        to.write_all(b"}")?;
        if self.depth == 0 { to.flush() } else { Ok(()) }
    }

    fn begin_array<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.write_inside(b"[", to)
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.write_inside(if first { b"" } else { b"," }, to)
    }

    fn end_array<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.write_inside(b"]", to)
    }

    fn write_null<W: Write + ?Sized>(&mut self, to: &mut W) -> io::Result<()> {
        self.write_inside(b"null", to)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn only_the_outermost_lists_become_lines() {
        let value = json!([[{ "a": [1, { "b": null }, []] }], null, [], { "c": "\u{9b}" }]);
        let mut lines = Vec::new();
        super::write_lines(&value, &mut |line| {
            lines.push(line.to_owned());
            Ok(())
        })
        .unwrap();
        assert_eq!(lines, [r#"{"a":[1,{"b":null},[]]}"#, r#"{"c":"\u009b"}"#]);
    }
}
