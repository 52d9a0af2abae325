//! Reads the definition of an operator in a rule file.

use super::{
    definition::{checked_name, checked_parameters},
    dialect::Dialect,
    expr::{Expr, Item, NodeSource},
    grammar::statement::lone_head,
    names::Names,
    reader::{ExpressionText, Notation, lex_line},
    scope::Scope,
    wording::diagnose,
};
use crate::lang::{
    budget::Budget,
    diagnostic::{Diagnostic, excerpt},
    number::{Meter, Number},
    operator::{BodyStep, DefinedOperators, NoRoom, Operator},
};

/// The most numbers and operators in a body, with the defined operators in it written out.
const MAX_STEPS: usize = 200;

/// Why an operator cannot be defined, beside a mistake of syntax.
#[derive(Clone, Debug)]
enum DefineError {
    Head(String),
    NameTaken(String),
    TooLong,
    NoRoom(NoRoom),
}

impl From<DefineError> for Diagnostic {
    fn from(error: DefineError) -> Self {
        match &error {
            DefineError::Head(head) => {
                Self::syntax(format!("`{}` cannot be an operator", excerpt(head))).with_help(
                    "give it a name of letters, and one or two values: tri(n), or mean(a, b)",
                )
            }
            DefineError::NameTaken(name) => {
                Self::syntax(format!("`{name}` is an operator already"))
                    .with_help("choose another name")
            }
            DefineError::TooLong => Self::limit(format!(
                "a defined operator can have at most {MAX_STEPS} numbers and operators"
            )),
            DefineError::NoRoom(NoRoom::InRuleSet) => Self::limit(format!(
                "a rule set can define at most {} operators",
                DefinedOperators::MAX
            )),
            DefineError::NoRoom(NoRoom::InProgram) => {
                Self::limit("one run can read at most 65,536 different definitions of operators")
            }
        }
    }
}

/// Adds the operator with `head` (`tri(n)`) and `body` (`n*(n+1)/2`) to `defined`. The labels of
/// an error point into `body`, and an error in the head has none.
pub(crate) fn define_operator(
    head: &str,
    body: &str,
    defined: &mut DefinedOperators,
) -> Result<Operator, Diagnostic> {
    let dialect = Dialect { double_factorial: true, defined: *defined, ..Dialect::default() };
    let (name, parameters) = read_head(head).ok_or_else(|| DefineError::Head(head.to_owned()))?;
    if dialect.operator_starting(name).is_some_and(|(_, length)| length == name.len()) {
        return Err(DefineError::NameTaken(name.to_owned()).into());
    }
    let scope =
        Scope { defining: Some(name), parameters: &parameters, ..Scope::new(dialect, Names::NONE) };
    let reading = lex_line(body)
        .and_then(|(lexemes, _)| {
            ExpressionText { text: body, lexemes: &lexemes, scope }.read(Notation::Auto)
        })
        .map_err(|mistakes| diagnose(mistakes, body, scope))?;
    let steps = steps(&reading.expr).ok_or(DefineError::TooLong)?;
    Ok(defined.add(name, parameters.len(), (head, body), steps).map_err(DefineError::NoRoom)?)
}

fn read_head(text: &str) -> Option<(&str, Vec<&str>)> {
    let head = lone_head(&lex_line(text).ok()?.0)?;
    let name = head.name.of(text);
    let parameters = checked_parameters(text, &head, 2).ok()?;
    let is_name = checked_name(text, head.name).is_ok() || Operator::from_word(name).is_some();
    (is_name && name.bytes().all(|byte| byte.is_ascii_alphabetic()) && !parameters.is_empty())
        .then_some((name, parameters))
}

/// `body` with only operators that are built in; `None` if that is too long.
fn steps(body: &Expr) -> Option<Vec<BodyStep>> {
    let budget = Budget::unlimited();
    let mut stack: Vec<Vec<BodyStep>> = Vec::new();
    for node in body.nodes() {
        let arity = node.item.operator().map_or(0, Operator::arity);
        let operands = stack.split_off(stack.len() - arity);
        let steps: Vec<BodyStep> = match (&node.origin, &node.item) {
            (NodeSource::Parameter(position), _) => vec![BodyStep::Operand(*position)],
            (_, Item::Literal(literal)) => {
                let (digits, decimals) = (literal.digits(), literal.after_point().len());
                let value = Number::decimal(
                    digits,
                    decimals,
                    literal.recurring(),
                    &mut Meter::new(&budget),
                );
                vec![BodyStep::Constant(value.ok()?.as_rational()?.clone())]
            }
            (_, Item::Operator(Operator::Defined(earlier))) => (earlier.body().iter())
                .flat_map(|step| match step {
                    BodyStep::Operand(position) => operands[*position].clone(),
                    step => vec![step.clone()],
                })
                .collect(),
            (_, Item::Operator(operator)) => {
                operands.into_iter().flatten().chain([BodyStep::Apply(*operator)]).collect()
            }
        };
        stack.push(Some(steps).filter(|steps| steps.len() <= MAX_STEPS)?);
    }
    stack.pop()
}
