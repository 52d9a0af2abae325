//! Practice on the page, where a sign is chosen by tapping it.

mod line;

pub(crate) use line::BracketLine;
use line::StepsView;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    app::{
        dialogue::{
            self,
            page::{Remark, remarks},
        },
        host::Host,
        page::{Page, PageCall, Problem},
        state::Options,
    },
    lang::{
        diagnostic::Message,
        rules::RuleSet,
        syntax::{Notation, Reader},
    },
    school::teach::{
        dialogue::Event,
        practice::{Mastery, Plan, Practice, SkillState, Solving, Task},
        skill::Skill,
    },
};

/// The skills, and how far the player is with each.
#[derive(Deserialize, TS)]
pub(crate) struct ShowSkills {}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct SkillProgress {
    key: &'static str,
    title: String,
    /// From 0 to 1.
    progress: f64,
    is_begun: bool,
    is_secure: bool,
    /// Whether an old mistake in it comes back today.
    is_due: bool,
    is_rpn: bool,
}

impl SkillProgress {
    fn new(skill: Skill, mastery: &Mastery, page: &Page) -> Self {
        let record = mastery.of(skill);
        Self {
            key: skill.key(),
            title: skill.title(),
            progress: record.progress(),
            is_begun: record.state() != SkillState::New,
            is_secure: record.state() == SkillState::Secure,
            is_due: mastery.due(page.host.today()).any(|due| due.0 == skill),
            is_rpn: skill == Skill::Rpn,
        }
    }
}

impl PageCall for ShowSkills {
    type Reply = Vec<SkillProgress>;

    fn call(self, page: &mut Page) -> Result<Vec<SkillProgress>, Problem> {
        let mastery = &page.player()?.mastery().load()?;
        Ok(Skill::ALL.map(|skill| SkillProgress::new(skill, mastery, page)).into())
    }
}

/// Begins with this skill, as it stands in a link, or else goes through them all.
#[derive(Deserialize, TS)]
pub(crate) struct BeginPractice {
    skill: Option<String>,
}

/// One thing that a pupil does.
#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Move {
    /// Picks the sign at this place of the line.
    Choose(usize),
    /// A number, a line or a step.
    Reply(String),
    Hint,
    Skip,
    /// Goes on from a settled question.
    Next,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PracticeView {
    number: usize,
    skill: SkillProgress,
    /// The help that stands beside the question, which fades as the pupil gains.
    reminders: Vec<Message>,
    steps: Option<StepsView>,
    /// The line, and what it is to make.
    brackets: Option<(BracketLine, String)>,
    feedback: Vec<Remark>,
    is_settled: bool,
}

/// The practice that the page is showing, with the number and the reminders of its question.
#[derive(Default)]
pub(crate) struct Practising {
    practice: Option<Practice>,
    number: usize,
    reminders: Vec<Message>,
}

impl PageCall for BeginPractice {
    type Reply = PracticeView;

    fn call(self, page: &mut Page) -> Result<PracticeView, Problem> {
        let named = |key: String| Skill::ALL.into_iter().find(|skill| skill.key() == key);
        let skill = self.skill.map(|key| {
            named(key).ok_or_else(|| Problem::new("That link does not lead to a skill."))
        });
        let (seed, today) = (page.host.seed(), page.host.today());
        let plan = Plan {
            skill: skill.transpose()?,
            rounds: None,
            seed,
            adapts: true,
            has_bracketing: true,
            today,
        };
        let (practice, events) = Practice::start(plan, page.player()?.mastery().load()?);
        view(practice, events, page)
    }
}

impl PageCall for Move {
    type Reply = PracticeView;

    fn call(self, page: &mut Page) -> Result<PracticeView, Problem> {
        let (mut practice, budget) =
            (page.kept.practice.practice.take().ok_or_else(lost)?, &page.budget());
        let events = match self {
            Self::Choose(at) => practice.choose(at),
            Self::Reply(text) => practice.answer(&text, budget),
            Self::Hint => practice.take("hint", budget),
            Self::Skip => practice.take("skip", budget),
            Self::Next => practice.go_on(),
        };
        view(practice, events, page)
    }
}

fn lost() -> Problem {
    Problem::new("The page has lost its place.").with_help("Your work is safe.")
}

fn view(practice: Practice, events: Vec<Event>, page: &mut Page) -> Result<PracticeView, Problem> {
    let events =
        page.with_context(&Options::default(), |context| dialogue::stored(events, context))?;
    let feedback = remarks(&events, page);
    let (task, skill, is_settled) = practice.task().ok_or_else(lost)?;
    let (steps, brackets) = match task {
        Task::Steps(solving) => (Some(StepsView::new(solving)), None),
        Task::Brackets(it, _) => (None, Some((BracketLine::of(&it.line), it.target.to_string()))),
    };
    let (skill, kept) =
        (SkillProgress::new(skill, practice.mastery(), page), &mut page.kept.practice);
    for event in events {
        match event {
            Event::PracticeQuestion { number, .. } => {
                (kept.number, kept.reminders) = (number, Vec::new())
            }
            Event::Reminder(words) => kept.reminders.push(words),
            _ => {}
        }
    }
    kept.practice = Some(practice);
    Ok(PracticeView {
        number: kept.number,
        skill,
        reminders: kept.reminders.clone(),
        steps,
        brackets,
        feedback,
        is_settled,
    })
}

/// One given question after these `moves`, for homework. Nothing is kept or stored.
#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct WorkSteps {
    expression: String,
    has_bars: bool,
    moves: Vec<Move>,
}

#[derive(Serialize, TS)]
pub(crate) struct WorkedSteps {
    steps: StepsView,
    /// On the last move.
    feedback: Vec<Remark>,
    /// The working so far, as a reply that can be marked.
    reply: String,
    effort: StepsEffort,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
struct StepsEffort {
    /// The misconception behind each, if it has a name.
    wrong_choices: Vec<Option<&'static str>>,
    slips: usize,
    misses: usize,
    hints: usize,
}

impl PageCall for WorkSteps {
    type Reply = WorkedSteps;

    fn call(self, page: &mut Page) -> Result<WorkedSteps, Problem> {
        let reading =
            Reader::new(RuleSet::unrestricted().dialect()).expression(&self.expression)?;
        let mut solving =
            Solving::new(&reading.expr, reading.notation == Notation::Rpn, self.has_bars)
                .ok_or_else(|| Problem::new("This question cannot be worked by tapping."))?;
        let mut events = Vec::new();
        for one in self.moves {
            events = match one {
                Move::Choose(at) => solving.choose(at),
                Move::Reply(text) => solving.reply(&text, &page.budget()),
                Move::Hint => solving.hint(),
                Move::Skip | Move::Next => Vec::new(),
            };
        }
        let lines = solving.lines().iter().filter_map(|row| Some(row.expr()?.to_string()));
        let effort = &solving.effort;
        let wrong_choices = effort.wrong_choices.iter().map(|it| it.map(|it| it.key())).collect();
        Ok(WorkedSteps {
            steps: StepsView::new(&solving),
            feedback: remarks(&events, page),
            reply: Vec::from_iter(lines).join(" = "),
            effort: StepsEffort {
                wrong_choices,
                slips: effort.slips,
                misses: effort.misses,
                hints: effort.hints,
            },
        })
    }
}
