//! A pupil's answers as one word, to paste into any form or chat.
//!
//! Chats turn `*` and `_` into bold and italics, and forms join lines. Capitals and digits pass
//! through them all unchanged, and a checksum shows if the word was cut short.

use data_encoding::BASE32_NOPAD;

/// Its digit is the version of the format.
const PREFIX: &str = "FOURS1";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HandIn {
    /// The id of the assignment.
    pub assignment: String,
    /// The place in the assignment of the sheet that was answered.
    pub sheet: usize,
    /// As the pupil typed it.
    pub name: String,
    /// One for each question, and empty where none was given.
    pub replies: Vec<String>,
}

impl HandIn {
    /// The prefix, and then in base 32 a field on each line and the CRC-32 of those lines.
    #[cfg(any(test, feature = "web"))]
    pub fn code(&self) -> String {
        let sheet = self.sheet.to_string();
        let fields = [&self.assignment, &sheet, &self.name].into_iter().chain(&self.replies);
        // Steps that were on lines of their own mean the same with semicolons between them.
        let lines: Vec<String> = fields.map(|field| field.trim().replace('\n', "; ")).collect();
        let mut bytes = lines.join("\n").into_bytes();
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        PREFIX.to_owned() + &BASE32_NOPAD.encode(&bytes)
    }

    /// Each hand-in that stands in `text`; `None` for one that has been cut short or changed.
    pub fn all_in(text: &str) -> impl Iterator<Item = Option<Self>> {
        let codes = text.split(PREFIX).skip(1);
        codes.map(|rest| Self::decode(rest.split(|c: char| !c.is_ascii_alphanumeric()).next()?))
    }

    fn decode(code: &str) -> Option<Self> {
        let bytes = BASE32_NOPAD.decode(code.as_bytes()).ok()?;
        let (text, checksum) = bytes.split_last_chunk()?;
        let text = str::from_utf8(text).ok()?;
        let mut lines = text.split('\n').map(str::to_owned);
        let (assignment, sheet, name) = (lines.next()?, lines.next()?.parse().ok()?, lines.next()?);
        let is_whole = crc32fast::hash(text.as_bytes()).to_be_bytes() == *checksum;
        is_whole.then(|| Self { assignment, sheet, name, replies: lines.collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> HandIn {
        let replies = ["4*4*.4_", "", "√4 ÷ 4", ""].map(String::from).into();
        HandIn { assignment: "0a1b2c3d".into(), sheet: 17, name: "Élève 18".into(), replies }
    }

    #[test]
    fn codes_are_found_among_other_words() {
        let code = sample().code();
        assert!(code.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()));
        let message = format!("Here is mine: \"{code}\", and again ({code}).");
        assert_eq!(HandIn::all_in(&message).collect::<Vec<_>>(), [Some(sample()), Some(sample())]);
    }

    #[test]
    fn no_cut_or_changed_code_is_read() {
        let code = sample().code();
        for at in PREFIX.len()..code.len() {
            let other = if &code[at..=at] == "A" { "B" } else { "A" };
            for damaged in [code[..at].to_owned(), [&code[..at], other, &code[at + 1..]].concat()] {
                assert!(HandIn::all_in(&damaged).next().unwrap().is_none(), "{damaged}");
            }
        }
    }
}
