//! More about one target: its plainest and best answers, all of them, and the closest value.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::{
    engine::Engine,
    solve::MEMORY,
    view::{Formula, Problem, Reply, reply},
};
use crate::{
    app::output::{Output, search::SearchOutput},
    lang::number::with_commas,
    solve::search::{closest::Tried, puzzles::Count},
};

/// How long counting may take, and then listing.
const PATIENCE: &str = "--timeout=10";

#[derive(Default, Serialize, Tsify)]
pub struct PlainestAndBest {
    plainest: Option<Formula>,
    /// The best by the rules, if that is another.
    best: Option<Formula>,
}

#[derive(Serialize, Tsify)]
pub struct AllAnswers {
    answers: Vec<Formula>,
    summary: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ClosestView {
    formula: Formula,
    decimal: String,
    distance: String,
    /// Whether everything was tried, in words.
    verdict: &'static str,
    can_improve: bool,
}

#[wasm_bindgen]
impl Engine {
    /// Both are absent if the target is not made.
    #[wasm_bindgen(js_name = plainestAndBest)]
    pub fn plainest_and_best(&mut self, target: &str) -> Reply<PlainestAndBest> {
        let mut pair = PlainestAndBest::default();
        self.command(&["search", target, MEMORY], &mut |output, scope| {
            let Output::Search(SearchOutput::Answers(answers)) = output else { return };
            let best = answers.rows().first().and_then(|row| row.expr);
            let mut formulas = answers
                .plainest
                .into_iter()
                .chain(best)
                .map(|expr| Formula::new(expr, scope.rules));
            pair = PlainestAndBest { plainest: formulas.next(), best: formulas.next() };
        })?;
        reply(pair)
    }

    /// How many different answers a target has, and the plainest hundred.
    #[wasm_bindgen(js_name = allAnswers)]
    pub fn all_answers(&mut self, target: &str) -> Reply<AllAnswers> {
        let (mut answers, mut count) = (Vec::new(), None);
        for question in ["--all", "--count"] {
            let words = ["search", target, question, "--best=plainest", MEMORY, PATIENCE];
            self.command(&words, &mut |output, scope| match output {
                Output::Search(SearchOutput::Answers(all)) => {
                    let exprs = all.rows().into_iter().filter_map(|row| row.expr);
                    answers.extend(exprs.map(|expr| Formula::new(expr, scope.rules)));
                }
                Output::Search(SearchOutput::Counts(batch)) => {
                    let first = batch.items.first().and_then(|item| item.result.first());
                    count = first.map(|&Count { answers, is_complete, .. }| (answers, is_complete));
                }
                _ => {}
            })?;
        }
        let (count, is_complete) = count.unwrap_or_default();
        let count = count.max(answers.len());
        let (verb, noun) = if count == 1 { ("is", "answer") } else { ("are", "different answers") };
        let bound = if is_complete { "exactly" } else { "at least" };
        let mut summary = format!("There {verb} {bound} {} {noun}.", with_commas(count as u64));
        if answers.len() < count {
            summary += &format!(" Here are {} of them.", answers.len());
        }
        reply(AllAnswers { answers, summary })
    }

    /// The closest value to `pi`, `e` or an expression that is found within `seconds`.
    pub fn closest(&mut self, target: &str, seconds: u32) -> Reply<ClosestView> {
        let (timeout, mut view) = (format!("--timeout={seconds}"), None);
        self.command(
            &["search", "--closest", "--memory=300", &timeout, "--", target],
            &mut |output, scope| {
                let Output::Search(SearchOutput::Closest { found, .. }) = output else { return };
                view = found.best.as_ref().map(|best| ClosestView {
                    formula: Formula::new(&best.expr, scope.rules),
                    decimal: best.decimal.clone(),
                    distance: best.distance.to_string(),
                    verdict: match found.tried {
                        Tried::Everything => "Nothing that the rules allow is closer.",
                        Tried::AllWithinBounds => "Nothing that this search can reach is closer.",
                        _ => "Not everything has been tried, so there may be a closer one.",
                    },
                    can_improve: matches!(found.tried, Tried::UntilStopped(_)),
                });
            },
        )?;
        reply(view.ok_or_else(|| Problem::new("Nothing was found that keeps these rules."))?)
    }
}
