//! The TypeScript types of every call, which `web/build` writes out for the page's compiler.

use std::{any::TypeId, collections::BTreeMap};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Notice, Problem, Setup};
use crate::{app::registry::CALLS, lang::diagnostic::Message};

/// Every type that a call uses, and then `Calls`, with an empty line after each.
pub(crate) fn declarations() -> String {
    let mut all =
        Declarations { config: Config::new().with_large_int("number"), found: BTreeMap::new() };
    all.visit::<(Message, Notice, Problem, Setup)>();
    let mut calls = String::new();
    for call in CALLS.iter().flatten() {
        let ([request, reply, piece], name) = ((call.declare)(&mut all), call.name);
        calls +=
            &format!("  {name:?}: {{ request: {request}; reply: {reply}; piece: {piece} }};\n");
    }
    let mut types: Vec<_> = all.found.values().map(|it| format!("export {it}\n\n")).collect();
    types.sort();
    types.dedup();
    let text = format!("{}export interface Calls {{\n{calls}}}\n\n", types.concat());
    let text = text.replace("| null", "| undefined").replace("reply: null", "reply: undefined");
    text.replace("piece: null", "piece: never")
}

pub(super) struct Declarations {
    config: Config,
    found: BTreeMap<TypeId, String>,
}

impl Declarations {
    /// Declares `T` and every type within it, and gives its name.
    pub fn add<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Only a type that needs a declaration has a path. `Vec<T>` and `String` have none.
        if T::output_path().is_some() {
            let id = TypeId::of::<T>();
            if self.found.insert(id, T::decl(&self.config)).is_none() {
                T::visit_dependencies(self);
            }
        }
        T::visit_generics(self);
    }
}
