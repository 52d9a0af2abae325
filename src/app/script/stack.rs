//! `stack`, and how the stack that lasts from line to line is shown.

use serde::{Serialize, Serializer};

use crate::{
    app::{
        command::{Command, Context, Flow, Response, require_session},
        output::{Failure, InputMode},
        render::{Renderer, Tone, text},
    },
    lang::{
        diagnostic::{Diagnostic, Message, excerpt},
        eval::{self, StackValue},
        interpreter::Note,
        rules::Stock,
    },
};

/// In a script, the stack stands this far from the left, after its line.
const LINE_WIDTH: usize = 16;

/// Keep values on a stack from line to line, as on an RPN calculator
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  fours stack on
  fours stack undo
  fours stack off")]
pub(crate) struct Stack {
    /// With none, the stack is shown
    action: Option<Action>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Action {
    /// Keep what each line leaves, and show the stack after it
    On,
    /// Forget the stack, so that each line is one expression again
    Off,
    /// Empty the stack
    Clear,
    /// Take back the last step
    Undo,
}

impl Command for Stack {
    type Response = Flow;

    fn run(self, context: &mut Context<'_>) -> Result<Flow, Failure> {
        require_session("stack", context.mode)?;
        let stack = context.state.interpreter.stack_mut();
        match (self.action, stack.as_mut()) {
            (Some(Action::Off), _) => *stack = None,
            (Some(Action::On), _) => _ = stack.get_or_insert_default(),
            (Some(Action::Clear), stack) => stack.into_iter().for_each(eval::Stack::clear),
            (Some(Action::Undo), Some(stack)) => {
                stack.undo().map_err(Diagnostic::from)?;
                context.state.interpreter.follow_stack();
            }
            (None, Some(_)) => {}
            (Some(Action::Undo) | None, None) => {
                let error =
                    Diagnostic::usage("the stack is off").with_help("`:stack on` turns it on");
                return Err(error.into());
            }
        }
        match (self.action, context.mode) {
            (Some(Action::On), InputMode::Prompt) => {
                context.note("values now stay on the stack: type 4 4, and then +")?
            }
            (None | Some(Action::Undo), _) | (Some(Action::Clear), InputMode::Prompt) => {
                ShownStack::after(&[], context)?
            }
            _ => {}
        }
        Ok(Flow::DONE)
    }
}

/// The stack, from the bottom, after `line`.
pub(crate) struct ShownStack<'a> {
    line: &'a str,
    values: &'a [StackValue],
    stock: &'a Stock,
    notes: Vec<&'a Message>,
}

impl ShownStack<'_> {
    /// Shows the stack, if it is on, with the `notes` on the line that changed it.
    pub fn after(notes: &[Note], context: &mut Context<'_>) -> Result<(), Failure> {
        // It is taken out while it is shown, since showing borrows the whole context.
        let Some(stack) = context.state.interpreter.stack_mut().take() else { return Ok(()) };
        let (line, notes) = (context.source.text, notes.iter().map(|note| &note.0).collect());
        let (values, stock) = (stack.values(), &context.rules().stock);
        let shown = context.show(&ShownStack { line, values, stock, notes });
        *context.state.interpreter.stack_mut() = Some(stack);
        shown
    }
}

/// Each list runs from the bottom of the stack, and has what `eval` gives under its name.
#[derive(Serialize)]
struct StackRecord<'a> {
    stack: Vec<Option<String>>,
    approx: Vec<String>,
    used: Vec<usize>,
    infix: Vec<String>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [&'a Message],
}

impl Serialize for ShownStack<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { values, stock, notes, .. } = self;
        let numbers = values.iter().map(|value| &value.result.value);
        let record = StackRecord {
            stack: numbers.clone().map(|it| it.as_rational().map(ToString::to_string)).collect(),
            approx: numbers.map(|number| number.approx()).collect(),
            used: values.iter().map(|value| stock.spent_by(&value.expr)).collect(),
            infix: values.iter().map(|value| value.expr.infix()).collect(),
            notes,
        };
        record.serialize(to)
    }
}

impl Response for ShownStack<'_> {
    fn text(&self, out: &mut Renderer<'_>) -> Result<(), Failure> {
        let (Self { line, values, stock, notes }, style) = (self, out.style());
        notes.iter().try_for_each(|note| out.note(note))?;
        let spent = |value: &StackValue| stock.counted(stock.spent_by(&value.expr));
        let numbers: Vec<String> = values
            .iter()
            .map(|value| style.spell(&value.result.value.brief()).into_owned())
            .collect();
        if out.mode() != InputMode::Prompt {
            let shown: Vec<_> = numbers
                .iter()
                .zip(*values)
                .map(|(number, value)| format!("{number} ({})", spent(value)))
                .collect();
            let line = excerpt(line.split('#').next().unwrap_or(line).trim());
            return out.print(&format!("{:LINE_WIDTH$} [{}]", text::safe(&line), shown.join(", ")));
        }
        if values.is_empty() {
            return out.print(&style.paint(Tone::Dim, "the stack is empty"));
        }
        // As on a calculator, the top of the stack is level 1, and is nearest to the prompt.
        let width = numbers.iter().map(|number| text::width(number)).max().unwrap_or(0);
        numbers.iter().zip(*values).zip((1..=values.len()).rev()).try_for_each(
            |((number, value), level)| {
                let details = format!("{}   {}", spent(value), excerpt(&value.expr.infix()));
                let number = style.paint(Tone::Strong, format!("{number:>width$}"));
                out.print(&format!("{level:>3}: {number}   {}", style.paint(Tone::Dim, details)))
            },
        )
    }
}
