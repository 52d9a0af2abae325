//! The one lexer: every spelling of every sign, in every notation.
//!
//! Lexemes are small, because the notations group them differently: `4.4` is one number in infix
//! and two in compact RPN, and `**` is one operator or two.

use logos::Logos;

use crate::lang::{diagnostic::Span, operator::Operator};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bracket {
    Round,
    Square,
    Curly,
    Floor,
    Ceiling,
}

impl Bracket {
    /// What the bracket does to its contents, beside grouping them.
    pub(super) fn rounding(self) -> Option<Operator> {
        match self {
            Self::Floor => Some(Operator::Floor),
            Self::Ceiling => Some(Operator::Ceiling),
            Self::Round | Self::Square | Self::Curly => None,
        }
    }
}

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LexemeKind {
    #[regex("[0-9０-９]+")]
    Digits,
    #[regex("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")]
    RaisedDigits,
    #[token("⁻")]
    RaisedMinus,
    #[regex("[A-Za-z]+")]
    Word,
    #[regex(r"\\?\.|．")]
    Point,
    #[regex("[,，]")]
    Comma,
    #[regex(r"\\?_|＿")]
    Underscore,
    #[regex(r"\.\.\.+|[…⋯]")]
    Ellipsis,
    /// A mark after a digit that says it recurs.
    #[regex("[~～'’‘′`´¯‾˙]")]
    RecurMark,
    /// A bar or dot that combines with the digit before it.
    #[regex("[\u{304}\u{305}\u{307}]")]
    Overmark,
    /// `\overline`, `\bar` or `\dot`.
    Overline,
    #[regex(r"\\?\+|[＋﹢➕]", |_| Operator::Add)]
    #[regex(r"\\?-|[−–—‐‑‒﹣－➖]", |_| Operator::Subtract)]
    #[regex(r"\\?\*|[×✕✖⨯·⋅∙•∗＊ｘхХ]", |_| Operator::Multiply)]
    #[regex("[/:÷∕⁄／∶：➗]", |_| Operator::Divide)]
    #[regex(r"\\?\^|[＾ˆ↑]", |_| Operator::Power)]
    #[regex("[√⎷✓✔]", |_| Operator::Sqrt)]
    #[regex("[!！❗]", |_| Operator::Factorial)]
    #[regex(r"\\?%|％", |_| Operator::Percent)]
    #[token("Γ", |_| Operator::Gamma)]
    #[regex("[&∧]", |_| Operator::And)]
    #[regex("[⊕⊻]", |_| Operator::Xor)]
    #[regex("[|∨]", |_| Operator::Or)]
    #[regex(r"[‖∥]|\\\|", |_| Operator::Join)]
    #[token("≪", |_| Operator::ShiftLeft)]
    #[token("≫", |_| Operator::ShiftRight)]
    Sign(Operator),
    /// A sign that, alone, is an operator only in compact RPN.
    #[token("<", |_| Operator::ShiftLeft)]
    #[token(">", |_| Operator::ShiftRight)]
    #[token("@", |_| Operator::Xor)]
    CompactSign(Operator),
    /// The single character that phones put for `!!`.
    #[token("‼")]
    DoubleBang,
    /// A root sign with its degree built in.
    #[token("∛", |_| 3)]
    #[token("∜", |_| 4)]
    NthRoot(u8),
    /// A fraction in one character.
    #[regex("[¼-¾⅐-⅞]")]
    VulgarFraction,
    /// `\frac`.
    Fraction,
    /// `\binom`.
    Binomial,
    #[regex(r"\\?\(|（", |_| Bracket::Round)]
    #[regex(r"\\?\[|［", |_| Bracket::Square)]
    #[regex(r"\\?\{|｛", |_| Bracket::Curly)]
    #[token("⌊", |_| Bracket::Floor)]
    #[token("⌈", |_| Bracket::Ceiling)]
    Open(Bracket),
    #[regex(r"\\?\)|）", |_| Bracket::Round)]
    #[regex(r"\\?\]|］", |_| Bracket::Square)]
    #[regex(r"\\?\}|｝|</sup>", |_| Bracket::Curly)]
    #[token("⌋", |_| Bracket::Floor)]
    #[token("⌉", |_| Bracket::Ceiling)]
    Close(Bracket),
    #[regex("==?|＝")]
    Equals,
    Unknown,

    // `lex` resolves these five, and hands none of them on.
    #[regex(r"[\s$]+|\\[,;: ]")]
    Space,
    #[regex("[\u{ad}\u{200b}-\u{200f}\u{202a}-\u{202c}\u{2060}-\u{2062}\u{fe0e}\u{fe0f}\u{feff}]")]
    Invisible,
    #[regex(r"\\[A-Za-z]+|\\!")]
    Latex,
    #[token("#")]
    Comment,
    /// Markdown's superscript, which is read as `^{`.
    #[token("<sup>")]
    Sup,
}

/// A piece of the text as it was typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lexeme {
    pub kind: LexemeKind,
    pub span: Span,
    /// Whether it follows the one before with no space between.
    pub touches: bool,
}

/// Splits `text`, up to any comment. It never fails: what it does not know is [`LexemeKind::Unknown`].
pub(crate) fn lex(text: &str) -> Vec<Lexeme> {
    lex_with_comment(text).0
}

/// As [`lex`], and also says where the comment is.
pub(super) fn lex_with_comment(text: &str) -> (Vec<Lexeme>, Option<Span>) {
    let mut lexemes = Vec::with_capacity(text.len().min(64));
    let mut lexer = LexemeKind::lexer(text);
    let (mut touches, mut in_latex) = (false, None);
    while let Some(kind) = lexer.next() {
        let (mut kind, mut span) = (kind.unwrap_or(LexemeKind::Unknown), Span::from(lexer.span()));
        if kind == LexemeKind::Latex {
            let name = &lexer.slice()[1..];
            kind = latex(name);
            // `\!` is a thin space in LaTeX, and an escaped factorial in Markdown.
            if name == "!" && !*in_latex.get_or_insert_with(|| has_latex(text)) {
                kind = LexemeKind::Sign(Operator::Factorial);
            } else if kind == LexemeKind::Word {
                span.start += 1;
            } else if let Some(word) = upright_word(name, lexer.remainder()) {
                kind = LexemeKind::Word;
                span = Span::new(1, 1 + word.len()).shifted(span.end);
                lexer.bump(word.len() + 2);
            }
        }
        match kind {
            LexemeKind::Comment => return (lexemes, Some(Span::new(span.start, text.len()))),
            LexemeKind::Space => touches = false,
            LexemeKind::Invisible => {}
            LexemeKind::Sup => {
                let (power, open) =
                    (Span::new(span.start, span.start + 1), Span::new(span.start + 1, span.end));
                lexemes.push(Lexeme {
                    kind: LexemeKind::Sign(Operator::Power),
                    span: power,
                    touches,
                });
                lexemes.push(Lexeme {
                    kind: LexemeKind::Open(Bracket::Curly),
                    span: open,
                    touches: true,
                });
                touches = true;
            }
            _ => {
                lexemes.push(Lexeme { kind, span, touches });
                touches = true;
            }
        }
    }
    (lexemes, None)
}

fn latex(command: &str) -> LexemeKind {
    match command {
        "times" | "cdot" | "ast" => LexemeKind::Sign(Operator::Multiply),
        "div" => LexemeKind::Sign(Operator::Divide),
        "sqrt" | "surd" => LexemeKind::Sign(Operator::Sqrt),
        "land" | "wedge" => LexemeKind::Sign(Operator::And),
        "oplus" | "veebar" => LexemeKind::Sign(Operator::Xor),
        "lor" | "vee" => LexemeKind::Sign(Operator::Or),
        "bmod" | "mod" => LexemeKind::Sign(Operator::Modulo),
        "Vert" | "parallel" => LexemeKind::Sign(Operator::Join),
        "ll" => LexemeKind::Sign(Operator::ShiftLeft),
        "gg" => LexemeKind::Sign(Operator::ShiftRight),
        "frac" | "dfrac" | "tfrac" | "cfrac" => LexemeKind::Fraction,
        "binom" | "dbinom" | "tbinom" => LexemeKind::Binomial,
        "overline" | "bar" | "dot" => LexemeKind::Overline,
        "dots" | "ldots" | "cdots" => LexemeKind::Ellipsis,
        "lfloor" => LexemeKind::Open(Bracket::Floor),
        "rfloor" => LexemeKind::Close(Bracket::Floor),
        "lceil" => LexemeKind::Open(Bracket::Ceiling),
        "rceil" => LexemeKind::Close(Bracket::Ceiling),
        "Gamma" | "log" | "ln" | "lg" => LexemeKind::Word,
        "!" | "quad" | "qquad" | "displaystyle" | "textstyle" => LexemeKind::Space,
        "left" | "right" => LexemeKind::Invisible,
        _ => match command.trim_end_matches(['l', 'r']) {
            "big" | "Big" | "bigg" | "Bigg" => LexemeKind::Invisible,
            _ => LexemeKind::Unknown,
        },
    }
}

/// The `sq` of `\operatorname{sq}`.
fn upright_word<'a>(command: &str, rest: &'a str) -> Option<&'a str> {
    let inside = rest.strip_prefix('{')?;
    let (word, after) = inside.split_at(inside.find(|c: char| !c.is_ascii_alphabetic())?);
    let is_upright = matches!(command, "operatorname" | "mathrm" | "mathbin" | "text");
    (is_upright && !word.is_empty() && after.starts_with('}')).then_some(word)
}

fn has_latex(text: &str) -> bool {
    let is_command = |after: &str| after.starts_with(|c: char| c.is_ascii_alphabetic());
    text.contains('$') || text.split('\\').skip(1).any(is_command)
}

/// The values of the digits in a [`LexemeKind::Digits`] or [`LexemeKind::RaisedDigits`] lexeme.
#[inline]
pub(super) fn digit_values(text: &str) -> impl Iterator<Item = u8> {
    text.chars().map(|digit| match digit {
        '¹' => 1,
        '²' => 2,
        '³' => 3,
        // The ASCII, full-width and other raised digits each start at a multiple of 16.
        _ => (u32::from(digit) % 16) as u8,
    })
}
