//! What happens in a lesson, a game or practice.

use crate::{
    lang::{
        diagnostic::{Diagnostic, Message},
        number::Rational,
        rules::RuleSet,
        syntax::{Expr, misreading::Misconception},
    },
    school::teach::{
        board::Entered,
        skill::Skill,
        worked::{Counters, Worked},
    },
};

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// `number` counts from 1. A teacher's lesson is the only one of its course.
    LessonBegun {
        /// The name that its progress is kept under.
        lesson: String,
        title: String,
        number: usize,
        of: usize,
    },
    /// Text that may be wrapped anew.
    Paragraph(Message),
    /// Text that keeps its lines.
    Block(String),
    Counters(Counters),
    Example(Worked),
    Question(PosedQuestion),
    /// The question needs no reply.
    PassedBefore,
    LessonEnded {
        /// The name that its progress is kept under.
        lesson: String,
        passed: usize,
        of: usize,
    },
    /// The pupil stopped before the end of a lesson.
    LessonLeft {
        passed: usize,
        of: usize,
    },
    /// A lesson leads into practice of this skill, or of them all. `is_next` if that is a reply to
    /// the offer that follows.
    PracticeOffered {
        skill: Option<Skill>,
        is_next: bool,
    },
    /// The pupil has taken that offer, and the lesson is over.
    PracticeChosen(Option<Skill>),
    NextLessonOffered {
        title: String,
    },
    /// The lessons on RPN are next, and may be skipped for the lesson with this title.
    RpnOffered {
        skip_to: String,
    },
    /// The front end words this, since it says how to come back.
    CourseLeft(CourseTally),

    /// If `is_dealt`, each round has tiles or digits of its own.
    GameBegun {
        rounds: usize,
        rules: Box<RuleSet>,
        is_dealt: bool,
        /// How points are won.
        scoring: Message,
    },
    RoundBegun {
        number: usize,
        of: usize,
        task: Box<Goal>,
    },
    /// A miss is near enough to be worth this, if the player skips now.
    PointsOffered(usize),
    RoundEnded {
        points: usize,
        total: usize,
    },
    GameEnded {
        total: usize,
        most: usize,
        rounds: usize,
        /// Whether every round was played.
        is_complete: bool,
    },

    PracticeBegun,
    /// `of` is `None` if the questions go on without end.
    PracticeQuestion {
        number: usize,
        of: Option<usize>,
        text: Message,
        skill: Skill,
        expr: Expr,
    },
    /// Help that comes with a question, unasked.
    Reminder(Message),
    /// This step may be done next, and its result is awaited.
    StepChosen(Message),
    NextLine(Message),
    /// What a wrong choice makes of a line, beside what the line means. `is_lucky` if the two have
    /// the same value all the same.
    TwoReadings {
        wrong: Message,
        right: Message,
        is_lucky: bool,
    },
    PracticeScore {
        unaided: usize,
        of: usize,
    },
    SkillSecured(Skill),
    PracticeEnded {
        unaided: usize,
        of: usize,
    },

    Right(Praise),
    /// A right step of working, which leaves the question open. Where an expression is asked for,
    /// it has the expression so far and its value.
    StepAccepted(Option<(Expr, Rational)>),
    /// The spans of `error` point into `reply`.
    Rejected {
        reply: String,
        error: Diagnostic,
    },
    /// A wrong reply that has no part to point at.
    Wrong(Message),
    /// How a reply or an answer is worked out.
    Working(Worked),
    /// The slip in a wrong reply, or what to try. It never holds the answer.
    Advice(Message),
    Hint(Message),
    NoMoreHints,
    /// The answer to a question that was skipped.
    Solution(Solution),
    /// What can be typed in reply.
    Choices,
    /// The reply broke a rule, and `rules` would list them.
    RulesOffered,
    Rules(Box<RuleSet>),
    /// The reply looked like a command.
    CommandRefused,

    /// Nothing to show, but something to store.
    Record(Record),
    /// What became of an answer that was stored for the board.
    Entered {
        target: Rational,
        entered: Entered,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct PosedQuestion {
    pub number: usize,
    pub of: usize,
    pub text: Message,
    /// Where the reply is an expression.
    pub goal: Option<Box<Goal>>,
    /// Whether that expression is to be in RPN.
    pub is_rpn: bool,
    /// An answer, where the reply is to differ from the question only in its brackets.
    pub bracketed: Option<Expr>,
}

/// A target, and the rules to make it under. They hold the digits or tiles to spend.
#[derive(Clone, Debug)]
pub(crate) struct Goal {
    pub target: Rational,
    pub rules: RuleSet,
}

/// How far a pupil is with the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CourseTally {
    pub finished: usize,
    pub of: usize,
    /// The number of the first lesson on RPN, if those are all that is left.
    pub skipped_from: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Praise {
    Right,
    AsGoodAsMine,
    /// The better answer is not shown, so that the player can still find it for the board.
    CouldBeBetter,
    /// The same, where the plainest answer is the best.
    CouldBePlainer,
}

#[derive(Clone, Debug)]
pub(crate) enum Solution {
    OfExercise {
        answer: Message,
        has_others: bool,
    },
    /// With its RPN, for a player who uses that.
    OfRound {
        target: Rational,
        expr: Expr,
        rpn: Option<String>,
    },
}

/// Something for the player's files.
#[derive(Clone, Debug)]
pub(crate) enum Record {
    Pass {
        lesson: String,
        question: String,
    },
    /// A valid answer of the player's own, which may be for another target than was asked.
    Answer(Box<Goal>, Expr),
    /// An answer that the player was shown.
    Shown(Box<Goal>, Expr),
    Practice(Practised),
}

/// One question of practice.
#[derive(Clone, Debug)]
pub(crate) struct Practised {
    pub skill: Skill,
    pub effort: QuestionLog,
    /// The old mistake that it brought back, which may be one without a name.
    pub review: Option<Option<Misconception>>,
}

/// What went wrong on the way through one question, and what help was taken.
#[derive(Clone, Debug, Default)]
pub(crate) struct QuestionLog {
    /// The misconception behind each, if it has a name.
    pub wrong_choices: Vec<Option<Misconception>>,
    /// Right steps with a wrong result.
    pub slips: usize,
    /// Wrong replies whose cause is not known.
    pub misses: usize,
    pub hints: usize,
    pub is_given_up: bool,
}

impl QuestionLog {
    /// Whether the pupil found a right order alone. A slip in arithmetic does not count against that.
    pub fn is_unaided(&self) -> bool {
        self.wrong_choices.is_empty() && self.misses + self.hints == 0 && !self.is_given_up
    }
}

impl Goal {
    pub fn new(target: &Rational, rules: &RuleSet) -> Box<Self> {
        Box::new(Self { target: target.clone(), rules: rules.clone() })
    }
}
