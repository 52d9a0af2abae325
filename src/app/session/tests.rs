use std::path::Path;

use super::{Request, Standing, Status, testing::InMemory};
use crate::{
    app::{help::Banner, output::Output, render::Transcript},
    lang::rules::PRESETS,
};

#[test]
fn a_script_waits_for_the_replies_to_its_questions_and_then_goes_on() {
    let mut fours = InMemory::with_files(&[("in/a.fours", b"4+4\n:ducci\n4*4\n")]);
    assert_eq!(fours.enter(":run in/a.fours"), "4+4 = 8\n");
    assert!(matches!(fours.response, Some(Standing::AwaitingReply(_))));
    let rest = fours.enter("5 9 13 7");
    assert!(rest.contains("Score 4") && rest.ends_with("4*4 = 16\n"), "{rest}");
    assert_eq!(fours.response, Some(Standing::Ended(Status::Fine)));
}

#[test]
fn an_interruption_ends_the_question_and_every_script_around_it() {
    let files: [(&str, &[u8]); 2] = [("a", b":run b --fours 5\n4*4"), ("b", b":ducci\n4+4")];
    let mut fours = InMemory::with_files(&files);
    fours.enter(":run a");
    assert_eq!(fours.send(Request::Interrupt), "error: interrupted\n   in: b:1:1\n");
    assert_eq!(fours.response, Some(Standing::Ended(Status::Interrupted)));
    assert!(fours.enter("44444").contains("too many fours"));
}

#[test]
fn the_prompt_joins_steps_and_a_script_does_not() {
    let mut fours = InMemory::with_files(&[("a.fours", b"4*4 = 16\n16+4 = 20\n")]);
    let run = fours.enter("4+4=8+4=12/4=3");
    assert!(run.contains("3 = (4+4+4)/4") && run.contains("new: 3"), "{run}");
    assert!(fours.enter("4*4 = 16, 16+4 = 21").contains("this makes 20, not 21"));
    assert_eq!(fours.response, Some(Standing::Ended(Status::Wrong)));
    assert!(fours.enter("7 = 3+4").contains("the digit 3 is not in this puzzle"));
    assert!(fours.enter(":run a.fours").contains("the digit 1 is not in this puzzle"));

    fours.enter(":rules countdown");
    fours.enter("75 x 3 = 225");
    assert!(fours.enter("225 - 6 = 219").contains("219 = 75*3-6"));
    fours.enter(":save b.fours");
    let saved =
        String::from_utf8(fours.host.files.borrow()[Path::new("b.fours")].to_vec()).unwrap();
    assert!(saved.contains("3 = (4+4+4)/4\n") && saved.ends_with("225\n219 = 75*3-6\n"), "{saved}");
}

#[test]
fn the_host_gives_the_year_the_configuration_and_the_files_written() {
    let mut fours = InMemory::with_files(&[("home/config.toml", b"rules = 'year-game'")]);
    assert!(fours.enter("20+27").contains("new: 47"));
    fours.enter(":ducci 5 9 13 7 --svg game.svg");
    let files = fours.host.files.borrow();
    assert!(files[Path::new("game.svg")].starts_with(b"<svg"));
    assert!(files.keys().all(|path| path.extension().is_some_and(|ending| ending != "draft")));
}

#[test]
fn a_board_outlasts_its_session() {
    let mut first = InMemory::with_files(&[]);
    assert!(first.enter("44/4 - 4").contains("new: 7, 1 of 101"));
    assert!(InMemory::on(first.host).enter("4+4").contains("new: 8, 2 of 101"));
}

#[test]
fn a_loop_at_the_prompt_waits_for_its_end_and_can_be_given_up() {
    let mut fours = InMemory::with_files(&[]);
    for line in ["for n in 444,5", "# nothing", "n"] {
        assert_eq!(fours.enter(line), "");
        assert!(matches!(fours.response, Some(Standing::AwaitingReply(_))));
    }
    let shown = fours.enter("end");
    assert!(
        shown.starts_with("444 ") && shown.contains("input:3:1") && shown.contains("n = 5"),
        "{shown}"
    );
    fours.enter("for n in 1..9");
    fours.send(Request::Interrupt);
    assert!(fours.enter("444").starts_with("444 "));
}

#[test]
fn the_prompt_shows_a_value_outside_the_rules_and_takes_a_name_with_an_answer() {
    let mut fours = InMemory::with_files(&[]);
    assert!(fours.enter("2+3").starts_with("5   though not in this puzzle\nerror: "));
    assert_eq!(fours.response, Some(Standing::Ended(Status::Wrong)));
    assert!(fours.enter("Table 3: 44/4 - 4").contains("Table 3 made 7"));
    fours.enter(":rules free");
    assert_eq!(fours.enter("2+3"), "5\n");
}

#[test]
fn a_saved_session_gives_the_same_results_whatever_failed_in_it() {
    const PROBE: &str = "print a, n, f(2), ans";
    for failing in [
        "for k in 1,0\nlet a = 4/k\nn := n + 1\na\nend",
        ":load half-wrong.fours",
        ":load aborts.fours",
        "for k in 1,0\n:set fours 5\nlet a = 44\nf(x) := x + n\na*444\nn := [n, sqrt(2)/k, \"{{\"]\nn := n[2]\nend",
        "n := 1/0",
    ] {
        let mut first = InMemory::with_files(&[
            ("half-wrong.fours", b"let a = 44\n4+5\nn := 7"),
            ("aborts.fours", b"n := 7\nprint 1/0\nn := 8"),
        ]);
        let lines = format!(
            ":rules free\nlet a = 4\nn := 1\nf(x) := x\n4+4\n:rules classic\n{failing}\n:save s.fours"
        );
        let shown: String = lines.lines().map(|line| first.enter(line)).collect();
        assert!(shown.contains("error:"), "{shown}");
        let expected = first.enter(PROBE) + &first.enter(":set");
        let mut second = InMemory::on(first.host);
        second.enter(":load s.fours");
        assert_eq!(second.enter(PROBE) + &second.enter(":set"), expected, "{failing}");
    }
}

#[test]
fn one_wrong_word_at_the_prompt_gets_two_lines() {
    let mut fours = InMemory::with_files(&[]);
    for (line, help) in [
        ("sqr(4)", "`sqrt`"),
        (":serch 7", "`search`"),
        ("hlep", "`:help`"),
        ("search 7 --all", "`:search 7 --all`"),
    ] {
        let shown = fours.enter(line);
        assert!(shown.lines().count() == 2 && shown.contains(help), "{shown}");
    }
}

#[test]
fn what_the_banner_offers_works_under_every_preset() {
    for preset in PRESETS {
        let mut fours = InMemory::with_files(&[]);
        fours.enter(&format!(":rules {}", preset.name));
        let mut banner = Transcript::default();
        fours.session.show(Output::Response(&Banner), &mut banner).unwrap();
        let banner = banner.entries[0].1.replace('\n', " ");
        let (infix, rest) =
            banner.split_once("Try ").unwrap().1.split_once(" or, in RPN, ").unwrap();
        for example in [infix, rest.split_once(". Then").unwrap().0] {
            let shown = fours.enter(example);
            assert_eq!(fours.response, Some(Standing::Ended(Status::Fine)), "{banner}{shown}");
        }
    }
}

#[test]
fn a_script_that_has_been_loaded_is_never_saved_over() {
    let mut fours = InMemory::with_files(&[("a.fours", b"n := 1\n")]);
    fours.enter(":load a.fours");
    assert!(fours.enter(":save a.fours --force").contains("would lose its lines"));
    assert_eq!(&*fours.host.files.borrow()[Path::new("a.fours")], b"n := 1\n");
}

#[test]
fn items_that_a_failed_block_assigned_are_saved() {
    let mut fours = InMemory::with_files(&[]);
    for line in ["ys := [0, 0]", "for i in 1..3", "ys[i] := i", "end", ":save y.fours"] {
        fours.enter(line);
    }
    let mut later = InMemory::on(fours.host);
    later.enter(":load y.fours");
    assert_eq!(later.enter("print ys"), "[1, 2]\n");
}
