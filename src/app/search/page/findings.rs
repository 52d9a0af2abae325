//! What a search has found, in the form that the page keeps, and as it is shown and exported.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::options;
use crate::{
    app::{
        board,
        output::Format,
        page::{Formula, Page, PageCall, Problem, view::page_size},
        search::answers::{Answers, Batch},
        state,
    },
    lang::{
        budget::Stop,
        diagnostic::Diagnostic,
        number::Rational,
        rules::{RuleSet, Targets},
        syntax::{Expr, Reader},
    },
    solve::search::{FoundAnswer, Halt, Neighbour, Options, Outcome, Report, Solver},
};

/// What is known of one target. Expressions are ASCII infix.
#[derive(Clone, Debug, Deserialize, Serialize, TS)]
#[serde(tag = "status", rename_all = "camelCase")]
pub(crate) enum Finding {
    Found {
        infix: String,
        proved: bool,
    },
    /// `nearest` has values and their expressions.
    Missed {
        proved: bool,
        nearest: Vec<(String, String)>,
    },
}

impl Finding {
    pub(super) fn of(outcome: &Outcome) -> Self {
        let written = |near: &Arc<Neighbour>| (near.value.to_string(), near.expr.infix());
        match outcome {
            Outcome::Found(answer) => {
                Self::Found { infix: answer.expr.infix(), proved: answer.proved_best }
            }
            Outcome::Impossible { nearest } | Outcome::NotFound { nearest } => Self::Missed {
                proved: matches!(outcome, Outcome::Impossible { .. }),
                nearest: nearest.iter().map(written).collect(),
            },
        }
    }

    /// A target with no finding was not reached before the search was stopped.
    pub(super) fn outcome(finding: Option<&Self>, rules: &RuleSet) -> Result<Outcome, Diagnostic> {
        let reader = Reader::new(rules.dialect());
        let read = |infix: &str| reader.expression(infix).map(|reading| reading.expr);
        let neighbour = |(value, infix): &(String, String)| {
            Ok(Arc::new(Neighbour { value: Targets::parse_one(value)?, expr: read(infix)? }))
        };
        Ok(match finding {
            None => Outcome::NotFound { nearest: Vec::new() },
            Some(Self::Found { infix, proved }) => {
                Outcome::Found(FoundAnswer { expr: read(infix)?, proved_best: *proved })
            }
            Some(Self::Missed { proved, nearest }) => {
                let nearest = nearest.iter().map(neighbour).collect::<Result<_, Diagnostic>>()?;
                if *proved {
                    Outcome::Impossible { nearest }
                } else {
                    Outcome::NotFound { nearest }
                }
            }
        })
    }
}

/// An answer, ready to be drawn.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ShownAnswer {
    formula: Formula,
    /// Whether it gives up an order that the rules prefer.
    is_out_of_order: bool,
}

impl ShownAnswer {
    pub(super) fn new(target: &Rational, expr: &Expr, rules: &RuleSet) -> Self {
        let is_out_of_order = rules.keeps_preferred_order(target, expr) == Some(false);
        Self { formula: Formula::new(expr, rules), is_out_of_order }
    }
}

pub(super) fn mark_as_shown<'a>(
    answers: impl IntoIterator<Item = (&'a Rational, &'a Expr)>,
    page: &mut Page,
) -> Result<(), Problem> {
    page.with_context(&state::Options::default(), |context| board::note_given(answers, context))
}

/// Typesets one page of a search's results.
#[derive(Deserialize, TS)]
pub(crate) struct ShowFindings {
    /// All those of the search, such as `0..40000`.
    targets: String,
    page: usize,
    /// Those of this page's targets.
    findings: Vec<Option<Finding>>,
}

#[derive(Debug, Serialize, TS)]
pub(crate) struct SolvedRow {
    target: String,
    answer: Option<ShownAnswer>,
    /// What the answer spends, or why there is none.
    remark: String,
}

impl PageCall for ShowFindings {
    type Reply = Vec<SolvedRow>;

    fn call(self, page: &mut Page) -> Result<Vec<SolvedRow>, Problem> {
        let (rules, all) = (page.rules(), self.targets.parse::<Targets>()?.to_vec());
        let targets = all.chunks(page_size(all.len())).nth(self.page).unwrap_or_default();
        let (mut rows, mut shown) = (Vec::new(), Vec::new());
        for (place, target) in targets.iter().enumerate() {
            let finding = self.findings.get(place).and_then(Option::as_ref);
            let (expr, remark) = match Finding::outcome(finding, &rules)? {
                Outcome::Found(FoundAnswer { expr, .. }) => {
                    let spent = rules.stock.counted(rules.stock.spent_by(&expr));
                    (Some(expr), spent)
                }
                Outcome::Impossible { .. } => (None, "Impossible".to_owned()),
                Outcome::NotFound { .. } if finding.is_some() => (None, "Not found".to_owned()),
                Outcome::NotFound { .. } => (None, "Not found so far".to_owned()),
            };
            let answer = expr.as_ref().map(|expr| ShownAnswer::new(target, expr, &rules));
            rows.push(SolvedRow { target: target.to_string(), answer, remark });
            shown.extend(expr.map(|expr| (target, expr)));
        }
        mark_as_shown(shown.iter().map(|(target, expr)| (*target, expr)), page)?;
        Ok(rows)
    }
}

/// All of a search's results, as the terminal would print them.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExportFindings {
    targets: String,
    findings: Vec<Option<Finding>>,
    effort: u8,
    is_finished: bool,
    format: ExportFormat,
}

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ExportFormat {
    Csv,
    Html,
    Markdown,
    Latex,
    Json,
}

impl PageCall for ExportFindings {
    type Reply = String;

    fn call(self, page: &mut Page) -> Result<String, Problem> {
        let (rules, targets) = (page.rules(), self.targets.parse::<Targets>()?.to_vec());
        let finding = |place: usize| self.findings.get(place).and_then(Option::as_ref);
        let results = (0..targets.len()).map(|place| Finding::outcome(finding(place), &rules));
        let options = Options { effort: self.effort, ..options() };
        let report = Report {
            results: results.collect::<Result<_, _>>()?,
            stopped: (!self.is_finished).then_some(Halt::Stopped(Stop::Interrupted)),
            bounds: Solver::new(&rules).extent(&targets, &options)?,
        };
        let format = match self.format {
            ExportFormat::Csv => Format::Csv,
            ExportFormat::Html => Format::Html,
            ExportFormat::Markdown => Format::Markdown,
            ExportFormat::Latex => Format::Latex,
            ExportFormat::Json => Format::Json,
        };
        let batch = Batch { puzzles: &[Answers::new(&rules, &targets, &report)], is_first: true };
        page.with_context(&state::Options::default(), |context| context.printed(&batch, format))
    }
}
