//! The prompt.

mod complete;
mod editor;
mod highlight;
mod preview;

use std::{cell::RefCell, rc::Rc};

use editor::{LineEditor, View};

use crate::{
    command::{Place, Status},
    console::{self, Entry, Failure, Purpose},
    diagnostic::excerpt,
    interpreter::Interpreter,
    render::{Tone, report::Source, text},
};

pub(crate) fn run(interpreter: &mut Interpreter<'_>) -> Result<Status, Failure> {
    let view = Rc::new(RefCell::new(View::of(interpreter)));
    interpreter.console.use_keyboard(Box::new(LineEditor::open(Rc::clone(&view))?));
    interpreter.console.print(&banner(interpreter))?;
    loop {
        view.replace(View::of(interpreter));
        let entry = interpreter.console.read_entry("fours> ", Purpose::Statement)?;
        // The view shares the names, and would otherwise make each `let` copy them all.
        view.borrow_mut().names = Default::default();
        let line = match entry {
            Entry::Text(line) => line,
            Entry::Cancelled => continue,
            Entry::End => return Ok(Status::Fine),
        };
        console::forget_interrupt();
        match interpreter.run_line(Source::typed(&line), Place::Prompt)? {
            Status::Quit => return Ok(Status::Fine),
            Status::Interrupted => interpreter.console.drop_pasted(),
            _ => {}
        }
    }
}

fn banner(interpreter: &Interpreter<'_>) -> String {
    let (rules, look) = (&interpreter.session.settings.rules, interpreter.console.look());
    let goal = match rules.targets.is_empty() {
        true => "an exact calculator, for".to_owned(),
        false => format!("make {} from", excerpt(&rules.targets.to_string())),
    };
    let strong = |words: &str| look.paint(Tone::Strong, words);
    let lines = [
        format!(
            "{}: {goal} {} ({} rules).",
            strong(concat!("fours ", env!("CARGO_PKG_VERSION"))),
            rules.spending(),
            text::safe(&rules.name),
        ),
        format!(
            "Try {} or, in RPN, {}. Then {} or {}.",
            strong("44/4 - 4"),
            strong("4,4!+4/"),
            strong(":search 73"),
            strong(":ducci 5 9 13 7"),
        ),
        format!(
            "{} is a short course, {} lists the rest, and Ctrl-D leaves.",
            strong(":learn"),
            strong(":help"),
        ),
    ];
    look.wrap("", &lines.join("\n"))
}
