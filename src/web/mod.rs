//! The browser's front end. It carries requests and replies across to JavaScript, as JSON, and lends
//! the application the browser's clock and storage. `app::registry` lists the calls.

mod browser;

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::app::page::{Page, Problem};

/// All that one worker holds. A method that fails throws a `Problem`, as JSON.
#[wasm_bindgen]
pub struct Engine(Page);

#[wasm_bindgen]
impl Engine {
    /// It has no files until the page mirrors them.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Result<Self, Problem> {
        Page::new(browser::host(), Rc::new(browser::Worker)).map(Self)
    }

    /// Makes the call that is registered as `name`.
    pub fn call(&mut self, name: &str, request: &str) -> Result<String, Problem> {
        self.0.call_named(name, request)
    }

    /// Takes a `Setup`, which holds for the calls that follow.
    pub fn configure(&mut self, setup: &str) -> Result<(), Problem> {
        let setup = serde_json::from_str(setup).map_err(|error| Problem::new(error.to_string()))?;
        self.0.configure(setup)
    }

    /// Gives the engine a stored file, or takes one away.
    pub fn mirror(&mut self, path: &str, contents: Option<Vec<u8>>) {
        self.0.mirror(path, contents);
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        problem.to_json().map_or(Self::NULL, Self::from)
    }
}
