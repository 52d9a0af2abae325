use proptest::prelude::*;

use super::{notice::Notice, *};
use crate::{
    lang::{
        budget::Budget,
        rules::RuleSet,
        syntax::{Expr, misreading::Misconception},
    },
    school::{
        marking::{Mark, Slip, Verdict, Verdict::*},
        teach::{explain::traps, skill::Skill},
    },
};

const DRAWN_KINDS: [SheetKind; 9] = {
    use SheetKind::*;
    [Evaluate, Brackets, Mistake, Operators, Needless, Greatest, Rpn, Ducci, Checkup]
};

fn preset(name: &str) -> RuleSet {
    RuleSet::preset(name).unwrap()
}

fn options(kind: SheetKind, seed: u64) -> SheetOptions {
    SheetOptions { kind, seed, ..SheetOptions::default() }
}

fn generate(options: &SheetOptions, rules: &RuleSet, difficulty: Difficulty) -> ClassSet {
    let pupil = Recipient { difficulty, ..Recipient::default() };
    options.generate(rules, &[pupil], &Budget::unlimited()).unwrap()
}

fn mark(question: &str, reply: &str) -> Mark {
    question.parse::<Question>().unwrap().mark(reply, &preset("classic"), &Budget::unlimited())
}

#[track_caller]
fn assert_marks(question: &str, replies: &[(&str, Verdict, Option<Slip>)]) {
    for &(reply, verdict, slip) in replies {
        let mark = mark(question, reply);
        assert_eq!((mark.verdict(), mark.slip()), (verdict, slip), "{question}: {reply}");
    }
}

/// What a pupil who copied the key would type.
fn right_reply(problem: &Problem) -> String {
    match &problem.question {
        Question::Make(_) => problem.model.as_ref().unwrap().infix(),
        Question::FromRpn(expr) => expr.infix(),
        _ => match &problem.answer[..] {
            [Fragment::Words(text)] => text.clone(),
            [Fragment::Rpn(expr)] => expr.spaced_rpn(),
            [Fragment::Maths(sides)] if let [Side::Value(value)] = &sides[..] => value.to_string(),
            [Fragment::Maths(sides)] if let [Side::InLine(line), _] = &sides[..] => line.infix(),
            other => panic!("{other:?}"),
        },
    }
}

#[test]
fn a_question_reads_back_from_its_stored_form_and_as_a_sheet_prints_it() {
    for (stored, printed) in [
        ("make: -3/2", "−3/2"),
        ("evaluate: sqrt(4)+4^4/.4_", "√4 + 4⁴ ÷ .4̅"),
        ("brackets: 4+4*4 = 32", "4 + 4 × 4 = 32"),
        ("from RPN: 4 4 ! + neg", "From RPN: 4 4 ! + neg"),
        ("to RPN: (4!)!-4", "To RPN: (4!)! − 4"),
        ("ducci: 1 5 3 999", "1 5 3 999"),
    ] {
        assert_eq!(stored.parse::<Question>().unwrap().to_string(), stored);
        assert_eq!(printed.parse::<Question>().unwrap().to_string(), stored);
    }
    for stored in [
        "fraction: (8+4)/3",
        "mistake: 3+4*2 = 7*2 = 14",
        "operators: (3?4)?2 = 14",
        "needless: 3+(4*2)",
        "greatest: _+_*_ from 2 5 7",
    ] {
        assert_eq!(stored.parse::<Question>().unwrap().to_string(), stored);
    }
    for text in [
        "",
        "mistake: 4",
        "greatest: _+_ from 2",
        "operators: 3+4 = 7",
        "make: x",
        "solve: 4",
        "brackets: 4+4",
        "ducci: 1 2 3",
        "ducci: 1 2 3 1000",
    ] {
        assert!(text.parse::<Question>().is_err(), "{text}");
    }
}

#[test]
fn a_value_may_be_written_in_any_plain_way() {
    for reply in ["7/2", "3.5", "3 1/2", "= 3.5", "4-2/4 = 4 - .5 = 3.50.", "7/2 = 4-2/4"] {
        assert_marks("evaluate: 4-2/4", &[(reply, Correct, None)]);
    }
    assert_marks("evaluate: 4/8-4", &[("−3 1/2", Correct, None), ("3 1/2", WrongValue, None)]);
    assert_marks("evaluate: 4-2/4", &[("4-2/4", Unreadable, None), ("dunno", Unreadable, None)]);
    assert_marks("evaluate: 4+4/3", &[("5.33", WrongValue, Some(Slip::Close))]);
}

#[test]
fn a_wrong_value_names_its_misconception_and_keeps_back_the_answer() {
    for (question, reply, slip) in [
        ("2+3*4", "20", Slip::LeftToRight),
        ("12/2*3", "2", Slip::MultiplyFirst),
        ("9-4+3", "2", Slip::AddFirst),
        ("-3^2+1", "10", Slip::MinusFirst),
        ("sqrt(9+16)", "19", Slip::RootTooShort),
        ("(2+3)*4", "14", Slip::IgnoresBrackets),
        ("1+4^2", "9", Slip::PowerAsProduct),
        ("mistake: 3+4*2 = 7*2 = 14", "14", Slip::LeftToRight),
    ] {
        assert_marks(question, &[(reply, WrongValue, Some(slip))]);
    }
    let error = mark("2+3*4", "20").diagnostic().cloned().unwrap();
    assert!(!format!("{} {:?}", error.message(), error.help()).contains("14"));
}

#[test]
fn brackets_may_go_anywhere_that_works_but_nothing_else_may_change() {
    assert_marks(
        "brackets: 4+4*4-4 = 28",
        &[
            ("(4+4)*4-4", Correct, None),
            ("[(4 + 4) × 4] − 4 = 28", Correct, None),
            ("28 = (4+4)x4-4", Correct, None),
            ("4+4*4-4 = (4+4)*4-4", Correct, None),
            ("4+4*4-4 = 28", WrongValue, Some(Slip::LeftToRight)),
            ("4+4*(4-4)", WrongValue, Some(Slip::Brackets)),
            ("44-4*4", BreaksRules, None),
            ("28", BreaksRules, None),
            ("(4+4*4-4", Unreadable, None),
        ],
    );
    assert_marks("brackets: 4+4/4-4 = -2", &[("4+4/(4-4)", WrongValue, None)]);
}

#[test]
fn a_conversion_is_marked_by_its_steps() {
    assert_marks(
        "from RPN: 4 4 + 4 *",
        &[
            ("(4+4)×4 = 32", Correct, None),
            ("4*(4+4)", Correct, None),
            ("4+4*4", WrongValue, Some(Slip::LeftToRight)),
            ("4 4 + 4 *", BreaksRules, None),
            ("32", BreaksRules, None),
        ],
    );
    assert_marks(
        "to RPN: 9-2*3",
        &[
            ("9 2 3 * -", Correct, None),
            ("9-2*3 = 9,2,3*-", Correct, None),
            ("9 2 - 3 *", WrongValue, Some(Slip::LeftToRight)),
            ("2 3 * 9 -", WrongValue, Some(Slip::SwappedOperands)),
            ("9 3 2 * -", BreaksRules, None),
            ("9-2*3", BreaksRules, None),
            ("9 2 3 *", Unreadable, None),
        ],
    );
    assert_marks("to RPN: 1+2+3", &[("1 2 3 + +", Correct, None)]);
    // The same value, by chance.
    assert_marks("to RPN: 4*4/4-4", &[("4 4 - 4 * 4 /", WrongValue, None)]);
}

#[test]
fn a_square_is_answered_by_its_steps_or_by_all_its_corners() {
    assert_marks(
        "ducci: 5 9 13 7",
        &[
            ("4", Correct, None),
            ("4 steps.", Correct, None),
            ("5", WrongValue, None),
            ("4 4 6 2; 0 2 4 2; 2 2 2 2; 0 0 0 0", Correct, None),
            ("5,9,13,7 -> 2,6,4,4 -> 2,0,2,4 -> 2,2,2,2 -> 0,0,0,0 -> 0,0,0,0", Correct, None),
            ("4 4 6 2; 0 2 4 2", WrongValue, None),
            ("4 6 4 2; 0 2 4 2; 2 2 2 2; 0 0 0 0", WrongValue, None),
            ("14 22 20 12", WrongValue, Some(Slip::AddedCorners)),
            ("4.5", Unreadable, None),
            ("4 4", Unreadable, None),
        ],
    );
}

#[test]
fn an_example_changes_no_question_and_answers_none() {
    let rules = preset("classic");
    for kind in DRAWN_KINDS {
        let plain = generate(&options(kind, 3), &rules, Difficulty::Easy).sheets.remove(0);
        let with_example = SheetOptions { has_example: true, ..options(kind, 3) };
        let sheet = generate(&with_example, &rules, Difficulty::Easy).sheets.remove(0);
        assert_eq!(sheet.problems, plain.problems);
        let example = sheet.example.as_ref().unwrap();
        assert!(sheet.questions().all(|question| *question != example.question), "{kind}");
    }
}

#[test]
fn squares_keep_to_their_corners_and_fit_their_drawing() {
    for difficulty in Difficulty::ALL {
        let options =
            SheetOptions { corners: Some((10..=30).collect()), ..options(SheetKind::Ducci, 1) };
        for question in generate(&options, &preset("classic"), difficulty).sheets[0].questions() {
            let Question::Ducci(square) = question else { panic!("{question}") };
            assert!(square.0.iter().all(|corner| (10..=30).contains(corner)));
            assert!((3..=Square::max_steps(difficulty)).contains(&square.steps()));
        }
    }
}

#[test]
fn says_where_a_sheet_falls_short_of_what_was_asked() {
    let notices =
        |options: &SheetOptions, rules| generate(options, &preset(rules), Difficulty::Hard).notices;
    assert_eq!(notices(&options(SheetKind::Evaluate, 1), "free"), []);
    assert!(matches!(notices(&options(SheetKind::Make, 1), "basic")[..], [Notice::FewTargets(_)]));
    let roots = SheetOptions { skills: vec![Skill::Roots], ..options(SheetKind::Operators, 1) };
    assert_eq!(notices(&roots, "classic"), [Notice::UnusedSkills(vec![Skill::Roots])]);
}

#[test]
fn a_line_with_holes_is_marked_by_its_shape_and_its_value() {
    assert_marks(
        "operators: 3?4?2 = 11",
        &[
            ("3 + 4 × 2 = 11", Correct, None),
            ("+ x", Correct, None),
            ("3*4-2", WrongValue, None),
            ("3*4-2 = 3+4*2", WrongValue, None),
            ("(3+4)*2", BreaksRules, None),
            ("4*2+3", BreaksRules, None),
        ],
    );
    assert_marks("operators: 3?4?2 = 9", &[("3+4+2", Correct, None)]);
    assert_marks(
        "needless: (3*4)+(2+5)*2",
        &[
            ("(3*4)+(2+5)*2 = 3*4+(2+5)*2", Correct, None),
            ("(3*4)+(2+5)*2", WrongValue, None),
            ("3*4+2+5*2", WrongValue, None),
            ("12+14", BreaksRules, None),
        ],
    );
    assert_marks(
        "greatest: _+_*_ from 2 5 7",
        &[
            ("2+5*7 = 37", Correct, None),
            ("2+7×5", Correct, None),
            ("5+2*7", WrongValue, None),
            ("7+7*7", BreaksRules, None),
            ("37", BreaksRules, None),
        ],
    );
}

#[test]
fn a_sheet_grows_longer_and_has_pairs_that_differ_only_in_brackets() {
    let sheet = generate(&options(SheetKind::Evaluate, 1), &preset("classic"), Difficulty::Medium)
        .sheets
        .remove(0);
    let exprs = Vec::from_iter(sheet.questions().filter_map(Question::expr));
    let pairs = exprs.windows(2).filter(|pair| pair[0].unbracketed() == pair[1].unbracketed());
    let size = |exprs: &[&Expr]| exprs.iter().map(|expr| expr.nodes().len()).sum::<usize>();
    assert_eq!((exprs.len(), pairs.count()), (12, 2));
    assert!(size(&exprs[..4]) < size(&exprs[8..]));
}

#[test]
fn working_to_be_corrected_goes_wrong_exactly_once() {
    for difficulty in Difficulty::ALL {
        for question in generate(&options(SheetKind::Mistake, 2), &preset("classic"), difficulty)
            .sheets[0]
            .questions()
        {
            let Question::Mistake(lines) = question else { panic!("{question}") };
            let mut values = Vec::from_iter(
                lines.iter().map(|line| problem::free_value(line, &Budget::unlimited()).unwrap()),
            );
            values.dedup();
            assert_eq!((values.len(), lines.last().unwrap().root()), (2, 0), "{question}");
        }
    }
}

#[test]
fn two_check_ups_differ_only_in_their_numbers() {
    let [first, second] = [1, 2].map(|seed| {
        let set =
            generate(&options(SheetKind::Checkup, seed), &preset("classic"), Difficulty::Medium);
        Vec::from_iter(set.sheets[0].questions().map(ToString::to_string))
    });
    let shapes = |paper: &[String]| paper.concat().replace(char::is_numeric, "");
    assert_eq!((first.len(), shapes(&first)), (12, shapes(&second)));
    assert_ne!(first, second);
}

#[test]
fn every_other_question_catches_the_chosen_mistake() {
    let (rules, budget) = (preset("free"), Budget::unlimited());
    for trap in [Misconception::MultiplyFirst, Misconception::AddFirst] {
        let options = SheetOptions { trap: Some(trap), ..options(SheetKind::Evaluate, 1) };
        let set = generate(&options, &rules, Difficulty::Easy);
        assert_eq!(set.notices, []);
        for question in set.sheets[0].questions().step_by(2) {
            let expr: &Expr = question.expr().unwrap();
            let right = crate::lang::eval::evaluate(expr, &rules, &budget).unwrap().value;
            let traps = traps(expr, &right, &rules, &budget);
            assert!(
                traps.iter().any(|it| it.misreading.misconception == trap && !it.is_lucky),
                "{expr}"
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(24))]

    #[test]
    fn a_stored_question_marks_its_own_key_right(
        seed: u64,
        kind in prop::sample::select(&DRAWN_KINDS[..]),
        name in prop::sample::select(&["classic", "free", "countdown", "friedman"][..]),
    ) {
        let (rules, budget) = (preset(name), Budget::unlimited());
        for problem in &generate(&options(kind, seed), &rules, Difficulty::Hard).sheets[0].problems {
            let stored: Question = problem.question.to_string().parse().unwrap();
            let reply = right_reply(problem);
            prop_assert_eq!(stored.mark(&reply, &rules, &budget).verdict(), Correct, "{}: {}", stored, reply);
            prop_assert_eq!(&Problem::new(stored, problem.model.clone(), &rules, &budget), problem);
        }
    }
}
