//! Lessons and games.

use crate::{
    lang::number::Rational,
    school::teach::{
        board::Entered,
        event::Event,
        lesson::{Lesson, Progress},
    },
};

pub(crate) enum DialogueOutput<'a> {
    Event(&'a Event),
    /// A reply that came from a pipe, and so is not on the screen yet.
    Echo {
        prompt: &'a str,
        reply: &'a str,
    },
    /// A reply went on the board.
    Entered {
        target: &'a Rational,
        entered: &'a Entered,
    },
    /// The seed that gives the game again.
    Seed(u64),
    /// The built-in lessons, and how far the player is with them.
    Course {
        lessons: &'a [Lesson],
        progress: &'a Progress,
    },
    /// A lesson's questions, each with an answer.
    AnswerKey(&'a Lesson),
}
