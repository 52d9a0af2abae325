//! A line of JSON for each answer, and for each target without one.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::Serialize;

use super::{
    answers::{Answers, Verdict},
    proof::ProofFields,
    written::Written,
};
use crate::app::{output::Failure, render::Renderer};

#[derive(Serialize)]
struct Near {
    value: String,
    infix: String,
}

#[derive(Serialize)]
struct AnswerRecord<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    target: String,
    status: &'a str,
    #[serde(flatten)]
    written: Option<Written>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    in_order: Option<bool>,
    #[serde(flatten)]
    proof: Option<&'a ProofFields>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Vec<&'a Near>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<&'a str>,
}

pub(super) fn show(answers: Answers<'_>, out: &mut Renderer<'_>) -> Result<(), Failure> {
    let (rows, report) = (answers.rows(), answers.report);
    let (bounds, stopped) =
        (report.bounds.to_string(), report.stopped.map(|halt| halt.to_string()));
    // One neighbour serves a whole run of missed targets, so it is written once.
    let mut written = HashMap::new();
    for near in rows.iter().flat_map(|row| row.nearest) {
        let write = || Near { value: near.value.to_string(), infix: near.expr.infix() };
        written.entry(Arc::as_ptr(near)).or_insert_with(write);
    }
    let near = |near| written.get(&Arc::as_ptr(near));
    rows.iter().try_for_each(|row| {
        out.print_json(&AnswerRecord {
            puzzle: answers.puzzle,
            target: row.target.to_string(),
            status: row.verdict.word(),
            written: row.expr.map(|expr| Written::new(expr, answers.rules)),
            best: row.best_word(),
            in_order: row.is_in_order,
            proof: row.proof.as_deref(),
            nearest: row.expr.is_none().then(|| row.nearest.iter().filter_map(near).collect()),
            bounds: (row.verdict == Verdict::NotFound).then_some(&bounds),
            stopped: stopped.as_deref(),
        })
    })
}
