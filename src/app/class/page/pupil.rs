//! Homework, as a pupil does it. The page puts the handout's rules in force for these calls.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::phrase::PhraseView;
use crate::{
    app::{
        answer,
        page::{Page, PageCall, Problem, RuleSource},
    },
    lang::{
        diagnostic::Message,
        operator::Operator,
        syntax::{Markup, Printer, Region},
    },
    school::{
        classroom::{Handout, Support, hints},
        hand_in::{HandIn, Reply},
        marking::Verdict,
        teach::worksheet::{Instructions, Question},
    },
};

/// What a handout says before a name is given.
#[derive(Deserialize, TS)]
pub(crate) struct OpenHandout {
    packed: String,
}

#[derive(Serialize, TS)]
pub(crate) struct HandoutView {
    id: String,
    title: String,
    rules: RuleSource,
    support: Support,
    /// The pupil's name, if this is one pupil's own link.
    owner: Option<String>,
}

impl PageCall for OpenHandout {
    type Reply = HandoutView;

    fn call(self, page: &mut Page) -> Result<HandoutView, Problem> {
        let Handout { id, title, rules, support, owner, .. } = Handout::unpack(&self.packed)?;
        let rules = RuleSource { name: "homework".to_owned(), text: Some(rules) };
        page.load_rules(&rules)?;
        Ok(HandoutView { id, title, rules, support, owner })
    }
}

/// The questions of the pupil called `name`.
#[derive(Deserialize, TS)]
pub(crate) struct OpenSheet {
    packed: String,
    name: String,
}

#[derive(Serialize, TS)]
pub(crate) struct OwnSheet {
    number: u32,
    task: String,
    instructions: Vec<PhraseView>,
    legend: Vec<PhraseView>,
    questions: Vec<OwnQuestion>,
}

#[derive(Serialize, TS)]
struct OwnQuestion {
    /// To send back with a reply.
    text: String,
    asked: PhraseView,
    reply: ReplyKind,
    keys: Vec<ReplyKey>,
    /// What the answer box starts with.
    start: String,
    /// Those of a square whose steps are to be counted.
    corners: Option<Vec<u32>>,
    /// Present if it can be worked by choosing one step after another.
    steps: Option<SteppedQuestion>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(super) struct SteppedQuestion {
    expression: String,
    has_bars: bool,
}

impl SteppedQuestion {
    pub fn of(question: &Question) -> Option<Self> {
        let (Question::Evaluate(expr) | Question::Fraction(expr)) = question else { return None };
        Some(Self {
            expression: expr.to_string(),
            has_bars: matches!(question, Question::Fraction(_)),
        })
    }
}

/// What answers a question.
#[derive(Serialize, TS)]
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

/// A sign that a phone's keyboard hides.
#[derive(Serialize, TS)]
struct ReplyKey {
    label: String,
    types: String,
}

impl ReplyKind {
    /// A puzzle has the keypad of its rules.
    fn keys(&self) -> Vec<ReplyKey> {
        use Operator::*;
        let point = Region::current().decimal(".");
        let (operators, marks): (&[Operator], &[&str]) = match self {
            Self::Puzzle | Self::Steps => (&[], &[]),
            Self::Value => (&[Subtract], &["/", &point]),
            Self::Brackets => (&[], &["(", ")"]),
            Self::Infix => (&[Add, Subtract, Multiply, Divide, Power, Sqrt], &["(", ")"]),
            Self::Rpn => (&[Add, Subtract, Multiply, Divide, Power, Sqrt], &[]),
        };
        let gap = if matches!(self, Self::Rpn) { " " } else { "" };
        let signs = operators.iter().map(|&operator| {
            let label = Printer::school(Markup::Unicode).print_sign(operator);
            let sign = if operator == Power { operator.row().ascii } else { &label };
            ReplyKey { types: format!("{gap}{sign}{gap}"), label }
        });
        let marks = marks.iter().map(|&mark| ReplyKey { label: mark.into(), types: mark.into() });
        signs.chain(marks).collect()
    }
}

impl PageCall for OpenSheet {
    type Reply = OwnSheet;

    fn call(self, page: &mut Page) -> Result<OwnSheet, Problem> {
        let handout = Handout::unpack(&self.packed)?;
        let sheet = handout.sheet_for(&self.name)?;
        let mut told = Instructions::new(handout.kind, &page.rules(), &sheet.questions);
        if handout.is_test {
            told.set_as_test(handout.kind);
        }
        let [instructions, legend] = [told.sentences, told.legend]
            .map(|all| all.iter().map(|it| PhraseView::new(it)).collect());
        let is_mixed = Question::are_mixed(&sheet.questions);
        let own = |question| OwnQuestion::new(question, is_mixed);
        let (task, questions) =
            (handout.kind.title().to_owned(), sheet.questions.iter().map(own).collect());
        Ok(OwnSheet { number: sheet.number, task, instructions, legend, questions })
    }
}

impl OwnQuestion {
    fn new(question: &Question, is_mixed: bool) -> Self {
        let (reply, corners) = match question {
            Question::Make(_) => (ReplyKind::Puzzle, None),
            Question::Evaluate(_) | Question::Fraction(_) | Question::Mistake(_) => {
                (ReplyKind::Value, None)
            }
            Question::Brackets { .. } | Question::Needless { .. } => (ReplyKind::Brackets, None),
            Question::FromRpn(_) | Question::Operators { .. } | Question::Greatest { .. } => {
                (ReplyKind::Infix, None)
            }
            Question::ToRpn(_) => (ReplyKind::Rpn, None),
            Question::Ducci(square) => (ReplyKind::Steps, Some(square.0.to_vec())),
        };
        let start = match question {
            Question::Brackets { line, .. } => {
                Printer { in_line: true, ..Printer::new(Markup::Unicode) }.print(line)
            }
            Question::Needless { typed, .. } => Printer::school(Markup::Unicode).print_typed(typed),
            _ => String::new(),
        };
        Self {
            text: question.to_string(),
            asked: PhraseView::new(&if is_mixed {
                question.asked_alone()
            } else {
                question.asked()
            }),
            keys: reply.keys(),
            reply,
            start,
            corners,
            steps: SteppedQuestion::of(question),
        }
    }
}

/// A problem's labels point into `typed`.
#[derive(Deserialize, TS)]
pub(crate) struct MarkReply {
    question: String,
    typed: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReplyMark {
    is_readable: bool,
    /// Absent if the reply is right. It never holds the answer.
    problem: Option<Problem>,
}

impl PageCall for MarkReply {
    type Reply = ReplyMark;

    fn call(self, page: &mut Page) -> Result<ReplyMark, Problem> {
        let typed = &self.typed;
        let (rules, budget) = (&*page.rules(), &page.budget());
        let mark = self.question.parse::<Question>()?.mark(typed, rules, budget).for_another_try();
        let problem = answer::fault(&mark, typed);
        Ok(ReplyMark { is_readable: mark.verdict() != Verdict::Unreadable, problem })
    }
}

/// All the hints for a question, gentlest first.
#[derive(Deserialize, TS)]
pub(crate) struct HomeworkHints {
    question: String,
}

impl PageCall for HomeworkHints {
    type Reply = Vec<Message>;

    fn call(self, page: &mut Page) -> Result<Self::Reply, Problem> {
        Ok(hints(&self.question.parse()?, &page.rules(), &page.budget())?)
    }
}

/// Gives the code that holds a pupil's replies.
#[derive(Deserialize, TS)]
pub(crate) struct HandInWork {
    /// The handout's id.
    assignment: String,
    sheet: u32,
    name: String,
    replies: Vec<OwnReply>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
struct OwnReply {
    text: String,
    /// The first answer that feedback was given on.
    first_try: Option<String>,
    hints: u32,
}

impl PageCall for HandInWork {
    type Reply = String;

    fn call(self, _: &mut Page) -> Result<String, Problem> {
        let Self { assignment, sheet, name, replies } = self;
        let replies = replies.into_iter().map(|OwnReply { text, first_try, hints }| Reply {
            text,
            first_try,
            hints,
        });
        Ok(HandIn { assignment, sheet, name, replies: replies.collect() }.code())
    }
}
