//! Runs any text as code.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::lang::{
    budget::{Budget, Stop},
    code::classes,
    interpreter::{Event, Interpreter},
    rules::RuleSet,
};

/// Code runs, or gives an error that points into its own line. Its colours never overlap.
pub fn code(text: &str) {
    let mut done = 0;
    for (span, _) in classes(text) {
        assert!(done <= span.start && text.get(span.range()).is_some(), "{span:?}");
        done = span.end;
    }
    // Most texts would be answers, and never reach the grammar of code.
    for script in [text.to_owned(), format!("x := [1, 2]\nf(n) := n\nprint {text}")] {
        let polls = AtomicUsize::new(0);
        let budget =
            Budget::stop_when(move || (polls.fetch_add(1, Relaxed) > 20).then_some(Stop::TimedOut));
        let mut interpreter = Interpreter::new(&RuleSet::unrestricted());
        let last = interpreter.run(&script, &budget).last();
        if let Some(Event::Aborted(error)) = last {
            let errors = std::iter::once(&error).chain(error.others());
            for label in errors.flat_map(|error| error.labels()) {
                assert!(interpreter.line().text.get(label.span.range()).is_some(), "{error:?}");
            }
        }
    }
}
