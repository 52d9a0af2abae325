//! What is said of a game's steps.

use crate::{lang::number::with_commas, solve::ducci::Game};

/// One step, ready to be laid out.
pub(super) struct Shown {
    pub step: u64,
    pub corners: Vec<String>,
    pub remark: Option<&'static str>,
}

/// What is special about a step.
pub(super) fn remark(game: &Game, step: u64) -> Option<&'static str> {
    game.period()?;
    (step == game.steps())
        .then_some("cycle begins")
        .or((step == game.last_step()).then_some("begins again"))
}

/// How the game ended, in a sentence.
pub(super) fn verdict(game: &Game) -> String {
    match (game.period(), game.steps()) {
        (None, 0) => "Score 0: the corners are all zeros already.".to_owned(),
        (None, score) => format!("Score {}: all zeros after {}.", with_commas(score), steps(score)),
        (Some(period), lead) => format!(
            "Never all zeros: a cycle of period {} begins after {}.",
            with_commas(period),
            steps(lead)
        ),
    }
}

pub(super) fn steps(count: u64) -> String {
    format!("{} step{}", with_commas(count), if count == 1 { "" } else { "s" })
}
