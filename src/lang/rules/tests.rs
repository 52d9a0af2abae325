use super::*;
use crate::lang::syntax::Reader;

const LOADER: Loader = Loader { year: 2027 };

fn file(text: &str) -> RuleSet {
    LOADER.read("test", text).unwrap()
}

fn read(rules: &RuleSet, text: &str) -> Expr {
    Reader::new(rules.dialect()).expression(text).unwrap().expr
}

/// The broken rule, and the text that is blamed.
fn broken<'a>(rules: &RuleSet, text: &'a str) -> Option<(Violation, &'a str)> {
    let error = rules.check(&read(rules, text)).err()?;
    Some((error.violation().unwrap().clone(), &text[error.span().unwrap()]))
}

#[test]
fn a_kept_order_blames_the_piece_that_comes_late() {
    let rules = file("extends = 'sequential'\ndigits = 1213\nuse = 'at-most'");
    for kept in ["1+2+13", "1*1*3", "2^3", "1,2,1+*"] {
        assert_eq!(broken(&rules, kept), None, "{kept}");
    }
    let late = broken(&rules, "13+2");
    assert!(matches!(late, Some((Violation::OutOfOrder { piece: 2, after: 3, .. }, "2"))));
    let endless = RuleSet { usage: Usage::Any, ..rules };
    assert_eq!(broken(&endless, "111+22+33"), None);
    assert!(broken(&endless, "3+1").is_some());
}

#[test]
fn without_brackets_none_may_be_typed_or_needed() {
    let rules = file("extends = 'free'\nbrackets = false");
    for flat in ["-1+2*3", "-2^2", "1-2-3", "2^3^2", "sqrt(4)+3!", "√4*2", "1 2 + 3 -", "√(4)"]
    {
        assert_eq!(broken(&rules, flat), None, "{flat}");
    }
    for (text, blamed) in [
        ("(1+2)+3", "(1+2)"),
        ("1+(2)", "(2)"),
        ("(1+2)", "(1+2)"),
        ("1 2 3 + -", "2 3 +"),
        ("1 2 + 3 *", "1 2 +"),
        ("4 5 + sqrt", "4 5 +"),
    ] {
        assert_eq!(broken(&rules, text), Some((Violation::Brackets, blamed)), "{text}");
    }
    for text in ["1+-2", "2^-1", "3*-4"] {
        assert_eq!(broken(&rules, text), Some((Violation::InnerNegation, "-")), "{text}");
    }
}

#[test]
fn operators_are_counted_at_both_ends() {
    let rules = file("digits = 'any'\noperators = ['*']\n[uses]\n'+' = 1\nsqrt = '0..2'");
    assert_eq!(broken(&rules, "√√4+4*4*4"), None);
    let used = |text| match broken(&rules, text) {
        Some((Violation::OperatorCount { operator, used, .. }, _)) => (operator, used),
        other => panic!("{other:?}"),
    };
    assert_eq!(used("4*4"), (Operator::Add, 0));
    assert_eq!(used("4+4+4"), (Operator::Add, 2));
    assert_eq!(used("√√√4+4"), (Operator::Sqrt, 3));
    assert_eq!(rules.check_part(&read(&rules, "4*4")), Ok(()));
}

#[test]
fn faulty_counts_are_refused() {
    for uses in
        ["'+' = -1", "'+' = '2..1'", "'+' = 'one'", "joining = 1", "'+' = 1\nplus = 2", "'/' = 1"]
    {
        let text = format!("extends = 'classic'\nforbid = ['/']\n[uses]\n{uses}");
        assert!(LOADER.read("test", &text).is_err_and(|error| error.span().is_some()), "{uses}");
    }
}

#[test]
fn a_zero_is_not_thrown_away_unless_a_file_allows_it() {
    let leading_zero = Violation::Forbidden(Form::LeadingZero.into());
    assert_eq!(broken(&file("extends = 'year-game'"), "2+027"), Some((leading_zero, "027")));
    assert_eq!(broken(&file("extends = 'year-game'"), "2+0.27"), None);
    assert_eq!(broken(&file("extends = 'year-game'\nallow = ['leading-zero']"), "2+027"), None);
    assert_eq!(broken(&file("extends = 'classic'\ndigits = 'any'"), "007"), None);
}

#[test]
fn a_target_spends_its_own_digits_on_an_operator() {
    let friedman = file("extends = 'friedman'");
    let rules = friedman.for_target(&25.into()).unwrap();
    assert_eq!(broken(&rules, "5^2"), None);
    assert_eq!(broken(&rules, "--25"), Some((Violation::BareNumber, "--25")));
    assert!(matches!(broken(&rules, "5*5"), Some((Violation::TooManyPieces { .. }, _))));
    let square = read(&friedman, "5^2");
    assert_eq!(friedman.check_own_digits(&square, Some(&25.into())), Ok(()));
    assert!(friedman.check_own_digits(&square, Some(&32.into())).is_err());
    assert!(friedman.check_own_digits(&square, None).is_err());
}

#[test]
fn the_plainest_answer_is_what_a_teacher_would_write() {
    let rules = file("extends = 'free'\nbest = 'plainest'");
    for (plain, odd) in [
        ("44-4/4", "-4/4+44"),
        ("4", "4.44_-.4_"),
        ("4-4/4", "sqrt(4/.4_)"),
        ("72+0!+0!", "72.0+2"),
        ("44/sqrt(4)-4", "44*.4+.4"),
        ("4!+(4-.4)/.4", "(.4^-sqrt(4)+sqrt(4))*4"),
        ("4*4+4+4", "4!"),
        ("4!+4/4", "4/.4_+4*4"),
    ] {
        assert!(rules.cost(&read(&rules, plain)) < rules.cost(&read(&rules, odd)), "{plain}");
    }
}

#[test]
fn written_rules_read_back_equal() {
    let odd = r#"
        name = "a \"b\"\n\u0007'''"
        tiles = [18446744073709551615, 0]
        define = { "z(n)" = "n+1", "a(m, n)" = "z(m)*n" }
        forbid = ["z"]
        order = "kept"
        brackets = false
        needs-operator = true
        targets = "3..3,-1/2,100000000000000000000,7..9"
        uses = { "+" = 1, a = 2, neg = "1..", sqrt = "..2" }
        limits = { power = 18446744073709551615 }
    "#;
    let presets = PRESETS.map(|preset| LOADER.preset(preset.name).unwrap());
    let others = [
        odd,
        include_str!("../../../tests/compat/v1/rules.toml"),
        include_str!("../../../tests/compat/puzzles-v1/rules.toml"),
    ]
    .map(file);
    for rules in presets.into_iter().chain(others) {
        assert_eq!(file(&rules.as_rule_file()), rules);
    }
}

#[test]
fn cards_are_tiles() {
    assert_eq!(Stock::parse_tiles("A, 2 q,K\tJ"), Ok(Stock::Tiles(vec![1, 2, 12, 13, 11])));
    assert!(Stock::parse_tiles("A,B").is_err() && Stock::parse_tiles(" ,").is_err());
}
