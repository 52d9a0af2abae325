//! More about one target: its plainest and best answers, and all of them.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{
    findings::{Finding, ShownAnswer, mark_as_shown},
    options,
};
use crate::{
    app::{
        host::Host,
        page::{Page, PageCall, Problem},
    },
    lang::{
        number::{Rational, with_commas},
        rules::{Best, RuleSet, Targets},
        syntax::Expr,
    },
    solve::search::{
        Outcome, Solver,
        puzzles::{count_answers, list_answers, plainer_answer},
    },
};

/// How long listing may take, and then counting.
const PATIENCE: Duration = Duration::from_secs(10);

const MAX_LISTED: usize = 100;

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ShowOneTarget {
    target: String,
    finding: Option<Finding>,
    /// Whether to search for both the plainest and the best answer.
    compares: bool,
}

#[derive(Debug, Serialize, TS)]
pub(crate) struct FeaturedAnswer {
    role: AnswerRole,
    value: String,
    answer: ShownAnswer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum AnswerRole {
    /// There is no other to set beside it.
    Only,
    Plainest,
    Best,
    /// It makes a value near the target.
    Near,
}

impl PageCall for ShowOneTarget {
    type Reply = Vec<FeaturedAnswer>;

    fn call(self, page: &mut Page) -> Result<Vec<FeaturedAnswer>, Problem> {
        let (rules, target) = (page.rules(), Targets::parse_one(&self.target)?);
        let featured = match Finding::outcome(self.finding.as_ref(), &rules)? {
            Outcome::Found(known) => {
                let pair = if self.compares { plainest_and_best(&target, page)? } else { None };
                let answers = pair.map_or(vec![(AnswerRole::Only, known.expr)], Vec::from);
                answers.into_iter().map(|(role, expr)| (role, target.clone(), expr)).collect()
            }
            missed => {
                let nearest = missed.nearest().iter();
                Vec::from_iter(
                    nearest.map(|near| (AnswerRole::Near, near.value.clone(), near.expr.clone())),
                )
            }
        };
        mark_as_shown(featured.iter().map(|(_, value, expr)| (value, expr)), page)?;
        let feature = |(role, value, expr): &(AnswerRole, Rational, Expr)| FeaturedAnswer {
            role: *role,
            value: value.to_string(),
            answer: ShownAnswer::new(value, expr, &rules),
        };
        Ok(featured.iter().map(feature).collect())
    }
}

/// `None` unless they differ.
fn plainest_and_best(
    target: &Rational,
    page: &Page,
) -> Result<Option<[(AnswerRole, Expr); 2]>, Problem> {
    let (rules, options, budget) = (page.rules(), options(), page.budget());
    let report = Solver::new(&rules).solve(std::slice::from_ref(target), &options, &budget)?;
    let Some(best) = report.results[0].answer() else { return Ok(None) };
    let plainest = plainer_answer(&rules, target, &best.expr, &options, &budget)?;
    Ok(plainest
        .map(|plainest| [(AnswerRole::Plainest, plainest), (AnswerRole::Best, best.expr.clone())]))
}

/// Counts a target's different answers, and lists the first hundred.
#[derive(Deserialize, TS)]
pub(crate) struct ListAllAnswers {
    target: String,
}

#[derive(Serialize, TS)]
pub(crate) struct AllAnswers {
    answers: Vec<ShownAnswer>,
    summary: String,
}

impl PageCall for ListAllAnswers {
    type Reply = AllAnswers;

    fn call(self, page: &mut Page) -> Result<AllAnswers, Problem> {
        let (rules, targets) = (page.rules(), [Targets::parse_one(&self.target)?]);
        // The plainest come first, unless those in order should.
        let best = if rules.best == Best::InOrder { rules.best } else { Best::Plainest };
        let mut solver = Solver::new(&RuleSet { best, ..(*rules).clone() });
        let budget = || page.host.budget(Some(PATIENCE));
        let (report, listings) =
            list_answers(&mut solver, &targets, MAX_LISTED, &options(), &budget())?;
        let count = count_answers(&mut solver, &targets, &options(), &budget())?.remove(0);
        let exprs: Vec<&Expr> = match &listings[0] {
            Some(listing) => listing.answers.iter().collect(),
            None => report.results[0].answer().map(|answer| &answer.expr).into_iter().collect(),
        };
        mark_as_shown(exprs.iter().map(|&expr| (&targets[0], expr)), page)?;

        let total = count.answers.max(exprs.len());
        let (verb, noun) = if total == 1 { ("is", "answer") } else { ("are", "different answers") };
        let bound = if count.is_complete { "exactly" } else { "at least" };
        let mut summary = format!("There {verb} {bound} {} {noun}.", with_commas(total as u64));
        if exprs.len() < total {
            summary += &format!(" Here are {} of them.", exprs.len());
        }
        let answers =
            exprs.iter().map(|expr| ShownAnswer::new(&targets[0], expr, &rules)).collect();
        Ok(AllAnswers { answers, summary })
    }
}
