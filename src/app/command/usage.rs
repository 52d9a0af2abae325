//! Clap's errors, worded from their kind and their parts.

use std::{error::Error, num::ParseIntError};

use clap::error::{ContextKind, ContextValue, ErrorKind};

use crate::{
    app::output::InputMode,
    lang::diagnostic::{Diagnostic, excerpt},
};

pub(super) fn usage_error(error: &clap::Error, mode: InputMode) -> Diagnostic {
    let texts = |kind| match error.get(kind) {
        Some(ContextValue::Strings(texts)) => texts.clone(),
        Some(ContextValue::None) | None => Vec::new(),
        Some(value) => vec![value.to_string()],
    };
    let quoted = |kind| {
        let texts = texts(kind).into_iter().map(|text| format!("`{}`", excerpt(text.trim())));
        texts.collect::<Vec<_>>().join(" and ")
    };
    let (argument, value) = (quoted(ContextKind::InvalidArg), quoted(ContextKind::InvalidValue));
    let message = match error.kind() {
        ErrorKind::InvalidValue if value == "``" => format!("{argument} needs a value"),
        ErrorKind::InvalidValue => format!("{value} is not a choice for {argument}"),
        ErrorKind::ValueValidation => {
            let why = match error.source() {
                Some(why) if why.is::<ParseIntError>() => {
                    ": it needs a whole number in its range".to_owned()
                }
                why => why.map(|why| format!(": {why}")).unwrap_or_default(),
            };
            format!("{argument} cannot be {value}{why}")
        }
        ErrorKind::UnknownArgument => format!("{argument} is not expected here"),
        ErrorKind::TooManyValues => format!("{value} is one value too many for {argument}"),
        ErrorKind::MissingRequiredArgument => format!("this also needs {argument}"),
        ErrorKind::ArgumentConflict => match quoted(ContextKind::PriorArg).as_str() {
            "" => format!("{argument} cannot be used with the other arguments"),
            prior => format!("{argument} cannot be used with {prior}"),
        },
        ErrorKind::InvalidUtf8 => "an argument is not valid text".to_owned(),
        _ => "these arguments cannot be read".to_owned(),
    };

    let meant = [ContextKind::SuggestedArg, ContextKind::SuggestedValue].map(texts).concat();
    let choices = texts(ContextKind::ValidValue);
    let usage = texts(ContextKind::Usage).concat();
    let help = if let Some(meant) = meant.last() {
        format!("did you mean `{meant}`?")
    } else if !choices.is_empty() {
        format!("choose from: {}", choices.join(", "))
    } else if let Some((_, words)) = usage.split_once("fours ") {
        format!("write it as {}", mode.typed(words.trim()))
    } else {
        "--help shows what is expected".to_owned()
    };
    Diagnostic::usage(message).with_help(help)
}
