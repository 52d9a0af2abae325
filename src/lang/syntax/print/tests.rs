use super::*;
use crate::lang::{operator::Precedence, syntax::Reader};

fn read(text: &str) -> Expr {
    Reader::new(Dialect::default()).expression(text).unwrap().expr
}

/// Each line is `typed => printed`.
fn check(printer: Printer<'_>, table: &str) {
    for row in table.lines() {
        let (typed, printed) = row.trim().split_once(" => ").unwrap();
        assert_eq!(printer.print(&read(typed)), printed);
    }
}

#[test]
fn unicode_is_written_as_in_a_school_book() {
    check(
        Printer::new(Markup::Unicode),
        "(4+sqrt(4))^4/.4_ => (4 + √4)⁴ ÷ .4\u{305}
         4--4*4^-44 => 4 − (−4) × 4⁻⁴⁴
         -4*4 => −4 × 4
         4*-4 => 4 × (−4)
         sqrt(4!)+sqrt(4)! => √(4!) + (√4)!
         sqrt(sqrt(4))^4^4 => (√√4)^(4⁴)
         root(4,4+4)-root(.4,4) => ⁴√(4 + 4) − root(.4, 4)
         floor(gamma(4)) xor 4 => ⌊Γ(4)⌋ ⊕ 4",
    );
}

#[test]
fn only_plain_ascii_lets_two_signs_meet() {
    let ascii = Printer::new(Markup::Ascii);
    check(ascii, "4-(-4)*4^(-4) => 4--4*4^-4");
    check(Printer { in_line: true, ..ascii }, "4--4*4^-4 => 4-(-4)*4^(-4)");
    check(Printer::new(Markup::Latex), r"4--4*4--4 => 4 - (-4) \times 4 - (-4)");
    assert!(Printer::new(Markup::MathMl).print(&read("4--4*4")).contains(">(</mo>"));
}

#[test]
fn latex_lets_bars_and_heights_do_the_work_of_brackets() {
    check(
        Printer::new(Markup::Latex),
        r"(4+4)/(4*.4_) => \frac{4 + 4}{4 \times .\overline{4}}
          (4/4)^(4+4) => \left(\frac{4}{4}\right)^{4 + 4}
          root(root(4,4),4%) => \sqrt[{\sqrt[4]{4}}]{4\%}
          log(4,sq(4)) => \log_{4}(\mathrm{sq}(4))",
    );
    check(Printer { in_line: true, ..Printer::new(Markup::Latex) }, r"(4+4)/4 => (4 + 4) \div 4");
}

#[test]
fn mathml_puts_the_degree_of_a_root_last() {
    check(
        Printer::new(Markup::MathMl),
        "root(3,8)/2^5 => <mfrac><mroot><mn>8</mn><mn>3</mn></mroot>\
         <msup><mn>2</mn><mn>5</mn></msup></mfrac>",
    );
}

#[test]
fn mod_choose_and_joining_are_written_in_every_markup() {
    let typed = "44,4!M4,4R+4B4J*";
    for (markup, printed) in [
        (Markup::Ascii, "44 mod 4!*choose(4+sqrt(4),4)||4"),
        (Markup::Unicode, "44 mod 4! × choose(4 + √4, 4) ‖ 4"),
        (Markup::Latex, r"44 \bmod 4! \times \mathrm{choose}(4 + \sqrt{4}, 4) \parallel 4"),
    ] {
        assert_eq!(Printer::new(markup).print(&read(typed)), printed);
    }
    let math = Printer::new(Markup::MathMl).print(&read("4,2B"));
    assert!(math.contains("choose</mi>") && math.contains("<mn>4</mn><mo>,</mo><mn>2</mn>"));
    check(Printer::new(Markup::Ascii), "4,4*4J => (4*4)||4\n4,4,4JJ => 4||(4||4)");
}

#[test]
fn a_value_is_a_decimal_only_beside_decimals() {
    let value = |text| {
        let rules = crate::lang::rules::RuleSet::unrestricted();
        crate::lang::eval::evaluate(&read(text), &rules, &Default::default()).unwrap().value
    };
    for (typed, text, precedence) in [
        ("4*.4", "1.6", Precedence::Atom),
        (".4*.04-.4", "-0.384", Precedence::Negation),
        ("8/5", "8/5", Precedence::Or),
        (".4/3", "2/15", Precedence::Or),
        ("1/.4_", "9/4", Precedence::Or),
        ("sqrt(6)", "√6", Precedence::Prefix),
        ("sqrt(8)", "2√2", Precedence::Or),
    ] {
        assert_eq!(read(typed).stand_in(&value(typed)), StandIn { text: text.into(), precedence });
    }
}

#[test]
fn a_dialect_without_the_double_factorial_names_it() {
    check(Printer::for_dialect(Markup::Ascii, Dialect::default()), "4D! => dfact(4)!");
}

#[test]
fn a_stand_in_takes_the_place_of_its_part() {
    let stand_in = StandIn { text: "-8".into(), precedence: Precedence::Negation };
    let printer =
        Printer { stand_ins: &[None, None, Some(stand_in)], ..Printer::new(Markup::Ascii) };
    let (text, focus) = printer.print_finding(&read("(4-12)^2+1"), 4);
    assert_eq!((text.as_str(), focus.of(&text)), ("(-8)^2+1", "(-8)^2"));
}

#[test]
fn depth_costs_no_stack() {
    let deep = read(&format!("4{}", "R".repeat(90_000)));
    for markup in [Markup::Ascii, Markup::Unicode, Markup::Latex, Markup::MathMl] {
        assert!(Printer::new(markup).print(&deep).len() > 90_000);
    }
}
