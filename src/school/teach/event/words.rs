//! Events in words that hold in every front end.

use super::{Event, Praise, Question, Solution};
use crate::{
    lang::{
        diagnostic::{ErrorKind, counted},
        rules::Best,
    },
    school::teach::{feedback::sentence, play::Effort},
};

const CHOICES: &str =
    "Type your answer. Or type hint for a clue, skip to be shown the answer, or quit to stop.";

/// What a piece of text is for. JSON gives it as `event`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Purpose {
    Heading,
    Text,
    Working,
    Question,
    Right,
    Wrong,
    Hint,
    Answer,
    Score,
    Remark,
}

impl Event {
    /// What to say, a paragraph at a time. Records, notes and [`Event::CourseLeft`] say nothing.
    pub fn words(&self) -> Vec<(Purpose, String)> {
        use Purpose::{Answer, Heading, Hint, Remark, Right, Score, Text, Wrong};
        let (purpose, words) = match self {
            Self::LessonBegun { title, of: 1, .. } => (Heading, title.clone()),
            Self::LessonBegun { title, number, of } => {
                (Heading, format!("Lesson {number} of {of}: {title}"))
            }
            Self::Paragraph(text) | Self::Block(text) => (Text, text.clone()),
            Self::Example(working) | Self::Working(working) => {
                let lines =
                    working.iter().map(|line| format!("{}   {}", line.subject, line.remark));
                return lines.map(|line| (Purpose::Working, line.trim_end().to_owned())).collect();
            }
            Self::Question(Question { number, of, text, .. }) => {
                (Purpose::Question, format!("Question {number} of {of}. {text}"))
            }
            Self::PassedBefore => (Right, "You got this one last time.".into()),
            Self::LessonEnded { passed, of, .. } if passed == of => {
                (Heading, "Lesson finished!".into())
            }
            Self::LessonEnded { passed, of, .. } => (
                Heading,
                format!("You got {passed} of {of}. What you skipped is asked again next time."),
            ),
            Self::NextLessonOffered { title } => {
                (Text, format!("Next: {title}. Press Enter to go on, or type quit."))
            }
            Self::RpnOffered { skip_to } => (
                Text,
                format!(
                    "Next come two lessons on RPN, a way to write sums without brackets. You do \
                     not need them for the puzzle. Press Enter to take them, type skip to go \
                     straight to \"{skip_to}\", or type quit."
                ),
            ),
            Self::GameBegun { rounds, rules, is_dealt } => {
                let length = counted(*rounds, "round");
                // The first sentence names the tiles, which a deck changes in each round.
                let sentences = rules.in_plain_words().split_off(usize::from(*is_dealt)).join(" ");
                let best = match rules.best {
                    Best::Plainest => "The plainer your answer, the better.".to_owned(),
                    _ => format!("The best answer {}.", rules.what_is_best()),
                };
                return vec![
                    (Heading, format!("{length} under the {} rules", rules.name)),
                    (Text, format!("{sentences} {best}")),
                    (Text, Effort::in_words()),
                ];
            }
            Self::RoundBegun { number, of, task } => {
                let task = format!("make {} with {}.", task.target, task.rules.spending());
                (Purpose::Question, format!("Round {number} of {of}: {task}"))
            }
            Self::PointsOffered(points) => {
                (Remark, format!("Try again, or skip and take {}.", counted(*points, "point")))
            }
            Self::RoundEnded { points, total } => {
                (Score, format!("{}. Score: {total}.", counted(*points, "point")))
            }
            Self::GameEnded { total, most, rounds } => {
                let played = counted(*rounds, "round");
                (Heading, format!("You scored {total} out of {most}, in {played}."))
            }
            Self::StepAccepted(None) => {
                (Answer, "That step is right. Go on until you have just one number.".into())
            }
            Self::StepAccepted(Some((expr, value))) => {
                (Answer, format!("So far, {expr} makes {value}. Go on from there, or start again."))
            }
            Self::Right(praise) => (Right, praise.words().into()),
            Self::Rejected { error, .. } if error.kind() == ErrorKind::Syntax => {
                (Wrong, error.message().into())
            }
            Self::Rejected { error, .. } => (Wrong, sentence(error.message())),
            Self::Wrong(words) => (Wrong, words.clone()),
            Self::Advice(words) => (Answer, words.clone()),
            Self::Hint(words) => (Hint, words.clone()),
            Self::NoMoreHints => {
                (Remark, "There are no more hints. Type skip to see the answer.".into())
            }
            Self::Solution(solution) => (Answer, solution.words()),
            Self::Choices => (Remark, CHOICES.into()),
            Self::Rules(rules) => (Remark, rules.in_plain_words().join(" ")),
            Self::RulesOffered => (Remark, "Type rules to see what is allowed.".into()),
            Self::CommandRefused => (Remark, "Commands work once you have typed quit.".into()),
            Self::Note(_) | Self::CourseLeft(_) | Self::Record(_) => return Vec::new(),
        };
        vec![(purpose, words)]
    }
}

impl Praise {
    fn words(self) -> &'static str {
        match self {
            Self::Right => "Right!",
            Self::AsGoodAsMine => "Right, and as good as mine!",
            Self::CouldBePlainer => "Right! There is an even plainer answer.",
            Self::CouldBeBetter => "Right! There is an even better answer.",
        }
    }
}

impl Solution {
    fn words(&self) -> String {
        match self {
            Self::OfExercise { answer, has_others: true } => format!("One answer is {answer}"),
            Self::OfExercise { answer, .. } => format!("The answer is {answer}"),
            Self::OfRound { target, expr, rpn: None } => format!("One way: {target} = {expr}"),
            Self::OfRound { target, expr, rpn: Some(rpn) } => {
                format!("One way: {target} = {expr}, which in RPN is {rpn}")
            }
        }
    }
}
