//! Boards, progress and lessons as the first release stores them. Never edit the samples.

use crate::{
    board::CLASSIC,
    learn::{answers, passed},
    support::Sandbox,
};

const BOARD: &str = include_str!("../compat/v1/board.toml");
const PROGRESS: &str = include_str!("../compat/v1/progress.toml");
const LESSON: &str = include_str!("../compat/v1/lesson.toml");

#[test]
fn a_board_opens_whole_and_a_save_keeps_all_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write(CLASSIC, BOARD);
    assert_eq!(sandbox.board(&[]), ["7 = (4+4!)/4", "8 = 4+4", "9 = 4/.4_"]);
    assert_eq!(sandbox.board(&["--given"]), ["24 = 4!"]);
    sandbox.run(&["hint", "73"]).shows("Hint 3 of 5");
    let saved = sandbox.read(CLASSIC);
    assert!(BOARD.replace("73 = 2", "73 = 3").lines().eq(saved.lines()), "{saved}");
}

#[test]
fn a_players_files_are_found_where_they_were_put() {
    let sandbox = Sandbox::new();
    sandbox.write("home/player-zo%c3%ab_b/boards/classic_at-most_4444.toml", BOARD);
    sandbox.write("home/player-zo%c3%ab_b/progress.toml", PROGRESS);
    assert_eq!(sandbox.board(&["--player", "Zoë B"]).len(), 3);
    assert_eq!(passed(&sandbox, &["--player", "Zoë B"])[0], 5);
}

#[test]
fn progress_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("home/progress.toml", PROGRESS).write("lesson.toml", LESSON);
    assert_eq!(passed(&sandbox, &[]), [5, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    sandbox.run(&["learn", "lesson.toml"]).shows("You got this one last time");
}

#[test]
fn a_lesson_opens_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("lesson.toml", LESSON);
    let expected =
        ["14", "(2+3)*4", "2 3 + 4 *", "(2+3)*4", "2 7", "3 ! 3 +", "4 4 6 2", "4", "0 1 2 3"];
    assert_eq!(answers(&sandbox, "lesson.toml"), expected);
    let run = sandbox.feed(&["learn", "lesson.toml"], format!("20\nhint\n{}", expected.join("\n")));
    let kept = [
        "Every key of format 1",
        "Some words.",
        "    kept as it is",
        "1+6",
        "step 2",
        "Work out 2+3*4.",
        "You added first.",
        "Hint: Multiply first.",
        "exactly two 3s, using factorial (!), in RPN",
        "Lesson finished!",
    ];
    kept.into_iter().fold(run, |run, words| run.shows(words));
}

#[test]
fn a_file_from_a_newer_version_is_refused_and_left_untouched() {
    let uses: [(&str, &str, &[&[&str]]); 3] = [
        (CLASSIC, BOARD, &[&["board"], &["board", "--add", "4"], &["board", "--reset"], &["play"]]),
        (
            "home/progress.toml",
            PROGRESS,
            &[&["learn"], &["learn", "--list"], &["learn", "--reset"]],
        ),
        ("lesson.toml", LESSON, &[&["learn", "lesson.toml"]]),
    ];
    for (path, sample, commands) in uses {
        let (sandbox, newer) =
            (Sandbox::new(), sample.replace("format = 1", "format = 2\nnew = 1"));
        sandbox.write(path, &newer);
        for command in commands {
            sandbox.feed(command, "20").exits(2).warns("from a newer version of fours");
        }
        sandbox.run(&["hint", "8", "--step", "5"]).shows("8 = ");
        assert_eq!(sandbox.read(path), newer);
    }
}
