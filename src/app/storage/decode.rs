//! Bytes to text, for every kind of file.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use crate::lang::diagnostic::Diagnostic;

pub(crate) type Encoding = &'static encoding_rs::Encoding;

/// The text of a file, with `\n` for every line ending.
pub(crate) struct Text {
    pub text: String,
    /// Says which encoding was guessed, if one was.
    pub note: Option<String>,
}

/// Reads all the `bytes` of the file at `path`. `named` is the encoding that the user gave.
pub(crate) fn decode(
    bytes: &[u8],
    path: &Path,
    named: Option<Encoding>,
) -> Result<Text, Diagnostic> {
    refuse_documents(bytes, path)?;
    let (encoding, note) = choose_encoding(bytes, Sample::WholeFile, named);
    let text = encoding.decode_with_bom_removal(bytes).0;
    let text = if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    };
    Ok(Text { text, note })
}

/// What the bytes that an encoding is chosen from are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sample {
    WholeFile,
    PartOfScript,
}

/// The encoding that a file marks itself with, else the one named, else UTF-8 if the bytes are that,
/// else chardetng's guess, with a note that says so.
pub(super) fn choose_encoding(
    bytes: &[u8],
    sample: Sample,
    named: Option<Encoding>,
) -> (Encoding, Option<String>) {
    let is_whole = sample == Sample::WholeFile;
    let marked = encoding_rs::Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let is_utf8 =
        || str::from_utf8(bytes).err().is_none_or(|cut| !is_whole && cut.error_len().is_none());
    let guess = match (marked.or(named), bytes) {
        (Some(known), _) => return (known, None),
        // chardetng knows no UTF-16, and scripts that were saved without its mark must keep opening.
        (None, [1..=255, 0, 1..=255, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, 0, 1..=255, ..]) => UTF_16BE,
        _ if is_utf8() => return (UTF_8, None),
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, is_whole);
            // A script may have no words to go by, and `4×4÷4` alone would pass for Chinese.
            let western_region = (!is_whole).then_some(b"uk".as_slice());
            detector.guess(western_region, Utf8Detection::Deny)
        }
    };
    let note = format!(
        "this is not UTF-8, and was read as {}; if it looks wrong, save it as UTF-8 or name its encoding",
        guess.name()
    );
    (guess, Some(note))
}

/// Refuses what a word processor saves, from its first bytes.
pub(super) fn refuse_documents(start: &[u8], path: &Path) -> Result<(), Diagnostic> {
    const DOCUMENTS: [&[u8]; 4] = [b"PK\x03\x04", b"%PDF", b"{\\rtf", b"\xd0\xcf\x11\xe0"];
    if DOCUMENTS.iter().any(|magic| start.starts_with(magic)) {
        let message = format!("`{}` is a document, not plain text", path.display());
        return Err(Diagnostic::file(message).with_help("save it as plain text, in UTF-8"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use encoding_rs::{MACINTOSH, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

    use super::*;

    fn read(bytes: &[u8], named: Option<Encoding>) -> Text {
        decode(bytes, Path::new("a"), named).unwrap()
    }

    #[test]
    fn a_code_page_is_guessed_and_named() {
        for (encoding, text) in [
            (WINDOWS_1252, "17 = 4×4 + 4÷4\n15 = 4·4 – 4/4\n"),
            (WINDOWS_1252, "4×4"),
            (WINDOWS_1252, "élève,17,4×4+4÷4\n"),
            (WINDOWS_1250, "žák třídy,17,4×4+4÷4\n"),
            (WINDOWS_1251, "Ученик первый,16,4·4\n"),
            (SHIFT_JIS, "名前,目標,答え\n最初の生徒,8,4×√4\n"),
        ] {
            let read = read(&encoding.encode(text).0, None);
            assert_eq!(read.text, text);
            assert!(read.note.unwrap().contains(encoding.name()));
        }
    }

    #[test]
    fn a_named_encoding_is_obeyed_unless_the_file_marks_its_own() {
        let text = "élève,3,√4+4÷4\n";
        for bytes in [&MACINTOSH.encode(text).0, format!("\u{feff}{text}").as_bytes()] {
            let read = read(bytes, Some(MACINTOSH));
            assert_eq!((read.text.as_str(), read.note), (text, None));
        }
    }
}
