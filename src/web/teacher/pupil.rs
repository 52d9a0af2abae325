//! Homework, as a pupil does it. The page puts the handout's rules in force for these calls.

use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use super::phrase::PhraseView;
use crate::{
    lang::{
        diagnostic::ErrorKind,
        syntax::{Markup, Printer},
    },
    school::{
        classroom::{Handout, hints},
        hand_in::{self, HandIn},
        marking::Verdict,
        teach::worksheet::{Instructions, Question},
    },
    web::{
        engine::{Engine, RuleSource},
        view::{Problem, Reply, reply, sentence},
    },
};

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HandoutView {
    id: String,
    title: String,
    rules: RuleSource,
    has_feedback: bool,
    has_hints: bool,
}

#[derive(Serialize, Tsify)]
pub struct OwnSheet {
    place: usize,
    task: String,
    instructions: Vec<PhraseView>,
    legend: Vec<PhraseView>,
    questions: Vec<OwnQuestion>,
}

#[derive(Serialize, Tsify)]
struct OwnQuestion {
    /// To send back with a reply.
    text: String,
    asked: PhraseView,
    reply: ReplyKind,
    /// What the answer box starts with.
    start: String,
    /// Those of a square whose steps are to be counted.
    corners: Option<Vec<u32>>,
}

/// What answers a question.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum ReplyKind {
    /// An expression under the rules.
    Puzzle,
    Value,
    /// The question's own line, with brackets.
    Brackets,
    Infix,
    Rpn,
    Steps,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReplyMark {
    is_readable: bool,
    /// Absent if the reply is right. It never holds the answer.
    problem: Option<Problem>,
}

#[wasm_bindgen]
impl Engine {
    /// What a handout says before a name is given.
    #[wasm_bindgen(js_name = openHandout)]
    pub fn open_handout(&self, text: &str) -> Reply<HandoutView> {
        let Handout { id, title, rules, support, .. } = Handout::from_toml(text)?;
        let rules = RuleSource { name: "homework".to_owned(), text: Some(rules) };
        self.load_rules(&rules)?;
        reply(HandoutView {
            id,
            title,
            rules,
            has_feedback: support.feedback,
            has_hints: support.hints,
        })
    }

    /// The questions of the pupil called `name`.
    #[wasm_bindgen(js_name = ownSheet)]
    pub fn own_sheet(&self, text: &str, name: &str) -> Reply<OwnSheet> {
        let handout = Handout::from_toml(text)?;
        let (place, questions) = handout.sheet_for(name)?;
        let Instructions { sentences, legend } =
            Instructions::new(handout.kind, &self.rules(), questions);
        let [instructions, legend] =
            [sentences, legend].map(|all| all.iter().map(|it| PhraseView::new(it)).collect());
        let question = |question: &Question| {
            let (reply, corners) = match question {
                Question::Make(_) => (ReplyKind::Puzzle, None),
                Question::Evaluate(_) => (ReplyKind::Value, None),
                Question::Brackets { .. } => (ReplyKind::Brackets, None),
                Question::FromRpn(_) => (ReplyKind::Infix, None),
                Question::ToRpn(_) => (ReplyKind::Rpn, None),
                Question::Ducci(square) => (ReplyKind::Steps, Some(square.0.to_vec())),
            };
            let start = match question {
                Question::Brackets { line, .. } => {
                    Printer { in_line: true, ..Printer::new(Markup::Unicode) }.print(line)
                }
                _ => String::new(),
            };
            OwnQuestion {
                text: question.to_string(),
                asked: PhraseView::new(&question.asked()),
                reply,
                start,
                corners,
            }
        };
        let task = handout.kind.title().to_owned();
        reply(OwnSheet {
            place,
            task,
            instructions,
            legend,
            questions: questions.iter().map(question).collect(),
        })
    }

    /// A problem's labels point into `typed`.
    #[wasm_bindgen(js_name = markReply)]
    pub fn mark_reply(&self, question: &str, typed: &str) -> Reply<ReplyMark> {
        let mark = question.parse::<Question>()?.mark(typed, &self.rules(), &self.budget());
        let problem = mark.diagnostic().map(|error| {
            let help = error.help().filter(|_| error.kind() != ErrorKind::Claim);
            let help = mark.diagnosis().map(|diagnosis| diagnosis.cause()).or(help);
            Problem { help: help.map(sentence), ..Problem::within(error, typed) }
        });
        reply(ReplyMark { is_readable: mark.verdict() != Verdict::Unreadable, problem })
    }

    /// All the hints for a question, gentlest first.
    #[wasm_bindgen(js_name = homeworkHints)]
    pub fn homework_hints(&self, question: &str) -> Result<Vec<String>, Problem> {
        Ok(hints(&question.parse()?, &self.rules(), &self.budget())?)
    }

    /// The code that holds a pupil's replies.
    #[wasm_bindgen(js_name = handIn)]
    pub fn hand_in(
        &self,
        assignment: String,
        sheet: u32,
        name: String,
        replies: Vec<String>,
    ) -> String {
        let reply = |text| hand_in::Reply { text, ..Default::default() };
        HandIn { assignment, sheet, name, replies: replies.into_iter().map(reply).collect() }.code()
    }
}
