use super::*;
use crate::{
    lang::{
        budget::Budget,
        rules::{Loader, RuleSet, Stock},
        syntax::Reader,
    },
    school::marking::{Verdict, line, mark_answer, testing::WorkedAnswer},
};

fn rules(preset: &str, tiles: &[u64]) -> RuleSet {
    let rules = Loader::this_year().preset(preset).unwrap();
    if tiles.is_empty() { rules } else { rules.with_stock(Stock::of_tiles(tiles).unwrap()) }
}

/// Each answer in `text`, as `target=expression`.
fn answers(rules: &RuleSet, text: &str) -> String {
    let puzzle =
        Puzzle { rules, reader: Reader::new(rules.dialect()), budget: &Budget::unlimited() };
    let lines = text.lines().filter_map(|text| Some((0, line::read(&text.into(), 0, puzzle)?)));
    let show = |claim: &Claim| {
        let target = claim.target.as_ref().map_or("?".to_owned(), ToString::to_string);
        format!("{target}={}", claim.side.text.replace(' ', ""))
    };
    claims(lines, None, puzzle).iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn steps_are_joined_in_any_order_and_layout() {
    let countdown = rules("countdown", &[]);
    for text in [
        "75 x 3 = 225\n225 - 6 = 219",
        "75x3=225, 225-6=219",
        "75*3 = 225 ; 225 - 6 = 219 ;",
        "75*3 = 225 then 225 - 6 = 219",
        "219 = 225 - 6\n225 = 75 * 3",
        "Step 1: 75*3 = 225\nStep 2: 225-6 = 219",
        "1. 75*3 = 225\n2. 225-6 = 219",
        "75*3=225-6=219",
        "75*3=225=225-6=219",
        "Target: 219\n75*3 = 225\n225 - 6",
    ] {
        assert_eq!(answers(&countdown, text), "219=75*3-6", "{text}");
    }
    let famous = "100+6=106\n75*3=225\n106*225=23850\n23850-50=23800\n23800/25=952";
    assert_eq!(answers(&countdown, famous), "952=((100+6)*(75*3)-50)/25");
}

#[test]
fn a_step_may_make_a_fraction_or_a_number_that_the_puzzle_has() {
    assert_eq!(answers(&rules("24", &[3, 3, 8, 8]), "3-8/3 = 1/3\n8/(1/3) = 24"), "24=8/(3-8/3)");
    assert_eq!(answers(&rules("24", &[2, 2, 4, 6]), "4-2=2\n2+2=4\n4*6=24"), "24=(4-2+2)*6");
    assert_eq!(
        answers(&rules("countdown", &[]), "6/3=2\n50*2=100\n100+100=200"),
        "200=50*(6/3)+100"
    );
    assert_eq!(answers(&rules("basic", &[]), "4*4=16\n16/4=4\n4+4=8"), "8=4*4/4+4");
}

#[test]
fn a_step_is_used_once() {
    assert_eq!(answers(&rules("classic", &[]), "4+4=8\n8*8=64"), "64=(4+4)*8");
}

#[test]
fn answers_in_a_list_are_no_steps() {
    let classic = rules("classic", &[]);
    assert_eq!(answers(&classic, "5 = 4+1\n4 = floor(4.4)"), "5=4+1 4=floor(4.4)");
    assert_eq!(answers(&classic, "1 = 4/4\n2 = √4\n5 = 4+1"), "1=4/4 2=√4 5=4+1");
    assert_eq!(answers(&classic, "1 = 44/44\n2 = 1+1"), "1=44/44 2=1+1");
    assert_eq!(answers(&rules("free", &[]), "3 = 3*3/3\n4 = 3+3/3"), "3=3*3/3 4=3+3/3");
    assert_eq!(answers(&classic, "8: 4+4\n12: 8+4"), "8=4+4 12=8+4");
    assert_eq!(answers(&classic, "4 = 4*4/4\n8 = 4+4"), "4=4*4/4 8=4+4");
    assert_eq!(answers(&classic, "20 = 4+4+4+4+4\n4 = floor(4.4)"), "20=4+4+4+4+4 4=floor(4.4)");
}

#[test]
fn a_wrong_answer_does_not_take_the_steps_of_the_one_above() {
    let hand = rules("24", &[1, 2, 3, 4]);
    assert_eq!(answers(&hand, "4+2=6\n3+1=4\n6*4=24\n6*4=24"), "24=(4+2)*(3+1) 24=6*4");
}

#[test]
fn an_unused_step_is_passed_over() {
    let hand = rules("24", &[1, 3, 5, 9]);
    assert_eq!(answers(&hand, "9+5=14\n3×5=15\n9-1=8\n9×1=9\n15+9=24"), "24=3*5+9*1");
}

#[test]
fn any_answer_cut_into_steps_in_any_valid_order_is_right() {
    let budget = &Budget::unlimited();
    for answer in WorkedAnswer::drawn(25) {
        let (puzzle, target, lines) =
            (Puzzle::new(&answer.rules, budget), &answer.target, answer.lines());
        let is_right = |text: &str| mark_answer(text, target, puzzle).verdict() == Verdict::Correct;
        for separator in ["\n", ", ", "; ", " then "] {
            assert!(
                is_right(&lines.join(separator)),
                "typed {lines:?} under {:?}",
                answer.rules.stock
            );
        }
        let in_cell =
            lines.iter().map(|text| (0, line::read_for(&text.as_str().into(), target, puzzle)));
        let in_list = lines
            .iter()
            .filter_map(|text| Some((0, line::read(&text.as_str().into(), 0, puzzle)?)));
        for found in [claims(in_cell, Some(target), puzzle), claims(in_list, None, puzzle)] {
            let is_it =
                |claim: &Claim| claim.target.as_ref() == Some(target) && is_right(&claim.side.text);
            let texts = Vec::from_iter(found.iter().map(|claim| &claim.side.text));
            assert!(
                found.iter().any(is_it),
                "{lines:?} under {:?} gave {texts:?}",
                answer.rules.stock
            );
        }
    }
}
