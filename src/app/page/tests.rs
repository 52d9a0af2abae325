//! A page with no browser, and tests of the calls' plumbing.

use std::{cell::RefCell, rc::Rc};

use serde_json::{Value, json};

use super::{Browser, Bytes, Notice, Page, RuleSource, Setup};
use crate::{
    app::{command::CommandFunction, host::MemoryHost, state::Options},
    lang::interpreter::Argument,
};

/// A browser that keeps its notices, as JSON.
#[derive(Default)]
pub(crate) struct TestBrowser(pub RefCell<Vec<Value>>);

impl Browser for TestBrowser {
    fn store(&self, _: &str, _: Option<&[u8]>) {}

    fn notify(&self, notice: &Notice) {
        self.0.borrow_mut().push(json!(notice));
    }
}

impl Page {
    /// Under the classic rules, in the year 2027, with no files.
    pub fn for_tests() -> Self {
        let page = Self::new(MemoryHost::new(2027), Rc::new(TestBrowser::default()));
        let mut page = page.expect("a sound configuration");
        let rules = RuleSource { name: "classic".into(), text: None };
        page.configure(Setup { rules, ..Setup::default() }).expect("a preset");
        page
    }

    /// Makes a call by its name, as the page does, for a test that cannot see its types.
    pub fn ask(&mut self, name: &str, request: Value) -> Result<Value, super::Problem> {
        let reply = self.call_named(name, &request.to_string())?;
        Ok(serde_json::from_str(&reply).expect("a reply is JSON"))
    }
}

#[test]
fn one_command_answers_the_page_and_code_alike() {
    let mut page = Page::for_tests();
    let expected = json!({ "rpn": "4,4!+4/" });
    let asked = page.ask("convert", json!({ "expression": "(4+4!)/4", "to": "rpn" }));
    assert_eq!(asked.unwrap(), expected);

    let word = |word: &str| Argument::Word(word.into());
    let mut call = |option| {
        let (function, named) =
            (CommandFunction::named("convert").unwrap(), [(option, word("rpn"))]);
        page.with_context(&Options::default(), |context| {
            function.call(&[word("(4+4!)/4")], &named, context)
        })
    };
    assert_eq!(call("to").unwrap().json, expected);
    assert!(json!(call("too").unwrap_err()).to_string().contains("has no option `too`"));
}

#[test]
fn the_working_is_typeset_and_a_mistake_points_into_what_was_typed() {
    let mut page = Page::for_tests();
    let working = page.ask("explain", json!({ "expression": "4+4/4 = 5" })).unwrap();
    assert_eq!(working["value"], "= 5");
    assert!(working["steps"][0]["line"]["mathml"].as_str().unwrap().contains("next"));
    let problem = json!(page.ask("explain", json!({ "expression": "4+x" })).unwrap_err());
    assert_eq!((&problem["source"], &problem["labels"][0]["start"]), (&json!("4+x"), &json!(2)));
}

#[test]
fn bytes_cross_as_text() {
    let bytes = Bytes(vec![0, 255, 7]);
    assert_eq!(json!(bytes), json!({ "$base64": "AP8H" }));
    assert_eq!(serde_json::from_value::<Bytes>(json!(bytes)).unwrap(), bytes);
}
