//! What a pupil is told about a wrong expression, while the question is still open.

use super::{
    event::{Event, Goal, Record},
    lesson::working,
};
use crate::{
    lang::{
        budget::Budget,
        diagnostic::{Diagnostic, ErrorKind},
        rules::RuleSet,
    },
    school::marking::Mark,
};

/// Names the slip, and keeps back the corrected answer. It suggests no other rules, since a pupil
/// cannot change them.
pub(super) fn correct(
    reply: &str,
    mark: &Mark,
    rules: &RuleSet,
    budget: &Budget,
) -> Result<Vec<Event>, Diagnostic> {
    let Some(error) = mark.diagnostic() else { return Ok(Vec::new()) };
    if error.kind() == ErrorKind::Interrupted {
        return Err(error.clone());
    }
    if error.kind() == ErrorKind::Syntax && !reply.contains(char::is_numeric) {
        let words = "That is not an answer that I can read.".to_owned();
        return Ok(vec![Event::Wrong(words), Event::Choices]);
    }
    let mut events = vec![Event::Rejected { reply: reply.to_owned(), error: error.clone() }];
    if error.kind() == ErrorKind::Syntax {
        return Ok(events);
    }
    if let Some(expr) = mark.expr().filter(|_| error.kind() == ErrorKind::Claim) {
        // Too long an answer goes without its working, and so does a single step.
        let steps = working::steps(expr, rules, budget).ok().filter(|steps| steps.len() > 2);
        events.extend(steps.map(Event::Working));
    }
    events.extend(mark.advice().map(|advice| Event::Advice(sentence(&advice))));
    events.extend(
        (error.kind() == ErrorKind::Rule && mark.slip().is_none()).then_some(Event::RulesOffered),
    );
    events.extend(record(mark, rules));
    Ok(events)
}

/// A valid reply that makes another target still goes on the board.
pub(super) fn record(mark: &Mark, rules: &RuleSet) -> Option<Event> {
    let (value, expr) = mark.valid_miss()?;
    Some(Event::Record(Record::Answer(Goal::new(value, rules), expr.clone())))
}

/// A message with a capital and a full stop.
pub(super) fn sentence(words: &str) -> String {
    let mut letters = words.chars();
    let capital = letters.next().into_iter().flat_map(char::to_uppercase);
    let stop = (!words.ends_with(['?', '!', '.'])).then_some('.');
    capital.chain(letters).chain(stop).collect()
}
