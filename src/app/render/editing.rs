//! The line that is being typed.

use super::{TermStyle, Tone, text::safe_echo};
use crate::{
    app::output::editing::{Highlight, Preview, TokenClass},
    lang::{diagnostic::excerpt, rules::RuleSet},
};

/// A pasted escape is drawn as a visible character, with or without colour.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub(crate) fn paint(text: &str, highlights: &[Highlight], style: TermStyle) -> String {
    let (mut painted, mut done) = (String::new(), 0);
    for Highlight { span, class } in highlights {
        let tone = match class {
            TokenClass::Command => Tone::Strong,
            TokenClass::Number => Tone::Number,
            TokenClass::Operator => Tone::Operator,
            TokenClass::Comment => Tone::Dim,
            TokenClass::MatchedBracket => Tone::Focus,
            TokenClass::Invalid => Tone::Bad,
        };
        painted += &safe_echo(&text[done..span.start]);
        painted += &style.paint(tone, safe_echo(span.of(text)));
        done = span.end;
    }
    painted + &safe_echo(&text[done..])
}

/// What stands after the cursor.
pub(crate) fn preview(preview: &Preview, rules: &RuleSet, style: TermStyle) -> String {
    let (value, spent) = (excerpt(&preview.result.predicate()), rules.stock.counted(preview.spent));
    let warning = if preview.breaks_rules { ", against the rules" } else { "" };
    style.spell(&format!("   {value}  ({spent}{warning})")).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn without_colour_only_escapes_change() {
        let number = Highlight { span: (0..1).into(), class: TokenClass::Number };
        assert_eq!(paint("4\u{1b}[2J\n:run x", &[number], TermStyle::PLAIN), "4�[2J\n:run x");
    }
}
