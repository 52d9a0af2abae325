//! Lessons and games, a page at a time.

use std::mem;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Conversation;
use crate::{
    app::{
        answer::{self, Preview, PreviewAnswer},
        page::{Formula, Page, PageCall, Problem},
        practice::page::BracketLine,
        rules::page::RulesView,
        state::Options,
    },
    lang::{
        diagnostic::{ErrorKind, Message, counted, message},
        rules::RuleSet,
    },
    school::teach::{
        dialogue::{Event, Goal, LUCK, Solution},
        worked::{Counters, Worked},
    },
};

/// The activity that the page is showing.
#[derive(Default)]
pub(crate) struct InProgress {
    conversation: Option<Conversation>,
    /// The rules of its question, where the reply is an expression, and whether that is in RPN.
    question: Option<(RuleSet, bool)>,
}

/// All that one reply brings.
#[derive(Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Turn {
    feedback: Vec<Remark>,
    /// Whether the reply was a true step, from which the pupil goes on.
    is_step: bool,
    /// What the round was worth, if it is over.
    points: Option<usize>,
    /// Present if the question is settled.
    next: Option<DialoguePage>,
}

#[derive(Serialize, TS)]
pub(crate) struct Remark {
    tone: RemarkTone,
    text: Message,
    details: Vec<Message>,
    working: Vec<WorkedLine>,
    /// What a wrong choice makes of a line, and what the line means.
    readings: Option<(Message, Message)>,
    /// The answer that `text` leads to, and what it makes.
    formula: Option<Formula>,
    target: Option<String>,
    /// Its labels point into the reply.
    problem: Option<Problem>,
}

#[derive(Clone, Copy, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum RemarkTone {
    Good,
    Bad,
    Hint,
    Plain,
}

#[derive(Serialize, TS)]
struct WorkedLine {
    /// Absent where the line starts with `words`, as a stack's does.
    formula: Option<Formula>,
    words: Message,
    remark: Message,
}

/// Something to read, and then a question or the end.
#[derive(Default, Serialize, TS)]
struct DialoguePage {
    reading: Vec<Passage>,
    question: Option<QuestionView>,
    ending: Option<Ending>,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", content = "content", rename_all = "lowercase")]
enum Passage {
    Paragraph(Message),
    /// It keeps its lines.
    Block(Message),
    Example(Vec<WorkedLine>),
    Counters(Vec<CounterPicture>),
}

#[derive(Serialize, TS)]
struct CounterPicture {
    /// For each row, how many counters of the first number it has, and how many of the second.
    rows: Vec<(usize, usize)>,
    caption: Message,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct QuestionView {
    number: usize,
    of: usize,
    text: Message,
    /// Where the reply is an expression: what it is to make, and how.
    target: Option<String>,
    rules: Option<RulesView>,
    is_rpn: bool,
    /// Where the reply is this line with brackets in it, and they can be placed by tapping.
    brackets: Option<BracketLine>,
}

/// Questions that were right, or points.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct Ending {
    got: usize,
    of: usize,
    /// Whether it earns a medal: a lesson with every question right, or a whole game with a score.
    is_earned: bool,
}

/// Ends any activity in progress, and shows the start of `conversation`.
pub(crate) fn begin(conversation: Conversation, page: &mut Page) -> Turn {
    page.kept.dialogue = InProgress::default();
    turn(conversation, page)
}

/// An answer, or `hint` or `skip`.
#[derive(Deserialize, TS)]
pub(crate) struct SendReply {
    text: String,
}

impl PageCall for SendReply {
    type Reply = Turn;

    fn call(self, page: &mut Page) -> Result<Turn, Problem> {
        let waiting = page.kept.dialogue.conversation.take();
        let mut conversation = waiting.ok_or_else(|| {
            Problem::new("The page has lost its place.").with_help("Your work is safe.")
        })?;
        page.with_context(&Options::default(), |context| conversation.reply(&self.text, context))?;
        Ok(turn(conversation, page))
    }
}

/// A preview under the rules of the question that is open.
#[derive(Deserialize, TS)]
pub(crate) struct PreviewReply(PreviewAnswer);

impl PageCall for PreviewReply {
    type Reply = Preview;

    fn call(self, page: &mut Page) -> Result<Preview, Problem> {
        let question = page.kept.dialogue.question.clone();
        Ok(question.map(|(rules, is_rpn)| self.0.under(&rules, is_rpn, page)).unwrap_or_default())
    }
}

/// What `events` say to a reply, with the notes that this call has made.
pub(crate) fn remarks(events: &[Event], page: &mut Page) -> Vec<Remark> {
    let (mut turn, rules) = (Turn::default(), page.rules());
    events.iter().for_each(|event| turn.take(event, &rules, false));
    page.take_notes().into_iter().for_each(|note| turn.add_detail(note.into()));
    turn.feedback
}

fn turn(mut conversation: Conversation, page: &mut Page) -> Turn {
    let (mut turn, uses_rpn) = (Turn::default(), page.setup.rpn);
    for event in mem::take(&mut conversation.events) {
        let asked = match &event {
            Event::Question(question) => Some((question.goal.as_deref(), question.is_rpn)),
            Event::RoundBegun { task, .. } => Some((Some(&**task), uses_rpn)),
            _ => None,
        };
        if let Some((goal, is_rpn)) = asked {
            page.kept.dialogue.question = goal.map(|goal| (goal.rules.clone(), is_rpn));
        }
        turn.take(&event, &conversation.settings.rules, uses_rpn);
    }
    page.take_notes().into_iter().for_each(|note| turn.add_detail(note.into()));
    let is_over = turn.next.as_ref().is_some_and(|next| next.ending.is_some());
    page.kept.dialogue.conversation = Some(conversation).filter(|_| !is_over);
    turn
}

impl Turn {
    /// Every event is named here, so that no reply can go without a response.
    fn take(&mut self, event: &Event, rules: &RuleSet, uses_rpn: bool) {
        let words = || Message::join(event.words().into_iter().map(|(_, words)| words), " ");
        match event {
            Event::Paragraph(text) => self.read(Passage::Paragraph(text.clone())),
            Event::Block(text) => self.read(Passage::Block(Message::from(textwrap::dedent(text)))),
            Event::Example(worked) => self.read(Passage::Example(lines(worked))),
            Event::Counters(counters) => self.read(Passage::Counters(pictures(*counters))),
            Event::Question(it) => {
                self.ask((it.number, it.of), it.text.clone(), it.goal.as_deref(), it.is_rpn);
                if let Some(question) = &mut self.page().question {
                    question.brackets = it.bracketed.as_ref().and_then(BracketLine::new);
                }
            }
            Event::RoundBegun { number, of, task } => {
                self.ask((*number, *of), words(), Some(task), uses_rpn)
            }
            Event::PassedBefore => self.page().question = None,
            Event::LessonEnded { passed, of, .. } => self.end(*passed, *of, passed == of),
            Event::LessonLeft { passed, of } => self.end(*passed, *of, false),
            Event::GameEnded { total, most, is_complete, .. } => {
                self.end(*total, *most, *is_complete && *total > 0)
            }
            Event::RoundEnded { points, .. } => {
                self.points = Some(*points);
                self.add_detail(message!("You score {}.", counted(*points, "point")));
            }
            Event::Right(_) => _ = self.remark(RemarkTone::Good, words()),
            Event::StepAccepted(_) => {
                self.is_step = true;
                self.remark(RemarkTone::Plain, words());
            }
            Event::Wrong(text) => _ = self.remark(RemarkTone::Bad, text.clone()),
            Event::Rejected { reply, error } => {
                let remark = self.remark(RemarkTone::Bad, error.what().clone().sentence());
                let advice = error.advice().filter(|_| error.kind() == ErrorKind::Syntax);
                remark.details.extend(advice.cloned().map(Message::capitalised));
                remark.problem = error.document().is_none().then(|| answer::problem(error, reply));
            }
            Event::Working(worked) => {
                self.feedback.last_mut().into_iter().for_each(|last| last.working = lines(worked));
            }
            Event::Advice(_) | Event::PointsOffered(_) => self.add_detail(words()),
            Event::Entered { target, entered } if entered.placing.counts() => {
                self.add_detail(message!("{target} is on your board."));
            }
            Event::Entered { .. } => self.add_detail(words()),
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
            Event::Choices => self.add_detail("Give your answer, or ask for a hint.".into()),
            Event::TwoReadings { wrong, right, is_lucky } => {
                if let Some(last) = self.feedback.last_mut() {
                    last.readings = Some((wrong.clone(), right.clone()));
                    last.details.extend(is_lucky.then(|| LUCK.into()));
                }
            }
            Event::SkillSecured(_) => self.add_detail(words()),
            // Practice draws these from the state of its question.
            Event::PracticeBegun
            | Event::PracticeQuestion { .. }
            | Event::Reminder(_)
            | Event::StepChosen(_)
            | Event::NextLine(_)
            | Event::PracticeScore { .. }
            | Event::PracticeEnded { .. } => {}
            // These are headings, and offers for which the page has buttons or links.
            Event::PracticeOffered { .. }
            | Event::PracticeChosen(_)
            | Event::LessonBegun { .. }
            | Event::GameBegun { .. }
            | Event::NextLessonOffered { .. }
            | Event::RpnOffered { .. }
            | Event::RulesOffered
            | Event::CourseLeft(_)
            | Event::Record(_) => {}
        }
    }

    fn page(&mut self) -> &mut DialoguePage {
        self.next.get_or_insert_default()
    }

    fn read(&mut self, passage: Passage) {
        self.page().reading.push(passage);
    }

    fn end(&mut self, got: usize, of: usize, is_earned: bool) {
        self.page().ending = Some(Ending { got, of, is_earned });
    }

    fn ask(
        &mut self,
        (number, of): (usize, usize),
        text: Message,
        goal: Option<&Goal>,
        is_rpn: bool,
    ) {
        let target = goal.map(|goal| goal.target.to_string());
        let rules = goal.map(|goal| RulesView::new(&goal.rules));
        self.page().question =
            Some(QuestionView { number, of, text, target, rules, is_rpn, brackets: None });
    }

    fn remark(&mut self, tone: RemarkTone, text: Message) -> &mut Remark {
        let (details, working) = (Vec::new(), Vec::new());
        self.feedback.push_mut(Remark {
            tone,
            text,
            details,
            working,
            readings: None,
            formula: None,
            target: None,
            problem: None,
        })
    }

    fn add_detail(&mut self, detail: Message) {
        match self.feedback.last_mut() {
            Some(last) => last.details.push(detail),
            None => _ = self.remark(RemarkTone::Plain, detail),
        }
    }
}

fn lines(worked: &Worked) -> Vec<WorkedLine> {
    let lines = worked.iter().map(|line| {
        let words = Message::from(&line.subject);
        let formula = line.math.as_ref().map(|math| Formula::line(&words.to_unicode(), Some(math)));
        WorkedLine { formula, words, remark: line.remark.clone() }
    });
    lines.collect()
}

fn pictures(counters: Counters) -> Vec<CounterPicture> {
    let pictures = counters.pictures().into_iter().zip(counters.captions());
    pictures.map(|(rows, caption)| CounterPicture { rows, caption }).collect()
}
