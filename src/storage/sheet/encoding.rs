//! The code pages in which Windows saves text, which nothing in a file names.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, MACINTOSH, SHIFT_JIS, WINDOWS_1252};

use crate::storage::text;

/// `× ÷ · – — … ² ³ ¹ ¯ ´`, curly quotes and the no-break space, in Windows-1252.
const SIGNS: &[u8] = b"\xd7\xf7\xb7\x96\x97\x85\xb2\xb3\xb9\xaf\xb4\x91\x92\x93\x94\xa0";

/// How many lines or words a guess looks at.
const ENOUGH: usize = 2_000;

/// The text, and its encoding if that had to be guessed.
pub(super) fn decode(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static Encoding>) {
    if text::marked_encoding(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return (text::decode(bytes), None);
    }
    // A line at a time, since a file that was edited on two machines may be partly UTF-8.
    let lines = || bytes.split_inclusive(|byte| matches!(byte, b'\n' | b'\r'));
    let legacy = || lines().filter(|line| str::from_utf8(line).is_err());
    let guess = guess_by_signs(legacy()).or_else(|| guess_by_words(legacy()));
    let encoding = guess.unwrap_or(WINDOWS_1252);
    let is_utf8 = |line: &&[u8]| str::from_utf8(line).is_ok();
    let is_mixed = 2 * lines().filter(|line| !line.is_ascii()).filter(is_utf8).count()
        >= lines().filter(|line| !line.is_ascii()).count();
    let decoded = lines().map(|line| match str::from_utf8(line) {
        Ok(line) if is_mixed => line.into(),
        _ => encoding.decode_without_bom_handling(line).0,
    });
    (decoded.collect::<String>().into(), guess)
}

/// The encoding, of those that have a root sign, that gives the most signs among the numbers.
fn guess_by_signs<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<&'static Encoding> {
    let sample = lines.take(ENOUGH).collect::<Vec<_>>().concat();
    let signs = |encoding: &&'static Encoding| {
        let text = encoding.decode_without_bom_handling(&sample).0;
        let is_sum = |c: char| "0123456789(). ×÷√".contains(c);
        let fits = |&(at, sign): &(usize, &str)| {
            !text[..at].ends_with(char::is_alphabetic)
                && text[at + sign.len()..].starts_with(is_sum)
        };
        text.match_indices(['×', '÷', '√']).filter(fits).count()
    };
    // The last wins a tie.
    let best =
        [MACINTOSH, BIG5, EUC_KR, GBK, SHIFT_JIS, WINDOWS_1252].into_iter().max_by_key(signs);
    best.filter(|&best| best != WINDOWS_1252)
}

/// Signs are left out of this guess: among digits, `×` would pass for a Russian word.
fn guess_by_words<'a>(lines: impl Iterator<Item = &'a [u8]>) -> Option<&'static Encoding> {
    let is_letter = |byte: &u8| !byte.is_ascii() && !SIGNS.contains(byte);
    let words = lines.flat_map(|line| line.split(|byte| *byte < b'@' && *byte != b' '));
    let mut words = words.filter(|word| word.iter().any(is_letter)).take(ENOUGH).peekable();
    words.peek()?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in words {
        detector.feed(word, false);
        detector.feed(b" ", false);
    }
    Some(detector.guess(None, Utf8Detection::Deny))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{WINDOWS_1250, WINDOWS_1251};

    use super::*;

    #[test]
    fn names_and_signs_survive_each_code_page() {
        for (encoding, text) in [
            (WINDOWS_1252, "17 = 4×4 + 4÷4\n15 = 4·4 – 4/4\n"),
            (WINDOWS_1252, "élève,17,4×4+4÷4\n"),
            (WINDOWS_1250, "žák třídy,17,4×4+4÷4\n"),
            (WINDOWS_1251, "Ученик первый,16,4·4\n"),
            (MACINTOSH, "élève,3,√4+4÷4\n"),
            (SHIFT_JIS, "せいと,8,4×√4\n"),
            (GBK, "第一个学生,8,4×√4\n"),
        ] {
            assert_eq!(decode(&encoding.encode(text).0).0, text, "{}", encoding.name());
        }
        assert_eq!(decode(&["√4\n".as_bytes(), b"4\xd74"].concat()).0, "√4\n4×4");
    }
}
