//! A pupil's answers as one word, to paste into any form or chat.
//!
//! Chats turn `*` and `_` into bold and italics, and forms join lines. Capitals and digits pass
//! through them all unchanged. A code is `FOURS`, the version of its format, and then in base 32 a
//! field on each line and the CRC-32 of those lines. The checksum shows damage, and also where the
//! code ends, so a code can be read when a mail has wrapped it or a word has been joined to it.

use std::{borrow::Cow, ops::Range};

use data_encoding::BASE32_NOPAD;

const START: &[u8] = b"FOURS";
const FORMAT: u8 = b'2';
/// `fours2027` is a word, but this many letters of base 32 after the start are a code's.
const SHORTEST_BODY: usize = 15;
/// This many capitals and digits in one word are a code that has lost its start.
const SHORTEST_REMNANT: usize = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HandIn {
    /// The id of the assignment.
    pub assignment: String,
    /// The number of the sheet that was answered.
    pub sheet: u32,
    /// As the pupil typed it. Messages use it, and the sheet decides whose work this is.
    pub name: String,
    /// One for each question.
    pub replies: Vec<Reply>,
}

/// What a pupil did at one question.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reply {
    /// Empty if there is no answer.
    pub text: String,
    /// The first answer that feedback was given on, if that was another. For a question that was
    /// worked step by step, it names the first mistake, such as `left-to-right`.
    pub first_try: Option<String>,
    /// How many hints were shown.
    pub hints: u32,
}

impl HandIn {
    pub fn code(&self) -> String {
        let head = [self.assignment.clone(), self.sheet.to_string(), one_field(&self.name)];
        let lines = Vec::from_iter(head.into_iter().chain(self.replies.iter().map(Reply::line)));
        let mut bytes = lines.join("\n").into_bytes();
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        format!("FOURS{}{}", char::from(FORMAT), BASE32_NOPAD.encode(&bytes))
    }

    /// Each hand-in that stands in `text`; `None` for one that has been cut short or changed.
    pub fn all_in(text: &str) -> impl Iterator<Item = Option<Self>> {
        codes_in(text).into_iter().map(|code| code.hand_in)
    }

    fn from_fields(text: &str, format: u8) -> Option<Self> {
        let mut lines = text.split('\n');
        let (assignment, sheet, name) = (lines.next()?, lines.next()?.parse().ok()?, lines.next()?);
        let reply = |line: &str| match format {
            b'1' => Reply { text: line.to_owned(), ..Reply::default() },
            _ => Reply::from_line(line),
        };
        let replies = lines.map(reply).collect();
        Some(Self { assignment: assignment.to_owned(), sheet, name: name.to_owned(), replies })
    }
}

impl Reply {
    /// The answer, the first try and the number of hints, with tabs between them.
    fn line(&self) -> String {
        let text = one_field(&self.text);
        let first_try = self.first_try.as_deref().map(one_field).filter(|first| *first != text);
        let hints = if self.hints > 0 { self.hints.to_string() } else { String::new() };
        [text, first_try.unwrap_or_default(), hints].join("\t").trim_end_matches('\t').to_owned()
    }

    fn from_line(line: &str) -> Self {
        let mut fields = line.split('\t');
        Self {
            text: fields.next().unwrap_or_default().to_owned(),
            first_try: fields.next().filter(|first| !first.is_empty()).map(str::to_owned),
            hints: fields.next().and_then(|hints| hints.parse().ok()).unwrap_or(0),
        }
    }
}

/// Steps that were on lines of their own mean the same with semicolons between them.
fn one_field(text: &str) -> String {
    text.trim().replace('\n', "; ").replace('\t', " ")
}

/// Whether `text` holds a code, whole or damaged.
pub(crate) fn is_in(text: &str) -> bool {
    text.len() > START.len() && !codes_in(text).is_empty()
}

/// `text` with each whole code on one line. The line breaks that were inside a code follow the line
/// that it ends on, so later lines keep their numbers.
pub(crate) fn unwrapped(text: &str) -> Cow<'_, str> {
    let codes = codes_in(text).into_iter().filter(|code| code.hand_in.is_some());
    let (mut whole, mut done) = (String::new(), 0);
    for Code { span, .. } in codes.filter(|code| text[code.span.clone()].contains('\n')) {
        let (code, before) = (&text[span.clone()], text.get(done..span.start));
        let Some(before) = before else { continue };
        done = text[span.end..].find('\n').map_or(text.len(), |at| span.end + at);
        whole.push_str(before);
        whole.extend(code.chars().filter(char::is_ascii_alphanumeric));
        whole.push_str(&text[span.end..done]);
        whole.extend(code.matches('\n'));
    }
    if done == 0 { text.into() } else { (whole + &text[done..]).into() }
}

/// A code, and where it stands in a text.
struct Code {
    span: Range<usize>,
    /// `None` if it is damaged.
    hand_in: Option<HandIn>,
}

fn codes_in(text: &str) -> Vec<Code> {
    let bytes = text.as_bytes();
    let is_start = |&at: &usize| {
        let head = bytes.get(at..=at + START.len()).and_then(<[u8]>::split_last);
        head.is_some_and(|(format, word)| {
            word.eq_ignore_ascii_case(START) && (b'1'..=FORMAT).contains(format)
        })
    };
    let starts = Vec::from_iter(memchr::memchr2_iter(b'F', b'f', bytes).filter(is_start));
    let mut codes = Vec::from_iter(remnant(text, 0..starts.first().copied().unwrap_or(text.len())));
    for (&start, &next) in starts.iter().zip(starts.iter().skip(1).chain([&text.len()])) {
        let body = start + START.len() + 1;
        let run =
            bytes[body..next].iter().take_while(|&&byte| digit(byte.into()).is_some()).count();
        let read = decode(&text[body..next], bytes[body - 1]);
        let end = body + read.as_ref().map_or(run, |(length, _)| *length);
        let is_damaged =
            read.is_none() && (run >= SHORTEST_BODY || bytes[start..].starts_with(START));
        if read.is_some() || is_damaged {
            codes.push(Code { span: start..end, hand_in: read.map(|(_, hand_in)| hand_in) });
        }
        // What follows a damaged code may be the rest of it.
        codes.extend(remnant(text, end..next).filter(|_| !is_damaged));
    }
    codes
}

/// The hand-in at the start of `body`, and the length of its text.
fn decode(body: &str, format: u8) -> Option<(usize, HandIn)> {
    let (mut bytes, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
    let (mut bits, mut held) = (0_u32, 0);
    for (at, c) in body.char_indices().filter(|&(_, c)| !is_wrapping(c)) {
        (bits, held) = (bits << 5 | digit(c)?, held + 5);
        if held < 8 {
            continue;
        }
        held -= 8;
        bytes.push((bits >> held) as u8);
        let Some((fields @ [.., last], stated)) = bytes.split_last_chunk() else { continue };
        checksum.update(&[*last]);
        if checksum.clone().finalize().to_be_bytes() == *stated {
            return Some((at + 1, HandIn::from_fields(str::from_utf8(fields).ok()?, format)?));
        }
    }
    None
}

fn digit(c: char) -> Option<u32> {
    match c.to_ascii_uppercase() {
        letter @ 'A'..='Z' => Some(u32::from(letter) - u32::from('A')),
        figure @ '2'..='7' => Some(u32::from(figure) - u32::from('2') + 26),
        _ => None,
    }
}

/// What mails, chats and word processors put inside a long word when they break it.
fn is_wrapping(c: char) -> bool {
    c.is_whitespace() || ">=-\u{ad}\u{200b}\u{2060}".contains(c)
}

fn remnant(text: &str, within: Range<usize>) -> Option<Code> {
    let is_remnant = |word: &[u8]| {
        word.len() >= SHORTEST_REMNANT
            && word.iter().any(u8::is_ascii_digit)
            && word.iter().any(u8::is_ascii_uppercase)
    };
    let mut words =
        text.as_bytes()[within.clone()].split(|c| !matches!(c, b'A'..=b'Z' | b'2'..=b'7'));
    words.any(is_remnant).then_some(Code { span: within, hand_in: None })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> HandIn {
        let reply = |text: &str| Reply { text: text.into(), ..Reply::default() };
        let helped = Reply { first_try: Some("4 + 4".into()), hints: 2, ..reply("√4 ÷ 4") };
        let replies = vec![reply("4*4*.4_"), Reply { hints: 1, ..reply("") }, helped, reply("")];
        HandIn { assignment: "0a1b2c3d".into(), sheet: 17, name: "Élève 18".into(), replies }
    }

    fn found(text: &str) -> Vec<Option<HandIn>> {
        HandIn::all_in(text).collect()
    }

    fn wrapped(code: &str, width: usize, gap: &str) -> String {
        let lines = code.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
        Vec::from_iter(lines).join(gap)
    }

    #[test]
    fn a_code_is_read_however_it_was_passed_on() {
        let code = sample().code();
        assert!(code.bytes().all(|byte| byte.is_ascii_uppercase() || byte.is_ascii_digit()));
        for text in [
            format!("Here is mine: \"{code}\"."),
            format!("mine{code}thanks"),
            code.to_lowercase(),
            wrapped(&code, 20, "\r\n") + "\r\nBye",
            wrapped(&code, 30, "\n> "),
            wrapped(&code, 30, "=\n"),
        ] {
            assert_eq!(found(&text), [Some(sample())], "{text}");
            assert_eq!(found(&unwrapped(&text)), [Some(sample())], "{text}");
        }
        assert_eq!(found(&code.repeat(2)), [Some(sample()), Some(sample())]);
    }

    #[test]
    fn unwrapping_keeps_the_numbers_of_later_lines() {
        let code = sample().code();
        let text = format!("A: {} bye\n7 = 44/4-4", wrapped(&code, 50, "\n"));
        let whole = unwrapped(&text);
        assert_eq!(whole.lines().next(), Some(&*format!("A: {code} bye")));
        assert_eq!(whole.lines().count(), text.lines().count());
    }

    #[test]
    fn every_cut_or_changed_code_is_told_of_and_none_is_misread() {
        let code = sample().code();
        for at in 0..code.len() - 1 {
            let other = if &code[at..=at] == "A" { "B" } else { "A" };
            let changed = [&code[..at], other, &code[at + 1..]].concat();
            assert_eq!(found(&changed), [None], "{changed}");
        }
        for at in START.len() + 1..code.len() {
            assert_eq!(found(&code[..at]), [None], "{at}");
        }
        assert_eq!(found(&code[20..]), [None]);
    }

    #[test]
    fn ordinary_words_are_no_code() {
        for text in ["four fours", "fours1.txt", "fourfours2027", &"4".repeat(60), "Fours 2"] {
            assert!(!is_in(text), "{text}");
        }
    }
}
