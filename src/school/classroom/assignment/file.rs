//! An assignment as TOML.

use std::fmt::Write;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Assignment, MarkedAnswer, PupilSheet, Support, Work};
use crate::{
    lang::{
        diagnostic::{Diagnostic, excerpt},
        rules::Targets,
        toml_file::{self, Text},
    },
    school::{
        classroom::roster::Pupil,
        marking::{Slip, Verdict},
        teach::worksheet::{Difficulty, Question, SheetKind},
    },
};

const FORMAT: u32 = 1;

const VERDICTS: [Verdict; 5] = [
    Verdict::Correct,
    Verdict::WrongValue,
    Verdict::BreaksRules,
    Verdict::Unreadable,
    Verdict::Undecided,
];

/// An unknown key is refused, since saving would lose it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AssignmentFile {
    #[serde(rename = "format")]
    _format: u32,
    id: String,
    title: String,
    kind: SheetKind,
    feedback: bool,
    hints: bool,
    rules: String,
    pupil: Vec<Spanned<PupilTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PupilTable {
    name: String,
    #[serde(default)]
    group: String,
    #[serde(default)]
    email: Vec<String>,
    #[serde(default)]
    also: Vec<String>,
    difficulty: Difficulty,
    /// In quotes if it is past the range of TOML's integers.
    seed: Text,
    questions: Vec<Question>,
    #[serde(default)]
    key: Vec<String>,
    #[serde(default)]
    late: bool,
    #[serde(default)]
    revision: u32,
    answers: Option<Vec<AnswerTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AnswerTable {
    to: Option<String>,
    text: String,
    verdict: String,
    slip: Option<String>,
}

impl Assignment {
    pub fn from_toml(text: &str) -> Result<Self, Diagnostic> {
        let file: AssignmentFile = toml_file::read_any_size(text, "saved assignment", FORMAT)?;
        let AssignmentFile { id, title, kind, feedback, hints, rules, .. } = file;
        let sheets = file.pupil.into_iter().map(|table| {
            let span = table.span();
            table.into_inner().read().map_err(|error| error.at(span, "for this pupil"))
        });
        let sheets = sheets.collect::<Result<_, _>>()?;
        Ok(Self { id, title, kind, rules, support: Support { feedback, hints }, sheets })
    }

    /// Written line by line, so that each answer has a line and no more.
    pub fn to_toml(&self) -> String {
        let Self { id, title, kind, rules, support: Support { feedback, hints }, sheets } = self;
        let [id, title, rules] = [id, title, rules].map(|text| Value::from(text.as_str()));
        let mut text = format!(
            "format = {FORMAT}\nid = {id}\ntitle = {title}\nkind = \"{kind}\"\n\
             feedback = {feedback}\nhints = {hints}\nrules = {rules}\n"
        );
        for sheet in sheets {
            write_sheet(sheet, &mut text).expect("a string takes any text");
        }
        text
    }
}

impl PupilTable {
    fn read(self) -> Result<PupilSheet, Diagnostic> {
        let Self { name, group, email, also, difficulty, questions, key, late, revision, .. } =
            self;
        if !key.is_empty() && key.len() != questions.len() {
            return Err(Diagnostic::usage("the key needs one answer for each question"));
        }
        let seed = self.seed.text().parse().map_err(|_| unknown("seed", &self.seed.text()))?;
        let read_all = |answers: Vec<_>| answers.into_iter().map(AnswerTable::read).collect();
        let answers: Option<Vec<_>> = self.answers.map(read_all).transpose()?;
        let work = answers.map(|answers| Work { answers, is_late: late, revision });
        let pupil = Pupil { name, emails: email, group, also };
        Ok(PupilSheet { pupil, difficulty, seed, questions, key, work })
    }
}

impl AnswerTable {
    fn read(self) -> Result<MarkedAnswer, Diagnostic> {
        let verdict = VERDICTS.into_iter().find(|verdict| verdict.to_string() == self.verdict);
        let slip = |key: String| Slip::from_key(&key).ok_or_else(|| unknown("slip", &key));
        Ok(MarkedAnswer {
            label: self.to.as_deref().map(Targets::parse_one).transpose()?,
            verdict: verdict.ok_or_else(|| unknown("verdict", &self.verdict))?,
            slip: self.slip.map(slip).transpose()?,
            text: self.text,
        })
    }
}

fn unknown(what: &str, text: &str) -> Diagnostic {
    Diagnostic::usage(format!("`{}` is not a {what}", excerpt(text)))
}

fn write_sheet(sheet: &PupilSheet, out: &mut String) -> std::fmt::Result {
    let PupilSheet { pupil, difficulty, seed, questions, key, work } = sheet;
    writeln!(out, "\n[[pupil]]\nname = {}", Value::from(pupil.name.as_str()))?;
    if !pupil.group.is_empty() {
        writeln!(out, "group = {}", Value::from(pupil.group.as_str()))?;
    }
    for (name, list) in [("email", &pupil.emails), ("also", &pupil.also)] {
        if !list.is_empty() {
            writeln!(out, "{name} = {}", Value::from(list.clone()))?;
        }
    }
    let seed = i64::try_from(*seed).map_or_else(|_| seed.to_string().into(), Value::from);
    let questions = Value::from(questions.iter().map(Question::to_string).collect::<Vec<_>>());
    writeln!(out, "difficulty = \"{difficulty}\"\nseed = {seed}\nquestions = {questions}")?;
    if !key.is_empty() {
        writeln!(out, "key = {}", Value::from(key.clone()))?;
    }
    let Some(Work { answers, is_late, revision }) = work else { return Ok(()) };
    writeln!(out, "late = {is_late}\nrevision = {revision}\nanswers = [")?;
    for MarkedAnswer { label, text, verdict, slip } in answers {
        let to = label.as_ref().map(|label| format!("to = \"{label}\", ")).unwrap_or_default();
        let slip = slip.map(|slip| format!(", slip = \"{}\"", slip.key())).unwrap_or_default();
        let text = Value::from(text.as_str());
        writeln!(out, "  {{ {to}text = {text}, verdict = \"{verdict}\"{slip} }},")?;
    }
    writeln!(out, "]")
}
