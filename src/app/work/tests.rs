//! Work is never lost as it moves between players, tabs and archives.

use serde_json::{Value, json};

use super::{players::named, work_of};
use crate::{
    app::page::{Page, Setup},
    school::teach::board::FoundBy,
};

const LONG_NAME: &str = "山田・アレクサンドラ・花子";

fn play_as(page: &mut Page, name: &str) {
    page.ask("addPlayer", json!({ "name": name })).unwrap();
    page.configure(Setup { player: name.into(), ..page.setup.clone() }).unwrap();
}

/// Gives the player a board with `answer` for `target`, a script and a rule set.
fn work(page: &mut Page, target: u32, answer: &str) {
    let board =
        format!("format = 1\npuzzle = ''\n[own]\n{target} = ['{answer}']\n[given]\n[hints]");
    let path = page.player().unwrap().board(&page.rules()).path().to_owned();
    page.mirror(path.to_str().unwrap(), Some(board.into()));
    page.ask("keepScript", json!({ "name": "mine", "text": answer })).unwrap();
    let text = format!("extends = 'basic'\ntargets = '{target}'");
    page.ask("keepRules", json!({ "rules": { "name": "ours", "text": text } })).unwrap();
}

/// How many numbers, scripts and rule sets the player has.
fn counts(page: &mut Page) -> [usize; 3] {
    let board = page.player().unwrap().board(&page.rules()).load().unwrap();
    let length = |list: &Value| list.as_array().unwrap().len();
    let scripts = length(&page.ask("scripts", json!({})).unwrap());
    [board.stored(FoundBy::Own), scripts, length(&page.ask("ruleSets", json!({})).unwrap()["own"])]
}

#[test]
fn work_follows_a_move_and_a_rename_and_goes_with_its_player() {
    let page = &mut Page::for_tests();
    work(page, 8, "4+4");
    play_as(page, "Ann");
    work(page, 16, "4*4");
    play_as(page, "Bo");
    page.ask("moveWork", json!({ "from": "", "to": "Ann" })).unwrap();
    assert!(page.ask("renamePlayer", json!({ "name": "Ann", "to": "BO" })).is_err());
    page.ask("renamePlayer", json!({ "name": "Ann", "to": LONG_NAME })).unwrap();
    let players = page.ask("players", json!({})).unwrap();
    assert_eq!(players, json!({ "names": ["Bo", LONG_NAME], "hasNamelessWork": false }));
    play_as(page, LONG_NAME);
    assert_eq!(counts(page), [2, 2, 2]);
    page.ask("removePlayer", json!({ "name": LONG_NAME })).unwrap();
    assert_eq!(page.ask("players", json!({})).unwrap()["names"], json!(["Bo"]));
}

#[test]
fn an_archive_goes_where_it_is_told_and_a_second_import_adds_nothing() {
    let home = &mut Page::for_tests();
    play_as(home, LONG_NAME);
    work(home, 8, "4+4");
    let bytes = home.ask("exportWork", json!({ "everything": false })).unwrap();

    let school = &mut Page::for_tests();
    play_as(school, "Bo");
    work(school, 16, "4*4");
    let import = |to: Value| json!({ "name": "a.zip", "bytes": bytes, "to": to });
    assert_eq!(school.ask("importWork", import(Value::Null)).unwrap()["owner"], LONG_NAME);
    assert_eq!(counts(school), [1, 1, 1]);
    for _ in 0..2 {
        school.ask("importWork", import("Bo".into())).unwrap();
        assert_eq!(counts(school), [2, 2, 2]);
    }

    school.ask("importWork", import(LONG_NAME.into())).unwrap();
    let everything = school.ask("exportWork", json!({ "everything": true })).unwrap();
    let fresh = &mut Page::for_tests();
    fresh.ask("importWork", json!({ "name": "all.zip", "bytes": everything })).unwrap();
    for name in ["Bo", LONG_NAME] {
        let [before, after] =
            [&*school, &*fresh].map(|page| work_of(&named(name, page).unwrap(), page));
        assert_eq!((before.len() > 2, &before), (true, &after));
    }
}

#[test]
fn two_tabs_that_edit_one_script_both_keep_their_text() {
    let page = &mut Page::for_tests();
    page.ask("keepScript", json!({ "name": "a", "text": "4" })).unwrap();
    let mut save =
        |text| page.ask("saveScript", json!({ "name": "a", "before": "4", "text": text }));
    assert_eq!([save("44").unwrap(), save("4!").unwrap()], ["a", "a 2"]);
    assert_eq!(page.ask("readScript", json!({ "name": "a" })).unwrap(), "44");
}
