//! Running a command, and what it leaves for the session to do.

use std::{io, mem, rc::Rc};

use serde_json::Value as Json;

use super::{
    Status,
    runner::{Caller, Runner},
    script::{Script, ScriptFile, ScriptLines},
};
use crate::{
    app::{
        command::{self, CommandFunction, Flow, Input, Invocation, Parsed, PendingReply, Returned},
        output::{Document, Failure, InputMode},
        state::Options,
        storage::Line,
    },
    lang::{
        budget::Budget,
        code::{CodeError, Outcome, Value},
        diagnostic::Diagnostic,
        interpreter::{Call, Origin},
    },
};

/// The commands that change how later lines are read.
const SETTING_COMMANDS: [&str; 3] = ["set", "rules", "stack"];

impl Runner<'_> {
    /// Runs the command whose `words` end the line of the last event.
    pub fn run_words(&mut self, words: &str) -> io::Result<()> {
        let mut caller = self.caller();
        if caller.mode == InputMode::Shell {
            caller.mode = InputMode::Script;
        }
        match command::parse_line(&caller.line.text, words, caller.mode) {
            Ok(Parsed::Invocation(invocation)) => self.invoke(*invocation, caller),
            Ok(Parsed::Text(help) | Parsed::UnknownCommand(help)) => {
                let shown = self.context(&caller).show(&Document(help));
                self.report(shown.map(|()| Status::Fine), &caller)
            }
            Err(error) => self.report(Err(error.into()), &caller),
        }
    }

    /// Runs a command with options that hold for it alone. Its error is shown under them too.
    pub fn invoke(&mut self, invocation: Invocation, mut caller: Caller) -> io::Result<()> {
        let Invocation { command, options } = invocation;
        let Some(command) = command else {
            let error = Diagnostic::usage("a command's name goes after the `:`")
                .with_help("`:help` lists the commands");
            return self.report(Err(error.into()), &caller);
        };
        if !command.is_saved() {
            self.state.journal.replace(None);
        }
        // The shell's options are the session's own settings already.
        if caller.mode != InputMode::Shell {
            match self.context(&caller).settings_with(&options) {
                Ok(settings) => caller.settings = settings,
                Err(failure) => return self.report(Err(failure), &caller),
            }
        }
        caller.options = options;
        let is_setting = SETTING_COMMANDS.contains(&command.name());
        let flow = command.run(&mut self.context(&caller));
        if is_setting && flow.is_ok() {
            self.state.journal.add_setting(&caller.line.text);
        }
        let outcome = flow.and_then(|flow| self.follow(flow, &caller));
        self.report(outcome, &caller)
    }

    pub fn answer(
        &mut self,
        question: PendingReply,
        caller: Caller,
        input: Input<'_>,
    ) -> io::Result<()> {
        let caller = Caller { settings: question.settings, ..caller };
        let flow = question.dialogue.resume(input, &mut self.context(&caller));
        let outcome = flow.and_then(|flow| self.follow(flow, &caller));
        self.report(outcome, &caller)
    }

    fn follow(&mut self, flow: Flow, caller: &Caller) -> Result<Status, Failure> {
        match flow {
            Flow::Ended(status) => return Ok(status),
            Flow::Ask(question) => {
                self.state.journal.replace(None);
                self.pending.question = Some((question, caller.clone()));
            }
            Flow::Evaluate(lines) => {
                let lines = lines
                    .into_iter()
                    .zip(1..)
                    .map(|(text, number)| Line { number, ..Line::typed(text) });
                self.state.interpreter.begin_script(Origin::Argument, Vec::new());
                self.begin(ScriptLines::Given(Vec::from_iter(lines).into_iter()), None, caller);
            }
            Flow::RunScript { path, args } => {
                let outer: Vec<_> =
                    self.pending.scripts.iter().filter_map(|it| it.file.clone()).collect();
                let (file, lines) = ScriptFile::open(path, &outer, &self.context(caller))?;
                self.state.scripts_run.insert(self.host.resolve(&file.path));
                self.state.journal.mark_compound();
                self.state.interpreter.begin_script(Origin::Script, args);
                self.begin(lines, Some(Rc::new(file)), caller);
            }
        }
        Ok(Status::Fine)
    }

    /// What a script sets lasts, unless it was run with options of its own.
    fn begin(&mut self, lines: ScriptLines, file: Option<Rc<ScriptFile>>, caller: &Caller) {
        let lasting = mem::replace(&mut self.state.settings, caller.settings.clone());
        let budget = self.host.budget(caller.settings.timeout);
        self.pending.scripts.push(Script {
            lines,
            file,
            caller: caller.clone(),
            outer_settings: (caller.options != Options::default()).then_some(lasting),
            outer_budget: mem::replace(&mut self.budget, budget),
            status: Status::Fine,
        });
    }

    /// Runs a command that code has called as a function, within the time of the statement.
    pub fn call(&mut self, call: &Call) -> Result<(), Failure> {
        let (caller, budget) = (self.caller(), self.budget.clone());
        let named: Vec<_> =
            call.options.iter().map(|(name, it)| (name.as_str(), it.clone())).collect();
        let function = CommandFunction::named(&call.name)
            .expect("the interpreter is given the registry's names");
        let context = &mut command::Context { budget: budget.clone(), ..self.context(&caller) };
        let result = match function.call(&call.arguments, &named, context) {
            Ok(Returned { json, numbers }) => value_of(json, false, numbers, &budget),
            Err(Failure::Diagnostic(error)) => Err(CodeError::Outside(error).into()),
            Err(closed) => return Err(closed),
        };
        self.state.interpreter.reply(result);
        Ok(())
    }
}

/// JSON has its exact numbers as texts, in the fields called `numbers`.
fn value_of(json: Json, is_number: bool, numbers: &[&str], budget: &Budget) -> Outcome<Value> {
    // A rounded decimal, such as 1.41e-1, is taken as it is printed.
    let spelt = |text: &str| match text.split_once('e').filter(|_| text.parse::<f64>().is_ok()) {
        Some((digits, power)) => {
            Value::spelt(&format!("{digits}*10^{}", power.trim_start_matches('+')), budget)
        }
        None => Value::spelt(text, budget),
    };
    match json {
        Json::Null => Ok(Value::None),
        Json::Bool(truth) => Ok(Value::Truth(truth)),
        Json::Number(number) => spelt(&number.to_string()),
        Json::String(text) if is_number => spelt(&text).or_else(|_| Ok(Value::text(text))),
        Json::String(text) => Ok(Value::text(text)),
        Json::Array(items) => {
            let items = items.into_iter().map(|item| value_of(item, is_number, numbers, budget));
            Value::list(items.collect::<Outcome<Vec<_>>>()?)
        }
        Json::Object(fields) => {
            let fields = fields.into_iter().map(|(name, value)| {
                let value = value_of(value, numbers.contains(&name.as_str()), numbers, budget)?;
                Ok((name, value))
            });
            Value::record(fields.collect::<Outcome<Vec<_>>>()?)
        }
    }
}
