//! Running a lesson, a game or practice: storing its records, and passing on the rest of its events.

#[cfg(any(test, feature = "web"))]
pub(crate) mod page;
#[cfg(test)]
mod tests;
mod text;

use serde::{Serialize, Serializer};

use crate::{
    app::{
        board,
        command::{Context, Dialogue, Flow, Input, Response, Status},
        output::{Failure, InputMode, Table},
        render::Renderer,
        state::Settings,
        storage::{Store, Stored},
    },
    lang::diagnostic::{Diagnostic, ErrorKind},
    school::teach::{
        board::Placing,
        dialogue::{Activity, Awaiting, Event, Goal, Record},
        practice::{Plan, Practice},
        skill::Skill,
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

    /// Practice for the player. With a `seed`, the questions do not depend on what the player knows.
    pub fn practice(
        skill: Option<Skill>,
        rounds: Option<usize>,
        seed: Option<u64>,
        context: &Context<'_>,
    ) -> Result<Self, Failure> {
        let (adapts, today) = (seed.is_none(), context.host.today());
        let seed = seed.unwrap_or_else(|| context.host.seed());
        let plan = Plan { skill, rounds, seed, adapts, has_bracketing: false, today };
        let (practice, events) = Practice::start(plan, context.player()?.mastery().load()?);
        Ok(Self::new(practice, events, context))
    }

    fn reply(&mut self, line: &str, context: &mut Context<'_>) -> Result<(), Failure> {
        let settings = self.settings.clone();
        let context = &mut context.with_settings(&settings);
        self.events =
            stored(self.activity.reply(line, &context.reader(), &context.budget)?, context)?;
        if let [Event::PracticeChosen(skill)] = self.events[..] {
            *self = Self::practice(skill, None, None, context)?;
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
        self.events.iter().try_for_each(|event| text::tell(event, context))?;
        match (self.prompt(), self.seed) {
            (Some(prompt), _) => Ok(Flow::ask(prompt, Box::new(self), context)),
            (None, Some(seed)) => context.show(&text::seed_remark(seed)).map(|()| Flow::DONE),
            (None, None) => Ok(Flow::DONE),
        }
    }
}

/// Its events are shown one at a time, under its own rules, so it has no record of its own.
impl Serialize for Conversation {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_unit()
    }
}

impl Response for Conversation {
    fn text(&self, _: &mut Renderer<'_>) -> Result<(), Failure> {
        Ok(())
    }

    fn end(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        self.go_on(context)
    }
}

/// What `learn` and `practice` give.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Opening {
    Activity(Box<Conversation>),
    /// A list of lessons, answers or skills.
    Table(Table),
    /// The progress was reset, and that has been said.
    Nothing,
}

impl Response for Opening {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        if let Self::Table(table) = self { out.print_table(table) } else { Ok(()) }
    }

    fn end(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        if let Self::Activity(activity) = self { activity.end(context) } else { Ok(Flow::DONE) }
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
        context.renew_budget();
        self.events = stored(self.activity.stop(), context)?;
        self.go_on(context)?;
        Ok(Flow::Ended(if input == Input::End { Status::Fine } else { Status::Interrupted }))
    }
}

/// Stores the records among `events`, and gives what is left to show.
pub(crate) fn stored(events: Vec<Event>, context: &mut Context<'_>) -> Result<Vec<Event>, Failure> {
    let mut shown = Vec::new();
    for event in events {
        match event {
            Event::Record(record) => shown.extend(store(record, context)?),
            event => shown.push(event),
        }
    }
    Ok(shown)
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
        Record::Practice(practised) => {
            let today = context.host.today();
            save(
                &context.player()?.mastery(),
                |mastery| mastery.record(&practised, today),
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
            context.note(format!("your progress is not saved: {error}"))
        }
        _ => Ok(saved?),
    }
}
