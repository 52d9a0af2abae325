//! Words and mathematics, in each kind of document.

use maud::{Markup as Html, html};

use crate::{
    app::render::{escape, html},
    lang::{
        diagnostic::{Message, Segment},
        number::{Rational, Signed, UnsignedAbs},
        syntax::{Expr, Markup, Printer},
    },
    school::teach::worksheet::{Fragment, Side},
};

pub(crate) fn phrase_html(phrase: &[Fragment]) -> Html {
    html! {
        @for fragment in phrase {
            @match fragment {
                Fragment::Words(words) => (html::prose(&words.into())),
                Fragment::Code(code) => code { (code) },
                Fragment::Rpn(expr) => code { (rpn(expr, Markup::Unicode)) },
                Fragment::Maths(sides) => (html::math(&equation(sides, Markup::MathMl))),
            }
        }
    }
}

/// In ASCII and Unicode it is plain text, which is not yet escaped for any document.
pub(super) fn written(phrase: &[Fragment], markup: Markup) -> String {
    if markup == Markup::MathMl {
        return phrase_html(phrase).into_string();
    }
    let fragment = |fragment: &Fragment| match (fragment, markup) {
        (Fragment::Maths(sides), _) => equation(sides, markup),
        (Fragment::Rpn(expr), _) => rpn(expr, markup),
        (Fragment::Words(words), Markup::Latex) => {
            let message = Message::from(words);
            let part = |segment: Segment| match segment {
                Segment::Words(words) => escape::latex(&words),
                Segment::Math(math) => format!("${}$", math.print(markup)),
            };
            message.segments().map(part).collect()
        }
        (Fragment::Words(words), Markup::Unicode) => Message::from(words).to_unicode(),
        (Fragment::Code(code), Markup::Latex) => {
            // An ordinary space would stretch after `!`, as at the end of a sentence.
            format!(r"\texttt{{{}}}", escape::latex(code).replace(' ', r"\ "))
        }
        (Fragment::Words(text) | Fragment::Code(text), _) => text.clone(),
    };
    phrase.iter().map(fragment).collect()
}

/// Spaced RPN, with the signs of `markup`.
pub(crate) fn rpn(expr: &Expr, markup: Markup) -> String {
    let spaced = expr.spaced_rpn();
    let words = spaced.split(' ').map(|word| Printer::school(markup).print_typed(word));
    match markup {
        Markup::Ascii => spaced,
        Markup::Latex => format!("${}$", Vec::from_iter(words).join(r"\enspace ")),
        Markup::Unicode | Markup::MathMl => Vec::from_iter(words).join(" "),
    }
}

pub(crate) fn equation(sides: &[Side], markup: Markup) -> String {
    let printer = Printer::new(markup);
    let side = |side: &Side| match side {
        Side::Typeset(expr) => printer.print(expr),
        Side::InLine(expr) => Printer::school(markup).print(expr),
        Side::Value(value) => number(value, markup),
        Side::Typed(text) => Printer::school(markup).print_typed(text),
        Side::Holes(shape) => with_holes(shape, markup),
    };
    let sides: Vec<String> = sides.iter().map(side).collect();
    match markup {
        Markup::Ascii | Markup::Unicode => sides.join(" = "),
        Markup::Latex => format!("${}$", sides.join(" = ")),
        Markup::MathMl => sides.join("<mo>=</mo>"),
    }
}

/// A circle for each missing operator, and a box for each missing digit. The printer sets the rest,
/// with a `+` or a `0` standing in for them.
fn with_holes(shape: &str, markup: Markup) -> String {
    let (hole, filler, [unicode, latex]) = if shape.contains('?') {
        ("?", "+", ["○", r"\bigcirc"])
    } else {
        ("_", "0", ["□", r"\fbox{\phantom{8}}"])
    };
    let drawn = match markup {
        Markup::Ascii => hole,
        Markup::Unicode | Markup::MathMl => unicode,
        Markup::Latex => latex,
    };
    let filled = Printer::school(markup).print_typed(&shape.replace(hole, filler));
    if markup != Markup::MathMl {
        return filled.replace(filler, drawn);
    }
    filled.replace(&format!(">{filler}<"), &format!(" class=\"hole\">{drawn}<"))
}

fn number(value: &Rational, markup: Markup) -> String {
    let (top, bottom) = (value.numerator().unsigned_abs(), value.denominator());
    let size = match (markup, value.is_int()) {
        (Markup::MathMl, true) => format!("<mn>{top}</mn>"),
        (Markup::MathMl, false) => format!("<mfrac><mn>{top}</mn><mn>{bottom}</mn></mfrac>"),
        (_, true) => top.to_string(),
        (Markup::Latex, false) => format!(r"\frac{{{top}}}{{{bottom}}}"),
        (_, false) => format!("{top}/{bottom}"),
    };
    match markup {
        _ if !value.is_negative() => size,
        Markup::Ascii | Markup::Latex => format!("-{size}"),
        Markup::Unicode => format!("−{size}"),
        Markup::MathMl => format!("<mrow><mo>−</mo>{size}</mrow>"),
    }
}
