//! What is said of a game's steps.

use super::label::Labels;
use crate::{
    lang::number::with_commas,
    solve::ducci::{End, Game},
};

/// A longer factor is rounded.
const LONGEST_FACTOR: usize = 30;

/// One step, ready to be laid out.
pub(super) struct Shown {
    pub step: u64,
    pub corners: Vec<String>,
    pub remark: Option<&'static str>,
}

/// What is special about a step.
pub(super) fn remark(game: &Game, step: u64) -> Option<&'static str> {
    let [first, again] = match game.end() {
        End::Zero => return None,
        End::Cycle => ["cycle begins", "begins again"],
        End::Endless => ["this shape", "comes again"],
    };
    (step == game.steps()).then_some(first).or((step == game.last_step()).then_some(again))
}

/// How the game ended, in a sentence.
pub(super) fn verdict(game: &Game, labels: Labels) -> String {
    if let Some(factor) = game.factor() {
        let factor =
            labels.exact_within(LONGEST_FACTOR, factor).unwrap_or_else(|| labels.rounded(factor));
        let (first, again) = (game.steps(), game.last_step());
        return format!(
            "Never all zeros: row {again} has the numbers of row {first} times {factor}, so the \
             game shrinks for ever."
        );
    }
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
