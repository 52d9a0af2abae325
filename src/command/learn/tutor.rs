//! Going through lessons with a pupil.

use std::ops::ControlFlow::{self, Break, Continue};

use super::course;
use crate::{
    command::{
        Context,
        dialogue::{CHOICES, Event, Mending, Reply, means_quit},
    },
    console::Failure,
    diagnostic::ErrorKind,
    storage::Store,
    teach::lesson::{Exercise, Lesson, Progress, Response},
};

/// Breaks when the pupil stops.
type Going = Result<ControlFlow<()>, Failure>;

pub(super) struct Tutor<'a, 'b> {
    store: Store<Progress>,
    progress: Progress,
    context: &'a mut Context<'b>,
}

impl<'a, 'b> Tutor<'a, 'b> {
    pub fn new(store: Store<Progress>, context: &'a mut Context<'b>) -> Result<Self, Failure> {
        Ok(Self { progress: store.load()?, store, context })
    }

    /// Starts at the lesson called `name`, or else at the first that is not finished.
    pub fn teach(&mut self, name: Option<&str>) -> Result<(), Failure> {
        let (lessons, first) = match name {
            Some(name) => course::find(name, self.context)?,
            None => {
                let lessons = course::all(self.context)?;
                match lessons.iter().position(|lesson| !self.progress.has_finished(lesson)) {
                    Some(first) => (lessons, first),
                    None => return self.take_leave(&lessons),
                }
            }
        };
        for (place, lesson) in lessons.iter().enumerate().skip(first) {
            if place > first && !self.agrees_to(lesson)? {
                break;
            }
            let heading = match lessons.len() {
                1 => lesson.title.clone(),
                all => format!("Lesson {} of {all}: {}", place + 1, lesson.title),
            };
            self.context.say(Event::Heading, &heading)?;
            if place == first {
                self.context.say(Event::Remark, CHOICES)?;
            }
            if self.lesson(lesson)?.is_break() {
                break;
            }
        }
        if lessons.len() > 1 { self.take_leave(&lessons) } else { Ok(()) }
    }

    fn agrees_to(&mut self, next: &Lesson) -> Result<bool, Failure> {
        let offer = format!("Next: {}. Press Enter to go on, or type quit.", next.title);
        self.context.say(Event::Text, &offer)?;
        let declines = |line: &str| means_quit(line) || matches!(line, "n" | "no" | "N" | "No");
        Ok(self.context.listen("> ")?.is_some_and(|line| !declines(&line)))
    }

    fn take_leave(&mut self, course: &[Lesson]) -> Result<(), Failure> {
        let finished = course.iter().filter(|lesson| self.progress.has_finished(lesson)).count();
        let [learn, list, play] =
            ["learn", "learn --list", "play"].map(|it| self.context.place.typed(it));
        let words = match course.len() {
            all if all == finished => format!(
                "You have finished all {all} lessons. Well done! Now try `{play}`, or `{learn} 3` to take lesson 3 again."
            ),
            all => format!(
                "You have finished {finished} of the {all} lessons. `{learn}` goes on, and `{list}` shows them all."
            ),
        };
        self.context.say(Event::Text, &words)
    }

    /// A lesson that was begun asks only what is left. A finished one asks everything again.
    fn lesson(&mut self, lesson: &Lesson) -> Going {
        let is_revision = self.progress.has_finished(lesson);
        let (mut number, all) = (0, lesson.exercises().count());
        for step in &lesson.steps {
            self.context.narrate(&step.text)?;
            if !step.example.is_empty() {
                self.context.show_example(&step.example)?;
            }
            let Some(exercise) = &step.exercise else { continue };
            number += 1;
            self.context.say(
                Event::Question,
                &format!("Question {number} of {all}. {}", exercise.question),
            )?;
            if !is_revision && self.progress.has_passed(lesson, exercise) {
                self.context.say(Event::Right, "You got this one last time.")?;
            } else if self.exercise(lesson, exercise)?.is_break() {
                return Ok(Break(()));
            }
        }
        let words = match self.progress.tally(lesson) {
            (passed, all) if passed == all => "Lesson finished!".to_owned(),
            (passed, all) => {
                format!("You got {passed} of {all}. What you skipped is asked again next time.")
            }
        };
        self.context.say(Event::Heading, &words).map(Continue)
    }

    fn exercise(&mut self, lesson: &Lesson, exercise: &Exercise) -> Going {
        let mut hints = exercise.hints.iter();
        loop {
            match self.context.reply(exercise.rules())? {
                Reply::Quit => return Ok(Break(())),
                Reply::Hint => self.context.give_hint(hints.next())?,
                Reply::Skip => {
                    let lead =
                        if exercise.has_many_answers() { "One answer" } else { "The answer" };
                    self.context.say(Event::Answer, &format!("{lead} is {}", exercise.answer))?;
                    return self.context.show_working(&exercise.working).map(Continue);
                }
                Reply::Answer(reply) => {
                    if self.mark(exercise, &reply)? {
                        return self.pass(lesson, exercise).map(Continue);
                    }
                }
            }
        }
    }

    /// Whether `reply` is right.
    fn mark(&mut self, exercise: &Exercise, reply: &str) -> Result<bool, Failure> {
        let context = &mut *self.context;
        match exercise.respond(reply, &context.budget)? {
            Response::Right(made) => {
                context.say(Event::Right, "Right!")?;
                if let Some((goal, expr)) = made {
                    context.credit(&goal.target, &expr, &goal.rules)?;
                }
                return Ok(true);
            }
            Response::Wrong(words, working) => {
                context.say(Event::Wrong, &words)?;
                context.show_working(&working)?;
            }
            Response::Marked(goal, mark) => {
                context.correct(reply, &mark, &goal.rules, Mending::Withheld)?
            }
        }
        Ok(false)
    }

    /// The lesson goes on if this cannot be saved.
    fn pass(&mut self, lesson: &Lesson, exercise: &Exercise) -> Result<(), Failure> {
        self.progress.pass(lesson, exercise);
        let saved = self.store.update(&self.context.budget, |stored| {
            stored.pass(lesson, exercise);
            Ok(())
        });
        match saved {
            Err(error) if error.kind() != ErrorKind::Interrupted => {
                self.context.note(&format!("your progress is not saved: {error}"))
            }
            _ => Ok(saved?),
        }
    }
}
