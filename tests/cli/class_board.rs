//! The class board.

use crate::support::Sandbox;

#[test]
fn a_name_and_an_answer_go_on_the_class_board() {
    let sandbox = Sandbox::new();
    let lines = ["Pupil 01: 44/4-4", "Table 3: 7 = 4+4-4/4", "Pupil 02: 4-4/4+4", "pupil a: 4*4"];
    let script = lines.map(|line| format!(":class-board --add '{line}'\n")).concat();
    let run = sandbox.feed(&[], script).exits(0).shows("Pupil 01 made 7 = 44/4-4: 1 of 101");
    run.shows("way number 2 to 7").shows("Table 3 found that way first");
    let board = || sandbox.run(&["class-board"]).exits(0);
    board().shows("2 of 101 made").shows("7 44/4-4 Pupil 01 7 4+4-4/4 Table 3 16 4*4 pupil a");
    assert_eq!(sandbox.board(&[]), [""; 0]);
    sandbox.run(&["class-board", "--player", "7B"]).shows("0 of 101 made");

    sandbox.run(&["class-board", "--remove", "4 * 4"]).exits(0);
    sandbox.run(&["class-board", "--reset"]).shows("`fours class-board --undo` brings it back");
    sandbox.run(&["class-board", "--add", "Pupil 03: 4"]).shows("1 of 101");
    sandbox.run(&["class-board", "--undo"]).exits(0);
    board().shows("4 4 Pupil 03 7 44/4-4 Pupil 01");
}

#[test]
fn a_wrong_answer_is_pointed_at_and_not_credited() {
    let sandbox = Sandbox::new();
    for (line, complaint) in
        [("Élève: 8 = 4*4", "16"), ("Élève: 4+5", "5"), ("Élève: 444", "not a target")]
    {
        sandbox.run(&["class-board", "--add", line]).exits(1).warns(complaint);
    }
    sandbox.run(&["class-board", "--add", "Élève: 4+5"]).warns(":1:10");
    sandbox.run(&["class-board"]).shows("0 of 101 made");
}

#[test]
fn a_script_has_no_short_form() {
    let sandbox = Sandbox::new();
    sandbox.feed(&[], "Note: 4+4").exits(1).warns(":class-board --add");
    sandbox.run(&["class-board"]).shows("0 of 101 made");
}

#[test]
fn a_session_sees_what_has_changed_on_the_board_since_its_last_answer() {
    let add = ":class-board --add 'A: 44/4-4'\n";
    let lines =
        format!("{add}{add}:class-board --remove 44/4-4\n:class-board --add 'a: 4+4-4/4'\n{add}");
    let run = Sandbox::new().feed(&[], lines).exits(0).shows("A found that way first");
    run.shows("a made 7 = 4+4-4/4: 1 of 101").shows("A made 7 = 44/4-4: way number 2");
}

#[test]
fn a_colon_still_divides() {
    let sandbox = Sandbox::new();
    sandbox.feed(&[], "let Top = 44\nTop: 4\nsqrt4:4\n").exits(0).shows("= 11").shows("= 1/2");
    for mistyped in ["sqr 4: 4", "y:4", "let Top = 44\nTop: 4+"] {
        sandbox.feed(&[], mistyped).exits(1);
    }
    sandbox.run(&["class-board"]).shows("0 of 101 made");
}
