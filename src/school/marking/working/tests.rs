use super::*;
use crate::lang::rules::{Loader, Stock};

fn rules(preset: &str, tiles: &[u64]) -> RuleSet {
    let rules = Loader::this_year().preset(preset).unwrap();
    if tiles.is_empty() { rules } else { rules.with_stock(Stock::of_tiles(tiles).unwrap()) }
}

fn joined(rules: &RuleSet, target: Option<i64>, text: &str) -> Option<Joined> {
    let target = target.map(Rational::from);
    join_steps(text, target.as_ref(), rules, &Reader::new(rules.dialect()), &Budget::unlimited())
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
    assert_eq!(answers(&rules("24", &[2, 2, 4, 6]), "4-2=2\n2+2=4\n4*6=24"), "24=(2+(4-2))*6");
    assert_eq!(
        answers(&rules("countdown", &[]), "6/3=2\n50*2=100\n100+100=200"),
        "200=100+50*(6/3)"
    );
    assert_eq!(answers(&rules("basic", &[]), "4*4=16\n16/4=4\n4+4=8"), "8=4+4*4/4");
}

#[test]
fn a_step_is_used_once() {
    assert_eq!(answers(&rules("classic", &[]), "4+4=8\n8*8=64"), "64=8*(4+4)");
}

#[test]
fn answers_in_a_list_are_no_steps() {
    let classic = rules("classic", &[]);
    assert_eq!(answers(&classic, "1 = 4/4\n2 = √4\n5 = 4+1"), "1=4/4 2=√4 5=4+1");
    assert_eq!(answers(&classic, "1 = 44/44\n2 = 1+1"), "1=44/44 2=1+1");
    assert_eq!(answers(&rules("free", &[]), "3 = 3*3/3\n4 = 3+3/3"), "3=3*3/3 4=3+3/3");
    assert_eq!(answers(&classic, "8: 4+4\n12: 8+4"), "8=4+4 12=8+4");
    assert_eq!(answers(&classic, "4 = 4*4/4\n8 = 4+4"), "4=4*4/4 8=4+4");
}

#[test]
fn a_run_of_equals_signs_is_joined_and_its_writing_is_taught() {
    for target in [None, Some(3)] {
        let joined = joined(&rules("basic", &[]), target, "4+4=8+4=12/4=3").unwrap();
        assert_eq!((joined.expression.as_str(), joined.target), ("(4+4+4)/4", Some(3.into())));
        assert_eq!(joined.notes[0], "the steps were joined into `(4+4+4)/4`");
        assert!(joined.notes[1].contains("`4+4` is not equal to `8+4`"), "{:?}", joined.notes);
    }
}

#[test]
fn a_false_step_is_pointed_out() {
    for (target, text, expression, words) in [
        (None, "16 = 4*4+4-4 = 20", "4*4+4-4", "`4*4+4-4` makes 16, not `20`"),
        (Some(16), "4*4+4-4 = 20", "4*4+4-4", "`4*4+4-4` makes 16, not `20`"),
        (None, "7 = 44/4-4 = 12-4", "44/4-4", "`44/4-4` makes 7, not `12-4`"),
        (None, "4+4=9, 9+4=13", "4+4+4", "`4+4` makes 8, not `9`"),
        (None, "4+4=9+4=13", "4+4+4", "`4+4` makes 8, not `9`"),
    ] {
        let joined = joined(&rules("classic", &[]), target, text).unwrap();
        assert_eq!(joined.expression, expression);
        assert!(
            joined.notes.iter().any(|note| note.ends_with(words)),
            "{text}: {:?}",
            joined.notes
        );
    }
}

#[test]
fn what_has_no_steps_is_left_alone() {
    for text in
        ["4+4", "8 = 4+4", "8 = 4+4 = 4*√4", "1 = 4/4, 8 = 4+4", "let x = 4+4", "4+4 = 4*√4", ""]
    {
        assert_eq!(joined(&rules("classic", &[]), None, text), None, "{text}");
    }
}
