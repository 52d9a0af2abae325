//! How often an operator must or may appear.

use std::{fmt, str::FromStr};

use super::error::RulesError;
use crate::lang::diagnostic::Diagnostic;

/// Both ends count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Uses {
    pub least: u32,
    /// [`Self::UNLIMITED`] if there is no upper end.
    pub most: u32,
}

impl Uses {
    pub const UNLIMITED: u32 = u32::MAX;

    /// "exactly once", "at most twice".
    pub fn in_words(self) -> String {
        match (self.least, self.most) {
            (0, Self::UNLIMITED) => "as often as you like".to_owned(),
            (least, Self::UNLIMITED) => format!("at least {}", times(least)),
            (least, most) if least == most => format!("exactly {}", times(most)),
            (0, most) => format!("at most {}", times(most)),
            (least, most) => format!("from {least} to {most} times"),
        }
    }
}

pub(super) fn times(count: u32) -> String {
    match count {
        1 => "once".to_owned(),
        2 => "twice".to_owned(),
        _ => format!("{count} times"),
    }
}

/// Reads `1`, `0..2`, `..2` or `1..`.
impl FromStr for Uses {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        let end = |end: &str, if_open: u32| match end.trim() {
            "" => Some(if_open),
            count => count.parse().ok(),
        };
        let ends = match text.split_once("..") {
            Some((least, most)) => {
                end(least, 0).zip(end(most.strip_prefix('=').unwrap_or(most), Self::UNLIMITED))
            }
            None => text.trim().parse().ok().map(|count| (count, count)),
        };
        let uses =
            ends.filter(|(least, most)| least <= most).map(|(least, most)| Self { least, most });
        uses.ok_or_else(|| RulesError::BadUses(text).into())
    }
}

impl fmt::Display for Uses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (least, Self::UNLIMITED) => write!(f, "{least}.."),
            (least, most) if least == most => write!(f, "{least}"),
            (least, most) => write!(f, "{least}..{most}"),
        }
    }
}
