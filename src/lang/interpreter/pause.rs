//! What is done each time that the machine pauses.

use super::{Argument, Call, Event, Field, Interpreter, Printed, PrintedForm};
use crate::lang::{
    budget::Budget,
    code::{CodeError, Gauge, Outcome, Pause, Value, ValueKind},
    diagnostic::{Diagnostic, ErrorKind},
};

impl Interpreter {
    /// Runs the block up to its next pause, and deals with that.
    pub(super) fn resume(&mut self, budget: &Budget) {
        let pause = match self.machine.run(budget) {
            Ok(Pause::Finished) => return self.script.is_running = false,
            Ok(pause) => pause,
            Err(failure) => return self.abort(failure),
        };
        self.line = self.machine.line();
        let outcome = match pause {
            Pause::Finished => Ok(()),
            Pause::Bare => return self.run_bare(self.machine.line(), budget),
            Pause::Command(values) => self.hand_over_command(values, budget),
            Pause::Print(values) => laid_out(&values, self.machine.gauge())
                .map(|it| self.emit(Event::Printed(Printed(it)))),
            Pause::Assert { holds, compared } => return self.conclude_assertion(holds, &compared),
            Pause::Unknown(name) => self.look_up(&name, budget).map(|it| self.machine.reply(it)),
            Pause::Call { name, arguments, options } => {
                self.call(name, &arguments, options, budget)
            }
        };
        if let Err(error) = outcome {
            self.fail(*error);
        }
    }

    /// Calls what code has not defined: a function from `let`, a rule file's operator, or a command.
    fn call(
        &mut self,
        name: String,
        values: &[Value],
        options: Option<Value>,
        budget: &Budget,
    ) -> Outcome<()> {
        if let Some(result) = self.call_written(&name, values, budget) {
            let result = if options.is_some() {
                Err(CodeError::TakesNoOptions(name).into())
            } else {
                result
            };
            return result.map(|value| self.machine.reply(value));
        } else if !self.commands.contains(&name.as_str()) {
            return Err(self.unknown(&name));
        }
        let gauge = self.machine.gauge();
        let arguments: Vec<_> =
            values.iter().map(|it| argument(it, gauge)).collect::<Outcome<_>>()?;
        // An option that is `none` is left out.
        let fields = options.iter().filter_map(Value::fields).flatten();
        let options = fields.filter(|(_, value)| value.kind() != ValueKind::None);
        let options = options.map(|(name, value)| Ok((name.to_owned(), argument(value, gauge)?)));
        let options = options.collect::<Outcome<_>>()?;
        values.iter().filter_map(Value::as_text).for_each(|text| self.lend_numerals(text));
        self.result_before_call = self.names.shared_last_result();
        self.emit(Event::Call(Call { name, arguments, options }));
        Ok(())
    }

    fn conclude_assertion(&mut self, holds: bool, compared: &[Value]) {
        self.script.tally.count(holds);
        if holds {
            return;
        }
        let (whole, sides) = self.machine.spans();
        let mut error = Diagnostic::new(ErrorKind::Claim, "this is false").at(whole, "not true");
        if let [left, right] = compared {
            let sign = self.line.text.get(sides[0].end..sides[1].start).unwrap_or_default();
            let (left, right) = (left.brief(), right.brief());
            error = Diagnostic::new(
                ErrorKind::Claim,
                format!("{left} {} {right} is false", sign.trim()),
            )
            .at(sides[0], format!("this is {left}"))
            .at(sides[1], format!("this is {right}"));
        }
        self.emit(Event::Failed(self.machine.with_variables(self.machine.with_calls(error))));
    }
}

fn argument(value: &Value, gauge: &mut Gauge) -> Outcome<Argument> {
    match (value, value.kind()) {
        (Value::Truth(truth), _) => Ok(Argument::Truth(*truth)),
        (_, ValueKind::Number | ValueKind::Text) => value.to_argument(gauge).map(Argument::Word),
        (_, ValueKind::List) => {
            let list = value.to_list(usize::MAX, gauge)?;
            let words = list.items().iter().map(|item| item.to_argument(gauge));
            words.collect::<Outcome<_>>().map(Argument::List)
        }
        _ => Err(value.is_not("a number, a text, a truth or a list", usize::MAX)),
    }
}

/// Several values are shown with spaces between them.
fn laid_out(values: &[Value], gauge: &mut Gauge) -> Outcome<PrintedForm> {
    match values {
        [Value::List(list)]
            if !list.items().is_empty()
                && list.items().iter().all(|it| it.kind() == ValueKind::Record) =>
        {
            table(list.items(), gauge)
        }
        _ => {
            let texts = values.iter().map(|value| value.to_text(gauge));
            Ok(PrintedForm::Text(texts.collect::<Outcome<Vec<_>>>()?.join(" ")))
        }
    }
}

fn table(records: &[Value], gauge: &mut Gauge) -> Outcome<PrintedForm> {
    let mut headings: Vec<String> = Vec::new();
    for (name, _) in records.iter().filter_map(Value::fields).flatten() {
        if !headings.iter().any(|heading| heading == name) {
            headings.push(name.to_owned());
        }
    }
    let mut field = |value: Option<&Value>| match value {
        None | Some(Value::None) => Ok(Field::default()),
        Some(value) => Ok(Field { text: value.to_text(gauge)?, kind: Some(value.kind()) }),
    };
    let rows = records
        .iter()
        .map(|record| headings.iter().map(|name| field(record.field(name))).collect());
    Ok(PrintedForm::Table { rows: rows.collect::<Outcome<_>>()?, headings })
}
