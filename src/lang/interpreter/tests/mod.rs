mod oracle;
mod programs;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::{collection::vec, prelude::*};

use super::{Event, Interpreter};
use crate::{
    invariants::seeded,
    lang::{
        budget::{Budget, Stop},
        diagnostic::{Diagnostic, ErrorKind},
        rules::RuleSet,
    },
};

/// What `script` shows, and the error in code that ends it.
fn run_within(script: &str, budget: &Budget) -> (Vec<String>, Option<Diagnostic>) {
    let (mut shown, mut ending) = (Vec::new(), None);
    for event in Interpreter::new(&RuleSet::preset("free").unwrap()).run(script, budget) {
        match event {
            Event::Printed(printed) => shown.push(printed.to_string()),
            Event::Answer(answer) => shown.push(format!("{} = {}", answer.infix(), answer.value())),
            Event::Command(words) => shown.push(format!(":{words}")),
            Event::Failed(error) => shown.push(format!("failed: {error}")),
            Event::Aborted(error) => ending = Some(error),
            _ => {}
        }
    }
    (shown, ending)
}

#[track_caller]
fn shows(script: &str, expected: &[&str]) {
    let (shown, ending) = run_within(&script.replace("; ", "\n"), &Budget::unlimited());
    assert_eq!((shown, ending), (expected.iter().map(|it| it.to_string()).collect(), None));
}

#[track_caller]
fn ending(script: &str) -> Diagnostic {
    run_within(&script.replace("; ", "\n"), &Budget::unlimited()).1.expect("an error in code")
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_random_program_does_what_a_tree_walker_does(choices in vec(any::<u8>(), 400)) {
        let program = programs::generate(&choices);
        let Some((expected, fails)) = oracle::run(&program) else { return Ok(()) };
        let script = program.to_string();
        let (shown, ending) = run_within(&script, &Budget::unlimited());
        let kind = ending.as_ref().map(Diagnostic::kind);
        prop_assert_eq!((shown, kind), (expected, fails.then_some(ErrorKind::Domain)), "{}{:?}", script, ending);
    }

    #[test]
    fn any_row_of_tokens_is_read_or_refused(words in vec(prop::sample::select(TOKENS), 0..12)) {
        crate::invariants::code(&words.join(" "));
    }
}

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "print", "x :=", "for", "in", "if", "then", "else", "end", "\n", "f(x) :=", "return", "x", "f", "len",
    "1", "2.5", "(", ")", "[", "]", "{", "}", ",", ":", ".", "..", "\"", "+", "-", "^", "!", "==", "not", "é",
];

#[test]
fn signs_hold_as_they_do_in_an_answer() {
    for infix in [
        "-4^4",
        "2^-1*3",
        "2^3^2",
        "4!||4^2",
        "44 mod 4!*2",
        "1+2<<3",
        "5 or 6 xor 3 and 7",
        "4!!%",
    ] {
        let (shown, _) =
            run_within(&format!("{infix}\nassert ans == ({infix})"), &Budget::unlimited());
        assert_eq!(shown.len(), 1, "{shown:?}");
    }
    shows("print not 1 > 2 and 1 + 1 in 1..1 + 1, 4!==24, 4!=24", &["true true true"]);
}

#[test]
fn comparisons_are_proved() {
    shows(
        "print sqrt(2)*sqrt(8) == 4, sqrt(2) + sqrt(3) < sqrt(10), 10^30 + 1 > 10^30",
        &["true true true"],
    );
    let close = "print ln(2)*ln(3)/ln(6) == 1/(1/ln(2) + 1/ln(3))";
    let (shown, ending) = run_within(close, &Budget::unlimited());
    assert!(shown == ["true"] || ending.unwrap().kind() == ErrorKind::Undecided);
}

#[test]
fn texts_have_holes_and_escapes() {
    shows(
        r#"n := 3/2; print "{n} {{n}} \"{"in{n*2}"}\" \frac # no comment" # comment"#,
        &[r#"3/2 {n} "in3" \frac # no comment"#],
    );
    shows(
        r#"print "four"[2..3] + "!", reverse("ab"), "ou" in "four", [c for c in "é4"]"#,
        &[r#"ou! ba true ["é", "4"]"#],
    );
}

#[test]
fn lists_that_are_not_in_memory_act_like_any_other() {
    shows(
        "print len(permutations(1..20)), len(1..10^18), (5..10^18)[3], 3..2",
        &["2432902008176640000 1000000000000000000 7 []"],
    );
    shows("print 1..3 == [1, 2, 3], (1..2) + (4..5), 2..sqrt(10)", &["true [1, 2, 4, 5] [2, 3]"]);
    shows("for n in 10^20..10^100; print n; break; end", &["100000000000000000000"]);
    shows(
        "print permutations([1, 1]), permutations([]), combinations([1], 2), combinations([1], 0)",
        &["[[1, 1], [1, 1]] [[]] [] [[]]"],
    );
    shows(
        "print len(unique(permutations(1..5, 3))), sort(combinations(1..5, 3)) == combinations(1..5, 3)",
        &["60 true"],
    );
}

#[test]
fn a_list_of_records_is_a_table() {
    shows("print [{n: 1, gap: none}, {n: 2, end: \"x\"}]", &["n\tgap\tend\n1\t\t\n2\t\tx"]);
    shows(
        "r := {a: 1, b: [2]}; r[\"b\"][1] := 3; print r, r == {b: [3], a: 1}",
        &["{a: 1, b: [3]} true"],
    );
}

#[test]
fn a_name_is_its_numeral_in_an_answer_and_a_let_is_its_value_in_code() {
    shows("n := 2 + 2; x := .4; n/x; n := -3/2; n^2", &["4/.4 = 10", "(-3/2)^2 = 9/4 = 2.25"]);
    shows(
        "let a = 4!; let f(x) = x+x; 4*4; print a + f(1/4) + ans; a := a + 1; a",
        &["4*4 = 16", "81/2", "25 = 25"],
    );
    shows("a := 1; let a = 2; print a; sum := 5; print sum", &["2", "5"]);
    shows("f(n) :=; 2*n; :search $n; end; n := 1; x := f(7)", &["2*7 = 14", ":search 7"]);
}

#[test]
fn a_command_is_given_values() {
    shows(
        "n := -2; xs := [1, 3/2]; :a $n $n^2 ${n*n} $xs ${1..3} $none$ # ${",
        &[":a -2 (-2)^2 4 1,3/2 1..3 $none$ # ${"],
    );
}

#[test]
fn an_error_in_code_ends_the_script_and_a_failed_answer_does_not() {
    shows(
        "1/0; assert 1 + 1 == 3; 5 = 4; print 1",
        &[
            "failed: you cannot divide by zero",
            "failed: 2 == 3 is false",
            "failed: this makes 4, not 5",
            "1",
        ],
    );
    assert_eq!(run_within("print 1\nprint 1/0\nprint 2", &Budget::unlimited()).0, ["1"]);
    assert!(
        ending("n := 1; f() :=; n := n + 1; end; print f()").message().contains("no value yet")
    );
}

#[test]
fn a_line_reports_each_mistake_inside_its_brackets() {
    let error = ending("print [1 +, 2, 3 4, f(*)]");
    let spans: Vec<_> =
        std::iter::once(&error).chain(error.others()).map(|it| it.span().unwrap()).collect();
    assert_eq!(spans, [10..11, 17..18, 22..23]);
}

#[test]
fn an_error_shows_its_chain_of_calls() {
    let error = ending("f(n) := if n == 0 then 1/n else f(n - 1); g(k) := f(k); print g(3)");
    let calls: Vec<_> =
        error.related().iter().map(|it| (it.line, it.label.text.as_str())).collect();
    assert_eq!(calls, [(1, "in `f`, 3 calls deep"), (2, "in `f`"), (3, "in `g`")]);
    assert_eq!(error.variables(), [("n".to_owned(), "0".to_owned())]);
}

#[test]
fn whatever_grows_without_end_meets_a_limit() {
    let nested =
        |open: &str, close: &str| format!("print {}1{}", open.repeat(5000), close.repeat(5000));
    for script in [
        "f(n) := f(n + 1); print f(1)",
        "s := \"x\"; while true; s := s + s; end",
        "xs := [1]; while true; xs := [xs, xs]; end",
        "xs := []; while true; xs := [xs]; end",
        "xs := []; while true; xs := permutations([xs]); end",
        "f(s) := f(s + \"x\"); s := \"x\"; for n in 1..20; s := s + s; end; print f(s)",
        "print sort(1..10^12)",
        "print reverse(permutations(1..15))",
        "print 9^9^9",
        "print decimal(1/3, 10^9)",
        "1; while true; ans + 1; end",
        "let a = 1; while true; let a = a + 1; end",
        &nested("(", ")"),
        &nested("-", ""),
        &nested("\"{ ", " }\""),
        &nested("if true then 1 else ", ""),
        &nested("", "+1"),
        &format!("{}{}", "if true; ".repeat(40), "end; ".repeat(40)),
    ] {
        assert_eq!(ending(script).kind(), ErrorKind::Limit, "{:.80}", script);
    }
}

#[test]
fn the_deepest_code_that_is_allowed_fits_the_stack() {
    for (open, close) in [
        ("(", ")"),
        ("[", "]"),
        ("abs(", ")"),
        ("-", ""),
        ("not ", ""),
        ("1^", ""),
        ("", "+1"),
        ("{a: ", "}"),
    ] {
        let is_allowed = |depth: &usize| {
            let script = format!("print {}1{}", open.repeat(*depth), close.repeat(*depth));
            run_within(&script, &Budget::unlimited())
                .1
                .is_none_or(|it| it.kind() != ErrorKind::Limit)
        };
        assert!(Vec::from_iter(1..600).partition_point(is_allowed) >= 30, "{open}");
    }
}

#[test]
fn a_budget_ends_every_kind_of_long_work() {
    for script in [
        "while true\nend",
        "for n in 1..10^18\nend",
        "while true\n1/0\nend",
        "print sum(1..10^18)",
        "print 0 in permutations(1..20)",
        "f(n) := if n == 0 then 0 else f(n - 1) + f(n - 1)\nprint f(99)",
    ] {
        let polls = AtomicUsize::new(0);
        let budget = Budget::stop_when(move || {
            (polls.fetch_add(1, Relaxed) > 3).then_some(Stop::Interrupted)
        });
        assert_eq!(
            run_within(script, &budget).1.unwrap().kind(),
            ErrorKind::Interrupted,
            "{script}"
        );
    }
}

#[test]
fn a_list_that_is_built_item_by_item_is_never_copied() {
    // Copies would count as work, and this budget allows about five times what the passes need.
    let polls = AtomicUsize::new(0);
    let budget =
        Budget::stop_when(move || (polls.fetch_add(1, Relaxed) > 30).then_some(Stop::TimedOut));
    let script = "xs := [0]\nfor n in 1..10000\nxs := xs + [xs[len(xs)] + 1]\nxs[n] := len(xs)\nend\nprint xs[10001]";
    assert_eq!(run_within(script, &budget), (vec!["10000".to_owned()], None));
}
