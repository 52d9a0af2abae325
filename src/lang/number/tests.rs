//! Cases as data, in spaced RPN so that nothing above this module is needed.

use super::*;
use crate::lang::budget::Budget;

fn evaluate(rpn: &str, meter: &mut Meter) -> NumberResult {
    let mut stack: Vec<Number> = Vec::new();
    for word in rpn.split_whitespace() {
        let unary = match word {
            "neg" => Number::neg,
            "sqrt" => Number::sqrt,
            "sq" => Number::square,
            "!" => Number::factorial,
            "!!" => Number::double_factorial,
            "subfact" => Number::subfactorial,
            "gamma" => Number::gamma,
            "floor" => Number::floor,
            "ceil" => Number::ceil,
            "ln" => Number::ln,
            "lg" => Number::lg,
            _ => {
                let value = binary_or_literal(word, &mut stack, meter)?;
                stack.push(value);
                continue;
            }
        };
        let value = unary(&stack.pop().unwrap(), meter)?;
        stack.push(value);
    }
    assert_eq!(stack.len(), 1, "{rpn}");
    Ok(stack.remove(0))
}

fn binary_or_literal(word: &str, stack: &mut Vec<Number>, meter: &mut Meter) -> NumberResult {
    let binary = match word {
        "+" => Number::add,
        "-" => Number::sub,
        "*" => Number::mul,
        "/" => Number::div,
        "^" => Number::pow,
        "root" => Number::root,
        "log" => Number::log,
        "and" => Number::bit_and,
        "or" => Number::bit_or,
        "xor" => Number::bit_xor,
        "<<" => Number::shl,
        ">>" => Number::shr,
        _ => return Ok(Number::rational(word.parse::<Rational>().unwrap())),
    };
    let right = stack.pop().unwrap();
    binary(&stack.pop().unwrap(), &right, meter)
}

fn settle(rpn: &str) -> NumberResult {
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    evaluate(rpn, meter)?.settled(meter)
}

fn order(left: &str, right: &str) -> Result<Ordering, Fault> {
    let budget = Budget::unlimited();
    let meter = &mut Meter::new(&budget);
    evaluate(left, meter)?.compare(&evaluate(right, meter)?, meter)
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    let shown =
        |rpn| settle(rpn).map_or_else(|fault| format!("{fault:?}"), |value| value.to_string());
    let wrong: Vec<_> = cases
        .iter()
        .map(|&(rpn, expected)| (rpn, expected, shown(rpn)))
        .filter(|(_, expected, shown)| shown != expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn roots_and_powers_close() {
    check(&[
        ("4 sqrt 4 sqrt sqrt * 4 sqrt sqrt *", "4"),
        ("4/9 sqrt", "2/3 ≈ 0.666667"),
        ("4 4 ! ^ sqrt sqrt sqrt", "64"),
        ("2/5 sqrt sqrt 4 ! neg ^", "15625/64 = 244.140625"),
        ("4 4 sqrt sqrt ^ 4 sqrt sqrt ^", "16"),
        ("8 sqrt", "2√2 ≈ 2.828427"),
        ("2 sqrt 3 sqrt *", "√6 ≈ 2.449490"),
        ("1 2 sqrt /", "√2/2 ≈ 0.707107"),
        ("1 1 2 sqrt + /", "√2 - 1 ≈ 0.414214"),
        ("1 2 sqrt 3 sqrt + 5 sqrt sqrt + / 2 sqrt 3 sqrt + 5 sqrt sqrt + *", "1"),
        ("1 2 sqrt + 5 ^", "41 + 29√2 ≈ 82.012193"),
        ("3 -8 root", "-2"),
        ("-8 2/3 ^", "4"),
        ("3 -2 root", "-root(3,2) ≈ -1.259921"),
        ("2 2 sqrt ^", "2^(√2) ≈ 2.665144"),
        ("1000003 sq 1000033 * sqrt 1000033 sqrt /", "1000003"),
        ("1000003 sq 1000033 * sqrt 1000033 sqrt 1000003 * -", "0"),
    ]);
}

#[test]
fn nested_roots_settle() {
    check(&[
        ("3 2 2 sqrt * + sqrt 2 sqrt -", "1"),
        ("3 2 2 sqrt * + sqrt 2 sqrt - 7 100 ^ / 7 100 ^ *", "1"),
        ("3 2 5 sqrt + root 3 2 5 sqrt - root +", "1"),
        ("3 44 2 sqrt sqrt sqrt sqrt sqrt sqrt - 3 ^ root 2 sqrt sqrt sqrt sqrt sqrt sqrt +", "44"),
        ("5 2 6 sqrt * + sqrt 2 sqrt - 3 sqrt -", "0"),
        ("3 2 2 sqrt * + sqrt 2 sqrt - 3 + !", "24"),
        ("4 3 2 2 sqrt * + sqrt 2 sqrt - ^", "4"),
        ("2 2 sqrt + sqrt", "√(2 + √2) ≈ 1.847759"),
        ("1 2 2 sqrt ^ + sq sqrt 2 2 sqrt ^ -", "1"),
        ("1 1 2 2 sqrt ^ + / 1 2 2 sqrt ^ + *", "1"),
    ]);
}

#[test]
fn huge_values_cancel() {
    check(&[
        ("4 4 ! 4 * ^ sqrt sqrt sqrt sqrt", "4096"),
        ("26 ! 24 ! - 24 ! /", "649"),
        ("24 ! 2 + ! 24 ! ! - 24 ! ! / 24 ! 2 + 24 ! 1 + * -", "-1"),
        ("444444 ! 444443 ! /", "444444"),
        ("25206 ! 25205 ! /", "25206"),
        ("444444 !! 444442 !! /", "444444"),
        ("444445 !! 444443 !! /", "444445"),
        ("1 4 4 4 4 4 ^ ^ ^ ^ ^", "1"),
        ("1 2000000000 ^", "1"),
        ("0 24 ! ! ! *", "0"),
        ("-1 24 ! ! ^", "1"),
        ("-1 3 4 4 4 ^ ^ ^ 2 + ^", "-1"),
        ("4 4 4 4 ^ ^ ^ 4 + 4 4 4 4 ^ ^ ^ -", "4"),
        ("2 1000001 ^ 2 1000000 ^ - 2 999999 ^ /", "2"),
        ("4 100000 ^ sq 4 199999 ^ /", "4"),
        ("4 4 4 ^ ^ 4 4 4 4 ^ ^ ^ root", "4"),
        ("4 4 4 4 ^ ^ ^ 1 + ! 4 4 4 4 ^ ^ ^ ! / 4 4 4 4 ^ ^ ^ -", "1"),
        ("4 24 ! ! >>", "0"),
        ("-4 24 ! >>", "-1"),
        ("4 24 ! << 24 ! >>", "4"),
        ("1000001/1000000 1000000 ^ floor", "2"),
    ]);
}

#[test]
fn what_cannot_be_written_out_is_a_limit() {
    for rpn in [
        "4 4 4 4 4 ^ ^ ^ ^",
        "4 ! ! !",
        "4 ! ! ! ! ! ! 4 ! ! ! ! ! - 4 + sqrt",
        "444444 !",
        "25206 !",
        "10 100000 ^",
        "1/4 24 ! ^",
        "2 sqrt 1 + 10000000 ^",
        "4 2 sqrt 1000000 * ^",
    ] {
        assert_eq!(settle(rpn).unwrap_err(), Limit::Digits.into(), "{rpn}");
    }
    assert_eq!(settle(&format!("4{}", " 1 + sqrt".repeat(60))).unwrap_err(), Limit::Levels.into());
}

#[test]
fn logarithms_are_exact_where_rational() {
    check(&[
        ("4 8 log", "3/2 = 1.5"),
        ("6 36 log", "2"),
        ("1/1000 lg", "-3"),
        ("1 ln", "0"),
        ("2 sqrt 4 log", "4"),
        ("1 2 sqrt + 3 2 2 sqrt * + log", "2"),
        ("2 2 3 log ^ 2 sqrt + sq", "11 + 6√2 ≈ 19.485281"),
        ("3 2 2 sqrt * + 2 sqrt ^ 1 2 sqrt + 8 sqrt ^ -", "0"),
        ("1 2 sqrt + ln 2 sqrt 1 - ln +", "0"),
        ("6 ln 2 ln - 3 ln -", "0"),
        ("2 3 log", "ln(3)/ln(2) ≈ 1.584963"),
        ("2 sqrt 1 - ln", "≈ -0.881374"),
        ("4 4 4 4 4 ^ ^ ^ log 4 4 4 ^ ^ /", "1"),
        ("444444 ! lg floor", "2317122"),
    ]);
}

#[test]
fn whole_number_operators() {
    check(&[
        ("0 !", "1"),
        ("0 !!", "1"),
        ("7 !!", "105"),
        ("0 subfact", "1"),
        ("5 subfact", "44"),
        ("5 gamma", "24"),
        ("2 sqrt neg floor", "-2"),
        ("2 sqrt ceil", "2"),
        ("4 2/5 44 ^ 2 sqrt * - floor", "3"),
        ("-4 7 and", "4"),
        ("-4 1 or", "-3"),
        ("44 4 xor", "40"),
        ("-5 1 >>", "-3"),
    ]);
}

#[test]
fn domain_errors_blame_an_operand() {
    use Domain::*;
    for (rpn, why, operand) in [
        ("4 0 /", DivisionByZero, 1),
        ("4 3 2 2 sqrt * + sqrt 2 sqrt - 1 - /", DivisionByZero, 1),
        ("0 0 ^", ZeroToTheZero, 0),
        ("0 2 sqrt neg ^", ZeroToANegativePower, 0),
        ("1 2 sqrt - sqrt", RootOfNegative, 0),
        ("4 -4 root", RootOfNegative, 1),
        ("-4 3/2 ^", PowerOfNegative, 0),
        ("-4 2 sqrt ^", PowerOfNegative, 0),
        ("0 4 root", ZerothRoot, 0),
        ("-1 !", FactorialOfNegative, 0),
        ("2 sqrt !", FactorialOfFraction, 0),
        ("3 24 ! ^ 2 / !", FactorialOfFraction, 0),
        ("0 gamma", GammaOfNonCounting, 0),
        ("4 1/2 and", BitsOfFraction, 1),
        ("4 -1 <<", NegativeShift, 1),
        ("4 0 log", LogOfNonPositive, 1),
        ("0 lg", LogOfNonPositive, 0),
        ("1 4 log", LogBase, 0),
    ] {
        assert_eq!(settle(rpn).unwrap_err(), why.at(operand), "{rpn}");
    }
}

#[test]
fn near_misses_are_told_apart() {
    for (larger, smaller) in [
        ("4 2/5 44 ^ +", "4"),
        ("4 4 4 4 ^ neg ^ +", "4"),
        ("4 4 4 4 4 ^ ^ neg ^ +", "4"),
        ("4 1000 ^ 1 + sqrt", "2 1000 ^"),
        ("2 1 10 300 ^ / ^", "1"),
        ("3 2 2 sqrt * + 1 10 400 ^ / + ln", "1 2 sqrt + ln 2 *"),
        ("3 2 2 sqrt * - 1 10 400 ^ / + ln", "2 sqrt 1 - ln 2 *"),
        ("4 4 4 4 4 ^ ^ ^ ^", "4"),
        ("4 4 4 4 4 ^ ^ ^ ^", "3 4 4 4 4 ^ ^ ^ ^ 4 +"),
        ("24 ! !", "4 24 ! ^"),
        ("444444 444444 ^", "444444 !"),
    ] {
        assert_eq!(order(larger, smaller), Ok(Ordering::Greater), "{larger}");
        assert_eq!(order(smaller, larger), Ok(Ordering::Less), "{larger}");
    }
}

#[test]
fn an_identity_without_a_proof_is_undecided() {
    let verdict = order("3 2 2 sqrt * + ln sq", "1 2 sqrt + ln sq 4 *");
    assert!(
        matches!(verdict, Err(Fault::Undecided(Undecided::Equal { digits: 300.. }))),
        "{verdict:?}"
    );
}

#[test]
fn only_the_approximate_is_marked_so() {
    check(&[
        ("1/4", "1/4 = 0.25"),
        ("-4/9", "-4/9 ≈ -0.444444"),
        ("1/700", "1/700 ≈ 0.00142857"),
        ("4 4 4 ^ ^", "≈ 1.340781×10^154 (155 digits)"),
        ("25205 !", "≈ 4.783399×10^99995 (99,996 digits)"),
        ("10 99999 ^", "1×10^99999 (100,000 digits)"),
        ("10 70 ^ 1 -", "≈ 1.000000×10^70 (70 digits)"),
        ("4 2/5 44 ^ +", "≈ 4 + 3.09×10^-18"),
        ("4 4 4 ^ neg ^", "≈ 7.458341×10^-155"),
        ("2 sqrt 3 sqrt + 5 sqrt + 11 sqrt + 7 99999 ^ *", "≈ 7.913536×10^84509"),
        ("2 sqrt 10 5000 ^ /", "≈ 1.414214×10^-5000"),
        ("2 sqrt 10 5000 ^ *", "≈ 1.414214×10^5000"),
    ]);
}

#[test]
fn approximations_are_plain_numbers() {
    for (rpn, approx) in [
        ("0", "0"),
        ("-1/4", "-0.25"),
        ("8 sqrt", "2.82842712474619"),
        ("4 4 4 ^ ^", "1.34078079299426e154"),
        ("1/3000000", "3.33333333333333e-7"),
    ] {
        assert_eq!(settle(rpn).unwrap().approx(), approx);
    }
    assert_eq!(settle("2 sqrt").unwrap().to_f64(), std::f64::consts::SQRT_2);
}

#[test]
fn nearness_to_a_whole_number_is_exact() {
    let budget = Budget::unlimited();
    let near = |rpn| settle(rpn).unwrap().near_whole(8, &mut Meter::new(&budget)).unwrap();
    assert_eq!(near("4 1/100000000 -"), Some(4.into()));
    assert_eq!(near("4 2 sqrt 1000000000 / +"), Some(4.into()));
    assert_eq!(near("4 2 sqrt 100000000 / -"), None);
}
