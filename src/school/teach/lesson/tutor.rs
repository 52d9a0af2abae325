//! A pupil's way through a course of lessons: a reply in, events out.

use std::ops::Range;

use super::{Assessment, Exercise, Lesson, Progress, RPN_LESSONS};
use crate::{
    lang::{
        answer::Working,
        budget::Budget,
        diagnostic::{Diagnostic, Message, math},
        syntax::Reader,
    },
    school::teach::dialogue::{
        Activity, Awaiting, Choice, CourseTally, Event, PosedQuestion, Praise, Record, Reply,
        Solution,
    },
};

#[derive(Debug)]
pub(crate) struct Tutor {
    lessons: Vec<Lesson>,
    progress: Progress,
    state: State,
    /// A finished lesson asks everything again, and any other only what is left.
    is_revision: bool,
    has_told_choices: bool,
    /// The true steps for the question that is open.
    steps: Working,
}

/// Lessons and steps are counted from 0.
#[derive(Clone, Copy, Debug)]
enum State {
    Asking { lesson: usize, step: usize, hints: usize },
    Offering { lesson: usize },
    Over,
}

impl Activity for Tutor {
    fn awaiting(&self) -> Option<Awaiting> {
        match self.state {
            State::Asking { .. } => Some(Awaiting::Answer),
            State::Offering { .. } => Some(Awaiting::Choice),
            State::Over => None,
        }
    }

    fn reply(
        &mut self,
        line: &str,
        _: &Reader<'_>,
        budget: &Budget,
    ) -> Result<Vec<Event>, Diagnostic> {
        match self.state {
            State::Asking { lesson, step, hints } => self.ask(line, (lesson, step), hints, budget),
            State::Offering { lesson } => Ok(match Choice::read(line) {
                Choice::Skip | Choice::No if self.opens_rpn(lesson) => {
                    self.begin(self.rpn_lessons().end)
                }
                Choice::Skip => self.offer(lesson + 1),
                Choice::No | Choice::Quit => self.stop(),
                Choice::Practice => {
                    self.state = State::Over;
                    vec![Event::PracticeChosen(
                        lesson.checked_sub(1).and_then(|last| self.lessons[last].practice),
                    )]
                }
                Choice::Yes => self.begin(lesson),
            }),
            State::Over => Ok(Vec::new()),
        }
    }

    fn stop(&mut self) -> Vec<Event> {
        let left = match std::mem::replace(&mut self.state, State::Over) {
            State::Asking { lesson, .. } => Some(self.progress.tally(&self.lessons[lesson])),
            _ => None,
        };
        let of = self.lessons.len();
        let finished = self.lessons.iter().filter(|it| self.progress.has_finished(it)).count();
        let has_only_rpn_left = finished < of && self.next_unfinished().is_none();
        let skipped_from = has_only_rpn_left.then(|| self.rpn_lessons().start + 1);
        let course =
            (of > 1).then_some(Event::CourseLeft(CourseTally { finished, of, skipped_from }));
        left.map(|(passed, of)| Event::LessonLeft { passed, of })
            .into_iter()
            .chain(course)
            .collect()
    }
}

impl Tutor {
    /// The tutor, and its events up to the first reply. It starts at lesson `first`, counted from
    /// 0, or else where the pupil stopped.
    pub fn start(
        lessons: Vec<Lesson>,
        first: Option<usize>,
        progress: Progress,
    ) -> (Self, Vec<Event>) {
        let (state, steps) = (State::Over, Working::default());
        let mut tutor =
            Self { lessons, progress, state, steps, is_revision: false, has_told_choices: false };
        let events = match (first, tutor.next_unfinished()) {
            (None, None) => tutor.stop(),
            (None, Some(next)) if tutor.opens_rpn(next) => tutor.offer(next),
            (Some(lesson), _) | (None, Some(lesson)) => tutor.begin(lesson),
        };
        (tutor, events)
    }

    /// Empty unless this is the built-in course.
    fn rpn_lessons(&self) -> Range<usize> {
        let first = self.lessons.iter().position(Lesson::is_on_rpn);
        first.map_or(0..0, |first| first..first + RPN_LESSONS.len())
    }

    fn has_begun_any(&self, lessons: Range<usize>) -> bool {
        self.lessons[lessons].iter().any(|lesson| self.progress.tally(lesson).0 > 0)
    }

    /// Whether `lesson` is the first on RPN, for a pupil who has done none of that.
    fn opens_rpn(&self, lesson: usize) -> bool {
        let rpn = self.rpn_lessons();
        !rpn.is_empty() && lesson == rpn.start && !self.has_begun_any(rpn)
    }

    /// A skip is not stored: a pupil who has begun a later lesson, and none on RPN, has made it.
    fn next_unfinished(&self) -> Option<usize> {
        let (rpn, all) = (self.rpn_lessons(), self.lessons.len());
        let has_skipped = self.opens_rpn(rpn.start) && self.has_begun_any(rpn.end..all);
        let mut wanted = (0..all).filter(|lesson| !(has_skipped && rpn.contains(lesson)));
        wanted.find(|&lesson| !self.progress.has_finished(&self.lessons[lesson]))
    }

    fn offer(&mut self, lesson: usize) -> Vec<Event> {
        let Some(next) = self.lessons.get(lesson) else { return self.stop() };
        self.state = State::Offering { lesson };
        vec![match self.lessons.get(self.rpn_lessons().end).filter(|_| self.opens_rpn(lesson)) {
            Some(after) => Event::RpnOffered { skip_to: after.title.clone() },
            None => Event::NextLessonOffered { title: next.title.clone() },
        }]
    }

    fn begin(&mut self, lesson: usize) -> Vec<Event> {
        let Some(begun) = self.lessons.get(lesson) else { return self.stop() };
        self.is_revision = self.progress.has_finished(begun);
        let (title, of) = (begun.title.clone(), self.lessons.len());
        let mut events =
            vec![Event::LessonBegun { lesson: begun.name.clone(), title, number: lesson + 1, of }];
        events.extend((!self.has_told_choices).then_some(Event::Choices));
        self.has_told_choices = true;
        events.extend(self.present(lesson, 0));
        events
    }

    /// Goes through the steps from `first`, up to a question that needs a reply.
    fn present(&mut self, index: usize, first: usize) -> Vec<Event> {
        let (lesson, mut events) = (&self.lessons[index], Vec::new());
        let mut number = lesson.steps[..first].iter().filter(|it| it.exercise.is_some()).count();
        let (passed, of) = self.progress.tally(lesson);
        for (position, step) in lesson.steps.iter().enumerate().skip(first) {
            events.extend(step.counters.map(Event::Counters));
            events.extend(paragraphs(&step.text));
            events.extend((!step.example.is_empty()).then(|| Event::Example(step.example.clone())));
            let Some(exercise) = &step.exercise else { continue };
            number += 1;
            let (text, goal) = (exercise.question.clone(), exercise.goal().cloned().map(Box::new));
            events.push(Event::Question(PosedQuestion {
                number,
                of,
                text,
                goal,
                is_rpn: exercise.asks_for_rpn(),
                bracketed: exercise.bracketed().cloned(),
            }));
            if self.is_revision || !self.progress.has_passed(lesson, exercise) {
                self.steps = Working::default();
                self.state = State::Asking { lesson: index, step: position, hints: 0 };
                return events;
            }
            events.push(Event::PassedBefore);
        }
        // If no lesson follows, stopping must not report this one as left half way.
        self.state = State::Over;
        events.push(Event::LessonEnded { lesson: lesson.name.clone(), passed, of });
        events.push(Event::PracticeOffered {
            skill: lesson.practice,
            is_next: index + 1 < self.lessons.len(),
        });
        events.extend(self.offer(index + 1));
        events
    }

    fn ask(
        &mut self,
        line: &str,
        (index, step): (usize, usize),
        hints: usize,
        budget: &Budget,
    ) -> Result<Vec<Event>, Diagnostic> {
        let lesson = &self.lessons[index];
        let Some(exercise) = &lesson.steps[step].exercise else { return Ok(Vec::new()) };
        let mut events = match Reply::read(line, exercise.goal().map(|goal| &goal.rules)) {
            Reply::Aside(event) => return Ok(vec![event]),
            Reply::Quit => return Ok(self.stop()),
            Reply::Hint => {
                self.state = State::Asking { lesson: index, step, hints: hints + 1 };
                let hint = exercise.hints.get(hints).cloned();
                return Ok(vec![hint.map_or(Event::NoMoreHints, Event::Hint)]);
            }
            Reply::Skip => solution(exercise),
            Reply::Answer(reply) => match exercise.respond(reply, &mut self.steps, budget)? {
                Assessment::Right(made) => {
                    self.progress.record(&lesson.name, &exercise.question);
                    let (lesson, question) = (lesson.name.clone(), exercise.question.to_string());
                    let mut events = vec![Event::Right(Praise::Right)];
                    events.extend(made.iter().flat_map(|(_, it)| it.remarks()));
                    events.extend(made.and_then(|(goal, attempt)| {
                        let expr = attempt.mark.expr()?.clone();
                        Some(Event::Record(Record::Answer(Box::new(goal.clone()), expr)))
                    }));
                    events.push(Event::Record(Record::Pass { lesson, question }));
                    events
                }
                Assessment::Unfinished => return Ok(vec![Event::StepAccepted(None)]),
                Assessment::Wrong(words, working) => {
                    let working = (!working.is_empty()).then_some(Event::Working(working));
                    return Ok([Event::Wrong(words)].into_iter().chain(working).collect());
                }
                Assessment::Marked(goal, attempt) => {
                    return attempt.feedback(&goal.rules, budget);
                }
            },
        };
        events.extend(self.present(index, step + 1));
        Ok(events)
    }
}

fn solution(exercise: &Exercise) -> Vec<Event> {
    let (answer, has_others) = (
        if exercise.has_many_answers() {
            math(&exercise.answer).into()
        } else {
            Message::from(&exercise.answer)
        },
        exercise.has_many_answers(),
    );
    let working = (!exercise.working.is_empty()).then(|| Event::Working(exercise.working.clone()));
    [Event::Solution(Solution::OfExercise { answer, has_others })]
        .into_iter()
        .chain(working)
        .collect()
}

/// A blank line ends a paragraph, and one that is indented keeps its lines.
fn paragraphs(text: &str) -> Vec<Event> {
    let lines: Vec<&str> = text.lines().collect();
    let event = |lines: &[&str]| {
        let is_indented = lines.first()?.starts_with(char::is_whitespace);
        Some(if is_indented {
            Event::Block(lines.join("\n"))
        } else {
            Event::Paragraph(Message::from(lines.join(" ")))
        })
    };
    lines.split(|line| line.trim().is_empty()).filter_map(event).collect()
}
