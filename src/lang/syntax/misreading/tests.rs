use super::{Misconception::*, *};
use crate::lang::syntax::{Dialect, Reader};

fn read(text: &str) -> Expr {
    Reader::new(Dialect::default()).expression(text).unwrap().expr
}

fn readings(misconception: Misconception, typed: &str) -> Vec<String> {
    let mut all: Vec<_> = misconception.readings(&read(typed)).map(|it| it.infix()).collect();
    all.dedup();
    all
}

#[test]
fn from_left_to_right_only_brackets_hold_a_sign_back() {
    for (typed, misread) in [
        ("4+4/4", Some("(4+4)/4")),
        ("1+2*3^4-5*6", Some("(((1+2)*3)^4-5)*6")),
        ("2^3^2", Some("(2^3)^2")),
        ("-4^4", Some("(-4)^4")),
        ("4+-4*4", Some("(4+-4)*4")),
        ("sqrt(1+2*3)+4!*5", Some("(sqrt((1+2)*3)+4!)*5")),
        ("1+(2+3)*4", Some("(1+(2+3))*4")),
        ("4+(4/4)", None),
        (r"4+\frac44", None),
        ("4*4-4", None),
    ] {
        assert_eq!(readings(LeftToRight, typed).first().map(String::as_str), misread, "{typed}");
    }
    assert_eq!(readings(LeftToRight, "1+2*3^4"), ["((1+2)*3)^4", "(1+2)*3^4"]);
}

#[test]
fn each_misconception_has_its_reading() {
    for (misconception, typed, misread) in [
        (MultiplyFirst, "12/2*3", &["12/(2*3)"][..]),
        (MultiplyFirst, "4*4/4*4", &["(4*4)/(4*4)"]),
        (MultiplyFirst, "6/2(1+2)", &["6/(2*(1+2))"]),
        (MultiplyFirst, "(12/2)*3", &[]),
        (DivideFirst, "12*2/3", &["12*(2/3)"]),
        (AddFirst, "4+4-4+4", &["(4+4)-(4+4)"]),
        (AddFirst, "9-2*3+1", &["9-(2*3+1)"]),
        (StrictOrder, "9-8/2*2+1", &["9-(8/(2*2)+1)"]),
        (MinusFirst, "-4^2+4*4", &["(-4)^2+4*4"]),
        (MinusFirst, "-4²", &["(-4)^2"]),
        (MinusFirst, "-(4^2)", &[]),
        (RootBeforeFactorial, "√9!", &["sqrt(9)!"]),
        (RootBeforeFactorial, "√(9!)", &[]),
        (RootTooFar, "√9+16-1", &["sqrt(9+16)-1", "sqrt(9+16-1)"]),
        (RootTooFar, "(√9+16)*2", &["sqrt(9+16)*2"]),
        (RootTooFar, "sqrt 9 + 16", &["sqrt(9+16)"]),
        (RootTooFar, r"\sqrt{9}+16", &[]),
        (RootTooFar, "sqrt(9)+16", &[]),
        (RootTooShort, "2*√(9+16)", &["2*(sqrt(9)+16)"]),
        (RootTooShort, "√(9)", &[]),
        (IgnoresBrackets, "2*(9-(3+4))", &["2*9-3+4"]),
        (IgnoresBrackets, "(2+3)^2", &["2+3^2"]),
        (IgnoresBrackets, "(2*3)+4", &[]),
        (IgnoresBrackets, r"\frac{2+4}{3}", &[]),
        (PowerAsProduct, "36/3²", &["36/(3*2)"]),
        (PowerAsProduct, "3*2", &[]),
    ] {
        assert_eq!(readings(misconception, typed), misread, "{typed}");
    }
}

#[test]
fn a_reading_is_listed_once_under_the_narrower_misconception() {
    let named =
        |typed| read(typed).misreadings().iter().map(|it| it.misconception).collect::<Vec<_>>();
    assert_eq!(named("-4^2"), [MinusFirst, PowerAsProduct]);
    assert_eq!(named("12/2*3"), [MultiplyFirst]);
    assert_eq!(named("4-4+4*4"), [LeftToRight, AddFirst]);
}

#[test]
fn with_no_rule_changed_a_line_reads_as_it_did() {
    for typed in [
        "4^-4*4--4^4^4",
        "√4²+√4^2-√-4!",
        "√√4!%*4²!",
        "-√4!^4/4(4+4)",
        "root(4,4+4)*4 mod 4||4^4",
        r"\frac{4+4}{4}^4-4<<4 and 4",
        "√4||4!+-4||4",
    ] {
        assert_eq!(reread(&read(typed), Habit::Favour(&[])), Some(read(typed)), "{typed}");
    }
}
