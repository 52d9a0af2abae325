//! The frame of a self-contained HTML page. Maud escapes all that is put into its templates.

use maud::{DOCTYPE, Markup as Html, PreEscaped, html};

use super::text;
use crate::lang::{
    diagnostic::{Message, Segment},
    operator::Operator::{self, And, Join, Or, ShiftLeft, ShiftRight, Xor},
    syntax::Markup,
};

const STYLE: &str = concat!(include_str!("page.css"), include_str!("fontless_math.css"));

/// Operators whose signs ordinary fonts lack. A page spells them as they are typed.
const RARE_SIGNS: [Operator; 6] = [And, Or, Xor, ShiftLeft, ShiftRight, Join];

/// `style` is more CSS. The page's mathematics needs no maths font.
pub(crate) fn page(title: &str, style: &'static str, body: Html) -> String {
    finish(html! {
        (DOCTYPE) "\n"
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) (PreEscaped(style)) }
            }
            body { (without_rare_signs(body)) }
        }
    })
}

fn without_rare_signs(body: Html) -> Html {
    let element = |sign: &str| html! { mo { (sign) } }.into_string();
    PreEscaped(RARE_SIGNS.iter().fold(body.into_string(), |body, operator| {
        body.replace(&element(operator.row().unicode), &element(operator.row().ascii))
    }))
}

/// A whole HTML or SVG document as text. It may be printed, so it holds no control characters.
pub(crate) fn finish(document: Html) -> String {
    text::safe_lines(&document.into_string())
}

/// The `<math>` element around what the MathML printer wrote. Display style keeps fractions large
/// enough to read.
pub(crate) fn math(mathml: &str) -> Html {
    html! { math displaystyle="true" { (PreEscaped(mathml)) } }
}

/// `message` with its mathematics typeset, and with what it has between backticks set as code.
pub(crate) fn prose(message: &Message) -> Html {
    html! {
        @for segment in message.segments() {
            @match segment {
                Segment::Math(part) => (math(&part.print(Markup::MathMl))),
                Segment::Words(words) => @for (index, piece) in words.split('`').enumerate() {
                    @if index % 2 == 0 { (piece) } @else { code { (piece) } }
                },
            }
        }
    }
}
