//! The text of a page of HTML, such as Moodle saves for an answer that was typed online.

use std::path::Path;

pub(super) fn is_html(text: &str, path: &Path) -> bool {
    let start = text.trim_start();
    let starts_with =
        |tag: &str| start.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    let is_named = path
        .extension()
        .is_some_and(|ending| ["html", "htm"].iter().any(|one| ending.eq_ignore_ascii_case(one)));
    starts_with("<!doctype html") || starts_with("<html") || is_named && start.starts_with('<')
}

/// A line for each paragraph, item or row, with tabs between cells. Powers and crossings-out stay.
pub(super) fn to_text(html: &str) -> String {
    let (mut text, mut rest) = (String::new(), html);
    let (mut is_hidden, mut is_verbatim, mut is_in_cell) = (false, false, false);
    let mut item = None::<usize>;
    while !rest.is_empty() {
        let (words, after) = rest.split_once('<').unwrap_or((rest, ""));
        let (tag, after) = after.split_once('>').unwrap_or((after, ""));
        rest = after;
        if !is_hidden {
            let words =
                if is_verbatim { words.to_owned() } else { words.replace(['\n', '\t'], " ") };
            text += &unescaped(&words);
        }
        let is_end = tag.starts_with('/');
        let name = tag.trim_start_matches('/').split([' ', '/', '\n']).next().unwrap_or_default();
        match (name.to_ascii_lowercase().as_str(), is_end) {
            ("head" | "script" | "style", _) => is_hidden = !is_end,
            ("sup", false) => text += "^(",
            ("sup", true) => text += ")",
            ("s" | "del" | "strike", _) => text += "~~",
            ("td" | "th", _) => {
                is_in_cell = !is_end;
                text += if is_end { "\t" } else { "" };
            }
            ("pre", _) => is_verbatim = !is_end,
            ("ol" | "ul", _) => item = (name.eq_ignore_ascii_case("ol") && !is_end).then_some(0),
            ("li", false) if item.is_some() => {
                item = item.map(|before| before + 1);
                text += &format!("\n{}. ", item.unwrap_or_default());
            }
            ("br", _) | ("p" | "div", true) if is_in_cell => text += " ",
            ("br", _) | ("p" | "div" | "li" | "tr" | "h1" | "h2" | "h3" | "h4", true) => {
                text += "\n"
            }
            _ => {}
        }
    }
    text
}

/// `words` with the entities that an editor writes for signs. Others stay, and are unreadable.
fn unescaped(words: &str) -> String {
    const NAMED: &str = "amp& lt< gt> quot\" apos' nbsp\u{a0} times× divide÷ minus− ndash– mdash— \
        middot· sdot⋅ lowast∗ radic√ hellip… sup2² sup3³ rarr→ rsquo’ macr¯ oline‾ GammaΓ";
    let sign = |name: &str| match name.strip_prefix('#') {
        Some(code) => char::from_u32(match code.strip_prefix(['x', 'X']) {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => code.parse().ok()?,
        }),
        None => NAMED.split(' ').find_map(|entity| entity.strip_prefix(name)?.parse().ok()),
    };
    let mut pieces = words.split('&');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        match piece.split_once(';').and_then(|(name, rest)| Some((sign(name)?, rest))) {
            Some((sign, rest)) => text + &format!("{sign}{rest}"),
            None => text + "&" + piece,
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_lines_cells_powers_and_signs() {
        let page = "<html><head><title>7</title></head><p>256 = 4<sup>4</sup><br/><s>8</s> &radic;4\n&#215; &x;</p>\
            <ol><li>4/4</li></ol><table><tr><td><p>8</p></td><td>4+4</td></tr></table>";
        assert_eq!(to_text(page), "256 = 4^(4)\n~~8~~ √4 × &x;\n\n1. 4/4\n8 \t4+4\t\n");
    }
}
