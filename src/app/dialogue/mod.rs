//! Running a lesson, a game or practice: storing its records, and passing on the rest of its events.

#[cfg(feature = "web")]
pub(crate) mod page;
#[cfg(test)]
mod tests;
mod text;

use crate::{
    app::{
        board,
        command::{Context, Dialogue, Flow, Input, Response, Status},
        output::{Failure, InputMode},
        render::Renderer,
        state::Settings,
        storage::{Store, Stored},
    },
    lang::diagnostic::{Diagnostic, ErrorKind},
    school::teach::{
        board::Placing,
        dialogue::{Activity, Awaiting, Event, Goal, Record},
    },
};

/// An activity in progress, and the events that are still to be shown.
pub(crate) struct Conversation {
    activity: Box<dyn Activity>,
    events: Vec<Event>,
    /// Those that it began under, which may name other rules than the session's.
    settings: Settings,
    /// The seed that gives the same game again.
    pub seed: Option<u64>,
}

impl Conversation {
    pub fn new(
        activity: impl Activity + 'static,
        events: Vec<Event>,
        context: &Context<'_>,
    ) -> Self {
        Self {
            activity: Box::new(activity),
            events,
            settings: context.settings.clone(),
            seed: None,
        }
    }

    /// Takes one reply. A line that `context` is too short of time for changes nothing.
    fn reply(&mut self, line: &str, context: &mut Context<'_>) -> Result<(), Failure> {
        let context = &mut context.with_settings(&self.settings);
        self.events.clear();
        for event in self.activity.reply(line, &context.reader(), &context.budget)? {
            match event {
                Event::Record(record) => self.events.extend(store(record, context)?),
                event => self.events.push(event),
            }
        }
        Ok(())
    }

    fn prompt(&self) -> Option<&'static str> {
        self.activity.awaiting().map(|it| if it == Awaiting::Answer { "answer> " } else { "> " })
    }

    /// Shows the events, and then asks for a reply or ends.
    fn go_on(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        let settings = self.settings.clone();
        let context = &mut context.with_settings(&settings);
        self.events.iter().try_for_each(|event| context.show(event))?;
        match (self.prompt(), self.seed) {
            (Some(prompt), _) => Ok(Flow::ask(prompt, Box::new(self), context)),
            (None, Some(seed)) => context.show(&text::Seed(seed)).map(|()| Flow::DONE),
            (None, None) => Ok(Flow::DONE),
        }
    }
}

/// Its events are shown one at a time, under its own rules.
impl Response for Conversation {
    fn json(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn text(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn end(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        self.go_on(context)
    }
}

impl Dialogue for Conversation {
    fn resume(
        mut self: Box<Self>,
        input: Input<'_>,
        context: &mut Context<'_>,
    ) -> Result<Flow, Failure> {
        if let (Input::Line(reply), Some(prompt)) = (input, self.prompt()) {
            if !context.host.is_interactive() {
                context.show(&text::Echo { prompt, reply })?;
            }
            match self.reply(reply, context) {
                Ok(()) => return self.go_on(context),
                Err(Failure::Diagnostic(error)) if error.kind() == ErrorKind::Interrupted => {}
                Err(failure) => return Err(failure),
            }
        }
        // Ctrl-C is one of the ways to leave, and no error.
        self.events = self.activity.stop();
        self.go_on(context)?;
        Ok(Flow::Ended(if input == Input::End { Status::Fine } else { Status::Interrupted }))
    }
}

/// Stores `record`, and gives any news of that. The activity goes on if it cannot be saved.
fn store(record: Record, context: &mut Context<'_>) -> Result<Option<Event>, Failure> {
    let rules = context.rules();
    let is_for_board = |goal: &Goal| {
        context.mode != InputMode::Script
            && rules.for_target(&goal.target).is_ok_and(|own| *own == goal.rules)
            && rules.targets.contains(&goal.target)
    };
    match record {
        Record::Pass { lesson, question } => {
            save(
                &context.player()?.progress(),
                |progress| progress.record(&lesson, &question),
                context,
            )?;
        }
        Record::Shown(goal, expr) if is_for_board(&goal) => {
            board::note_given([(&goal.target, &expr)], context)?
        }
        Record::Answer(goal, expr) if is_for_board(&goal) => {
            let entered = board::keep(context, |board, budget| {
                board.enter(&goal.target, &expr, rules, budget)
            })?;
            let entered = entered.filter(|it| !matches!(it.placing, Placing::NoBetter { .. }));
            return Ok(entered.map(|entered| Event::Entered { target: goal.target, entered }));
        }
        Record::Shown(..) | Record::Answer(..) => {}
    }
    Ok(None)
}

fn save<T: Stored>(
    store: &Store<'_, T>,
    change: impl FnOnce(&mut T),
    context: &mut Context<'_>,
) -> Result<(), Failure> {
    let saved: Result<(), Diagnostic> = store.update(&context.budget, |stored| {
        change(stored);
        Ok(())
    });
    match saved {
        Err(error) if error.kind() != ErrorKind::Interrupted => {
            context.note(&format!("your progress is not saved: {error}"))
        }
        _ => Ok(saved?),
    }
}
