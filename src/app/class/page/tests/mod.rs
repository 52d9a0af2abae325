//! A teacher and their pupils, who use only the calls that the page has.

mod job;
mod model;

use serde_json::{Value, json};

use crate::app::page::{Bytes, Page};

const CLASS: &str = "7B";
const ADDRESS: &str = "https://example.org/maths/fours.html";

struct Teacher(Page);

impl Teacher {
    fn with_class(names: &str) -> Self {
        let mut teacher = Self(Page::for_tests());
        teacher.ask("newClass", json!({ "text": names }));
        teacher
    }

    /// Every request is about the one class.
    fn ask(&mut self, call: &str, mut request: Value) -> Value {
        request["class"] = CLASS.into();
        self.0.ask(call, request).unwrap_or_else(|problem| panic!("{call}: {problem:?}"))
    }

    fn change_class(&mut self, change: Value) -> Value {
        self.ask("changeClass", json!({ "change": change }))
    }

    fn change_homework(&mut self, file: &str, change: Value) {
        self.ask("changeHomework", json!({ "file": file, "change": change }));
    }

    fn pupils(&mut self) -> Vec<Value> {
        items(&self.ask("showClass", json!({}))["pupils"])
    }

    /// Gives the homework's file.
    fn set(&mut self, title: &str, rules: &str, plan: Value) -> String {
        let draft = json!({ "title": title, "rules": { "name": rules }, "plan": plan, "seed": 1 });
        text(&self.ask("setHomework", json!({ "draft": draft })))
    }

    fn links(&mut self, file: &str, sheet: Option<u64>) -> Vec<String> {
        let links =
            self.ask("homeworkLinks", json!({ "file": file, "address": ADDRESS, "sheet": sheet }));
        items(&links).iter().map(|link| text(&link["url"])).collect()
    }

    /// Marks and saves what is pasted. `names` settles whose some work is.
    fn record(&mut self, file: &str, pasted: &str, is_late: bool, names: Value) -> Value {
        let upload = json!({ "name": "Pasted text", "bytes": Bytes(pasted.into()), "columns": { "answers": [] } });
        let job = json!({ "files": [upload], "names": names });
        self.ask(
            "markWork",
            json!({ "file": file, "job": job, "isLate": is_late, "records": true }),
        )
    }

    fn export(&mut self) -> Value {
        self.ask("exportClass", json!({ "day": "2027-01-31" }))
    }

    fn import(&mut self, name: &str, bytes: &Value) -> Value {
        self.ask("importClass", json!({ "name": name, "bytes": bytes }))
    }

    /// A line for each pupil, such as `Pupil A: 2/3 late, missing, -`.
    fn mark_book(&mut self) -> Vec<String> {
        let cell = |mark: &Value| match (&mark["score"], mark["isLate"] == true) {
            _ if mark.is_null() => "-".to_owned(),
            (Value::Null, _) => "missing".to_owned(),
            (score, is_late) => {
                format!("{score}/{}{}", mark["outOf"], if is_late { " late" } else { "" })
            }
        };
        let book = self.ask("markBook", json!({}));
        assert_eq!(book["problems"], json!([]));
        let line = |row: &Value| {
            format!(
                "{}: {}",
                text(&row["name"]),
                Vec::from_iter(items(&row["marks"]).iter().map(cell)).join(", ")
            )
        };
        items(&book["pupils"]).iter().map(line).collect()
    }

    /// Follows `link` as the pupil called `name`, answers each question, and gives the hand-in code.
    fn hand_in(&mut self, link: &str, name: &str, answer: impl Fn(&str) -> Value) -> String {
        let packed = link.split_once("work=").unwrap().1;
        let id = self.ask("openHandout", json!({ "packed": packed }))["id"].clone();
        let sheet = self.ask("openSheet", json!({ "packed": packed, "name": name }));
        let replies =
            Vec::from_iter(items(&sheet["questions"]).iter().map(|it| answer(&text(&it["text"]))));
        text(&self.ask(
            "handIn",
            json!({ "assignment": id, "sheet": sheet["number"], "name": name, "replies": replies }),
        ))
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

fn items(value: &Value) -> Vec<Value> {
    value.as_array().unwrap().clone()
}

fn reply(text: &str) -> Value {
    json!({ "text": text, "hints": 0 })
}

/// The plan for three targets, which are the same for everyone.
fn seven_to_nine() -> Value {
    json!({ "kind": "make", "difficulty": "medium", "targets": "7 to 9" })
}

/// A right answer to `make: 7`, `make: 8` or `make: 9`.
fn right_answer(question: &str) -> &'static str {
    match question.trim_start_matches("make: ") {
        "7" => "4+4-4/4",
        "8" => "4+4+4-4",
        _ => "4+4+4/4",
    }
}
