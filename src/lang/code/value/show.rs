//! Values as text.

use std::{fmt::Write, mem};

use super::{Value, ValueKind, Walk, check_text_length};
use crate::lang::{
    code::{error::Outcome, gauge::Gauge, token::ESCAPES},
    diagnostic::excerpt,
};

/// A brief list or record is cut short after about this many bytes.
const BRIEF_BYTES: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    Brief,
    Full,
    Code,
}

impl Value {
    /// In full, as `print` and a text's holes show it.
    pub fn to_text(&self, gauge: &mut Gauge) -> Outcome<String> {
        let mut text = String::new();
        self.write_plain(&mut text, gauge)?;
        Ok(text)
    }

    /// Code that gives it back, unless it holds a function or a number with no short exact form.
    pub fn to_code(&self, gauge: &mut Gauge) -> Outcome<String> {
        let mut text = String::new();
        self.write(&mut text, Detail::Code, gauge)?;
        Ok(text)
    }

    /// Short enough for a sentence.
    pub fn brief(&self) -> String {
        let mut text = String::new();
        // What was written before a failure is still worth showing.
        let _ = self.write(&mut text, Detail::Brief, &mut Gauge::default());
        if self.kind() == ValueKind::Text { excerpt(&text) } else { text }
    }

    /// As it stands in an answer or a command. A decimal is as it was written, and a list is as
    /// `search` takes one: `1,5,7..9`.
    pub fn to_argument(&self, gauge: &mut Gauge) -> Outcome<String> {
        match self {
            Self::Exact(exact) => match &exact.written {
                Some(written) => Ok(written.clone()),
                // With a space, 1 + √5 would be three of a command's words.
                None => Ok(self.to_text(gauge)?.replace(' ', "")),
            },
            Self::List(_) | Self::Sequence(_) => match Walk::over(self, 0)? {
                Walk::Range(range) if !range.is_empty() => {
                    Ok(format!("{}..{}", range.start(), range.end()))
                }
                mut walk => {
                    let (mut text, mut separator) = (String::new(), "");
                    while let Some(item) = walk.next(gauge)? {
                        text.extend([mem::replace(&mut separator, ","), &item.to_argument(gauge)?]);
                        check_text_length(text.len())?;
                    }
                    Ok(text)
                }
            },
            _ => self.to_text(gauge),
        }
    }

    /// The items of a list, with `separator` between each two.
    pub(in crate::lang::code) fn joined(
        &self,
        separator: &str,
        gauge: &mut Gauge,
    ) -> Outcome<Self> {
        let (mut walk, mut text, mut before) = (Walk::over(self, 0)?, String::new(), "");
        while let Some(item) = walk.next(gauge)? {
            text += mem::replace(&mut before, separator);
            item.write_plain(&mut text, gauge)?;
        }
        Self::new_text(text, gauge)
    }

    /// A text is written without its quotes.
    pub(in crate::lang::code) fn write_plain(
        &self,
        text: &mut String,
        gauge: &mut Gauge,
    ) -> Outcome<()> {
        let Self::Text(own) = self else { return self.write(text, Detail::Full, gauge) };
        check_text_length(text.len() + own.len())?;
        text.push_str(own);
        Ok(())
    }

    fn write(&self, text: &mut String, detail: Detail, gauge: &mut Gauge) -> Outcome<()> {
        match self {
            Self::Unset | Self::None => text.push_str("none"),
            Self::Truth(truth) => _ = write!(text, "{truth}"),
            Self::Whole(whole) => _ = write!(text, "{whole}"),
            Self::Fraction { top, bottom } => _ = write!(text, "{top}/{bottom}"),
            Self::Function(_) => text.push_str("a function"),
            Self::Exact(exact) if detail == Detail::Brief => text.push_str(&exact.number.brief()),
            Self::Exact(exact) => {
                let number = exact.number.clone().settled(&mut gauge.meter()?)?;
                gauge.poll()?;
                let formula = number.formula().unwrap_or_else(|| number.brief());
                match &exact.written {
                    Some(written) if detail == Detail::Code => text.push_str(written),
                    _ if detail == Detail::Code && number.as_rational().is_none() => {
                        text.extend(["number(\"", &formula, "\")"])
                    }
                    _ => text.push_str(&formula),
                }
            }
            Self::Text(own) => {
                text.push('"');
                for character in own.chars() {
                    match ESCAPES.iter().find(|(_, escaped)| *escaped == character) {
                        Some((escape, _)) => text.push_str(escape),
                        None => text.push(character),
                    }
                }
                text.push('"');
            }
            Self::List(_) | Self::Sequence(_) => {
                let (mut walk, mut separator) = (Walk::over(self, 0)?, "");
                text.push('[');
                while let Some(item) = walk.next(gauge)? {
                    text.push_str(mem::replace(&mut separator, ", "));
                    if detail == Detail::Brief && text.len() > BRIEF_BYTES {
                        text.push_str("...");
                        break;
                    }
                    item.write(text, detail, gauge)?;
                }
                text.push(']');
            }
            Self::Record(_) => {
                let mut separator = "";
                text.push('{');
                for (name, value) in self.fields().into_iter().flatten() {
                    text.push_str(mem::replace(&mut separator, ", "));
                    if detail == Detail::Brief && text.len() > BRIEF_BYTES {
                        text.push_str("...");
                        break;
                    }
                    text.extend([name, ": "]);
                    value.write(text, detail, gauge)?;
                }
                text.push('}');
            }
        }
        check_text_length(text.len())
    }
}
