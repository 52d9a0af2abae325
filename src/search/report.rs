//! What a search found, and what it can vouch for.

use std::{fmt, sync::Arc};

use super::Bounds;
use crate::{budget::Stop, diagnostic::Diagnostic, number::Rational, syntax::Expr};

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Halt {
    #[error("{0}")]
    Stopped(Stop),
    #[error("the memory allowed ran out")]
    OutOfMemory,
}

/// An expression that the evaluator and the rule checker have passed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Answer {
    pub expr: Expr,
    /// Whether no better answer exists at all, rather than none within the bounds.
    pub proved_best: bool,
}

/// A value near a target, and a way to make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Neighbour {
    pub value: Rational,
    pub expr: Expr,
}

/// What became of one target. `nearest` has the closest value made on each side, the closer first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found(Answer),
    /// Every expression that the rules allow was tried.
    Impossible {
        nearest: Vec<Arc<Neighbour>>,
    },
    /// No expression within the bounds makes it.
    NotFound {
        nearest: Vec<Arc<Neighbour>>,
    },
}

impl Outcome {
    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Self::Found(answer) => Some(answer),
            Self::Impossible { .. } | Self::NotFound { .. } => None,
        }
    }

    pub fn nearest(&self) -> &[Arc<Neighbour>] {
        match self {
            Self::Found(_) => &[],
            Self::Impossible { nearest } | Self::NotFound { nearest } => nearest,
        }
    }
}

/// The bounds that applied to a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub values: Bounds,
    /// The most pieces tried, where the rules allow any number.
    pub max_pieces: Option<usize>,
    pub max_length: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Report {
    /// One for each target, in order.
    pub results: Vec<Outcome>,
    /// If this is set, the results are those that were known by then.
    pub stopped: Option<Halt>,
    pub bounds: Extent,
}

impl Report {
    /// The results, for a caller that has no use for a part of them.
    pub fn finished(self) -> Result<Vec<Outcome>, Diagnostic> {
        match self.stopped {
            None => Ok(self.results),
            Some(Halt::Stopped(stop)) => Err(stop.into()),
            Some(halt @ Halt::OutOfMemory) => Err(Diagnostic::limit(halt.to_string())),
        }
    }
}

/// A list in words, without a capital or a full stop.
impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Bounds { room, negatives, .. } = self.values;
        let sign = if negatives { "" } else { "positive " };
        let mut parts = vec![format!(
            "{sign}steps up to 2^{}, or {} bits for a fraction",
            room.whole_bits, room.fraction_bits
        )];
        if !self.values.is_widest() {
            parts.push(match room.root_depth {
                0 => "no irrational steps".to_owned(),
                depth => format!("roots nested {depth} deep"),
            });
            parts
                .extend((room.factorial > 0).then(|| format!("factorials to {}!", room.factorial)));
            parts.push(format!("{} pairs a table", self.values.breadth));
        }
        parts.extend(self.max_pieces.map(|most| format!("at most {most} digits or tiles")));
        parts.extend(self.max_length.map(|most| format!("length at most {most}")));
        f.write_str(&parts.join("; "))
    }
}
