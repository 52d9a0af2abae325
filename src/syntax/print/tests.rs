use super::*;
use crate::syntax::Reader;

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
