//! What to say about a word that is not known.

use crate::lang::{
    diagnostic::{Diagnostic, Remedy, Span, excerpt, math, message},
    operator::Operator,
    syntax::{names::Names, scope::Scope, stack_word::StackWord},
};

/// What other calculators call some of the operators.
const OTHER_NAMES: [(Operator, &[&str]); 4] = [
    (Operator::Choose, &["binomial", "binom", "ncr", "comb", "combin", "combination"]),
    (Operator::Modulo, &["rem", "remainder"]),
    (Operator::Root, &["cbrt", "nthroot"]),
    (Operator::Floor, &["int", "trunc"]),
];

/// Functions and constants of other calculators that have no exact form here.
const INEXACT: [&str; 16] = [
    "sin", "cos", "tan", "cot", "sec", "asin", "acos", "atan", "arcsin", "arccos", "arctan",
    "sinh", "cosh", "tanh", "exp", "pi",
];

pub(super) fn word(text: &str, span: Span, scope: Scope<'_>, in_rpn: bool) -> Diagnostic {
    let word = span.of(text);
    let letters = word.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or(word);
    let is_one_of = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(letters));
    let error =
        |message: String| Diagnostic::syntax(message).at(span, "not known").about_one_word();
    let unknown = error(format!("`{}` is not a function or a name", excerpt(word)));

    if scope.defining == Some(word) {
        return error(format!("`{word}` cannot use itself"))
            .with_help("a function can call only those that were defined before it");
    } else if word == Names::LAST_RESULT {
        return error(format!("`{word}` is the last result, and there is none yet"))
            .with_help("work something out first");
    } else if StackWord::from_word(word).is_some() {
        return error(format!("`{word}` is a stack word, which only RPN has")).with_help(message!(
            "put the values first, with spaces: {} is {}",
            math("4 dup *"),
            math("4*4")
        ));
    } else if is_one_of(&INEXACT) {
        return unknown.with_help(format!(
            "this calculator is exact, so it has no `{letters}`: it has no trigonometry, pi or e"
        ));
    } else if let Some(&(operator, _)) = OTHER_NAMES.iter().find(|(_, names)| is_one_of(names)) {
        let row = operator.row();
        return unknown.with_help(if scope.dialect.allows(operator) {
            format!("the {} is `{}` here, as in {}", row.name, row.ascii, row.example.0)
        } else {
            format!("it means the {}, which these rules do not allow", row.name)
        });
    }

    let allowed = scope.dialect.operators().filter(|&operator| scope.dialect.allows(operator));
    let stack_words = StackWord::ALL.into_iter().filter(|_| in_rpn).map(StackWord::name);
    let built_in = allowed.flat_map(|operator| operator.row().words).copied().chain(stack_words);
    let names = scope.names.near(word);
    let known = (built_in.map(|word| -> &str { word }))
        .chain(names.iter().map(String::as_str))
        .chain(scope.parameters.iter().copied());
    unknown
        .with_help("check the spelling")
        .with_remedy(Remedy::Define { is_function: text[span.end..].starts_with('(') })
        .suggesting(letters, known)
}
