use std::rc::Rc;

use serde_json::{Value, json};

use crate::app::page::{Page, RuleSource, Setup, tests::TestBrowser};

fn page_under(keys: &str) -> (Page, Rc<TestBrowser>) {
    let (mut page, browser) = (Page::for_tests(), Rc::new(TestBrowser::default()));
    page.browser = browser.clone();
    let rules = RuleSource { name: "test".into(), text: Some(keys.into()) };
    page.configure(Setup { rules, ..Setup::default() }).unwrap();
    (page, browser)
}

/// What the page holds after each piece of a search.
fn findings(keys: &str, targets: &str) -> (Page, Vec<Vec<Value>>) {
    let (mut page, browser) = page_under(keys);
    page.ask("solve", json!({ "targets": targets, "effort": 2, "plainest": true })).unwrap();
    let (mut held, mut history) = (Vec::new(), Vec::new());
    for piece in browser.0.borrow().iter().filter_map(|notice| notice.get("piece")) {
        if let Some(count) = piece["targets"].as_u64() {
            held = vec![Value::Null; count as usize];
        }
        for news in piece["findings"].as_array().into_iter().flatten() {
            held[news[0].as_u64().unwrap() as usize] = news[1].clone();
        }
        history.push(held.clone());
    }
    (page, history)
}

fn board(page: &Page) -> String {
    let files = page.host.files.borrow();
    let boards = files.iter().filter(|(path, _)| path.to_string_lossy().contains("board"));
    boards.map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned()).collect()
}

#[test]
fn answers_arrive_before_the_end_and_can_be_exported_from_then() {
    let (mut page, history) = findings("extends = 'classic'", "4,19");
    let early = history.iter().find(|held| !held[0].is_null()).unwrap();
    assert_eq!((&early[0]["infix"], &early[1]), (&json!("4"), &Value::Null));
    let request = json!({ "targets": "4,19", "findings": early, "effort": 2, "isFinished": false, "format": "csv" });
    let exported = page.ask("exportFindings", request).unwrap();
    let lines: Vec<&str> = exported.as_str().unwrap().lines().collect();
    assert!(
        lines[1].starts_with("4,found,4,") && lines[2].starts_with("19,not-found,"),
        "{lines:?}"
    );
}

#[test]
fn only_the_answers_of_a_page_that_is_drawn_are_marked_as_shown() {
    let (mut page, history) = findings("extends = 'basic'\ntargets = '0..300'", "0..300");
    assert_eq!(board(&page), "");
    let third = &history.last().unwrap()[200..300];
    let rows =
        page.ask("showFindings", json!({ "targets": "0..300", "page": 2, "findings": third }));
    assert_eq!(rows.unwrap()[56]["answer"]["formula"]["infix"], "4*4*4*4");
    assert!(board(&page).contains("256") && !board(&page).contains("128"), "{}", board(&page));
}

#[test]
fn the_plainest_answer_keeps_the_order_if_it_can_and_else_says_so() {
    let (mut page, history) =
        findings("extends = 'basic'\ndigits = '123'\nbest = 'in-order'", "7,8");
    let request = json!({ "targets": "7,8", "page": 0, "findings": history.last() });
    let rows = page.ask("showFindings", request).unwrap();
    assert_eq!(rows[0]["answer"]["formula"]["infix"], "1+2*3");
    assert_eq!(
        [0, 1].map(|row| rows[row]["answer"]["isOutOfOrder"].as_bool()),
        [Some(false), Some(true)]
    );
}
