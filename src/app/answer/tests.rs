//! The preview and the keypad, and that every place which takes an answer takes the same ones.

use serde_json::json;

use super::*;
use crate::{
    app::{
        board,
        page::{Page, RuleSource, Setup},
        rules::page::keypad,
        session::testing::InMemory,
        state::Options,
    },
    lang::rules::{Loader, Stock, Usage},
    school::{
        marking::{self, Verdict, testing::WorkedAnswer},
        teach::{
            dialogue::{Attempt, Goal},
            dice::Dice,
            worksheet::Question,
        },
    },
};

fn preset(name: &str, tiles: &[u64]) -> RuleSet {
    let rules = Loader { year: 2027 }.preset(name).unwrap();
    if tiles.is_empty() { rules } else { rules.with_stock(Stock::of_tiles(tiles).unwrap()) }
}

fn preview(typed: &str, pressed: &[usize], rules: &RuleSet, is_rpn: bool) -> Preview {
    let request = PreviewAnswer { text: typed.into(), pressed: pressed.into() };
    Preview::new(&request, rules, is_rpn, &Budget::unlimited())
}

#[test]
fn no_start_of_a_right_answer_is_a_mistake() {
    for (answer, name, is_rpn) in [
        ("(4+4!)÷√4−.4_", "classic", false),
        ("√(4×4)^−4.4", "classic", false),
        ("44 4 ÷ 4 √ −", "classic", true),
        ("4,4!+4/", "classic", true),
        ("75×3 = 225\n225−6", "countdown", false),
        ("4+4=8+4=12", "classic", false),
        ("8 = 4+4 = 8", "classic", false),
    ] {
        for (end, _) in answer
            .char_indices()
            .filter(|&(end, _)| &answer[..end] != "8" && &answer[..end] != "8 ")
        {
            let problems = preview(&answer[..end], &[], &preset(name, &[]), is_rpn).problems;
            assert!(problems.is_empty(), "{}: {problems:?}", &answer[..end]);
        }
    }
}

#[test]
fn a_mistake_shows_before_the_answer_is_finished() {
    for typed in ["4+×", "4+5+", "44+44+4+", "4)+", "4+4 = 8\n8+5"] {
        assert!(
            !preview(typed, &[], &preset("classic", &[]), false).problems.is_empty(),
            "{typed}"
        );
    }
}

#[test]
fn the_stack_and_the_spent_keys_follow_the_typing() {
    let rpn = preview("4 4 ! 4", &[], &preset("classic", &[]), true);
    assert_eq!(
        (rpn.stack, rpn.keys.spent),
        (["4", "24", "4"].map(String::from).into(), vec![0, 1, 2])
    );
    let steps = preview("75×3 = 225\n100+6 = 106\n225−", &[], &preset("countdown", &[]), false);
    assert_eq!(steps.keys.spent, [2, 4, 3, 5, 6]);
}

#[test]
fn the_key_that_was_pressed_is_spent_and_a_result_comes_back_whole() {
    let hand = preset("24", &[1, 6, 6, 8]);
    assert_eq!(preview("6", &[2], &hand, false).keys.spent, [2]);
    assert_eq!(preview("6×1 = 6\n6", &[1, 0, 4], &hand, false).keys.spent, [1, 0, 4]);
    assert_eq!(preview("6×1 = 6\n6", &[1, 0, 2], &hand, false).keys.spent, [1, 0, 2]);
    let keys = preview("1÷6 = 1/6\n6−8 = -2\n(−2)÷(1/6)", &[], &hand, false).keys;
    assert_eq!(Vec::from_iter(keys.results.iter().map(|key| &key.typed)), ["(1/6)", "(−2)"]);
    assert_eq!(keys.spent, [0, 1, 2, 3, 5, 4]);
}

#[test]
fn rpn_is_taken_whatever_the_switch_says() {
    let mut page = Page::for_tests();
    assert_eq!(page.ask("submit", json!({ "text": "4,4!+4/" })).unwrap()["target"], "7");
    assert_eq!(preview("4 4 +", &[], &preset("classic", &[]), false).value.as_deref(), Some("= 8"));
}

/// Presses keys as a pupil might: a number, a sign, a number, and often "Next step".
#[test]
fn whatever_the_keypad_previews_is_accepted() {
    let (dice, budget, mut accepted) = (&mut Dice::seeded(24), &Budget::unlimited(), 0);
    for round in 0..300 {
        let tiles = [(); 6].map(|()| 1 + dice.below(5) as u64);
        let rules = &match round % 4 {
            0 => preset("basic", &[]),
            1 => preset("countdown", &tiles),
            _ => preset("24", &tiles[..4]),
        };
        let (pieces, mut text, mut pressed) = (keypad::pieces(rules), String::new(), Vec::new());
        loop {
            let shown = preview(&text, &pressed, rules, false);
            assert_eq!(shown.keys.spent, pressed, "{text}");
            let results = shown.keys.results.iter().map(|key| key.typed.clone());
            let keys = pieces.iter().map(u64::to_string).chain(results).enumerate();
            let free = Vec::from_iter(keys.filter(|(key, _)| !pressed.contains(key)));
            let is_whole = free.is_empty() || rules.usage != Usage::Exactly;
            if let Some(value) = shown.value.filter(|_| is_whole && shown.problems.is_empty()) {
                let answer = read(&text, rules, false, budget).unwrap();
                let result = marking::judge_with_advice(&answer, Puzzle::new(rules, budget));
                assert_eq!(result.map(|it| it.predicate()), Ok(value), "{text} from {pieces:?}");
                accepted += 1;
            }
            let Some((key, typed)) = dice.pick(&free) else { break };
            match shown.step_value.filter(|_| dice.below(4) > 0) {
                Some(value) => text += &format!(" = {value}\n"),
                None => {
                    let is_first = text.is_empty() || text.ends_with('\n');
                    text += if is_first { "" } else { ["+", "−", "×", "÷"][dice.below(4)] };
                    text += typed;
                    pressed.push(*key);
                }
            }
        }
    }
    assert!(accepted > 400, "{accepted}");
}

#[test]
fn an_answer_in_steps_is_right_in_every_place_that_takes_answers() {
    let (budget, mut page) = (&Budget::unlimited(), Page::for_tests());
    for answer in WorkedAnswer::drawn(6) {
        let (target, lines) = (&answer.target, answer.lines());
        let rules =
            &RuleSet { targets: target.to_string().parse().unwrap(), ..answer.rules.clone() };
        let (text, file) = (lines.join("\n"), rules.as_rule_file());
        let rules_file = RuleSource { name: "house".into(), text: Some(file.clone()) };
        page.configure(Setup { rules: rules_file, ..Setup::default() }).unwrap();

        assert_eq!(
            page.ask("submit", json!({ "text": text })).unwrap()["target"],
            target.to_string()
        );
        assert!(preview(&text, &[], rules, false).problems.is_empty(), "{text}");
        let on_a_board =
            page.with_context(&Options::default(), |context| board::read_for_board(&text, context));
        assert_eq!(on_a_board.unwrap().0, *target);
        assert_eq!(
            Question::Make(target.clone()).mark(&text, rules, budget).verdict(),
            Verdict::Correct
        );

        let (goal, working) =
            (Goal::new(target, &rules.for_target(target).unwrap()), &mut Working::default());
        let reply = |line: &String| {
            Attempt::new(line, working, &goal, &Reader::new(rules.dialect()), budget)
        };
        let replies = Vec::from_iter(lines.iter().map(reply));
        assert_eq!(replies[replies.len() - 1].mark.verdict(), Verdict::Correct, "{text}");

        let mut prompt = InMemory::with_files(&[("house.toml", file.as_bytes())]);
        prompt.enter(":set rules house.toml");
        let said = prompt.enter(&lines.join(", "));
        assert!(said.contains(&format!("new: {target}")), "{text}: {said}");
        let mut prompt = InMemory::with_files(&[("house.toml", file.as_bytes())]);
        prompt.enter(":set rules house.toml");
        let said = Vec::from_iter(lines.iter().map(|line| prompt.enter(line)));
        assert!(said[said.len() - 1].contains(&format!("✓ {target} = ")), "{text}: {said:?}");
    }
}

#[test]
fn the_homework_screen_never_praises_a_false_step() {
    let page = &mut Page::for_tests();
    let mut is_right = |typed: &str| {
        let request = json!({ "question": "make: 7", "typed": typed });
        page.ask("markReply", request).unwrap()["problem"].is_null()
    };
    assert!(is_right("4+4 = 8, 8-4/4"));
    assert!(!is_right("4+4 = 9, 9-4/4"));
}
