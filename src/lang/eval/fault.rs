//! A failure of the arithmetic, as a diagnostic.

use crate::lang::{
    diagnostic::{Diagnostic, ErrorKind, Span},
    number::Fault,
};

/// A stop is no fault of the text, so it points at nothing.
pub(super) fn diagnose(fault: Fault, span: Span, label: &str) -> Diagnostic {
    match fault {
        Fault::Stopped(_) => fault.into(),
        _ => Diagnostic::from(fault).at(span, label),
    }
}

impl From<Fault> for Diagnostic {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Domain { why, .. } => {
                Self::new(ErrorKind::Domain, why.message()).with_help(why.help())
            }
            Fault::Limit(limit) => {
                Self::limit(limit.to_string()).with_help("try it with smaller numbers")
            }
            Fault::Undecided(doubt) => Self::new(ErrorKind::Undecided, doubt.to_string())
                .with_help("fours only says what it can prove; try writing it in a simpler way"),
            Fault::Stopped(stop) => stop.into(),
        }
    }
}
