//! Replies that are plain numbers.

/// All the numbers in `reply`, whatever stands between them. `None` if one has a sign or a point.
pub(super) fn whole_numbers(reply: &str) -> Option<Vec<u32>> {
    let is_in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | '-' | '−');
    let words = reply.split(|c| !is_in_number(c)).filter(|word| word.contains(char::is_numeric));
    words.map(|word| word.trim_end_matches(['.', '-']).parse().ok()).collect()
}
