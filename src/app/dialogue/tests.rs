//! Lessons, games and boards, played through a host that is held in memory.

use crate::app::session::{Request, Standing, Status, testing::InMemory};

fn start() -> InMemory {
    InMemory::with_files(&[])
}

/// Enters `line`, and gives what is printed without its wrapping.
#[track_caller]
fn expect(fours: &mut InMemory, line: &str, wanted: &str) -> String {
    let printed = fours.enter(line).split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(printed.contains(wanted), "after `{line}`, no `{wanted}` in: {printed}");
    printed
}

fn is_waiting(fours: &InMemory) -> bool {
    matches!(fours.response, Some(Standing::AwaitingReply(_)))
}

#[test]
fn a_lesson_goes_on_in_a_new_session() {
    let mut fours = start();
    expect(&mut fours, ":learn", "Question 1 of 5. Work out 4+4*4");
    expect(&mut fours, "32", "You added first");
    expect(&mut fours, "20", "Question 2 of 5");
    assert!(is_waiting(&fours));

    let mut later = InMemory::on(fours.host);
    expect(&mut later, ":learn", "You got this one last time. Question 2 of 5");
    expect(&mut later, "18", "Right!");
    expect(&mut later, "11", "That is what (3*4+10)/2 makes. You worked from left to right");
    expect(&mut later, "17", "Right!");
    expect(&mut later, "4-4/4", "Right!");
    expect(&mut later, "4*4+4/4", "`:practice two-operations` later. Next: Brackets.");
    expect(&mut later, "no", "You have finished 1 of the 11 lessons");
    assert_eq!(later.response, Some(Standing::Ended(Status::Fine)));
}

#[test]
fn a_lesson_answers_a_wrong_value_with_its_misconception() {
    let lesson = b"title = 'T'\n[[step]]\nvalue = '12/2*3'\n[[step]]\nvalue = '10+4*.4'";
    let mut fours = InMemory::with_files(&[("t.toml", lesson)]);
    fours.enter(":learn t.toml --rules free");
    expect(&mut fours, "2", "That is what 12/(2*3) makes. You multiplied before you divided");
    fours.enter("18");
    let working = expect(&mut fours, "skip", "The answer is 11.6");
    assert!(working.contains("10+1.6 = 11.6") && !working.contains("/5"), "{working}");
}

#[test]
fn the_lessons_on_rpn_can_be_skipped_and_taken_later() {
    let mut fours = start();
    fours.enter(":learn 6");
    (0..5).for_each(|_| drop(fours.enter("skip")));
    expect(&mut fours, "skip", "Next come two lessons on RPN");
    let puzzle = expect(&mut fours, "skip", "Lesson 9 of 11: The four fours puzzle");
    assert!(!puzzle.contains("RPN"));
    fours.enter("quit");
    expect(&mut fours, ":learn 7", "Lesson 7 of 11: RPN and the stack");
}

#[test]
fn a_game_scores_the_plainest_answer_in_full_and_hints_at_it() {
    let mut fours = start();
    let opening = expect(&mut fours, ":play --targets 3", "make 3 with at most four 4s");
    assert!(!opening.contains("RPN"), "{opening}");
    expect(&mut fours, "4-4/4", "as good as mine! On your board, new: 3, 1 of 101 12 points");
    assert!(!is_waiting(&fours));

    fours.enter(":play --targets 3");
    expect(&mut fours, "hint", "It uses subtraction (-) and division (/).");
    assert!(!expect(&mut fours, "skip", "One way: 3 = 4-4/4").contains("RPN"));
    // The best by the rules' own measure loses nothing either.
    fours.enter(":play --targets 3");
    expect(&mut fours, "sqrt(4/.4_)", "You scored 12 out of 12");
}

#[test]
fn a_wrong_try_names_the_slip_and_keeps_back_the_answer() {
    let mut fours = start();
    fours.enter(":play --targets 1");
    let feedback = expect(&mut fours, "4*4/4*4", "You multiplied before you divided");
    assert!(!feedback.contains("(4*4)"), "{feedback}");
    expect(&mut fours, "4+4*.4", "This makes 5.6, not 1.");
    assert!(fours.send(Request::Interrupt).contains("You scored 0 out of 0"));
    assert_eq!(fours.response, Some(Standing::Ended(Status::Interrupted)));
}

#[test]
fn a_game_takes_working_in_steps_on_one_line_or_several() {
    const GAME: &str = ":play countdown --tiles 75,3,6,2 --targets 219";
    let mut fours = start();
    fours.enter(GAME);
    expect(&mut fours, "75x3=225, 225-6=219", "Right");
    fours.enter(GAME);
    expect(&mut fours, "6+2=8", "So far, 6+2 makes 8.");
    expect(&mut fours, "75 x 3 = 225", "So far, 75*3 makes 225.");
    expect(&mut fours, "225-2=223", "So far, 75*3-2 makes 223.");
    expect(&mut fours, "225-6", "You scored 12 out of 12");
    // A step can be built on only if it is true, and only in its own round.
    fours.enter(GAME);
    expect(&mut fours, "225-6=219", "There is no tile 225");
    expect(&mut fours, "75*2=225", "This makes 150");
    expect(&mut fours, "225-6=219", "There is no tile 225");
}

#[test]
fn a_lesson_takes_working_in_steps() {
    let mut fours = start();
    fours.enter(":learn puzzle");
    expect(&mut fours, "4/4 = 1", "So far, 4/4 makes 1.");
    expect(
        &mut fours,
        "4+1 = 5",
        "Right! The steps were joined into `4+4/4`. On your board, new: 5",
    );
    expect(&mut fours, "4!-4=20-4/4=19", "on a new line. On your board, new: 19");
}

#[test]
fn rpn_is_shown_once_the_player_has_used_it() {
    let mut fours = start();
    fours.enter(":play --targets 8");
    assert!(!expect(&mut fours, "4 4 4", "error").contains("stack"));
    expect(&mut fours, "4 4 *", "This makes 16, not 8");
    expect(&mut fours, "skip", "8 = 4+4, which in RPN is 4,4+");
}

#[test]
fn house_rules_advertise_no_others() {
    let house = b"extends = 'basic'\ntargets = '7'";
    let mut fours = InMemory::with_files(&[("house.toml", house)]);
    fours.enter(":play house.toml");
    for (reply, feedback) in [("(4!+4)/4", "do not allow factorial"), ("4+4+4+4+4", "Too many")] {
        let said = expect(&mut fours, reply, feedback);
        assert!(!said.contains("classic") && !said.contains("--"), "{said}");
    }
}

#[test]
fn a_board_counts_new_ways_and_keeps_its_best() {
    let mut fours = start();
    expect(&mut fours, "4+4", "new: 8, 1 of 101");
    expect(&mut fours, "4*4-4-4", "another way: 8, 2 ways so far; your best is still 4+4");
    assert!(!fours.enter("4*4-4-4").contains("way"));
    let mut later = InMemory::on(fours.host);
    expect(&mut later, "4+4+4-4", "3 ways so far");
    assert!(!later.enter("4-4+4+4").contains("way"));
    expect(&mut later, ":board", "Other ways: 8 = 4*4-4-4 = 4+4+4-4");
    expect(&mut later, ":board --add '4*4=16, 16+4=20'", "new: 20, 2 of 101");
}

#[test]
fn hints_go_on_from_the_board_and_repeat_no_rule() {
    let mut fours = start();
    assert_eq!(fours.enter(":hint 7 --rules basic"), "Hint 1 of 5: Yes, 7 can be made.\n");
    let mut later = InMemory::on(fours.host);
    expect(&mut later, ":hint 7 --rules basic", "Hint 2 of 5");
    expect(&mut later, ":hint 3 --step 5", "3 = 4-4/4");
    expect(&mut later, ":hint 3 --step 5 --best shortest", "sqrt");
    expect(&mut later, "4-4/4", "you were shown this answer");
}
