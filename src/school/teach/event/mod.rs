//! What happens in a lesson or a game.
//!
//! Each is a state machine: a reply goes in, and events come out. Neither waits for input or
//! touches storage, so a terminal and a page can both run them.

mod words;

pub(crate) use words::Purpose;

use super::lesson::Working;
use crate::lang::{diagnostic::Diagnostic, number::Rational, rules::RuleSet, syntax::Expr};

#[derive(Clone, Debug)]
pub(crate) enum Event {
    /// `number` counts from 1. A teacher's lesson is the only one of its course.
    LessonBegun {
        title: String,
        number: usize,
        of: usize,
    },
    /// Text that may be wrapped anew.
    Paragraph(String),
    /// Text that keeps its lines.
    Block(String),
    Example(Working),
    Question(Question),
    /// The question needs no reply.
    PassedBefore,
    LessonEnded {
        /// The name that its progress is kept under.
        lesson: String,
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
    Wrong(String),
    /// How a reply or an answer is worked out.
    Working(Working),
    /// The slip in a wrong reply, or what to try. It never holds the answer.
    Advice(String),
    /// How a doubtful spelling was read.
    Note(String),
    Hint(String),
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
}

#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub number: usize,
    pub of: usize,
    pub text: String,
    /// Where the reply is an expression.
    #[cfg_attr(not(feature = "web"), allow(dead_code, reason = "only a page has a keypad"))]
    pub goal: Option<Box<Goal>>,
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
        answer: String,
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
    pub(super) fn new(target: &Rational, rules: &RuleSet) -> Box<Self> {
        Box::new(Self { target: target.clone(), rules: rules.clone() })
    }
}

/// What kind of reply is wanted next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Awaiting {
    Answer,
    /// Whether to go on to another lesson.
    Choice,
}
