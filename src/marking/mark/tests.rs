use super::*;
use crate::rules::Loader;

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
        ("classic", 1, "4+4/4+4", Slip::Brackets, "(4+4)/(4+4) makes 1"),
        ("classic", 28, "4 + 4", Slip::MissingFactorial, "4!+4 makes 28"),
        ("classic", 28, "4,4+", Slip::MissingFactorial, "4!4+ makes 28"),
        ("classic", 11, "4/4 + 4/4", Slip::MissingPoint, "4/.4+4/4 makes 11"),
        ("classic", 22, "44/4", Slip::MissingRoot, "44/sqrt(4) makes 22"),
        ("classic", 9, "4/.4", Slip::MissingRecurring, "4/.4_ makes 9"),
        ("classic", 17, "4*4-4/4", Slip::WrongSign, "4*4+4/4 makes 17"),
        ("classic", 12, "4+4+4+4", Slip::TooMany, "one four too many: 4+4+4 makes 12"),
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
        "it is 6 above the target, and one sign is wrong: 100*6-3 makes 597"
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
