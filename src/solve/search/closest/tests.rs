use super::*;
use crate::lang::{
    eval::judge,
    operator::Operator,
    rules::{Loader, Order, Stock},
    syntax::{Expr, Item, Literal},
};

const ALLOWANCE: Allowance = Allowance { work: None, max_pieces: 20, memory_limit: 1 << 30 };

fn rules(keys: &str) -> RuleSet {
    Loader { year: 2027 }.read("test", &format!("extends = 'basic'\n{keys}")).unwrap()
}

fn closest(rules: &RuleSet, target: &str) -> Closest {
    let budget = Budget::unlimited();
    Closest::find(
        rules,
        &RealTarget::read(target, &budget).unwrap(),
        ALLOWANCE,
        &budget,
        &mut |_| {},
    )
    .unwrap()
}

/// Every expression that spends just the digits in `mask`, with at most one minus on each part.
fn every_expression(rules: &RuleSet, digits: &[u8], mask: usize) -> Vec<Vec<Item>> {
    let own: Vec<u8> = (0..digits.len())
        .filter(|place| mask >> place & 1 == 1)
        .map(|place| digits[place])
        .collect();
    let mut all = Vec::new();
    for turn in 0..2 * own.len() {
        // With up to three digits, rotating and reversing gives every order.
        let mut row = own.clone();
        row.rotate_left(turn / 2);
        if turn % 2 == 1 {
            row.reverse();
        }
        all.extend(
            (0..=row.len()).map(|decimals| vec![Item::Literal(Literal::new(&row, decimals, 0))]),
        );
    }
    let keeps_order =
        |part: usize| rules.order == Order::Any || part < 1 << (mask ^ part).trailing_zeros();
    for part in (1..mask).filter(|&part| part & !mask == 0 && keeps_order(part)) {
        let rights = every_expression(rules, digits, mask ^ part);
        for left in every_expression(rules, digits, part) {
            for (right, operator) in
                rights.iter().flat_map(|right| rules.operators().map(move |one| (right, one)))
            {
                all.extend(
                    (operator.arity() == 2)
                        .then(|| [&left[..], right, &[Item::Operator(operator)]].concat()),
                );
            }
        }
    }
    let negated: Vec<_> = all
        .iter()
        .filter(|_| rules.allows(Operator::Negate))
        .map(|items| [&items[..], &[Item::Operator(Operator::Negate)]].concat())
        .collect();
    all.extend(negated);
    let mut seen = std::collections::HashSet::new();
    all.retain(|items| {
        seen.insert(items.clone())
            && rules.check_part(&Expr::from_postfix(items.clone()).unwrap()).is_ok()
    });
    all
}

#[test]
fn agrees_with_trying_every_expression() {
    for keys in [
        "digits = 2337",
        "digits = 2337\nuse = 'at-most'",
        "digits = 7352\norder = 'kept'\nallow = ['neg']",
        "digits = 7052\norder = 'kept'\nuse = 'at-most'\nallow = ['joining']",
        "digits = 357\nallow = ['joining', 'inner-point', 'leading-point', 'neg']",
        "digits = 2337\nforbid = ['+']",
        "digits = 2337\nbrackets = false\nallow = ['neg']",
        "digits = 2337\nuses = { '+' = 1, '/' = 2 }",
        "digits = 2337\nlimits.whole-steps = true",
        "digits = 257\nallow = ['mod']",
        "digits = 875\nbrackets = false\nuses = { '-' = 1 }\n[define]\n'mean(a, b)' = '(a+b)/2'",
    ] {
        let rules = rules(keys);
        let Stock::Digits(digits) = &rules.stock else { unreachable!() };
        let all = (1..1 << digits.len()).flat_map(|mask| every_expression(&rules, digits, mask));
        let judged = all.filter_map(|items| {
            judge(&Expr::from_postfix(items)?, &rules, &Budget::unlimited()).ok()
        });
        let values: Vec<f64> = judged.map(|evaluation| evaluation.value.to_f64()).collect();
        for target in ["pi", "-e", "0.001", "sqrt(1000)", "10^6"] {
            let (found, wanted) = (
                closest(&rules, target),
                RealTarget::read(target, &Budget::unlimited()).unwrap().approx,
            );
            let least = values.iter().map(|value| (value - wanted).abs()).fold(f64::MAX, f64::min);
            let distance = found.best.unwrap().distance.size;
            assert!(
                (distance - least).abs() <= least * 1e-8,
                "{keys}, {target}: {distance} for {least}"
            );
            assert!(matches!(found.tried, Tried::Everything | Tried::AllWithinBounds), "{keys}");
        }
    }
}

#[test]
fn matches_the_records_for_pi_from_four_and_five_digits() {
    for (digits, record) in [(1234, "3.26e-5"), (12345, "5.92e-6")] {
        let keys = format!(
            "digits = {digits}\nallow = ['^', 'neg', 'joining', 'leading-point', 'inner-point']"
        );
        let found = closest(&rules(&keys), "pi");
        assert_eq!(found.best.unwrap().distance.to_string(), record);
        assert_eq!(found.tried, Tried::AllWithinBounds);
    }
}

#[test]
fn counted_operators_and_no_brackets_do_not_fill_the_tables_with_repeats() {
    let keys = "tiles = [8, 7, 5, 5]\nbrackets = false\noperators = ['+', '-', '*']
        uses = { '-' = 2 }\n[define]\n'next(n)' = 'n+1'\n'mean(a, b)' = '(a+b)/2'";
    let found = closest(&rules(keys), "e");
    assert_eq!(
        (found.best.unwrap().decimal.as_str(), found.tried),
        ("2.5", Tried::AllWithinBounds)
    );
}

#[test]
fn says_how_much_it_tried() {
    assert_eq!(closest(&rules(""), "pi").tried, Tried::Everything);
    let exact = closest(&rules("allow = ['sqrt']"), "4+√2");
    assert!(exact.best.unwrap().distance.is_zero() && exact.tried == Tried::Everything);
    assert_eq!(closest(&rules("operators = []"), "pi").best, None);

    let (many, budget) = (rules("digits = 123456789"), Budget::unlimited());
    let pi = RealTarget::read("pi", &budget).unwrap();
    let brief = Closest::find(
        &many,
        &pi,
        Allowance { work: Some(1000), ..ALLOWANCE },
        &budget,
        &mut |_| {},
    )
    .unwrap();
    assert!(brief.best.is_some() && brief.tried == Tried::UntilOutOfWork);
    let stopped = Closest::find(
        &many,
        &pi,
        ALLOWANCE,
        &Budget::stop_when(|| Some(Stop::TimedOut)),
        &mut |_| {},
    );
    assert_eq!(stopped.unwrap().tried, Tried::UntilStopped(Stop::TimedOut));
}
