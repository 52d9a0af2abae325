//! `search --prove`: what was proved, and what stood in the way.

use serde::Serialize;

use super::Search;
use crate::{
    app::{command::Context, output::InputMode},
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, counted, listed},
        number::Rational,
        rules::{Best, RuleSet},
        syntax::Expr,
    },
    solve::{
        prove::{self, Case, Doubt, Proofs, Undecided, Unfinished},
        search::{Halt, Report},
    },
};

/// The notes name the undecided expressions of this many targets. JSON has those of all.
const MAX_TARGETS_NOTED: usize = 10;

impl Search {
    /// At the prompt, one target is proved unasked if that is quick. Nothing is said if it is not.
    pub(super) fn prove_for_command(
        &self,
        report: &mut Report,
        targets: &[Rational],
        context: &mut Context<'_>,
    ) -> Result<Option<Proofs>, Diagnostic> {
        let rules = context.rules();
        if self.prove {
            let has_timeout = context.has_own_time_limit();
            return context
                .parallel(|budget| self.proofs(report, rules, targets, has_timeout, budget));
        }
        if context.mode == InputMode::Prompt && targets.len() == 1 && !self.all {
            let quick = &prove::Options::quick(self.options().memory_limit);
            context.parallel(|budget| Proofs::complete(report, rules, targets, quick, budget))?;
        }
        Ok(None)
    }

    /// `None` unless proofs were asked for.
    pub(super) fn proofs(
        &self,
        report: &mut Report,
        rules: &RuleSet,
        targets: &[Rational],
        has_timeout: bool,
        budget: &Budget,
    ) -> Option<Proofs> {
        self.prove.then(|| {
            let usual = prove::Options::patient(self.max_length, self.options().memory_limit);
            let max_steps = if has_timeout { u64::MAX } else { usual.max_steps };
            let options = prove::Options { max_steps, ..usual };
            let proofs = Proofs::complete(report, rules, targets, &options, budget);
            report.stopped = report.stopped.or(match proofs.effort.unfinished {
                Some(Unfinished::Stopped(stop)) => Some(Halt::Stopped(stop)),
                Some(Unfinished::OutOfMemory) => Some(Halt::OutOfMemory),
                Some(Unfinished::TooMuchWork) | None => None,
            });
            proofs
        })
    }
}

/// The fields that a proof adds to a target's JSON.
#[derive(Default, Serialize)]
pub(super) struct ProofFields {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub none_up_to: Option<usize>,
    /// How far a proof came, if not to its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    checked_up_to: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    undecided: Vec<UndecidedJson>,
}

#[derive(Serialize)]
struct UndecidedJson {
    infix: String,
    why: &'static str,
}

impl ProofFields {
    pub fn of(case: &Case, proofs: &Proofs) -> Self {
        let none_up_to = proofs.none_up_to(case);
        let is_open = !case.is_proved && none_up_to.is_none();
        let undecided = case.undecided.iter().map(|Undecided { expr, doubt }| UndecidedJson {
            infix: expr.infix(),
            why: match doubt {
                Doubt::PastLimits => "past-limits",
                Doubt::WithinTolerance => "within-tolerance",
            },
        });
        let checked_up_to = Some(case.checked_up_to).filter(|&length| is_open && length > 0);
        Self { none_up_to, checked_up_to, undecided: undecided.collect() }
    }
}

/// What is said of the proofs after the rows. It adds up over the pieces in which they were shown.
#[derive(Default)]
pub(super) struct ProofRemarks {
    /// Missed targets that have no answer of up to `max_length`.
    pub ruled_out: usize,
    max_length: Option<usize>,
    needs_max_length: bool,
    needs_shortest: bool,
    /// The least length that was finished, among proofs that were too much work.
    too_much_work_after: Option<usize>,
    undecided: Vec<String>,
    undecided_targets: usize,
}

impl ProofRemarks {
    pub fn add(&mut self, proofs: &Proofs, rules: &RuleSet) {
        self.max_length = proofs.max_length;
        for case in proofs.cases.iter().filter(|case| !case.is_proved) {
            match &case.answer {
                None if proofs.none_up_to(case).is_some() => self.ruled_out += 1,
                None if proofs.max_length.is_none() => self.needs_max_length = true,
                Some(_) if rules.best != Best::Shortest => self.needs_shortest = true,
                _ if !case.undecided.is_empty() => {
                    self.undecided_targets += 1;
                    let has_room = self.undecided.len() < MAX_TARGETS_NOTED;
                    self.undecided.extend(has_room.then(|| undecided_in_words(case)));
                }
                _ if proofs.effort.unfinished == Some(Unfinished::TooMuchWork) => {
                    let least = self.too_much_work_after.get_or_insert(case.checked_up_to);
                    *least = case.checked_up_to.min(*least);
                }
                _ => {}
            }
        }
    }

    /// A sentence for the last line, on the targets that were ruled out.
    pub fn of_missed(&self) -> Option<String> {
        let (length, targets) = (self.max_length?, counted(self.ruled_out, "target"));
        (self.ruled_out > 0)
            .then(|| format!("Proved to have no answer up to length {length}: {targets}."))
    }

    pub fn notes(&self) -> Vec<String> {
        let unlisted = self.undecided_targets - self.undecided.len();
        let others = [
            (unlisted > 0).then(|| {
                format!(
                    "--format json lists what is undecided for {}",
                    counted(unlisted, "more target")
                )
            }),
            self.too_much_work_after.map(|length| {
                format!(
                    "the proof stopped after length {length}, since the next is too much work; \
                     give a --timeout to go on for that long"
                )
            }),
            self.needs_shortest.then(|| {
                "only a shortest answer can be proved the best in this way, since under another \
                 order a longer one might beat it; try --best shortest"
                    .to_owned()
            }),
            self.needs_max_length.then(|| {
                "to prove that a missed target has no answer up to some length, give --max-length"
                    .to_owned()
            }),
        ];
        self.undecided.iter().cloned().chain(others.into_iter().flatten()).collect()
    }
}

fn undecided_in_words(case: &Case) -> String {
    let reasons = [
        (Doubt::PastLimits, "past the evaluator's limits"),
        (Doubt::WithinTolerance, "not exact, but within the rules' tolerance"),
    ];
    let lists = reasons.iter().filter_map(|(doubt, reason)| {
        let alike = case.undecided.iter().filter(|one| one.doubt == *doubt);
        let exprs: Vec<String> = alike.map(|one| &one.expr).map(Expr::infix).collect();
        (!exprs.is_empty()).then(|| format!("{} ({reason})", listed(&exprs, "and")))
    });
    let more = if case.has_more_undecided { "; and more" } else { "" };
    let lists = lists.collect::<Vec<_>>().join("; ");
    format!("{} is not proved. Undecided: {lists}{more}", case.target)
}
