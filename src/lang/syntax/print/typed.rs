//! School notation for text as it was typed, which keeps its `÷` and its brackets.

use super::{Markup, Printer, template::small_digit};
use crate::lang::{
    operator::Operator,
    syntax::{
        Dialect, Expr, Notation, Reader, Style,
        expr::Node,
        lexer::{Bracket, Lexeme, LexemeKind, digit_values, lex},
    },
};

impl Printer<'static> {
    /// Keeps the brackets that were typed, and prints each sign between its operands, since a
    /// fraction bar would hide the order.
    pub fn school(markup: Markup) -> Self {
        // Unicode has no fractions to avoid, and keeps its small digits.
        Self { in_line: markup != Markup::Unicode, keeps_brackets: true, ..Self::new(markup) }
    }
}

impl Printer<'_> {
    /// `text` in this markup. A side of an `=` that is not whole infix, such as `4*(4+` or
    /// `4 4 *`, is respelt sign by sign.
    pub fn print_typed(&self, text: &str) -> String {
        // Each digit and sign is to be shown, so this dialect drops no zero and refuses no `%`.
        let dialect = Dialect {
            double_factorial: true,
            spends_leading_zero: true,
            decimal_comma: self.region.has_decimal_comma(),
            ..Dialect::default()
        };
        let reader = Reader { notation: Notation::Infix, ..Reader::new(dialect) };
        let side = |side: &str| match reader.expression(side) {
            // In `2^-1 = 1/2`, the fraction is a result.
            Ok(reading) if side != text && is_proper_fraction(&reading.expr) => {
                self.print_value(side.trim())
            }
            // A note may be about the very spelling, such as `4/4(4)`.
            Ok(reading)
                if reading.notes.is_empty()
                    && has_every_sign(&reading.expr)
                    && !side.contains('#') =>
            {
                self.print(&reading.expr)
            }
            _ => self.respell(side.trim()),
        };
        if text.contains("!=") || text.trim() == "=" {
            return self.respell(text);
        }
        let equals = if self.markup == Markup::MathMl { "<mo>=</mo>" } else { " = " };
        text.split('=').map(side).collect::<Vec<_>>().join(equals)
    }

    /// A value as `Number` shows it, such as `-9/4` or `1.34×10^154`. Its `/` is a fraction bar.
    pub fn print_value(&self, value: &str) -> String {
        match self.markup {
            Markup::Unicode if !value.contains('^') => {
                self.with_decimal_mark(value).replace('-', "−")
            }
            _ if value.starts_with(char::is_alphabetic) => self.as_text(value),
            _ => Printer { in_line: false, keeps_brackets: false, ..*self }.print_typed(value),
        }
    }

    /// An operator with no operands.
    pub fn print_sign(&self, operator: Operator) -> String {
        match (operator, self.markup) {
            (Operator::Power, Markup::Latex) => "x^{y}".to_owned(),
            (Operator::Power, Markup::MathMl) => "<msup><mi>x</mi><mi>y</mi></msup>".to_owned(),
            (Operator::Power, _) => "xʸ".to_owned(),
            (Operator::Sqrt, Markup::Latex) => r"\surd ".to_owned(),
            (_, Markup::Latex) if self.sign(operator).starts_with('\\') => {
                format!("{{{}}}", self.sign(operator))
            }
            _ => self.as_text(self.sign(operator)),
        }
    }

    /// Respells each sign of `text`, and leaves all else where it stands.
    fn respell(&self, text: &str) -> String {
        let lexemes = lex(text);
        let (mut printed, mut done, mut rest) = (String::new(), 0, &lexemes[..]);
        // Where each exponent that is still open ends.
        let mut exponent_ends: Vec<usize> = Vec::new();
        while let [Lexeme { kind, span, .. }, after @ ..] = rest {
            printed += &self.as_text(&text[done..span.start]);
            (done, rest) = (span.end, after);
            let typed = span.of(text);
            match kind {
                LexemeKind::Sign(Operator::Power) => {
                    let exponent = &after[..exponent_length(after)];
                    match (exponent.last(), self.markup, in_small(text, exponent)) {
                        (None, ..) => printed += &self.print_sign(Operator::Power),
                        (Some(last), Markup::Unicode, Some(small)) => {
                            printed += &small;
                            (done, rest) = (last.span.end, &after[exponent.len()..]);
                        }
                        (Some(_), Markup::Unicode | Markup::Ascii, _) => printed.push('^'),
                        (Some(last), ..) => {
                            printed += self.exponent_marks().0;
                            exponent_ends.push(last.span.end);
                        }
                    }
                }
                LexemeKind::Sign(sign) => printed += &self.print_sign(*sign),
                LexemeKind::Word if typed.eq_ignore_ascii_case("sqrt") => {
                    printed += &self.print_sign(Operator::Sqrt);
                    // `√4` needs no brackets, unless a factorial follows them.
                    if let [open, digits, close, others @ ..] = after
                        && (open.span.of(text), digits.kind, close.span.of(text))
                            == ("(", LexemeKind::Digits, ")")
                        && !text[close.span.end..].starts_with('!')
                    {
                        printed += &self.as_text(digits.span.of(text));
                        (done, rest) = (close.span.end, others);
                    }
                }
                LexemeKind::Underscore
                    if matches!(self.markup, Markup::Unicode | Markup::MathMl)
                        && matches!(text.as_bytes()[..span.start], [.., b'.', b'0'..=b'9']) =>
                {
                    printed += &self.as_text("\u{305}");
                }
                LexemeKind::Point => printed += &self.as_text(&self.region.decimal(typed)),
                _ => printed += &self.as_text(typed),
            }
            while exponent_ends.pop_if(|end| *end <= done).is_some() {
                printed += self.exponent_marks().1;
            }
        }
        printed += &self.as_text(&text[done..]);
        printed.replace("</mtext><mtext>", "")
    }

    fn exponent_marks(&self) -> (&'static str, &'static str) {
        match self.markup {
            Markup::Latex => ("{}^{", "}"),
            _ => ("<msup><mrow/><mrow>", "</mrow></msup>"),
        }
    }

    /// Someone's text, which must not be taken for markup.
    fn as_text(&self, text: &str) -> String {
        let latex = |c: char| match c {
            '{' | '}' | '#' | '$' | '%' | '&' | '_' | ' ' => format!("\\{c}"),
            '\\' => r"\backslash ".to_owned(),
            _ if c.is_ascii_graphic() && c != '~' => c.to_string(),
            _ => "?".to_owned(),
        };
        match self.markup {
            _ if text.is_empty() => String::new(),
            Markup::Ascii | Markup::Unicode => text.to_owned(),
            Markup::Latex => text.chars().map(latex).collect(),
            Markup::MathMl => {
                let escaped = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                format!("<mtext>{}</mtext>", escaped.replace(' ', "\u{a0}"))
            }
        }
    }
}

fn is_proper_fraction(expr: &Expr) -> bool {
    let wholes: Vec<_> = expr.literals().map(|(literal, _)| literal.to_whole()).collect();
    expr.operators().eq([Operator::Divide])
        && matches!(wholes[..], [Some(top), Some(bottom)] if top < bottom)
}

/// Whether no sign is left unwritten, as one is in `4(4)` and in `2½`.
fn has_every_sign(expr: &Expr) -> bool {
    let is_unwritten = |node: &Node| node.style != Style::Sign && node.span.range().is_empty();
    !expr.nodes().iter().any(is_unwritten)
}

/// How many of the lexemes after a `^` are its exponent: a minus, and a number, word or bracket.
fn exponent_length(after: &[Lexeme]) -> usize {
    let kind = |index: usize| after.get(index).map(|lexeme| lexeme.kind);
    let start = usize::from(kind(0) == Some(LexemeKind::Sign(Operator::Subtract)));
    let is_in_number = |&(index, lexeme): &(usize, &Lexeme)| {
        matches!(lexeme.kind, LexemeKind::Digits | LexemeKind::Point)
            && (index == 0 || lexeme.touches)
    };
    let mut depth = 0;
    let closes = |lexeme: &Lexeme| {
        depth += i32::from(matches!(lexeme.kind, LexemeKind::Open(_)));
        depth -= i32::from(matches!(lexeme.kind, LexemeKind::Close(_)));
        depth == 0
    };
    match kind(start) {
        // In RPN, a space follows the sign.
        _ if after.first().is_some_and(|first| !first.touches) => 0,
        Some(LexemeKind::Word) => start + 1,
        Some(LexemeKind::Digits | LexemeKind::Point) => {
            start + after[start..].iter().enumerate().take_while(is_in_number).count()
        }
        Some(LexemeKind::Open(_)) => {
            after[start..].iter().position(closes).map_or(after.len(), |close| start + close + 1)
        }
        _ => 0,
    }
}

/// `exponent` in small characters, if Unicode has them all.
fn in_small(text: &str, exponent: &[Lexeme]) -> Option<String> {
    let small = |lexeme: &Lexeme| {
        let typed = lexeme.span.of(text);
        let sign = match (lexeme.kind, typed) {
            (LexemeKind::Digits, _) => return Some(digit_values(typed).map(small_digit).collect()),
            (LexemeKind::Sign(Operator::Add), _) => '⁺',
            (LexemeKind::Sign(Operator::Subtract), _) => '⁻',
            (LexemeKind::Open(Bracket::Round), _) => '⁽',
            (LexemeKind::Close(Bracket::Round), _) => '⁾',
            (_, "b") => 'ᵇ',
            (_, "n") => 'ⁿ',
            _ => return None,
        };
        Some(sign.to_string())
    };
    exponent.iter().map(small).collect()
}
