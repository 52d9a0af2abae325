use std::{collections::BTreeSet, ops::ControlFlow};

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{
    Extreme, FillPuzzle, Options, Rounds, Template, Unfinished, WayCount, parse_operators,
    template::read,
};
use crate::lang::{
    budget::{Budget, Stop},
    diagnostic::Diagnostic,
    eval::evaluate,
    number::{Meter, Number},
    rules::{RuleSet, Stock, Usage},
};

impl Template {
    fn count(&self, options: &Options, budget: &Budget) -> Result<WayCount, Diagnostic> {
        Ok(Rounds::counting(&FillPuzzle::new(self, options, budget)?).finish())
    }
}

fn ways(template: &str, options: &Options) -> Vec<String> {
    let (template, mut ways): (Template, _) = (template.parse().unwrap(), Vec::new());
    let tally = template.list(options, &Budget::unlimited(), &mut |way| {
        ways.push(way.infix);
        ControlFlow::Continue(())
    });
    assert!(tally.as_ref().unwrap().is_complete());
    assert_eq!(tally.as_ref().unwrap().count, ways.len() as u64);
    assert_eq!(template.count(options, &Budget::unlimited()), tally);
    ways
}

fn count(template: &str, options: &Options) -> u64 {
    let tally = template.parse::<Template>().unwrap().count(options, &Budget::unlimited()).unwrap();
    assert!(tally.is_complete());
    tally.count
}

fn with_operators(list: &str) -> Options {
    Options { operators: parse_operators(list).unwrap(), ..Options::default() }
}

fn refusal(template: &str, options: &Options) -> String {
    let counted = template.parse().and_then(|it: Template| it.count(options, &Budget::unlimited()));
    counted.unwrap_err().message().to_owned()
}

#[test]
fn the_published_counts_hold() {
    let plain = Options::default();
    let counts = [0, 1, 7, 8, 16].map(|n| count(&format!("4 ? 4 ? 4 ? 4 = {n}"), &plain));
    assert_eq!(counts, [9, 7, 2, 8, 8]);
    let century = Options { join: true, ..with_operators("+ -") };
    assert_eq!(ways("1?2?3?4?5?6?7?8?9 = 100", &century).len(), 11);
    assert_eq!(ways("__*___ = ____", &plain).len(), 7);
    assert_eq!(count("_+13*_/_+_+12*_-_-11+_*_/_-10 = 66", &plain), 136);
    assert_eq!(ways("___*__", &Options { extreme: Some(Extreme::Greatest), ..plain }), ["875*96"]);
}

#[test]
fn lines_that_reach_the_same_state_are_counted_together() {
    // OEIS A058377: the ways to split 1..40 into two sets with equal sums.
    let numbers: Vec<String> = (1..=40).map(|n| n.to_string()).collect();
    assert_eq!(count(&format!("{} = 0", numbers.join("?")), &with_operators("+-")), 2_915_017_360);
}

#[test]
fn ways_come_in_order_across_rounds() {
    let listed = ways("_____", &Options::default());
    assert!(listed.len() == 15_120 && listed.is_sorted());
}

#[test]
fn the_best_is_found_without_trying_everything() {
    let options =
        Options { usage: Usage::Any, extreme: Some(Extreme::Least), ..Options::default() };
    assert_eq!(ways("__________-__________", &options), ["1111111111-9999999999"]);
}

#[test]
fn irrational_and_huge_values_are_exact() {
    let plain = Options::default();
    assert_eq!(ways("√_ × √_ = 4", &plain), ["sqrt 2*sqrt 8 = 4", "sqrt 8*sqrt 2 = 4"]);
    assert_eq!(ways("2^64+_ = 18446744073709551619", &plain), ["2^64+3 = 18446744073709551619"]);
    assert_eq!(ways("9?9?9?9 = 36", &with_operators("+ ^")), ["9+9+9+9 = 36"]);
    assert_eq!(ways("_._ + .(3) = 11/6", &plain), ["1.5+.3_ = 11/6"]);
}

#[test]
fn fraction_bars_and_superscripts_keep_their_grouping() {
    let options = Options { stock: Stock::of_digits("123").unwrap(), ..Options::default() };
    assert_eq!(ways(r"6/\frac{_}{_+1} = 18", &options), ["6/(1/(2+1)) = 18"]);
    assert_eq!(ways("(_)+_² = 10", &options), ["(1)+3^2 = 10"]);
}

#[test]
fn what_is_not_finished_says_so() {
    let (endless, unlimited) = ("_?_?_?_?_?_?_?_?_ = 100".parse::<Template>(), Budget::unlimited());
    let (endless, plain) = (endless.unwrap(), Options::default());
    let tally = endless.count(&Options { max_steps: 1000, ..plain.clone() }, &unlimited).unwrap();
    assert_eq!(tally.unfinished, Some(Unfinished::TooLarge));
    let tally = endless.count(&plain, &Budget::stop_when(|| Some(Stop::TimedOut))).unwrap();
    assert_eq!(tally.unfinished, Some(Unfinished::Stopped(Stop::TimedOut)));
    let tally = endless.list(&plain, &unlimited, &mut |_| ControlFlow::Break(())).unwrap();
    assert_eq!((tally.count, tally.unfinished), (1, Some(Unfinished::Enough)));
    let tower = "9?9?9".parse::<Template>().unwrap().count(&with_operators("+ ^"), &unlimited);
    assert_eq!(tower.map(|it| (it.count, it.undecided, it.is_complete())), Ok((3, 1, false)));
}

#[test]
fn mistakes_are_named() {
    let plain = Options::default();
    assert_eq!(refusal("? + 3 = 7", &plain), "a `?` needs a value on each side");
    assert_eq!(refusal("4 ? 4 =", &plain), "a side of this template is empty");
    assert_eq!(refusal("_____+_____", &plain), "the template has 10 blanks for 9 digits");
    assert!(refusal(&["1"; 5000].join("?"), &plain).contains("at most"));
    let tiles = Options { stock: Stock::Tiles(vec![1, 11, 2]), ..plain };
    assert!(refusal("__+_", &tiles).starts_with("a tile of several digits"));
    assert_eq!(refusal("_ != 4", &tiles), "a template can only ask for equal sides");
    assert_eq!(parse_operators("**"), parse_operators("^"));
    assert!(parse_operators("+ sqrt").is_err());
}

/// Every filled line, by putting each character into the text.
fn fillings(text: &str, options: &Options, digits: &[u64]) -> BTreeSet<String> {
    let Some(at) = text.find(['?', '_']) else { return [text.to_owned()].into() };
    let (before, after) = (&text[..at], &text[at + 1..]);
    let mut choices: Vec<(String, Vec<u64>)> = Vec::new();
    if text[at..].starts_with('_') {
        for (index, digit) in digits.iter().enumerate() {
            let used = usize::from(options.usage != Usage::Any);
            choices.push((digit.to_string(), [&digits[..index], &digits[index + used..]].concat()));
        }
    } else {
        choices.extend(options.operators.iter().map(|one| (one.key().to_owned(), digits.to_vec())));
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        if options.join && before.ends_with(is_digit) && after.starts_with(is_digit) {
            choices.push((String::new(), digits.to_vec()));
        }
    }
    let fill = |(piece, left): (String, Vec<u64>)| {
        fillings(&[before, &piece, after].concat(), options, &left)
    };
    choices.into_iter().flat_map(fill).collect()
}

/// The value of a line, by the parser and the evaluator alone. Added brackets are square.
fn value(line: &str) -> Option<Number> {
    let (rules, budget) = (RuleSet::unrestricted(), Budget::unlimited());
    let mut numbers = line.split(|c: char| !c.is_ascii_digit());
    if numbers.any(|number| number.len() > 1 && number.starts_with('0')) {
        return None;
    }
    let side = |side| Some(evaluate(&read(side).ok()?, &rules, &budget).ok()?.value);
    let sides: Vec<Number> = line.split('=').map(side).collect::<Option<_>>()?;
    sides.iter().all(|one| order(one, &sides[0]).is_eq()).then(|| sides[0].clone())
}

fn order(left: &Number, right: &Number) -> std::cmp::Ordering {
    left.compare(right, &mut Meter::new(&Budget::unlimited())).unwrap()
}

/// `line` with each further pair of square brackets that stands between operands and operators.
fn with_a_pair(line: &str) -> Vec<String> {
    let starts =
        (0..line.len()).filter(|&at| at == 0 || line[..at].ends_with(|c| "+-*/^([ ".contains(c)));
    let end_of_side = line.find(" =").unwrap_or(line.len());
    let pairs = starts.flat_map(|start| (start + 1..=end_of_side).map(move |end| (start, end)));
    let is_sound = |&(start, end): &(usize, usize)| {
        !line[end..].starts_with(char::is_alphanumeric) && read(&line[start..end]).is_ok()
    };
    let add = |(start, end): (usize, usize)| {
        format!("{}[{}]{}", &line[..start], &line[start..end], &line[end..])
    };
    pairs.filter(is_sound).map(add).collect()
}

fn has_idle_pair(line: &str, made: &Number) -> bool {
    let mut open = Vec::new();
    line.match_indices(['[', ']']).any(|(at, bracket)| {
        let Some(start) = open.pop_if(|_| bracket == "]") else {
            open.push(at);
            return false;
        };
        let without = [&line[..start], &line[start + 1..at], &line[at + 1..]].concat();
        value(&without).is_some_and(|other| order(&other, made).is_eq())
    })
}

fn plain_enumeration(template: &str, options: &Options) -> Vec<String> {
    let mut lines = fillings(template, options, &options.stock.pieces());
    for _ in 0..options.brackets {
        lines.extend(lines.iter().flat_map(|line| with_a_pair(line)).collect::<Vec<_>>());
    }
    let valued = lines.into_iter().filter_map(|line| Some((value(&line)?, line)));
    let mut found: Vec<_> = valued.filter(|(made, line)| !has_idle_pair(line, made)).collect();
    found.sort_by(|left, right| order(&left.0, &right.0));
    if let Some(extreme) = options.extreme {
        let best = if extreme == Extreme::Least { found.first() } else { found.last() }.cloned();
        found.retain(|(made, _)| order(made, &best.as_ref().unwrap().0).is_eq());
    }
    let mut lines: Vec<_> =
        found.iter().map(|(_, it)| it.replace('[', "(").replace(']', ")")).collect();
    lines.sort();
    lines
}

fn puzzle() -> impl Strategy<Value = (String, Options)> {
    let operand = select(&["_", "_", "_", "2", "1", "1_", "(-_)", "(_?2)", "sqrt(_)"][..]);
    let sign = select(&["?", "?", "+", "-", "*", "/"][..]);
    let row =
        (select(&["", "", "-"][..]), operand.clone(), prop::collection::vec((sign, operand), 2..4));
    let right = select(&["", "", " = 1", " = 2", " = 4", " = _"][..]);
    let template = (row, right).prop_map(|((minus, first, rest), right)| {
        let rest: String = rest.into_iter().flat_map(|(sign, operand)| [sign, operand]).collect();
        [minus, first, &rest, right].concat()
    });
    let operators = select(&["+ *", "- /", "* -"][..]);
    let stock =
        select(&[("012", Usage::Any), ("1223", Usage::AtMost), ("0248", Usage::AtMost)][..]);
    let extreme = select(&[None, None, Some(Extreme::Greatest), Some(Extreme::Least)][..]);
    let options = (operators, any::<bool>(), stock, 0..3_usize, extreme).prop_map(
        |(operators, join, (digits, usage), brackets, extreme)| {
            let stock = Stock::of_digits(digits).unwrap();
            Options { join, stock, usage, brackets, extreme, ..with_operators(operators) }
        },
    );
    (template, options).prop_filter("the plain way is slow", |(template, options)| {
        template.matches('_').count() <= 4
            && template.matches(['_', '?']).count() + 3 * options.brackets / 2 <= 5
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40, rng_seed: RngSeed::Fixed(4), ..ProptestConfig::default()
    })]

    #[test]
    fn a_plain_enumeration_finds_the_same_ways((template, options) in puzzle()) {
        let mut found = ways(&template, &options);
        found.sort();
        prop_assert_eq!(found, plain_enumeration(&template, &options));
    }
}

#[test]
fn halves_that_meet_find_the_same_ways() {
    let signs = Options { join: true, ..with_operators("- /") };
    let digits = Options { stock: Stock::of_digits("011223").unwrap(), ..Options::default() };
    let greatest = Options { extreme: Some(Extreme::Greatest), ..digits.clone() };
    for (template, options) in [
        ("8?2?2?1?1?2?1 = 1", &signs),
        ("1 = 8?2?2?1?1?2?1", &signs),
        ("_*_+_-_/_ = _", &digits),
        ("_*_+_+sqrt(_)-_ = _", &digits),
        ("_*_-_+_+_/_", &greatest),
    ] {
        let mut found = ways(template, options);
        found.sort();
        assert!(!found.is_empty() && found == plain_enumeration(template, options), "{template}");
    }
}

#[test]
fn brackets_go_round_powers_minuses_and_factorials_too() {
    for template in ["-2^2?1^2", "1?2!-1", "2^-1?2*3", "2*7 mod 4*2"] {
        let options = Options { brackets: 2, ..with_operators("+ * ^") };
        let mut found = ways(template, &options);
        found.sort();
        assert_eq!(found, plain_enumeration(template, &options), "{template}");
    }
}
