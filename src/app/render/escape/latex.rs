//! Any text, for LaTeX's text mode. It compiles with no package, under every engine.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::app::render::text::safe;

/// A character that LaTeX's own fonts lack is printed if the document has chosen a font with
/// `fontspec`. Otherwise it loses its accent, or becomes a question mark.
pub(crate) fn latex(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    // After `\\`, a star would be taken for a part of that command.
    if text.trim_start().starts_with('*') {
        escaped.push_str("{}");
    }
    for letter in letters(&safe(text)) {
        match spell(letter) {
            Ok(spelling) => escaped.push_str(&spelling),
            Err(nearest) if letter.starts_with(|c: char| c.is_ascii_punctuation()) => {
                escaped.push_str(&nearest);
            }
            Err(nearest) => {
                escaped.extend([r"\ifdefined\setmainfont ", letter, r"\else ", &nearest, r"\fi{}"]);
            }
        }
    }
    escaped
}

/// Whether LaTeX's own fonts have all of `text`.
pub(crate) fn latex_can_print(text: &str) -> bool {
    letters(&safe(text)).all(|letter| spell(letter).is_ok())
}

/// Each character, with the combining marks that follow it.
fn letters(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let next = text.char_indices().skip(1).find(|&(_, c)| !is_combining_mark(c));
        let letter;
        (letter, text) = text.split_at(next.map_or(text.len(), |(at, _)| at));
        (!letter.is_empty()).then_some(letter)
    })
}

/// The error is the nearest spelling that there is.
fn spell(letter: &str) -> Result<String, String> {
    if let Some(sign) = letter.parse().ok().and_then(sign) {
        return Ok(sign.to_owned());
    }
    let (mut spelling, mut is_exact) = (String::new(), true);
    let (marks, bases): (Vec<char>, Vec<char>) = letter.nfkd().partition(|&c| is_combining_mark(c));
    for base in bases {
        match sign(base) {
            Some(sign) => spelling.push_str(sign),
            None if base.is_ascii() => spelling.push(base),
            None => (spelling, is_exact) = (spelling + "?", false),
        }
    }
    // An accent above needs a bare letter, while one below goes under anything.
    for (count, accent) in marks.iter().filter_map(|&mark| accent_above(mark)).enumerate() {
        spelling = match (count, spelling.as_str()) {
            (0, "i") => format!(r"\{accent}{{\i}}"),
            (0, _) => format!(r"\{accent}{{{spelling}}}"),
            _ => format!(r"\mbox{{\rlap{{\raisebox{{.45ex}}{{\{accent}{{}}}}}}{spelling}}}"),
        };
    }
    for &mark in marks.iter().filter(|&&mark| accent_above(mark).is_none()) {
        match accent_below(mark) {
            Some([before, after]) => spelling = [before, &spelling, after].concat(),
            None => is_exact = false,
        }
    }
    if letter.starts_with(['¹', '²', '³']) || letter.starts_with(|c| ('⁰'..='ⁿ').contains(&c))
    {
        spelling = format!(r"\textsuperscript{{{spelling}}}");
    }
    if is_exact { Ok(spelling) } else { Err(spelling) }
}

/// The name of the command for the combining `mark`.
fn accent_above(mark: char) -> Option<char> {
    Some(match mark {
        '\u{300}' => '`',
        '\u{301}' => '\'',
        '\u{302}' => '^',
        '\u{303}' => '~',
        '\u{304}' | '\u{305}' => '=',
        '\u{306}' => 'u',
        '\u{307}' => '.',
        '\u{308}' => '"',
        '\u{30a}' => 'r',
        '\u{30b}' => 'H',
        '\u{30c}' => 'v',
        _ => return None,
    })
}

/// What goes before and after a letter that has the combining `mark`.
fn accent_below(mark: char) -> Option<[&'static str; 2]> {
    Some(match mark {
        '\u{323}' => [r"\d{", "}"],
        '\u{326}' => [r"\textcommabelow{", "}"],
        '\u{327}' => [r"\c{", "}"],
        '\u{328}' => [r"{\fontencoding{T1}\selectfont\k{", "}}"],
        '\u{331}' | '\u{332}' => [r"\b{", "}"],
        _ => return None,
    })
}

fn sign(c: char) -> Option<&'static str> {
    Some(match c {
        '\\' => r"\textbackslash{}",
        '{' => r"\{",
        '}' => r"\}",
        // After `\\`, a bracket would be taken for an argument.
        '[' => "{[}",
        '$' => r"\$",
        '&' => r"\&",
        '#' => r"\#",
        '%' => r"\%",
        '_' => r"\_",
        '^' => r"\textasciicircum{}",
        '~' => r"\textasciitilde{}",
        '<' => r"\textless{}",
        '>' => r"\textgreater{}",
        '|' => r"\textbar{}",

        'ł' => r"\l{}",
        'Ł' => r"\L{}",
        'ø' => r"\o{}",
        'Ø' => r"\O{}",
        'æ' => r"\ae{}",
        'Æ' => r"\AE{}",
        'œ' => r"\oe{}",
        'Œ' => r"\OE{}",
        'ß' => r"\ss{}",
        'ı' => r"\i{}",
        // The default encoding lacks these, as it does the ogonek.
        'đ' => r"{\fontencoding{T1}\selectfont\dj}",
        'Đ' | 'Ð' => r"{\fontencoding{T1}\selectfont\DH}",
        'ð' => r"{\fontencoding{T1}\selectfont\dh}",
        'þ' => r"{\fontencoding{T1}\selectfont\th}",
        'Þ' => r"{\fontencoding{T1}\selectfont\TH}",
        'ŋ' => r"{\fontencoding{T1}\selectfont\ng}",
        'Ŋ' => r"{\fontencoding{T1}\selectfont\NG}",

        '‘' | 'ʻ' => "{`}",
        '’' | 'ʼ' | '′' => "{'}",
        '“' => "{``}",
        '”' => "{''}",
        '‐' => "-",
        '–' => "{--}",
        '—' => "{---}",
        '⁄' | '∕' => "/",

        '−' | '➖' => "$-$",
        '➕' => "$+$",
        '×' | '✕' | '✖' | '⨯' => r"$\times$",
        '÷' | '➗' => r"$\div$",
        '·' | '⋅' | '∙' | '•' => r"$\cdot$",
        '∗' => r"$\ast$",
        '±' => r"$\pm$",
        '√' => r"$\surd$",
        '∛' => r"${}^3\!\surd$",
        '∜' => r"${}^4\!\surd$",
        '≈' => r"$\approx$",
        '≠' => r"$\neq$",
        '≤' => r"$\leq$",
        '≥' => r"$\geq$",
        '⌊' => r"$\lfloor$",
        '⌋' => r"$\rfloor$",
        '⌈' => r"$\lceil$",
        '⌉' => r"$\rceil$",
        '∧' => r"$\land$",
        '∨' => r"$\lor$",
        '⊕' => r"$\oplus$",
        '≪' => r"$\ll$",
        '≫' => r"$\gg$",
        '‖' | '∥' => r"$\|$",
        '→' => r"$\to$",
        '↑' => r"$\uparrow$",
        '∞' => r"$\infty$",
        '°' => r"${}^\circ$",
        'Γ' => r"$\Gamma$",
        'π' => r"$\pi$",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_spelt_with_accents_however_it_was_typed() {
        assert_eq!(latex("Zoë Núñez-Lí"), r#"Zo\"{e} N\'{u}\~{n}ez-L\'{\i}"#);
        assert_eq!(latex("Zoe\u{308}"), latex("Zoë"));
        assert!(latex("Wałęsa").is_ascii() && latex_can_print("Wałęsa"));
    }

    #[test]
    fn the_signs_of_an_answer_are_mathematics() {
        assert_eq!(latex("√4²×.4̅"), r"$\surd$4\textsuperscript{2}$\times$.\={4}");
        assert_eq!(latex("*（½）"), "{}*(1/2)");
    }

    #[test]
    fn another_script_is_kept_for_a_font_that_has_it() {
        assert_eq!(latex("李"), r"\ifdefined\setmainfont 李\else ?\fi{}");
        assert_eq!(latex("ơ"), r"\ifdefined\setmainfont ơ\else o\fi{}");
        assert!(!latex_can_print("Ли"));
        assert_eq!(latex("%\u{338}"), r"\%");
    }
}
