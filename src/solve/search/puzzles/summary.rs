//! One line for a whole puzzle.

use crate::{
    lang::number::Rational,
    solve::search::{
        Halt, Outcome, Report,
        whole::{Draw, WholeTables},
    },
};

/// The widest range of targets for which a draw keeps a flag for each number.
const MAX_FLAGS: u32 = 1 << 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub made: usize,
    pub targets: usize,
    /// The first target, in the order given, that was not made.
    pub first_gap: Option<Rational>,
    /// Whether every gap is proved impossible.
    pub is_complete: bool,
    pub stopped: Option<Halt>,
}

impl Summary {
    pub fn of_report(targets: &[Rational], report: &Report) -> Self {
        let made = report.results.iter().map(|outcome| outcome.answer().is_some());
        let is_complete =
            !report.results.iter().any(|outcome| matches!(outcome, Outcome::NotFound { .. }));
        Self { is_complete, stopped: report.stopped, ..Self::of_flags(targets, made) }
    }

    /// `None` unless the targets are whole numbers that lie close enough together.
    pub(super) fn of_draw(tables: &WholeTables, draw: &Draw, targets: &[Rational]) -> Option<Self> {
        let whole =
            |target: &Rational| u32::try_from(target.numerator()).ok().filter(|_| target.is_int());
        let numbers: Vec<u32> = targets.iter().map(whole).collect::<Option<_>>()?;
        let (low, high) = (*numbers.iter().min()?, *numbers.iter().max()?);
        let made = (high - low < MAX_FLAGS).then(|| tables.made(draw, low..=high))?;
        Some(Self::of_flags(targets, numbers.iter().map(|number| made[(number - low) as usize])))
    }

    fn of_flags(targets: &[Rational], mut made: impl Iterator<Item = bool> + Clone) -> Self {
        Self {
            made: made.clone().filter(|&is_made| is_made).count(),
            targets: targets.len(),
            first_gap: made.position(|is_made| !is_made).map(|place| targets[place].clone()),
            is_complete: true,
            stopped: None,
        }
    }
}
