//! Events in words that hold in every front end.

use super::{Event, PosedQuestion, Praise, Solution};
use crate::lang::{
    diagnostic::{ErrorKind, Message, counted, message},
    rules::Best,
};

const CHOICES: &str =
    "Type your answer. Or type hint for a clue, skip to be shown the answer, or quit to stop.";

const PRACTICE_CHOICES: &str = "Type the value, the next line of working, or one step such as 4*2=8. Or type hint, skip or quit.";

pub(crate) const LUCK: &str = "Here the two agree, but only by luck.";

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
    /// What to say, a paragraph at a time. The front end words the events that say nothing here.
    pub fn words(&self) -> Vec<(Purpose, Message)> {
        use Purpose::{Answer, Heading, Hint, Remark, Right, Score, Text, Wrong};
        let (purpose, words) = match self {
            Self::LessonBegun { title, of: 1, .. } => (Heading, title.into()),
            Self::LessonBegun { title, number, of, .. } => {
                (Heading, message!("Lesson {number} of {of}: {title}"))
            }
            Self::Paragraph(text) => (Text, text.clone()),
            Self::Block(text) => (Text, Message::from(text)),
            Self::Example(working) | Self::Working(working) => {
                return working.iter().map(|line| (Purpose::Working, line.message())).collect();
            }
            Self::Counters(counters) => {
                return counters.captions().map(|caption| (Purpose::Working, caption)).into();
            }
            Self::Question(PosedQuestion { number, of, text, .. }) => {
                (Purpose::Question, message!("Question {number} of {of}. {}", text))
            }
            Self::PassedBefore => (Right, "You got this one last time.".into()),
            Self::LessonEnded { passed, of, .. } if passed == of => {
                (Heading, "Lesson finished!".into())
            }
            Self::LessonEnded { passed, of, .. } => (
                Heading,
                message!("You got {passed} of {of}. What you skipped is asked again next time."),
            ),
            Self::NextLessonOffered { title } => {
                (Text, message!("Next: {title}. Press Enter to go on, or type quit."))
            }
            Self::RpnOffered { skip_to } => (
                Text,
                message!(
                    "Next come two lessons on RPN, a way to write calculations without brackets. You do \
                     not need them for the puzzle. Press Enter to take them, type skip to go \
                     straight to \"{skip_to}\", or type quit."
                ),
            ),
            Self::GameBegun { rounds, rules, is_dealt, scoring } => {
                let length = counted(*rounds, "round");
                // The first sentence names the tiles, which a deck changes in each round.
                let sentences = rules.in_plain_words().split_off(usize::from(*is_dealt)).join(" ");
                let best = match rules.best {
                    Best::Plainest => "The plainer your answer, the better.".to_owned(),
                    _ => format!("The best answer {}.", rules.what_is_best()),
                };
                return vec![
                    (Heading, message!("{length} under the {} rules", &rules.name)),
                    (Text, Message::from(format!("{sentences} {best}"))),
                    (Text, scoring.clone()),
                ];
            }
            Self::RoundBegun { number, of, task } => {
                let task = format!("make {} with {}.", task.target, task.rules.spending());
                (Purpose::Question, message!("Round {number} of {of}: {task}"))
            }
            Self::PointsOffered(points) => {
                (Remark, message!("Try again, or skip and take {}.", counted(*points, "point")))
            }
            Self::RoundEnded { points, total } => {
                (Score, message!("{}. Score: {total}.", counted(*points, "point")))
            }
            Self::GameEnded { total, most, rounds, .. } => {
                let played = counted(*rounds, "round");
                (Heading, message!("You scored {total} out of {most}, in {played}."))
            }
            Self::PracticeBegun => {
                return vec![
                    (Heading, "Practice".into()),
                    (Remark, Message::from(PRACTICE_CHOICES)),
                ];
            }
            Self::PracticeQuestion { number, of, text, .. } => {
                let of = of.map(|of| format!(" of {of}")).unwrap_or_default();
                (Purpose::Question, message!("Question {number}{of}. {}", text))
            }
            Self::Reminder(words) => (Remark, words.clone()),
            Self::StepChosen(step) => (Answer, message!("Good choice. What is {}?", step)),
            Self::NextLine(line) => (Purpose::Working, message!("= {}", line)),
            Self::TwoReadings { wrong, right, is_lucky } => {
                let both = message!("Your way: {}   What it means: {}", wrong, right);
                let luck = is_lucky.then(|| (Answer, LUCK.into()));
                return [(Purpose::Working, both)].into_iter().chain(luck).collect();
            }
            Self::PracticeScore { unaided, of } => (Score, message!("Score: {unaided} of {of}.")),
            Self::SkillSecured(skill) => {
                (Remark, message!("That skill is now secure: {}.", skill.title().to_lowercase()))
            }
            Self::PracticeEnded { unaided, of } => (
                Heading,
                message!("You got {unaided} of {of} right with no help and no wrong turn."),
            ),
            Self::StepAccepted(None) => {
                (Answer, "That step is right. Go on until you have just one number.".into())
            }
            Self::StepAccepted(Some((expr, value))) => (
                Answer,
                message!("So far, {} makes {}. Go on from there, or start again.", expr, value),
            ),
            Self::Right(praise) => (Right, praise.words().into()),
            Self::Rejected { error, .. } if error.kind() == ErrorKind::Syntax => {
                (Wrong, error.what().clone())
            }
            Self::Rejected { error, .. } => (Wrong, error.what().clone().sentence()),
            Self::Wrong(words) => (Wrong, words.clone()),
            Self::Advice(words) => (Answer, words.clone()),
            Self::Hint(words) => (Hint, words.clone()),
            Self::NoMoreHints => {
                (Remark, "There are no more hints. Type skip to see the answer.".into())
            }
            Self::Solution(solution) => (Answer, solution.words()),
            Self::Choices => (Remark, CHOICES.into()),
            Self::Rules(rules) => (Remark, Message::from(rules.in_plain_words().join(" "))),
            Self::RulesOffered => (Remark, "Type rules to see what is allowed.".into()),
            Self::CommandRefused => (Remark, "Commands work once you have typed quit.".into()),
            Self::Entered { target, entered } if !entered.placing.counts() => (
                Remark,
                message!(
                    "You were shown that one, so only another way to {target} counts as yours."
                ),
            ),
            Self::PracticeOffered { .. }
            | Self::PracticeChosen(_)
            | Self::LessonLeft { .. }
            | Self::CourseLeft(_)
            | Self::Record(_)
            | Self::Entered { .. } => return Vec::new(),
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
    fn words(&self) -> Message {
        match self {
            Self::OfExercise { answer, has_others: true } => message!("One answer is {}", answer),
            Self::OfExercise { answer, .. } => message!("The answer is {}", answer),
            Self::OfRound { target, expr, rpn: None } => message!("One way: {target} = {}", expr),
            Self::OfRound { target, expr, rpn: Some(rpn) } => {
                message!("One way: {target} = {}, which in RPN is {rpn}", expr)
            }
        }
    }
}
