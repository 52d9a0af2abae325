use super::*;
use crate::lang::{
    budget::Budget,
    rules::{Loader, RuleSet, Stock},
};

fn rules(preset: &str, tiles: &[u64]) -> RuleSet {
    let rules = Loader::this_year().preset(preset).unwrap();
    if tiles.is_empty() { rules } else { rules.with_stock(Stock::of_tiles(tiles).unwrap()) }
}

/// What the last of `replies` comes to, with its notes, or why it is refused.
fn said(rules: &RuleSet, replies: &[&str]) -> String {
    let (budget, mut working, mut said) = (Budget::unlimited(), Working::default(), String::new());
    let puzzle = Puzzle::new(rules, &budget);
    for reply in replies {
        let outcome = working.read(reply, None, puzzle).and_then(|answer| {
            working.keep(&answer, puzzle);
            let value = answer.judge(puzzle)?.value;
            let notes = answer.all_notes().into_iter().filter(|note| !note.contains("joined"));
            Ok(notes
                .fold(format!("{value} = {}", answer.expr), |all, note| format!("{all}; {note}")))
        });
        said = outcome.unwrap_or_else(|error| error.to_string());
    }
    said
}

#[test]
fn every_way_to_write_a_claim() {
    let classic = rules("classic", &[]);
    for text in [
        "4+4",
        "8 = 4+4",
        "4+4 = 8",
        "8 = 4+4 = 8",
        "4+4 =",
        "= 4+4",
        "8 == 4+4 # easy, = 9",
        "4,4+ = 8",
        "8 = 4 4 +",
        "2*4 = 4+4",
        "8\n= 4+4",
        "８ ＝ 4+4",
    ] {
        assert_eq!(said(&classic, &[text]), "8 = 4+4", "{text}");
    }
    for (text, answer) in
        [("4!=24", "24 = 4!"), ("2/5 = .4", "2/5 = .4"), ("44/4 = 11", "11 = 44/4")]
    {
        assert!(said(&classic, &[text]).starts_with(answer.split(' ').next().unwrap()), "{text}");
    }
    assert!(said(&classic, &["7 ="]).contains("something on each side"));
    assert!(!said(&rules("free", &[]), &["2 != 2"]).starts_with("2 ="));
}

#[test]
fn a_number_is_a_tile_or_a_result_as_the_answer_needs() {
    let hand = rules("24", &[1, 3, 5, 9]);
    for text in [
        "3×5=15, 9×1=9, 15+9",
        "3×5=15,9×1=9,15+9=24",
        "9×1=9; 3×5=15 then 15+9 = 24",
        "24 = 15+9\n15 = 3×5\n9 = 9×1",
    ] {
        assert_eq!(said(&hand, &[text]), "24 = 3*5+9*1", "{text}");
    }
    assert_eq!(said(&hand, &["3×5=15", "9-5=4", "9×1=9", "15+9"]), "24 = 3*5+9*1");
    assert_eq!(
        said(&rules("24", &[1, 5, 5, 5]), &["1/5=1/5, 5-1/5=24/5, 5*(24/5)"]),
        "24 = 5*(5-1/5)"
    );
}

#[test]
fn an_unused_step_is_passed_over_with_a_remark() {
    assert_eq!(
        said(&rules("24", &[1, 3, 5, 9]), &["9+5=14, 3×5=15, 9×1=9, 15+9=24"]),
        "24 = 3*5+9*1; the step `9+5` is not used, and was passed over"
    );
}

#[test]
fn a_step_is_used_once_however_often_it_is_mentioned() {
    let classic = rules("classic", &[]);
    assert!(said(&classic, &["4+4=8, 8*8=64"]).contains('8'));
    assert_eq!(said(&classic, &["4+4=8", "4+4=8", "8*8=64"]), "64 = (4+4)*(4+4)");
}

#[test]
fn a_finished_answer_is_no_step_of_a_later_mistake() {
    let classic = rules("classic", &[]);
    assert_eq!(said(&classic, &["1 = 44/44", "5 = 4+1"]), said(&classic, &["5 = 4+1"]));
}

#[test]
fn a_run_of_equals_signs_is_joined_and_its_writing_is_taught() {
    let said = said(&rules("basic", &[]), &["4+4=8+4=12/4=3"]);
    assert!(
        said.starts_with("3 = (4+4+4)/4; ") && said.contains("`4+4` is not equal to `8+4`"),
        "{said}"
    );
}

#[test]
fn a_false_step_is_never_accepted() {
    for (text, words) in [
        ("16 = 4*4+4-4 = 20", "`4*4+4-4` makes 16, not `20`"),
        ("7 = 44/4-4 = 12-4", "`44/4-4` makes 7, not `12-4`"),
        ("4+4=9, 9+4=12", "`4+4` makes 8, not `9`"),
        ("4+4=9, 4*4=16", "`4+4` makes 8, not `9`"),
        ("8 = 4*4 = 4+4", "`4*4` makes 16, not `8`"),
    ] {
        assert_eq!(said(&rules("classic", &[]), &[text]), format!("a step is false: {words}"));
    }
}

#[test]
fn a_flood_of_like_steps_is_searched_within_bounds() {
    let steps: String = (0..31).map(|n| format!("4*4/4{} = 4, ", "*4/4".repeat(n % 7))).collect();
    assert!(!said(&rules("tchisla", &[]), &[&(steps + "4+4+4+4+4+4+4+4+1")]).is_empty());
    assert!(said(&rules("classic", &[]), &[&"4=".repeat(500)]).contains("at most 32 steps"));
}
