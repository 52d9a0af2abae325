//! `learn`: the built-in course.

use crate::{
    play::said,
    support::{Sandbox, fours},
};

/// The replies that `--answers` gives for a lesson.
pub fn answers(sandbox: &Sandbox, lesson: &str) -> Vec<String> {
    let rows = sandbox.run(&["learn", lesson, "--answers", "--format", "json"]).exits(0).json();
    rows.iter().map(|row| row["answer"].as_str().unwrap().to_owned()).collect()
}

/// How many exercises of each lesson are passed.
pub fn passed(sandbox: &Sandbox, options: &[&str]) -> Vec<u64> {
    let run = sandbox.run(&[&["learn", "--list", "--format", "json"], options].concat()).exits(0);
    run.json().iter().map(|row| row["right"].as_u64().unwrap()).collect()
}

/// Worked out apart from the lessons' own answers, and written in other ways where there are any.
const REPLIES: [&str; 11] = [
    "20;4+14 = 18;17;3 = 4-4/4;4/4+4*4",
    "32;8;4×(4−4);((4+4)+4)/4;(4+4)(4+4);(4+4)/4+4",
    "6;8;12-(4-2)",
    "16;36;8;-16;(-4)^2;4^(4)/4",
    "24;10;2;5;√4+4!;(4+4!)/4",
    "4;10;4/9;4/.4_;4+4/0.4;44/.4_",
    "10;3;5, 3;32;20;6",
    "9 5 -;4,4+4/;7 2 3 * -;2*(1+5);7;44 4 / 4 +",
    "sqrt(4/.4_)+sqrt(4);4!-4-4/4;4*4!-4/4;(4+4^4)/4;4/.4_+4!",
    "4 2 6 8;2 4 2 4;2;0 1 2 3;0 2 6 13",
    "10;(2^2)^3;0.25",
];

#[test]
fn the_whole_course_can_be_played_through() {
    let sandbox = Sandbox::new();
    let replies = REPLIES.join(";;").replace(';', "\n");
    let run = sandbox.feed(&["learn", "--format", "json"], replies.as_str()).exits(0);
    assert_eq!(said(&run, "wrong"), [""; 0]);
    assert_eq!(said(&run, "right").len(), said(&run, "question").len());
    run.shows("You have finished all 11 lessons");
    assert_eq!(sandbox.board(&[]).len(), 5);
}

#[test]
fn every_lesson_fits_80_columns_in_ascii_and_takes_its_own_answers() {
    let sandbox = Sandbox::new();
    for lesson in (1..=11).map(|number| number.to_string()) {
        let answers = answers(&sandbox, &lesson);
        let learn =
            |replies: String| sandbox.feed(&["learn", &lesson, "--charset", "ascii"], replies);
        let skipped = learn("99999\nhint\nskip\n".repeat(answers.len())).shows("You got 0 of");
        let taken = learn(answers.join("\n")).shows("Lesson finished!");
        for line in skipped.stdout.lines().chain(taken.stdout.lines()) {
            assert!(line.is_ascii() && line.len() <= 80, "{line}");
        }
    }
}

#[test]
fn progress_is_kept_for_each_player_and_a_lesson_goes_on_where_it_stopped() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["learn"], "20\nskip\n17\nquit\n").shows("finished 0 of the 11");
    assert_eq!(passed(&sandbox, &[])[..2], [2, 0]);
    assert_eq!(passed(&sandbox, &["--player", "Ann"])[0], 0);
    sandbox.feed(&["learn"], "18\n4-4/4\n4*4+4/4\nquit\n").shows("finished 1 of the 11");
    sandbox.run(&["learn"]).shows("Lesson 2 of 11");

    sandbox.run(&["learn", "--reset"]).exits(0);
    assert_eq!(passed(&sandbox, &[])[0], 0);
    sandbox.run(&["learn", "--undo"]).exits(0);
    assert_eq!(passed(&sandbox, &[])[0], 5);
}

#[test]
fn a_wrong_reply_is_told_what_is_wrong_with_it() {
    for (lesson, skips, reply, feedback) in [
        ("order", 0, "32", "You added first"),
        ("order", 0, "4+4*4", "Type just one number"),
        ("order", 0, "4+16", "That step is right"),
        ("order", 0, "8*4", "You added first"),
        ("order", 0, "1+1=99=20", "A step is false"),
        ("order", 0, "32 = 20", "two answers"),
        ("order", 3, "4/4=2, 4-4/4=3", "A step is false"),
        ("order", 0, "4+8", "does not make the same as the question"),
        ("order", 3, "back", "That is not an answer that I can read. Type your answer"),
        ("order", 2, "11", "That is what (3*4+10)/2 makes"),
        ("order", 3, "3", "The digit 3 is not in this puzzle"),
        ("order", 3, "(4+4+4)/4", "Too many fours"),
        ("brackets", 2, "4-4", "Type 4*4-4 again with brackets in it"),
        ("brackets", 2, "(4*4)-4", "This makes 12, not 0"),
        ("brackets", 2, "4*4-4", "Put brackets round the part that must come first. You have"),
        ("puzzle", 0, "4*4", "On your board, new: 16"),
        ("powers", 5, "4*4*4", "Now do it with power"),
        ("decimals", 2, "0.444", "Close, but not exact"),
        ("stack", 2, "3 5", "The right numbers, but backward"),
        ("rpn", 0, "9-5", "That is the everyday way"),
        ("rpn", 0, "2 2 +", "Use just the numbers and operators"),
        ("rpn", 0, "5 9 -", "This makes -4, not 4"),
        ("rpn", 3, "5 1 + 2 *", "That is RPN"),
        ("ducci", 3, "1 1 1 1", "That game ends after 1 step"),
    ] {
        let run = Sandbox::new().feed(&["learn", lesson], "skip\n".repeat(skips) + reply);
        assert!(!run.shows(feedback).stdout.contains("Right!"), "{reply}");
    }
}

#[test]
fn an_unknown_lesson_gets_a_suggestion() {
    fours(&["learn", "brakets"]).exits(2).warns("did you mean `brackets`?");
    fours(&["learn", "12"]).exits(2).warns("from 1 to 11");
}

#[cfg(unix)]
#[test]
fn at_the_prompt_a_lesson_can_be_left_with_its_progress_kept() {
    let sandbox = Sandbox::new();
    let mut terminal = crate::support::terminal::Terminal::at_prompt(sandbox.command(&[]));
    assert!(terminal.enter(":learn").contains("Work out 4+4*4"));
    assert!(terminal.enter("20").contains("Right!"));
    assert!(terminal.enter("quit").contains(":learn"));
    assert!(terminal.enter("4*4").contains("new: 16"));
    assert_eq!(passed(&sandbox, &[])[0], 1);
}

#[test]
fn a_question_that_has_moved_to_another_lesson_stays_passed() {
    let sandbox = Sandbox::new();
    let progress = "format = 1\n[passed]\ngrouping = ['Work out 4^2', 'Work out 10^1^2']\npowers = ['Work out 4^-1']";
    sandbox.write("home/progress.toml", progress);
    assert_eq!(passed(&sandbox, &[]), [0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2]);
}
