//! A line of JSON for each answer, and for each target without one.

use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Serialize, Serializer};

use super::{
    answers::{Answers, TargetStatus},
    proof::ProofFields,
    written::Written,
};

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

impl Serialize for Answers<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (rows, report) = (self.rows(), self.report);
        let (bounds, stopped) =
            (report.bounds.to_string(), report.stopped.map(|halt| halt.to_string()));
        // One neighbour serves a whole run of missed targets, so it is written once.
        let mut written = HashMap::new();
        for near in rows.iter().flat_map(|row| row.nearest) {
            let write = || Near { value: near.value.to_string(), infix: near.expr.infix() };
            written.entry(Arc::as_ptr(near)).or_insert_with(write);
        }
        let near = |near| written.get(&Arc::as_ptr(near));
        to.collect_seq(rows.iter().map(|row| AnswerRecord {
            puzzle: self.puzzle,
            target: row.target.to_string(),
            status: row.verdict.word(),
            written: row.expr.map(|expr| Written::new(expr, self.rules)),
            best: row.best_word(),
            in_order: row.is_in_order,
            proof: row.proof.as_deref(),
            nearest: row.expr.is_none().then(|| row.nearest.iter().filter_map(near).collect()),
            bounds: (row.verdict == TargetStatus::NotFound).then_some(&bounds),
            stopped: stopped.as_deref(),
        }))
    }
}
