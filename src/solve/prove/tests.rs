use std::collections::BTreeMap;

use super::{Case, Doubt, Options, Unfinished, case::size_of, growth::narrower_ranges, prove};
use crate::{
    lang::{
        budget::{Budget, Stop},
        eval::{judge, trace},
        number::Rational,
        rules::RuleSet,
        syntax::{Expr, Notation, Reader},
    },
    solve::known::Known,
};

const PATIENT: Options = Options {
    max_length: None,
    max_steps: u64::MAX,
    is_all_or_nothing: false,
    memory_limit: 1 << 30,
};

fn rules(keys: &str) -> RuleSet {
    RuleSet::from_toml(&format!("format = 1\n{keys}")).unwrap()
}

fn preset(name: &str) -> RuleSet {
    RuleSet::preset(name).unwrap()
}

fn rpn(text: &str) -> Option<Expr> {
    let reader = Reader { notation: Notation::Rpn, ..Reader::new(Default::default()) };
    Some(reader.expression(text).ok()?.expr)
}

fn settled(rules: &RuleSet, target: i32, answer: &str, options: &Options) -> Case {
    let mut cases = [Case::new(target.into(), rpn(answer))];
    prove(rules, &mut cases, options, &Budget::unlimited());
    let [case] = cases;
    case
}

/// Every string of `signs` up to `length` that leaves one value on the stack, with no idle comma.
fn strings(signs: &str, length: usize) -> Vec<String> {
    let (mut all, mut unfinished) = (Vec::new(), vec![(String::new(), 0)]);
    while let Some((text, depth)) = unfinished.pop() {
        let after = |marks: &str| {
            text.ends_with(|last: char| last.is_ascii_digit() || marks.contains(last))
        };
        for sign in signs.chars() {
            let depth = match sign {
                '0'..='9' => depth + usize::from(!after("P")),
                _ if text.is_empty() || text.ends_with([',', 'P']) => continue,
                ',' | '.' | 'P' if after("") => depth,
                '_' if after("._") => depth,
                'R' | '!' | 'N' => depth,
                '+' | '-' | '*' | '/' | '^' | 'M' if depth > 1 => depth - 1,
                _ => continue,
            };
            if text.len() + depth <= length {
                all.extend((depth == 1).then(|| format!("{text}{sign}")));
                unfinished.push((format!("{text}{sign}"), depth));
            }
        }
    }
    all
}

/// The least length and pieces for each fraction, by the parser and the evaluator alone.
fn every_string(rules: &RuleSet, signs: &str, length: usize) -> BTreeMap<Rational, (usize, usize)> {
    let mut best = BTreeMap::new();
    let exprs = strings(signs, length).into_iter().filter_map(|text| rpn(&text));
    for expr in exprs.filter(|expr| rules.check(expr).is_ok()) {
        if let (values, None) = trace(&expr, rules, &Budget::unlimited())
            && values[expr.root()].to_f64().abs() < 1e9
            && let Ok(result) = judge(&expr, rules, &Budget::unlimited())
            && let Some(value) = result.value.as_rational()
        {
            let size = size_of(&expr, rules);
            best.entry(value.clone()).and_modify(|best| *best = size.min(*best)).or_insert(size);
        }
    }
    best
}

/// The prover, given no answer to start from, must find just what the strings make.
fn agrees_with_every_string(rules: &RuleSet, signs: &str, length: usize) {
    let best = every_string(rules, signs, length);
    assert!(best.len() > 5, "{best:?}");
    let made = best.keys().filter(|value| Known::from(*value).exact().is_some()).cloned();
    let targets = made.chain((-30..130).map(Rational::from));
    let mut cases: Vec<Case> = targets.map(|target| Case::new(target, None)).collect();
    let options = Options { max_length: Some(length), ..PATIENT };
    assert_eq!(prove(rules, &mut cases, &options, &Budget::unlimited()).unfinished, None);
    for case in cases {
        let size = case.answer.as_ref().map(|answer| size_of(answer, rules));
        assert_eq!(size, best.get(&case.target).copied(), "{case:?}");
        let is_settled = if size.is_some() { case.is_proved } else { case.checked_up_to == length };
        assert!(is_settled || rules.tolerance.is_some(), "{case:?}");
    }
}

#[test]
fn every_string_agrees_under_the_presets() {
    agrees_with_every_string(&preset("blog-original"), "4,+-*/R!", 8);
    agrees_with_every_string(&preset("blog-revised"), "4,._+-*/^R!", 6);
    agrees_with_every_string(&preset("classic"), "4,._P+-*/^R!N", 6);
}

#[test]
fn every_string_agrees_under_rules_on_form_and_on_values() {
    let signs = "operators = ['-', '*', '^', 'neg']\nnumbers = ['joining']";
    for keys in [
        "digits = '230'\nuse = 'exactly'",
        "digits = '320'\norder = 'kept'",
        "digits = '230'\nbrackets = false",
        "digits = '23'\nuse = 'any'",
    ] {
        agrees_with_every_string(&rules(&format!("{keys}\n{signs}")), "230,-*^N", 5);
    }
    let tiles = "tiles = [2, 2, 12]\noperators = ['-', '/', 'mod', '!']\n[limits]\nfactorial = 10";
    agrees_with_every_string(&rules(tiles), "12,-/M!", 7);
}

#[test]
fn a_shorter_answer_that_was_not_given_is_caught() {
    let case = settled(&preset("classic"), 7, "44,4/4-", &PATIENT);
    assert_eq!((case.answer.unwrap().length(), case.is_proved), (6, true));
    // As short, but with a four more.
    let case = settled(&preset("classic"), 48, "44,4+", &PATIENT);
    assert_eq!(size_of(&case.answer.unwrap(), &preset("classic")), (5, 2));
}

#[test]
fn a_near_miss_that_the_rules_accept_blocks_the_proof() {
    let keys = "digits = '44'\noperators = ['/', '^', '!']\nnumbers = ['leading-point']";
    let options = Options { max_length: Some(6), ..PATIENT };
    assert_eq!(settled(&rules(keys), 0, "", &options).checked_up_to, 6);
    let case = settled(&rules(&format!("{keys}\ntolerance = 8")), 0, "", &options);
    let first = &case.undecided[0];
    assert_eq!((Some(&first.expr), first.doubt), (rpn("4.4!^").as_ref(), Doubt::WithinTolerance));
    assert_eq!(case.checked_up_to, 4);
}

#[test]
fn what_the_evaluator_cannot_settle_is_listed_and_not_proved() {
    let rules = rules("tiles = [99999, 7]\nuse = 'exactly'\noperators = ['mod', 'subfact']");
    let case = settled(&rules, 100, "", &Options { max_length: Some(8), ..PATIENT });
    assert_eq!(case.undecided[0].doubt, Doubt::PastLimits);
    assert!(case.checked_up_to < 8 && !case.is_proved);
}

#[test]
fn a_proof_that_is_cut_short_claims_only_what_it_finished() {
    let (classic, answer) = (preset("classic"), "4RRR4!^4,4_/+");
    let case = settled(&classic, 73, answer, &Options { max_steps: 20_000, ..PATIENT });
    assert!(!case.is_proved && (4..10).contains(&case.checked_up_to));
    let mut cases = [Case::new(73.into(), rpn(answer))];
    let effort = prove(&classic, &mut cases, &PATIENT, &Budget::stop_when(|| Some(Stop::TimedOut)));
    assert_eq!(effort.unfinished, Some(Unfinished::Stopped(Stop::TimedOut)));
    assert_eq!((cases[0].is_proved, cases[0].checked_up_to), (false, 0));
}

#[test]
fn narrower_ranges_hold_the_true_value_and_leave_out_others() {
    let holds = |text: &str, value: u64| {
        let expr = rpn(text).unwrap();
        narrower_ranges(&expr).all(|ranges| ranges.iter().any(|it| it.may_equal(value.into())))
    };
    let true_values = [
        ("4!!!!4+4!!!!-", 4),
        ("4!!!!4*4!!!!/", 4),
        ("4!!!1+!4!!!!/4!!!/4!!!1+4!!!//", 1),
        ("4!!!!R4!!!!R*4!!!!/", 1),
        ("2,4!!!3+^2,4!!!^/", 8),
        ("2N4!!!^2,4!!!^/", 1),
        ("4!!2*!4!!2*1-!/4!!/", 2),
    ];
    for (text, value) in true_values {
        assert!(holds(text, value), "{text}");
    }
    assert!(holds("4!!!4+R4!!!R-4!!!R*4!!!4+R4!!!R+*4!!!R/", 4));
    for text in [
        "4!!!4+R4!!!R-",
        "4!!!!4,4!!!/^",
        "4!!!!4+4!!!!-",
        "4!!!!R4!!!!/",
        "4!!!4+!4!!!!/",
        "4,4!!!^4!!!!/",
        "4!!4+!!4!!!!/",
    ] {
        assert!(!holds(text, 73), "{text}");
    }
}
