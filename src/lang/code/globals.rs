//! The names outside every function. Each is given its slot once, when it is first compiled.

use std::collections::HashMap;

use super::{
    builtin,
    instruction::Global,
    value::{CodeFunction, Value},
};

#[derive(Debug, Default)]
pub(super) struct Globals {
    slots: HashMap<String, Global>,
    /// By slot.
    pub names: Vec<String>,
    pub values: Vec<Value>,
}

impl Globals {
    /// A new slot starts with the built-in function of that name, so a user's name hides it.
    pub fn slot(&mut self, name: &str) -> Global {
        self.find(name).unwrap_or_else(|| {
            let slot = self.names.len() as Global;
            self.slots.insert(name.to_owned(), slot);
            self.names.push(name.to_owned());
            self.values.push(builtin::named(name).map_or(Value::Unset, Value::Function));
            slot
        })
    }

    pub fn find(&self, name: &str) -> Option<Global> {
        self.slots.get(name).copied()
    }

    /// Each name that code has given a value, in the order of their first use.
    pub fn assigned(&self) -> impl Iterator<Item = (&str, &Value)> {
        let all = self.names.iter().map(String::as_str).zip(&self.values);
        all.filter(|(_, value)| {
            !matches!(
                value,
                Value::Unset
                    | Value::Function(CodeFunction::Builtin(_) | CodeFunction::Operator(_))
            )
        })
    }
}
