//! The keys that a rule set calls for.

use serde::Serialize;
use ts_rs::TS;

use crate::lang::{
    operator::{Fixity, Operator},
    rules::{Form, RuleSet, Stock, Usage},
    syntax::{Markup, Printer, Region},
};

#[derive(Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Key {
    label: String,
    /// Drawn after the label, under a bar.
    recurring: String,
    name: String,
    /// What it types in each notation; empty where it has no use.
    infix: String,
    rpn: String,
    is_operator: bool,
}

/// The digits or tiles that have a key each.
pub(crate) fn pieces(rules: &RuleSet) -> Vec<u64> {
    let mut pieces = rules.stock.pieces();
    if pieces.is_empty() {
        pieces.extend((1..=9).chain([0]));
    }
    if rules.usage == Usage::Any {
        pieces.dedup();
    }
    pieces
}

pub(crate) fn keys(rules: &RuleSet) -> Vec<Key> {
    use Operator::{Add, Divide, Multiply, Subtract};
    let (first, rest): (Vec<_>, Vec<_>) =
        rules.operators().partition(|it| matches!(it, Add | Subtract | Multiply | Divide));
    let mut keys: Vec<Key> = first.iter().map(|&operator| operator_key(operator, rules)).collect();
    let calls = |operands| rest.iter().any(|it| it.row().fixity == Fixity::Call(operands));
    if rules.brackets || calls(1) || calls(2) {
        keys.extend([mark("(", "open bracket"), mark(")", "close bracket")]);
    }
    keys.extend(rest.iter().map(|&operator| operator_key(operator, rules)));
    let (comma, name) =
        if Region::current().has_decimal_comma() { (";", "semicolon") } else { (",", "comma") };
    keys.extend(calls(2).then(|| mark(comma, name)));
    if !matches!(rules.stock, Stock::Tiles(_)) {
        keys.extend(number_keys(rules));
    }
    keys
}

fn mark(sign: &str, name: &str) -> Key {
    Key {
        label: sign.into(),
        name: Region::current().terms(name).into(),
        infix: sign.into(),
        ..Key::default()
    }
}

fn operator_key(operator: Operator, rules: &RuleSet) -> Key {
    let row = operator.row();
    let printer = Printer::new(Markup::Unicode);
    let sign = printer.sign(operator);
    let is_word = sign.starts_with(|c: char| c.is_ascii_alphabetic());
    let infix = match (operator, row.fixity) {
        // One minus key serves for both.
        (Operator::Negate, _) if rules.allows(Operator::Subtract) => String::new(),
        (Operator::Sqrt, _) => sign.to_owned(),
        (_, Fixity::Call(_)) => format!("{}(", sign),
        (_, Fixity::Infix(_)) if is_word => format!(" {} ", sign),
        _ => sign.to_owned(),
    };
    let rpn = match operator {
        Operator::Negate | Operator::DoubleFactorial => row.words[0],
        _ => sign,
    };
    let label =
        if operator == Operator::Negate { "±".into() } else { printer.print_sign(operator) };
    Key {
        label,
        name: row.name.into(),
        infix,
        rpn: rpn.into(),
        is_operator: true,
        ..Key::default()
    }
}

fn number_keys(rules: &RuleSet) -> Vec<Key> {
    let key = |label: &str, recurring: &str, name: &str, text: &str| Key {
        recurring: recurring.into(),
        infix: Region::current().decimal(text).into(),
        rpn: Region::current().decimal(text).into(),
        ..mark(&Region::current().decimal(label), name)
    };
    let pieces = pieces(rules);
    let only_digit = pieces.first().filter(|&first| pieces.iter().all(|it| it == first));
    let recurring = rules.allows(Form::Recurring).then(|| match only_digit.map(u64::to_string) {
        Some(digit) => key(".", &digit, &format!("point {digit} recurring"), &format!(".{digit}_")),
        None => key("", "n", "make the last digit recur", "_"),
    });
    let has_point = [Form::LeadingPoint, Form::InnerPoint].iter().any(|&form| rules.allows(form))
        || recurring.is_some() && only_digit.is_none();
    has_point.then(|| key(".", "", "point", ".")).into_iter().chain(recurring).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{
        rules::Loader,
        syntax::{Notation, Reader},
    };

    fn preset(name: &str) -> RuleSet {
        Loader { year: 2027 }.preset(name).unwrap()
    }

    #[test]
    fn only_what_the_rules_allow_has_a_key() {
        let typed =
            |name| -> String { keys(&preset(name)).into_iter().map(|key| key.infix).collect() };
        assert_eq!(typed("24"), "+−×÷()");
        assert_eq!(typed("classic"), "+−×÷()^√!..4_");
    }

    #[test]
    fn every_operator_key_types_its_operator_in_both_notations() {
        let rules = preset("free");
        for operator in rules.operators().filter(|&it| it != Operator::Negate) {
            let Key { infix, rpn, .. } = operator_key(operator, &rules);
            let infix = match operator.row().fixity {
                _ if operator == Operator::Sqrt => format!("{infix}4"),
                Fixity::Call(operands) => format!("{infix}{})", vec!["4"; operands].join(",")),
                Fixity::Infix(_) => format!("4{infix}4"),
                Fixity::Prefix | Fixity::Postfix => format!("4{infix}"),
            };
            let rpn = "4 ".repeat(operator.arity()) + &rpn;
            for (notation, text) in [(Notation::Infix, infix), (Notation::Rpn, rpn)] {
                let reader = Reader { notation, ..Reader::new(rules.dialect()) };
                let expr = reader.expression(&text).expect(&text).expr;
                assert!(expr.operators().eq([operator]), "{text}");
            }
        }
    }
}
