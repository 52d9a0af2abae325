//! The report as JSON: a line for every answer, and then one for every pupil.

use serde::{Serialize, Serializer};

use super::report::Report;

#[derive(Serialize)]
#[serde(untagged)]
enum ReportLine<'a> {
    Answer(AnswerLine<'a>),
    Pupil(PupilLine<'a>),
}

#[derive(Serialize)]
struct AnswerLine<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<&'a str>,
    line: usize,
    author: &'a str,
    target: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    question: Option<&'a str>,
    expression: &'a str,
    value: Option<String>,
    verdict: Option<String>,
    message: Option<String>,
    slip: Option<&'static str>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct PupilLine<'a> {
    author: &'a str,
    score: usize,
    targets: usize,
    answers: usize,
    wrong: usize,
    missing: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    handed_in: Option<bool>,
}

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { book, corrects, .. } = *self;
        let answers = book.attempts().map(|entry| AnswerLine {
            file: &entry.origin.file,
            sheet: entry.origin.tab.as_deref(),
            line: entry.line,
            author: &entry.author,
            target: entry.target.as_ref().map(ToString::to_string),
            tiles: entry.tiles.as_deref(),
            question: entry.question.as_deref(),
            expression: &entry.expression,
            value: entry
                .outcome
                .as_ref()
                .and_then(|outcome| outcome.value.as_ref())
                .map(ToString::to_string),
            verdict: entry.verdict().map(|verdict| verdict.to_string()),
            message: entry.fault().map(|fault| fault.feedback(corrects)),
            slip: entry.fault().and_then(|fault| Some(fault.slip?.key())),
            notes: entry.notes(),
        });
        let pupils = book.pupils.iter().map(|pupil| PupilLine {
            author: &pupil.name,
            score: book.score(pupil),
            targets: book.out_of(pupil),
            answers: book.attempts_of(pupil).count(),
            wrong: book.wrong(pupil),
            missing: book.missing(pupil).to_string(),
            handed_in: pupil.handed_in,
        });
        to.collect_seq(answers.map(ReportLine::Answer).chain(pupils.map(ReportLine::Pupil)))
    }
}
