use proptest::{collection::vec, prelude::*, sample::select};

use super::*;
use crate::{invariants::seeded, lang::rules::Loader};

fn marked(preset: &str, target: i64, text: &str) -> Mark {
    let rules = Loader::this_year().preset(preset).unwrap();
    mark(text, &target.into(), &rules, &Reader::new(rules.dialect()), &Budget::unlimited())
}

#[test]
fn each_verdict() {
    for (target, text, verdict, value) in [
        (7, "44/4 - 4", Verdict::Correct, Some(7)),
        (7, "4,4!+4/", Verdict::Correct, Some(7)),
        (7, "4+4", Verdict::WrongValue, Some(8)),
        (0, "4/(4-4)", Verdict::WrongValue, None),
        (4, "((4!)!)!", Verdict::WrongValue, None),
        (5, "4+1", Verdict::BreaksRules, Some(5)),
        (8, "(4+4", Verdict::Unreadable, None),
    ] {
        let mark = marked("classic", target, text);
        assert_eq!(
            (mark.verdict(), mark.value().and_then(Number::to_i64)),
            (verdict, value),
            "{text}"
        );
        assert_eq!(mark.diagnostic().is_none(), verdict == Verdict::Correct, "{text}");
    }
}

#[test]
fn each_slip_is_named_and_shown() {
    for (preset, target, text, slip, words) in [
        ("classic", 3, "4 + 4 + 4 / 4", Slip::LeftToRight, "(4+4+4)/4 makes 3"),
        ("classic", 6, "4!/(4+4/√4)", Slip::LeftToRight, "4!/((4+4)/sqrt(4)) makes 6"),
        ("classic", 1, "4*4/4*4", Slip::MultiplyFirst, ": (4*4)/(4*4) makes 1"),
        ("classic", 0, "4+4-4+4", Slip::AddFirst, ": (4+4)-(4+4) makes 0"),
        ("free", 6, "9-8/2*2+1", Slip::StrictOrder, ": 9-(8/(2*2)+1) makes 6"),
        ("classic", 16, "-4^√4", Slip::MinusFirst, ": (-4)^sqrt(4) makes 16"),
        ("classic", 6, "√4!+4", Slip::RootBeforeFactorial, ": sqrt(4)!+4 makes 6"),
        ("classic", 5, "√4!+4/4", Slip::RootTooFar, ": sqrt(4!+4/4) makes 5"),
        ("classic", 6, "√(4+4)", Slip::RootTooShort, ": sqrt(4)+4 makes 6"),
        ("classic", 48, "4*4+4+4", Slip::Brackets, ": 4*(4+4+4) makes 48"),
        ("classic", 4, "4+4x4-4", Slip::Brackets, ": 4+4*(4-4) makes 4"),
        ("classic", 1, "4+4/4+4", Slip::Brackets, "(4+4)/(4+4) makes 1"),
        ("classic", 28, "4 + 4", Slip::MissingFactorial, "4!+4 makes 28"),
        ("classic", 28, "4,4+", Slip::MissingFactorial, "4!4+ makes 28"),
        ("classic", 11, "4/4 + 4/4", Slip::MissingPoint, "4/.4+4/4 makes 11"),
        ("classic", 22, "44/4", Slip::MissingRoot, "44/sqrt(4) makes 22"),
        ("classic", 9, "4/.4", Slip::MissingRecurring, "4/.4_ makes 9"),
        ("free", 36, "4+root(4,.4)", Slip::SwappedOperands, "4+root(.4,4) makes 36"),
        ("free", 2, "log(4*4,4)", Slip::SwappedOperands, "log(4,4*4) makes 2"),
        ("classic", 17, "4*4-4/4", Slip::WrongSign, "4*4+4/4 makes 17"),
        ("classic", 12, "4+4+4+4", Slip::TooMany, "one four fewer: 4+4+4 makes 12"),
        ("classic", 20, "4+4+4+4+4", Slip::TooMany, "the value is right, but it has 1 four too"),
        ("classic", 7, "4/4-4", Slip::TooFew, "44/4-4 makes 7"),
        ("basic", 12, "4+4+4", Slip::TooFew, "1 four too few"),
        ("classic", 4, "4 + .4^44", Slip::Close, "misses by about 3.1e-18"),
        ("classic", 7, "√44", Slip::Close, "misses by about 0.367"),
        ("classic", 73, "4*4", Slip::OtherTarget, "right for 16"),
    ] {
        let mark = marked(preset, target, text);
        let help = mark.diagnostic().and_then(Diagnostic::help).unwrap();
        assert_eq!(mark.slip(), Some(slip), "{text}: {help}");
        assert!(help.contains(words), "{text}: {help}");
    }
}

#[test]
fn a_slip_is_found_again_by_its_key() {
    for slip in [Slip::LeftToRight, Slip::OtherTarget, Slip::RootTooShort, Slip::AddedCorners] {
        assert_eq!(Slip::from_key(slip.key()), Some(slip));
    }
    assert_eq!(Slip::from_key("left to right"), None);
}

#[test]
fn bodmas_as_a_strict_order_goes_wrong_only_at_its_plus() {
    assert_eq!(marked("free", 3, "12-2*6/3+5").slip(), Some(Slip::AddFirst));
}

#[test]
fn a_change_that_fits_by_chance_is_not_named() {
    // A root over the whole of it would need brackets too.
    assert_eq!(marked("classic", 4, "4+4+4+4").slip(), Some(Slip::OtherTarget));
    // Both a root and a change of sign would make 8.
    assert_eq!(marked("classic", 8, "4*4").slip(), Some(Slip::OtherTarget));
}

/// A line of infix as a pupil might write it, with brackets at most one deep.
fn line() -> impl Strategy<Value = String> {
    let value = || {
        let front = select(&["", "", "", "", "√", "-"][..]);
        let number = select(&["4", "4", "4", "2", "9", "3!", "4!", ".4", "44"][..]);
        (front, number).prop_map(|(front, number)| [front, number].concat())
    };
    let row = |value: BoxedStrategy<String>, signs| {
        let sign = select(&["+", "+", "-", "-", "*", "*", "/", "/", "^"][..]);
        (value.clone(), vec((sign, value), signs)).prop_map(|(first, rest)| {
            rest.into_iter().fold(first, |line, (sign, value)| line + sign + &value)
        })
    };
    let group = (select(&["", "√"][..]), row(value().boxed(), 1..2));
    let group = group.prop_map(|(front, inside)| format!("{front}({inside})"));
    row(prop_oneof![5 => value(), 1 => group].boxed(), 1..5)
}

/// The correction is read and marked afresh, as if the pupil had typed it.
fn is_borne_out(mark: &Mark, target: i64) -> bool {
    let correction = mark.diagnosis().and_then(|diagnosis| diagnosis.correction.as_ref());
    correction.is_some_and(|it| marked("free", target, it).verdict() == Verdict::Correct)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_named_slip_really_gives_the_target(line in line(), target in -10..50i64) {
        let mark = marked("free", target, &line);
        if mark.slip().is_some_and(|slip| slip != Slip::Close) {
            prop_assert!(is_borne_out(&mark, target), "{:?}", mark.diagnosis());
        }
    }

    #[test]
    fn a_pupil_with_a_misconception_is_told_of_one(line in line()) {
        let (rules, budget) = (RuleSet::unrestricted(), Budget::unlimited());
        let typed = Reader::new(rules.dialect()).expression(&line).unwrap().expr;
        let whole = |expr: &Expr| evaluate(expr, &rules, &budget).ok()?.value.to_i64();
        for misreading in typed.misreadings() {
            let Some(target) = whole(&misreading.expr) else { continue };
            let mark = marked("free", target, &line);
            if mark.verdict() == Verdict::WrongValue && mark.slip() != Some(Slip::Close) {
                prop_assert!(is_borne_out(&mark, target), "{:?}", mark.diagnosis());
                let text = mark.diagnosis().unwrap().correction.as_ref().unwrap();
                let correction = &Reader::new(rules.dialect()).expression(text).unwrap().expr;
                prop_assert!(typed.misreadings().iter().any(|it| it.expr == *correction));
                let changes_a_sign = mark.slip() == Some(Slip::PowerAsProduct);
                prop_assert_eq!(correction.has_the_items_of(&typed), !changes_a_sign);
            }
        }
    }
}

#[test]
fn no_change_is_offered_that_the_rules_forbid() {
    assert_eq!(marked("basic", 36, "4+4+4+4").slip(), Some(Slip::OtherTarget));
    assert_eq!(marked("classic", 5, "4+1").slip(), None);
}

#[test]
fn a_tolerated_answer_is_correct_with_a_note() {
    let mark = marked("blog-revised", 4, "4 + .4^44");
    assert_eq!(mark.verdict(), Verdict::Correct);
    assert!(mark.notes()[0].contains("not exactly 4"));
}

#[test]
fn a_near_miss_is_told_how_near_where_the_nearest_counts() {
    let file = "extends = 'countdown'\ntiles = [100, 75, 50, 25, 6, 3]";
    let rules = Loader::this_year().read("tiles", file).unwrap();
    let help = |target: i64, text| {
        let reader = Reader::new(rules.dialect());
        let mark = mark(text, &target.into(), &rules, &reader, &Budget::unlimited());
        assert_eq!(mark.verdict(), Verdict::WrongValue);
        mark.slip().and(mark.diagnostic()?.help()).map(str::to_owned)
    };
    assert!(help(607, "100*6").unwrap().starts_with("it is 7 below the target;"));
    assert!(help(590, "100*6").unwrap().starts_with("it is 10 above the target;"));
    assert_eq!(
        help(597, "100*6+3").unwrap(),
        "it is 6 above the target, and it would be right with one sign changed: 100*6-3 makes 597"
    );
    assert_eq!(help(952, "100*6"), None);
}

#[test]
fn an_unknown_word_is_not_one_to_define() {
    let help = |text| marked("classic", 8, text).diagnostic().unwrap().help().unwrap().to_owned();
    for text in ["4+banana", "4+cos(4)", "4+four", "44 over 4"] {
        assert!(help(text).starts_with("write the answer in digits and signs"), "{}", help(text));
    }
    assert_eq!(help("4+sqtr(4)"), "did you mean `sqrt`?");
}
