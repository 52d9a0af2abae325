//! What happens in a lesson, a game or practice.

use crate::{
    lang::{
        diagnostic::{Diagnostic, Message},
        number::Rational,
        rules::RuleSet,
        syntax::Expr,
    },
    school::teach::{
        board::Entered,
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
    Question(Question),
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
pub(crate) struct Question {
    pub number: usize,
    pub of: usize,
    pub text: Message,
    /// Where the reply is an expression.
    pub goal: Option<Box<Goal>>,
    /// Whether that expression is to be in RPN.
    pub is_rpn: bool,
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
}

impl Goal {
    pub fn new(target: &Rational, rules: &RuleSet) -> Box<Self> {
        Box::new(Self { target: target.clone(), rules: rules.clone() })
    }
}
