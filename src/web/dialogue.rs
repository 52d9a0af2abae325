//! Lessons and games, a page at a time.

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{
    engine::{Engine, parse_command},
    rules::RulesView,
    view::{Formula, Problem, Reply, reply, sentence},
};
use crate::{
    app::{
        output::{InputMode, Output, dialogue::DialogueOutput},
        session::Request,
        storage::Line,
    },
    lang::{
        diagnostic::{ErrorKind, counted},
        rules::{Preset, RuleSet},
    },
    school::teach::{
        event::{Event, Goal, Solution},
        lesson::Working,
    },
};

/// Its numbers are text, as they stand in a link.
#[derive(Deserialize, Tsify)]
pub struct GameRequest {
    /// A preset, or else the rules in force.
    game: Option<String>,
    seed: String,
    rounds: String,
    targets: Option<String>,
}

/// All that one reply brings.
#[derive(Default, Serialize, Tsify)]
pub struct Turn {
    feedback: Vec<Remark>,
    /// What the round was worth, if it is over.
    points: Option<usize>,
    /// Present if the question is settled.
    next: Option<DialoguePage>,
    #[serde(skip)]
    question_rules: Option<RuleSet>,
}

#[derive(Serialize, Tsify)]
struct Remark {
    tone: RemarkTone,
    text: String,
    details: Vec<String>,
    working: Vec<WorkedLine>,
    /// The answer that `text` leads to, and what it makes.
    formula: Option<Formula>,
    target: Option<String>,
    /// Its labels point into the reply.
    problem: Option<Problem>,
}

#[derive(Clone, Copy, Serialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum RemarkTone {
    Good,
    Bad,
    Hint,
    Plain,
}

#[derive(Serialize, Tsify)]
struct WorkedLine {
    subject: Formula,
    remark: String,
}

/// Something to read, and then a question or the end.
#[derive(Default, Serialize, Tsify)]
struct DialoguePage {
    reading: Vec<Passage>,
    question: Option<QuestionView>,
    ending: Option<Ending>,
}

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
enum Passage {
    Paragraph(String),
    /// It keeps its lines.
    Block(String),
    Example(Vec<WorkedLine>),
}

#[derive(Serialize, Tsify)]
struct QuestionView {
    number: usize,
    of: usize,
    text: String,
    /// Where the reply is an expression: what it is to make, and how.
    target: Option<String>,
    rules: Option<RulesView>,
}

/// Questions that were right, or points.
#[derive(Serialize, Tsify)]
struct Ending {
    got: usize,
    of: usize,
}

#[wasm_bindgen]
impl Engine {
    /// Ends any lesson or game in progress.
    #[wasm_bindgen(js_name = beginGame)]
    pub fn begin_game(&mut self, request: Ts<GameRequest>) -> Reply<Turn> {
        let GameRequest { game, seed, rounds, targets } = request.to_rust()?;
        let bad_link = || Problem::new("That link does not lead to a game.");
        let mut words =
            vec!["play".to_owned(), format!("--seed={seed}"), format!("--rounds={rounds}")];
        words.extend(targets.map(|targets| format!("--targets={targets}")));
        if let Some(game) = game {
            words.push(Preset::named(&game).map_err(|_| bad_link())?.name.to_owned());
        }
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        self.begin(parse_command(&words, InputMode::Prompt).map_err(|_| bad_link())?)
    }

    /// An answer, or `hint` or `skip`.
    pub fn reply(&mut self, text: &str) -> Reply<Turn> {
        if !self.is_awaiting_reply {
            return Err(
                Problem::new("The page has lost its place.").with_help("Your work is safe.")
            );
        }
        self.turn(Request::Line(Line::typed(text)))
    }
}

impl Engine {
    pub(super) fn begin(&mut self, request: Request) -> Reply<Turn> {
        self.is_awaiting_reply = true;
        self.turn(request)
    }

    fn turn(&mut self, request: Request) -> Reply<Turn> {
        let mut turn = Turn::default();
        let notes = self.request(request, &mut |output, scope| match output {
            Output::Dialogue(DialogueOutput::Event(event)) => turn.take(event, scope.rules),
            Output::Dialogue(DialogueOutput::Entered { target, .. }) => {
                turn.add_detail(format!("{target} is on your board."));
            }
            _ => {}
        });
        self.is_awaiting_reply =
            notes.is_ok() && turn.next.as_ref().is_none_or(|page| page.ending.is_none());
        notes?.into_iter().for_each(|note| turn.add_detail(note));
        if turn.next.is_some() {
            self.question_rules = turn.question_rules.take();
        }
        reply(turn)
    }
}

impl Turn {
    fn take(&mut self, event: &Event, rules: &RuleSet) {
        let words = || event.words().into_iter().map(|(_, words)| words).collect::<String>();
        match event {
            Event::Paragraph(text) => self.page().reading.push(Passage::Paragraph(text.clone())),
            Event::Block(text) => self.page().reading.push(Passage::Block(textwrap::dedent(text))),
            Event::Example(working) => self.page().reading.push(Passage::Example(lines(working))),
            Event::Question(question) => {
                self.ask(
                    (question.number, question.of),
                    question.text.clone(),
                    question.goal.as_deref(),
                );
            }
            Event::RoundBegun { number, of, task } => self.ask((*number, *of), words(), Some(task)),
            Event::PassedBefore => self.page().question = None,
            Event::LessonEnded { passed: got, of, .. }
            | Event::GameEnded { total: got, most: of, .. } => {
                self.page().ending = Some(Ending { got: *got, of: *of });
            }
            // The pupil typed `quit`.
            Event::CourseLeft(_) => _ = self.page().ending.get_or_insert(Ending { got: 0, of: 0 }),
            Event::RoundEnded { points, .. } => {
                self.points = Some(*points);
                self.add_detail(format!("You score {}.", counted(*points, "point")));
            }
            Event::Right(_) => _ = self.remark(RemarkTone::Good, words()),
            Event::Wrong(text) => _ = self.remark(RemarkTone::Bad, text.clone()),
            Event::Rejected { reply, error } => {
                let problem = Problem::within(error, reply);
                let remark = self.remark(RemarkTone::Bad, problem.message.clone());
                remark
                    .details
                    .extend(problem.help.clone().filter(|_| error.kind() == ErrorKind::Syntax));
                remark.problem = Some(problem);
            }
            Event::Working(working) => {
                self.feedback.last_mut().into_iter().for_each(|last| last.working = lines(working));
            }
            Event::Advice(_) | Event::PointsOffered(_) => self.add_detail(words()),
            Event::Note(note) => _ = self.remark(RemarkTone::Plain, sentence(note)),
            Event::Hint(_) => _ = self.remark(RemarkTone::Hint, words()),
            Event::NoMoreHints => {
                _ = self.remark(RemarkTone::Plain, "There are no more hints.".into())
            }
            Event::Solution(Solution::OfRound { target, expr, .. }) => {
                let remark = self.remark(RemarkTone::Plain, "Here is one way.".into());
                (remark.target, remark.formula) =
                    (Some(target.to_string()), Some(Formula::new(expr, rules)));
            }
            Event::Solution(_) | Event::Rules(_) => _ = self.remark(RemarkTone::Plain, words()),
            Event::CommandRefused => {
                _ = self.remark(RemarkTone::Bad, "That is not an answer.".into())
            }
            // The rest is headings, and offers for which the page has buttons.
            _ => {}
        }
    }

    fn page(&mut self) -> &mut DialoguePage {
        self.next.get_or_insert_default()
    }

    fn ask(&mut self, (number, of): (usize, usize), text: String, goal: Option<&Goal>) {
        self.question_rules = goal.map(|goal| goal.rules.clone());
        let target = goal.map(|goal| goal.target.to_string());
        let rules = goal.map(|goal| RulesView::new(&goal.rules));
        self.page().question = Some(QuestionView { number, of, text, target, rules });
    }

    fn remark(&mut self, tone: RemarkTone, text: String) -> &mut Remark {
        let (details, working) = (Vec::new(), Vec::new());
        self.feedback.push_mut(Remark {
            tone,
            text,
            details,
            working,
            formula: None,
            target: None,
            problem: None,
        })
    }

    fn add_detail(&mut self, detail: String) {
        match self.feedback.last_mut() {
            Some(last) => last.details.push(detail),
            None => _ = self.remark(RemarkTone::Plain, detail),
        }
    }
}

fn lines(working: &Working) -> Vec<WorkedLine> {
    let lines = working.iter().map(|line| WorkedLine {
        subject: Formula::line(&line.subject, line.math.as_deref()),
        remark: line.remark.clone(),
    });
    lines.collect()
}
