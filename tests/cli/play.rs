//! `play`.

use crate::support::{Run, Sandbox, fours};

/// The text of each line of one kind.
pub fn said(run: &Run, event: &str) -> Vec<String> {
    let lines = run.json().into_iter().filter(|line| line["event"] == event);
    lines.map(|line| line["text"].as_str().unwrap().to_owned()).collect()
}

fn skipping(sandbox: &Sandbox, options: &[&str]) -> Run {
    sandbox.feed(&[&["play", "--format", "json"], options].concat(), "skip\n".repeat(50)).exits(0)
}

#[test]
fn tries_get_feedback_and_the_score_counts_hints_and_the_best_answer() {
    let play = |replies: &str| Sandbox::new().feed(&["play", "--targets", "2"], replies).exits(0);
    play("4+\n4+4/4\n2\nsqrt(4) = 2\n")
        .shows("This makes 5, not 2")
        .shows("worked from left to right")
        .shows("The digit 2 is not in this puzzle")
        .shows("You scored 12 out of 12, in 1 round");
    play("2 = (4+4)/4\n").shows("You scored 12 out of 12");
    play("4/4+4/4\n").shows("even plainer answer").shows("You scored 10 out of 12");
    play(&format!("{}4R\n", "hint\n".repeat(5))).shows("no more hints").shows("scored 6 out");
    play("skip\n").shows("2 = (4+4)/4").shows("You scored 0 out of 12");
    play("quit\n").shows("in 0 rounds");
}

#[test]
fn only_open_targets_are_posed_and_answers_go_on_the_board() {
    let sandbox = Sandbox::new();
    let rules = ["--rules", "few.toml"];
    sandbox.write("few.toml", "extends = 'basic'\ntargets = '8..10,16'");
    sandbox.run(&["board", "--add", "4+4+4-4", "--rules", "few.toml"]).exits(0);
    let game = sandbox.feed(&["play", "few.toml"], "4+4+4+4\nskip\n").exits(0);
    game.shows("Round 1 of 2: make 16").shows("Round 2 of 2: make 9");
    assert_eq!(sandbox.board(&rules), ["8 = 4+4+4-4", "16 = 4+4+4+4"]);
    assert!(sandbox.board(&["--given", "--rules", "few.toml"])[0].starts_with("9 = "));
    sandbox.run(&["play", "few.toml"]).exits(1).warns("none of the open targets");
}

#[test]
fn a_seed_repeats_a_game_whatever_is_on_the_board() {
    let sandbox = Sandbox::new();
    let game = |seed| said(&skipping(&sandbox, &["--rounds", "3", "--seed", seed]), "question");
    let first = game("1");
    assert_eq!(first.len(), 3);
    assert_eq!(game("1"), first);
    assert_ne!(game("2"), first);
}

#[test]
fn easy_targets_come_first() {
    let run = skipping(&Sandbox::new(), &["--targets", "73,8,33"]);
    let order: Vec<_> = said(&run, "answer").iter().map(|line| line[9..11].to_owned()).collect();
    assert_eq!(order, ["8 ", "33", "73"]);
}

#[test]
fn every_dealt_hand_has_an_answer() {
    for (game, size) in [("24", 4), ("countdown", 6)] {
        let sandbox = Sandbox::new();
        let run = skipping(&sandbox, &[game, "--rounds", "3", "--seed", "5"]);
        let (questions, answers) = (said(&run, "question"), said(&run, "answer"));
        assert_eq!(answers.len(), 3);
        for (question, answer) in questions.iter().zip(answers) {
            let hand = question.split_once("tiles").unwrap().1.split(|c: char| !c.is_numeric());
            let hand: Vec<_> = hand.filter(|tile| !tile.is_empty()).collect();
            assert_eq!(hand.len(), size);
            let claim = answer.strip_prefix("One way: ").unwrap();
            fours(&["eval", claim, "--rules", game, "--tiles", &hand.join(",")]).exits(0);
        }
        assert!(!sandbox.path("home").exists());
    }
}

#[test]
fn a_near_miss_scores_in_countdown() {
    let game = ["play", "countdown", "--tiles", "100,3,2", "--targets", "106"];
    Sandbox::new().feed(&game, "100\n100+3\nskip\n").shows("take 5 points").shows("scored 7 out");
}

#[test]
fn a_number_that_is_no_game_gets_advice() {
    fours(&["play", "73"]).exits(2).warns("--targets 73");
    fours(&["play", "free"]).exits(2).warns("no targets");
}

#[test]
fn a_rule_file_with_digits_is_dealt_no_cards_whatever_its_name() {
    let sandbox = Sandbox::new();
    sandbox.write("24.toml", "extends = 'classic'\ntargets = 24");
    sandbox.run(&["play", "24.toml"]).shows("make 24 with at most four 4s");
}

#[test]
fn a_first_game_has_easy_targets() {
    let sandbox = Sandbox::new();
    for answer in said(&skipping(&sandbox, &["--rounds", "5"]), "answer") {
        assert!(!answer.contains(['!', '^', '.', 's']), "{answer}");
    }
}

#[test]
fn an_answer_that_was_shown_is_not_said_to_go_on_the_board() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["play", "--targets", "8"], "skip\n").shows("8 = 4+4");
    let again = sandbox.feed(&["play", "--targets", "8"], "4+4\n").shows("You were shown that one");
    assert!(!again.stdout.contains("On your board"));
}
