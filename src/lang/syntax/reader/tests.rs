use super::*;
use crate::lang::diagnostic::ErrorKind;

fn read(text: &str) -> Result<Reading, Diagnostic> {
    Reader::new(Dialect::default()).expression(text)
}

/// Each line is `typed => printed`.
fn check(table: &str) {
    for row in table.lines().filter(|row| !row.trim().is_empty()) {
        let (typed, printed) = row.trim().split_once(" => ").unwrap();
        let reading = read(typed).unwrap_or_else(|error| panic!("{typed}: {error}"));
        assert_eq!(reading.expr.to_string(), printed, "{typed}");
    }
}

#[test]
fn signs_from_word_processors_and_phones() {
    check(
        "4x4 + 4÷4 => 4*4+4/4
         4 X 4 − 4:4 => 4*4-4/4
         4·4 – 4∕4 => 4*4-4/4
         4 \\* 4 ** 4 => 4*4^4
         4xsqrt4xR4 => 4*sqrt(4)*sqrt(4)
         ４×４＋（４÷４）！ => 4*4+(4/4)!
         4\u{a0}➕\u{fe0f}\u{200b}4 => 4+4
         [(4! - 4)/4] - {4} => (4!-4)/4-4
         4 ! + SQRT4 + √ 4 => 4!+sqrt(4)+sqrt(4)
         4 plus factorial(4) => 4+4!
         4\\! => 4!
         ⌊4.4⌋⌈.4⌉ => floor(4.4)*ceil(.4)",
    );
}

#[test]
fn recurring_decimals() {
    for typed in [
        ".4_",
        ".4~",
        ".4'",
        ".4’",
        ".4...",
        "0.4…",
        ".444...",
        ".(4)",
        ".[4]",
        ".4\u{307}",
        ".4\u{305}",
        ".4r",
        ".4 recurring",
        ".4 (repeating)",
        r".\overline{4}",
        r"0.\dot4",
        r"\overline{.4}",
        "4_",
        "4._",
    ] {
        assert_eq!(read(typed).unwrap().expr.to_string(), ".4_", "{typed}");
    }
    check(
        ".1\u{307}42\u{307} => .142___
         .14\u{305} => .14_
         1.2\\overline{34} => 1.234__
         .144144... => .144___
         .4444... => .4_
         .1666... => .16_
         4.44... => 4.4_",
    );
}

#[test]
fn superscripts_and_latex() {
    check(
        r"4⁴! => (4^4)!
          4⁻⁴⁴ => 4^-44
          4<sup>4-4</sup>! => (4^(4-4))!
          ⁴√4 + ∜(4)! => root(4,4)+root(4,4)!
          \frac{4\times 4 + 4}{4} => (4*4+4)/4
          \frac44! => (4/4)!
          4\div\frac{4}4 => 4/(4/4)
          $\sqrt{4} + \dfrac{4}{.\overline{4}}$ => sqrt(4)+4/.4_
          \sqrt[.4]{4}\,\cdot\!\left(4\right)\big(4\big) => root(.4,4)*4*4
          4^{4}! => (4^4)!
          \log_{4}(4) + \Gamma(4) + \operatorname{sq}(4) => log(4,4)+gamma(4)+sq(4)",
    );
}

#[test]
fn both_kinds_of_rpn() {
    check(
        "4,4!+4/ => (4+4!)/4
         4.4* => .4*4
         4,4,4** => 4*(4*4)
         4P4RN => -sqrt(4.4)
         4 4 ! + 4 / => (4+4!)/4
         4.4 .4 / sqrt => sqrt(4.4/.4)
         4 -4 + => 4+-4
         4 4 ** => 4^4
         4. 4 + => .4+4",
    );
}

#[test]
fn a_spelling_with_two_readings_is_noted() {
    for typed in
        ["4/4(4+4)", "4/4 √4", "4^4(4)", "4!!", ".44...", ".4(4)", "log(4)", "root 4", "4R4", "!4"]
    {
        assert_eq!(read(typed).unwrap().notes.len(), 1, "{typed}");
    }
    for typed in ["4(4+4)", "4/4+4(4)", "(4/4)(4)", "(4!)!", ".4...", "log(4,4)"] {
        assert!(read(typed).unwrap().notes.is_empty(), "{typed}");
    }
}

#[test]
fn the_likely_meaning_is_given() {
    check(
        r"log10(100) + log2 (8) => log(10,100)+log(2,8)
          log_10 100 => log(10,100)
          root3(27) => root(3,27)
          2\frac{1}{2} => 2+1/2
          -2\frac12! => -(2+1/2)!
          4*3 4/15 => 4*(3+4/15)
          2½ - ⅒ => 2+1/2-1/10
          4\frac{4}{.4} => 4*(4/.4)
          4 ⁴√4 => 4*root(4,4)
          2+0x26 => 2+0*26
          4+4% => 4+4%
          3 4/5+ => 3/4+5",
    );
    assert_eq!(messages("1/2 3/4").len(), 1);
}

#[test]
fn a_spelling_with_no_likelier_reading_is_refused_with_both() {
    let dialect = Dialect { is_calculator: true, double_factorial: true, ..Dialect::default() };
    for (typed, one, other) in [
        ("(20+3)%(4+1)", "(20+3) mod (4+1)", "(20+3)%*(4+1)"),
        ("0x44", "68", "0*44"),
        ("1000+5%", "1000*(1+5%)", "1000+(5%)"),
        ("2*500 - 5%", "(2*500)*(1-5%)", "2*500-(5%)"),
        ("0.1(6)", "0.16_", "0.1*(6)"),
        ("1/2√2", "(2*√2)", "2*√2"),
        ("4⁴√4", "⁴*√4", "*⁴√4"),
        (r"4\frac44", r"(4+\frac44)", r"4*\frac44"),
        ("7!!!", "7*4*1", "(3!!)!"),
    ] {
        let error = Reader::new(dialect).expression(typed).unwrap_err();
        assert!(matches!(error.syntax_error(), Some(SyntaxError::Ambiguous { .. })), "{typed}");
        let help = error.help().unwrap();
        assert!(help.contains(one) && help.contains(other), "{typed}: {help}");
    }
    for typed in ["5%+5%", "1000+(5%)", "10x44", "0 x 44", "1000+5%*1000"] {
        assert!(Reader::new(dialect).expression(typed).is_ok(), "{typed}");
    }
}

#[test]
fn a_decimal_comma_is_read_where_the_region_has_one() {
    let reader = Reader::new(Dialect { decimal_comma: true, ..Dialect::default() });
    for (typed, read) in [
        ("44:4,4", "44/4.4"),
        ("4·√(,4) + 0,4", "4*sqrt(.4)+.4"),
        ("log(2,8) + root(4,(0,5))", "log(2,8)+root(4,.5)"),
        ("log(2; 0,5)", "log(2,.5)"),
        ("4,4 2 *", "4.4*2"),
        ("4,4!+4/", "(4+4!)/4"),
    ] {
        assert_eq!(reader.expression(typed).unwrap().expr.to_string(), read);
    }
}

#[test]
fn the_error_is_that_of_the_likelier_notation() {
    for (typed, words) in [
        ("4+", "the stack has only 1"),
        ("4,4", "2 values are left over"),
        ("4.4R", "2 values are left over"),
        ("4,4,4+/_", "straight after a written number"),
        ("4+4+", "needs a number after it"),
        ("+4", "needs a number before it"),
        ("44/4,4", "a comma cannot be part of a number"),
        ("(4 4)", "an operator is missing"),
        ("4+4_", "only a digit after a point"),
        ("2 != 2", "is not equal to"),
        ("2 (-5) ^", "RPN has no brackets"),
        ("_5 3 +", "does not make a number negative"),
        ("4 4 4 ||", "2 values are left over"),
        ("sqr(4)", "`sqr` is not a function"),
        ("root(4,4,4)", "takes 2 values"),
        (r"\frac{4}", "needs a number after it"),
    ] {
        let error = read(typed).unwrap_err();
        assert!(error.message().contains(words), "{typed}: {error}");
    }
}

#[test]
fn the_deepest_line_fits_a_small_stack_and_one_more_level_is_refused() {
    for (open, close) in [
        ("(", ")"),
        ("sqrt(", ")"),
        ("4 or 4 xor 4 and 4<<4+4*sqrt(", ")"),
        ("4^", ""),
        ("4||4^", ""),
        ("4^{", "}"),
        ("-", ""),
        ("√", ""),
    ] {
        let nested = |depth: usize| format!("{}4{}", open.repeat(depth), close.repeat(depth));
        assert!(read(&nested(128)).is_ok(), "{open}");
        assert_eq!(read(&nested(129)).unwrap_err().kind(), ErrorKind::Limit, "{open}");
    }
    for open in ["∛-", r"\sqrt[3]-", r"\sqrt[3]", r"\frac4{", "log_2 ", "log_ 2 ", "log_"] {
        assert!(read(&format!("{}4", open.repeat(5000))).is_err(), "{open}");
    }
}

/// The first message, and then those of the other mistakes.
fn messages(text: &str) -> Vec<String> {
    let error = read(text).unwrap_err();
    [&error].into_iter().chain(error.others()).map(ToString::to_string).collect()
}

#[test]
fn separate_mistakes_are_reported_together() {
    assert_eq!(
        messages("(4+*4)+(4 4"),
        [
            "`+` needs a number after it",
            "an operator is missing between two values",
            "this `(` is never closed"
        ]
    );
    for (typed, count) in
        [("foo+bar(4)*4.", 3), ("4+4)*(4-)", 2), ("root(4,4,4)+()", 2), ("4 foo + bar *", 2)]
    {
        assert_eq!(messages(typed).len(), count, "{typed}: {:?}", messages(typed));
    }
    assert_eq!(messages(&"(4+*4)+".repeat(100)).len(), 8);
}

#[test]
fn one_mistake_has_no_follow_on_errors() {
    for typed in [
        "4 ? 4",
        "4+?4",
        "4+*/^4",
        "4+4)",
        "4+4))*4",
        "((((4",
        "(",
        "([4+4)",
        "(4+)*4",
        "44/4,4",
        "foo(4,4)+foo",
        "what is this",
        "root(4,)",
        "4 + + +",
        r"\frac{4",
        "sqrt",
    ] {
        assert_eq!(messages(typed).len(), 1, "{typed}: {:?}", messages(typed));
    }
}

#[test]
fn remainders_binomials_and_joins() {
    check(
        r"4+44 mod 4*4 => 4+44 mod 4*4
          (4+4) \bmod 4 => (4+4) mod 4
          \binom{4+4}4 => choose(4+4,4)
          4^4!||4||4 => 4^4!||4||4
          44,4M4B4J => choose(44 mod 4,4)||4
          4 4 || => 4||4
          4,4,4|| => 4 or (4 or 4)",
    );
    assert_eq!(read("-2^3!||4").unwrap().expr.spaced_rpn(), "2 3 ! 4 || ^ neg");
}

#[test]
fn stack_words() {
    check(
        "4 dup * => 4*4
         1 2 swap - => 2-1
         1 2 drop => 1
         1 2 over - / => 1/(2-1)
         1 2 3 rot - / => 2/(3-1)",
    );
    assert_eq!(messages("1 2 rot"), ["`rot` needs 3 values, but the stack has only 2"]);
    assert_eq!(messages("1 drop"), ["there is no number here"]);
    assert_eq!(read(&format!("4{}", " dup +".repeat(60))).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_tree_keeps_brackets() {
    let text = "((4+4))*√(4)-(-4)+(4!)!+[4/4] # why";
    let Reading { tree, expr, .. } = read(text).unwrap();
    let pairs: Vec<_> =
        tree.grouping_brackets(text).iter().map(|(open, close)| open.to(*close).of(text)).collect();
    assert_eq!(pairs, ["(4+4)", "((4+4))", "[4/4]"]);
    assert_eq!(expr.written_bracket().unwrap().of(text), "((4+4))");
    assert_eq!(read("√(4+4)").unwrap().expr.written_bracket(), None);
}

#[test]
fn a_defined_operator_is_read_in_every_notation() {
    let mut dialect = Dialect::default();
    crate::lang::syntax::define_operator("tri(n)", "n*(n+1)/2", &mut dialect.defined).unwrap();
    for typed in ["4*tri(4)", "4xtri4", "4 4 tri *", "4,4W*"] {
        assert_eq!(Reader::new(dialect).expression(typed).unwrap().expr.to_string(), "4*tri(4)");
    }
    for (head, body) in [
        ("tri(n)", "n"),
        ("sqrt(n)", "n"),
        ("f(a,b,c)", "a"),
        ("f", "4"),
        ("f(n)", "f(n)"),
        ("f(n)", "m"),
    ] {
        assert!(
            crate::lang::syntax::define_operator(head, body, &mut dialect.defined).is_err(),
            "{head}"
        );
    }
}
