//! No link, tick or rename loses a rule set or its board.

use serde_json::{Value, json};

use crate::app::page::{Page, Setup};

fn adopt(page: &mut Page, source: Value) -> String {
    let setup = Setup { rules: serde_json::from_value(source).unwrap(), ..page.setup.clone() };
    page.configure(setup).unwrap();
    page.rules().name.clone()
}

fn change(page: &mut Page, change: Value) -> String {
    let source = page.ask("changeRules", json!({ "change": change })).unwrap();
    adopt(page, source)
}

fn own(page: &mut Page) -> Vec<String> {
    let listed = page.ask("ruleSets", json!({})).unwrap();
    listed["own"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["title"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_link_or_a_changed_preset_never_replaces_rules_of_the_same_name() {
    let page = &mut Page::for_tests();
    assert_eq!(change(page, json!({ "targets": "1..5" })), "House rules");
    assert_eq!(change(page, json!({ "targets": "1..6" })), "House rules");
    let mine = json!(page.setup.rules);
    let text = "extends = 'basic'\nname = 'House rules'";
    let link = json!({ "rules": { "name": "House rules", "text": text } });
    for _ in 0..2 {
        assert_eq!(page.ask("keepRules", link.clone()).unwrap()["name"], "House rules 2");
    }
    for number in 3..=14 {
        adopt(page, json!({ "name": "classic" }));
        assert_eq!(change(page, json!({ "brackets": false })), format!("House rules {number}"));
    }
    assert_eq!(own(page).len(), 14);
    assert_eq!(page.ask("ruleSets", json!({})).unwrap()["own"][0]["source"], mine);
}

#[test]
fn a_rename_keeps_the_board_and_refuses_a_name_that_is_taken() {
    let page = &mut Page::for_tests();
    change(page, json!({ "targets": "1..9" }));
    let text = "format = 1\npuzzle = ''\n[own]\n8 = ['4+4']\n[given]\n[hints]\n";
    page.mirror("home/boards/house_rules_at-most_4444.toml", Some(text.into()));
    let board = |page: &Page| page.player().unwrap().board(&page.rules()).load().unwrap();
    let before = board(page);
    assert!(before != Default::default());
    change(page, json!({ "name": "Mine/7B" }));
    assert!(board(page) == before);
    assert_eq!(own(page), ["Mine/7B"]);

    adopt(page, json!({ "name": "basic" }));
    for taken in ["mine/7b", "Classic"] {
        assert!(page.ask("changeRules", json!({ "change": { "name": taken } })).is_err());
    }
}
