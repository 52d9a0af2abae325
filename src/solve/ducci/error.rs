//! Why a game cannot be read or played.

use super::corners::{MAX, MIN};
use crate::lang::{
    diagnostic::{Diagnostic, Remedy, Span, excerpt},
    number::with_commas,
};

pub(super) enum GameError<'a> {
    TooFewCorners(usize),
    TooManyCorners,
    /// Nothing stands before the comma at this span.
    MissingCorner(Span),
    NotANumber(&'a str),
    RowTooLarge,
    /// A game with irrational corners has not ended, or been proved endless, in this many steps.
    IrrationalUnfinished(u64),
    /// A game with rational corners has not ended in this many steps.
    RationalUnfinished(u64),
    PeriodTooLong,
    /// The longest game would have more steps than this.
    TooManySteps(u32),
    /// A survey takes no larger corner than this.
    SurveyTooLarge(u32),
}

impl From<GameError<'_>> for Diagnostic {
    fn from(error: GameError<'_>) -> Self {
        const HOW: &str = "give the corners in order, with spaces or commas between: 5 9 13 7";
        let still_going = |steps: u64, reason: &str| {
            let steps = with_commas(steps);
            Self::limit(format!(
                "this game is still going after {steps} steps, which is the limit for {reason}"
            ))
        };
        match error {
            GameError::TooFewCorners(count) => {
                Self::syntax(format!("a game needs at least {MIN} corners, and this has {count}"))
                    .with_help(HOW)
            }
            GameError::TooManyCorners => {
                Self::limit(format!("a game can have at most {} corners", with_commas(MAX as u64)))
            }
            GameError::MissingCorner(comma) => Self::syntax("a corner is missing")
                .at(comma, "nothing comes before this comma")
                .with_help(HOW),
            GameError::NotANumber(word) => {
                Self::syntax(format!("`{}` is not a number", excerpt(word)))
                    .at(0..word.len(), "this should be a corner")
                    .with_help("write a number or an expression, such as 7, -2, 1.5, 2/3 or 4!")
            }
            GameError::RowTooLarge => {
                Self::limit("a row of this game could pass 10,000,000 digits")
                    .with_help("use fewer corners, or shorter numbers")
            }
            GameError::IrrationalUnfinished(steps) => still_going(steps, "such corners").with_help(
                "with irrational corners a game may go on for ever, even if no shape comes again",
            ),
            GameError::RationalUnfinished(steps) => still_going(steps, "its size")
                .with_help("it does end in zeros or a cycle; smaller corners get there sooner"),
            GameError::PeriodTooLong => Self::limit(
                "this game ends in a cycle, but its period is past the limit of what is found",
            )
            .with_help("every period is found for up to 130 corners"),
            GameError::TooManySteps(max) => {
                Self::limit(format!("that game would pass the limit of {} steps", with_commas(max)))
                    .with_help("ask for a smaller number")
            }
            GameError::SurveyTooLarge(max) => {
                Self::limit(format!("a survey takes corners up to {}", with_commas(max)))
                    .with_remedy(Remedy::LongestGame)
            }
        }
    }
}
