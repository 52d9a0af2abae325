//! What a stream can show, and the few styles that text is given.

use std::{borrow::Cow, fmt::Display};

use anstyle::{AnsiColor, Style};

use super::text;
use crate::{
    app::output::{Appearance, Charset, ColorChoice},
    lang::syntax::Region,
};

/// What a piece of text means. Only [`TermStyle`] knows its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Dim,
    Strong,
    Good,
    Bad,
    Warning,
    Number,
    Operator,
    /// The place to look, such as the bracket that matches.
    Focus,
}

impl Tone {
    fn ansi(self) -> Style {
        match self {
            Self::Dim => Style::new().dimmed(),
            Self::Strong => Style::new().bold(),
            Self::Good => AnsiColor::Green.on_default(),
            Self::Bad => AnsiColor::Red.on_default(),
            Self::Warning => AnsiColor::Yellow.on_default(),
            Self::Number => AnsiColor::Cyan.on_default(),
            Self::Operator => AnsiColor::Magenta.on_default(),
            Self::Focus => Style::new().bold().underline(),
        }
    }
}

/// What a stream of text can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TermStyle {
    pub color: bool,
    pub unicode: bool,
    /// In columns.
    pub width: usize,
}

impl TermStyle {
    /// For a file or a pipe.
    pub const PLAIN: Self = Self { color: false, unicode: true, width: 80 };

    /// This style, with whatever the user has chosen in place of what was detected.
    pub fn with(self, chosen: Appearance) -> Self {
        let color = match chosen.color {
            ColorChoice::Auto => self.color,
            choice => choice == ColorChoice::Always,
        };
        let unicode = match chosen.charset {
            Charset::Auto => self.unicode,
            choice => choice == Charset::Unicode,
        };
        Self { color, unicode, ..self }
    }

    pub fn paint(self, tone: Tone, text: impl Display) -> String {
        let style = if self.color { tone.ansi() } else { Style::new() };
        format!("{style}{text}{style:#}")
    }

    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        if self.unicode { unicode } else { ascii }
    }

    /// `text`, with signs such as `√` spelt in ASCII if they cannot be shown.
    pub fn spell(self, text: &str) -> Cow<'_, str> {
        if self.unicode { text.into() } else { text::to_ascii(text) }
    }

    /// `text` in lines that fit, the first led by `lead` and the rest lined up under it.
    pub fn wrap(self, lead: &str, text: &str) -> String {
        let indent = " ".repeat(text::width(lead));
        let options =
            textwrap::Options::new(self.width).initial_indent(lead).subsequent_indent(&indent);
        textwrap::fill(
            &self.spell(&Region::current().terms(text)),
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        )
    }
}
