//! The interpreter: lines go in, and typed [`Event`]s come out.
//!
//! [`Interpreter::step`] is the whole pipeline. A *bare* line is an answer, a claim or a `let`, and
//! is read and judged under the rules (`bare`). Code is gathered into a block, compiled, and run by
//! a machine, which pauses for each bare line, command and `print` in it (`pause`). A command is
//! handed to the caller as text (`command`), so the interpreter knows none of them.

mod bare;
mod command;
mod event;
mod names;
mod pause;
#[cfg(test)]
mod tests;

use std::{collections::VecDeque, iter, mem, sync::Arc};

pub(crate) use event::{Argument, Field, Meaning, PrintedForm};
pub use event::{Call, Defined, Event, Judged, Note, Printed, Tally};
use names::Changed;
pub(crate) use names::Named;

use crate::lang::{
    answer::Working,
    budget::Budget,
    code::{
        Block, CodeError, LineError, LineKind, Machine, MentionKind, Outcome, SourceLine, Value,
    },
    diagnostic::Diagnostic,
    eval::Stack,
    rules::RuleSet,
    syntax::{Definition, Dialect, Expr, Names, Notation, Reader},
};

/// Runs the lines of a script, and keeps its names from one line to the next.
///
/// ```
/// use fours::{Budget, Event, Interpreter, RuleSet};
///
/// let mut interpreter = Interpreter::new(&RuleSet::preset("classic")?);
/// let script = "for n in 4,44
///                 n/4 + 4
///               end
///               print sum(1..100)";
/// let shown: Vec<String> = (interpreter.run(script, &Budget::unlimited()))
///     .map(|event| match event {
///         Event::Answer(answer) => answer.value().to_string(),
///         Event::Printed(printed) => printed.to_string(),
///         other => format!("{other:?}"),
///     })
///     .collect();
/// assert_eq!(shown, ["5", "15", "5050"]);
/// # Ok::<(), fours::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Interpreter {
    rules: Arc<RuleSet>,
    /// That of the rules, kept since every line needs it.
    dialect: Dialect,
    notation: Notation,
    /// What `let` has defined, and the last result.
    names: Arc<Names>,
    /// The names that code has lent to a line as numerals, each with what it hides.
    lent: Vec<(String, Option<Definition>)>,
    /// `None` unless values stay on the stack from line to line.
    stack: Option<Stack>,
    /// The steps that were typed at the prompt, on which a later line may build.
    working: Working,
    machine: Machine,
    /// The commands that code may call as functions.
    commands: Vec<&'static str>,
    /// The last result before code called a command, which must not change it.
    result_before_call: Option<Arc<Expr>>,
    changed: Changed,
    script: Script,
    /// The scripts that are waiting for the one that they run, from the outermost.
    outer: Vec<Script>,
    /// The events that are still to be given, each with its line.
    events: VecDeque<(Event, Arc<SourceLine>)>,
    /// The line of the last event.
    line: Arc<SourceLine>,
}

/// Where lines come from, which changes a little of what they mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Script,
    /// A line may build on the steps before it, and shows its value even outside the rules.
    Prompt,
    /// The one line of `eval`, which leaves the stack alone.
    Argument,
}

#[derive(Debug, Default)]
struct Script {
    origin: Origin,
    /// The line that has been entered, and not yet looked at.
    entered: Option<SourceLine>,
    /// The lines of the statement that is being gathered.
    block: Block,
    /// Whether the machine is running a block of this script.
    is_running: bool,
    /// The texts that it was given.
    args: Vec<String>,
    /// The size of the last answer on each line of a loop, by the line's number.
    sizes: Vec<(usize, usize)>,
    tally: Tally,
}

impl Interpreter {
    /// An interpreter that judges answers under `rules`, and knows no names yet.
    pub fn new(rules: &RuleSet) -> Self {
        Self {
            dialect: rules.dialect(),
            rules: Arc::new(rules.clone()),
            notation: Notation::Auto,
            names: Arc::default(),
            lent: Vec::new(),
            stack: None,
            working: Working::default(),
            machine: Machine::default(),
            commands: Vec::new(),
            result_before_call: None,
            changed: Changed::default(),
            script: Script::default(),
            outer: Vec::new(),
            events: VecDeque::new(),
            line: Arc::default(),
        }
    }

    /// Runs `text`, as far as its events are taken. It ends early at `exit` or an error in code.
    pub fn run<'a>(
        &'a mut self,
        text: &'a str,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Event> + 'a {
        self.abandon();
        let (mut lines, mut is_over) = (text.lines().zip(1..).map(Some).chain([None]), false);
        iter::from_fn(move || {
            while !is_over {
                if let Some(event) = self.step(budget) {
                    is_over = matches!(event, Event::Quit | Event::Aborted(_));
                    return Some(event);
                }
                match lines.next()? {
                    Some((text, number)) => {
                        self.enter(SourceLine { file: None, number, text: text.into() })
                    }
                    None => self.finish(),
                }
            }
            None
        })
    }

    /// Gives the interpreter its next line. Call [`step`](Self::step) until that gives `None`.
    pub fn enter(&mut self, line: SourceLine) {
        self.script.entered = Some(line);
    }

    /// Works until something happens. `None` means that it needs the next line.
    pub fn step(&mut self, budget: &Budget) -> Option<Event> {
        self.take_back_names();
        loop {
            if let Some((event, line)) = self.events.pop_front() {
                self.line = line;
                return Some(event);
            }
            if self.script.is_running {
                self.resume(budget);
                continue;
            }
            let line = self.script.entered.take()?;
            match (self.script.block.is_open(), LineKind::of(&line.text)) {
                (false, LineKind::Blank) => {}
                (false, LineKind::Bare) => self.run_bare(Arc::new(line), budget),
                _ => self.gather(line),
            }
        }
    }

    /// Says that there are no more lines. If a block lacks its `end`, the next step reports that.
    pub fn finish(&mut self) {
        if self.script.block.is_open() {
            self.start_block();
        }
    }

    /// The line that the last event comes from, and that its error points into.
    pub fn line(&self) -> &SourceLine {
        &self.line
    }

    /// Whether the lines so far leave a block, or a bracket, open.
    pub fn is_in_block(&self) -> bool {
        self.script.block.is_open()
    }

    /// How many claims and `assert`s have passed, and how many have failed.
    pub fn tally(&self) -> Tally {
        self.script.tally
    }

    fn gather(&mut self, line: SourceLine) {
        self.script.block.push(line);
        // Someone at the prompt has not typed the rest yet, and can type the first line again.
        let is_given_up =
            self.script.origin == Origin::Prompt && self.script.block.is_broken_from_the_start();
        if !self.script.block.is_open() || is_given_up {
            self.start_block();
        }
    }

    fn start_block(&mut self) {
        let mut block = mem::take(&mut self.script.block);
        let mistakes = block.close();
        self.script.sizes.clear();
        match if mistakes.is_empty() { self.machine.load(&block) } else { Err(mistakes) } {
            Ok(mentions) => {
                self.script.is_running = true;
                for it in mentions.iter().filter(|it| it.local.is_none()) {
                    if let MentionKind::Assigned | MentionKind::Changed | MentionKind::Defined(_) =
                        it.kind
                    {
                        self.changed.add(it.name());
                    }
                }
            }
            Err(mut mistakes) => {
                let last = mistakes.pop();
                let others = mistakes.into_iter().map(|it| (Event::Failed(it.error), it.line));
                self.events.extend(others);
                last.into_iter().for_each(|last| self.abort(last));
            }
        }
    }

    /// The machine has given up its block already.
    fn abort(&mut self, LineError { error, line }: LineError) {
        self.script.is_running = false;
        self.events.push_back((Event::Aborted(error), line));
    }

    fn emit(&mut self, event: Event) {
        self.events.push_back((event, Arc::clone(&self.line)));
    }

    /// Gives up the block that is being gathered or run.
    pub(crate) fn abandon(&mut self) {
        if mem::take(&mut self.script.is_running) {
            self.machine.abandon();
        }
        (self.script.block, self.script.entered) = (Block::default(), None);
        self.events.clear();
    }
}

/// For a caller that runs commands.
impl Interpreter {
    /// An interpreter for a prompt, where code may call `commands` as functions.
    pub(crate) fn for_prompt(rules: &RuleSet, commands: Vec<&'static str>) -> Self {
        let script = Script { origin: Origin::Prompt, ..Script::default() };
        Self { commands, script, ..Self::new(rules) }
    }

    pub(crate) fn set_rules(&mut self, rules: &Arc<RuleSet>, notation: Notation) {
        self.notation = notation;
        if !Arc::ptr_eq(&self.rules, rules) {
            if self.outer.is_empty() && self.rules != *rules {
                self.working = Working::default();
            }
            (self.rules, self.dialect) = (Arc::clone(rules), rules.dialect());
        }
    }

    /// The lines that are entered next are those of another script, which shares the names.
    pub(crate) fn begin_script(&mut self, origin: Origin, args: Vec<String>) {
        let inner = Script { origin, args, ..Script::default() };
        self.outer.push(mem::replace(&mut self.script, inner));
    }

    /// Goes back to the script that began this one, and gives this one's tally.
    pub(crate) fn end_script(&mut self) -> Tally {
        self.abandon();
        let outer = self.outer.pop().unwrap_or_default();
        let Script { origin, tally, .. } = mem::replace(&mut self.script, outer);
        if origin == Origin::Argument {
            self.script.tally.passed += tally.passed;
            self.script.tally.failed += tally.failed;
        }
        tally
    }

    /// Answers an [`Event::Call`].
    pub(crate) fn reply(&mut self, result: Outcome<Value>) {
        Arc::make_mut(&mut self.names).restore_last_result(self.result_before_call.take());
        match result {
            Ok(value) => self.machine.reply(value),
            Err(error) => self.fail(*error),
        }
    }

    /// Whether an [`Event::Call`] is waiting for its reply.
    pub(crate) fn is_calling(&self) -> bool {
        self.machine.is_awaiting_reply()
    }

    /// Whether a block has more to run before the next line is needed.
    pub(crate) fn is_running(&self) -> bool {
        self.script.is_running
    }

    pub(crate) fn shared_line(&self) -> Arc<SourceLine> {
        Arc::clone(&self.line)
    }

    /// Adds to a command's error the values of the loops around it.
    pub(crate) fn with_variables(&self, error: Diagnostic) -> Diagnostic {
        self.machine.with_variables(error)
    }

    pub(crate) fn stack(&self) -> Option<&Stack> {
        self.stack.as_ref()
    }

    pub(crate) fn stack_mut(&mut self) -> &mut Option<Stack> {
        &mut self.stack
    }

    /// Reads answers as the next line would be read.
    pub(crate) fn reader(&self) -> Reader<'_> {
        Reader { dialect: self.dialect, notation: self.notation, names: &self.names }
    }

    fn fail(&mut self, error: CodeError) {
        let failure = self.machine.fail(error);
        self.abort(failure);
    }

    /// Makes the top of the stack the last result.
    pub(crate) fn follow_stack(&mut self) {
        if let Some(top) = self.stack.as_ref().and_then(|stack| stack.values().last()) {
            Arc::make_mut(&mut self.names).set_last_result(Arc::new(top.expr.clone()));
        }
    }
}
