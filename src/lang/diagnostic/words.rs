//! Small helpers for writing messages.

/// The known word that `word` is most likely a misspelling of.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const MAX_WORD_BYTES: usize = 64;
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let word = word.to_lowercase();
    let slips_allowed = word.chars().count().div_ceil(3);
    known
        .into_iter()
        .map(|candidate| {
            let begun = word.len() >= 3 && candidate.starts_with(&word);
            let slips = strsim::damerau_levenshtein(&word, &candidate.to_lowercase());
            (if begun { slips.min(1) } else { slips }, !begun, candidate)
        })
        .filter(|&(slips, _, candidate)| {
            slips <= slips_allowed && slips < candidate.chars().count()
        })
        .min()
        .map(|(.., candidate)| candidate)
}

/// `text`, cut in the middle if it is too long to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const KEPT_AT_EACH_END: usize = 28;
    let count = text.chars().count();
    if count <= 2 * KEPT_AT_EACH_END + 3 {
        return text.to_owned();
    }
    let head: String = text.chars().take(KEPT_AT_EACH_END).collect();
    let tail: String = text.chars().skip(count - KEPT_AT_EACH_END).collect();
    format!("{head}...{tail}")
}

/// "1 value", "2 values".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub(crate) fn listed(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let words: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match words.as_slice() {
        [rest @ .., last] if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}
