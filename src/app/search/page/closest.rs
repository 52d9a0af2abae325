//! The closest value to a number such as π.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::{
        host::Host,
        page::{Formula, Page, PageCall, Problem, Streaming},
    },
    lang::rules::RuleSet,
    solve::search::{
        Options,
        closest::{Allowance, Approximation, Closest, RealTarget, Tried},
    },
};

const MEMORY: usize = 300 << 20;

/// Each improvement is sent as a piece.
#[derive(Deserialize, TS)]
pub(crate) struct FindClosest {
    target: String,
    seconds: u32,
}

#[derive(Serialize, TS)]
pub(crate) struct ClosestView {
    formula: Formula,
    decimal: String,
    distance: String,
    /// Whether everything was tried, in words.
    verdict: &'static str,
}

impl ClosestView {
    /// `tried` is `None` while the search goes on.
    fn new(best: &Approximation, tried: Option<Tried>, rules: &RuleSet) -> Self {
        Self {
            formula: Formula::new(&best.expr, rules),
            decimal: best.decimal.clone(),
            distance: best.distance.to_string(),
            verdict: match tried {
                Some(Tried::Everything) => "Nothing that the rules allow is closer.",
                Some(Tried::AllWithinBounds) => "Nothing that this search can reach is closer.",
                _ => "Not everything has been tried, so there may be a closer one.",
            },
        }
    }
}

impl Streaming for FindClosest {
    type Piece = ClosestView;
}

impl PageCall for FindClosest {
    type Reply = ClosestView;

    fn call(self, page: &mut Page) -> Result<ClosestView, Problem> {
        let (rules, budget) =
            (page.rules(), page.host.budget(Some(Duration::from_secs(self.seconds.into()))));
        let target = RealTarget::read(&self.target, &budget)
            .map_err(|error| Problem::quoting(&error, &self.target))?;
        let allowance =
            Allowance { work: None, max_pieces: Options::USUAL_PIECES, memory_limit: MEMORY };
        let mut watch = |best: &Approximation| {
            Self::send(&*page.browser, &ClosestView::new(best, None, &rules))
        };
        let found = Closest::find(&rules, &target, allowance, &budget, &mut watch)?;
        let best =
            found.best.ok_or_else(|| Problem::new("Nothing was found that keeps these rules."))?;
        Ok(ClosestView::new(&best, Some(found.tried), &rules))
    }
}
