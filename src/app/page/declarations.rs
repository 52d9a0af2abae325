//! The TypeScript types of every call. A test writes them out for the page's compiler, so that the
//! page does not have to carry them.

use std::{any::TypeId, collections::BTreeMap, fs, path::Path};

use ts_rs::{Config, TS, TypeVisitor};

use super::{Notice, Problem, Setup};
use crate::{app::registry::CALLS, lang::diagnostic::Message};

/// Every type that a call uses, and then `Calls`, with an empty line after each.
fn declarations() -> String {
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

#[test]
fn each_type_is_written_out_under_a_name_of_its_own() {
    let text = declarations();
    let lines = text.lines().filter_map(|line| line.strip_prefix("export type "));
    let mut names: Vec<_> = lines.filter_map(|line| line.split([' ', '<']).next()).collect();
    names.sort_unstable();
    assert!(names.contains(&"WorkingStep"));
    assert_eq!(names.windows(2).find(|pair| pair[0] == pair[1]), None);

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("web/generated");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("calls.ts"), text).unwrap();
}
