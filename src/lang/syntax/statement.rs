//! One line of a script: an expression, a claim, a definition, a part of a loop or a command.

use std::sync::Arc;

use super::{
    error::{Mistake, SyntaxError},
    expr::{Enclosure, Expr, FunctionSource, Item},
    grammar::statement::{self as grammar, Head, Line},
    lexer::Lexeme,
    names::{Function, Names},
    reader::{Mistakes, Notation, Reader, Reading, Source, StackChange, lex_line},
    scope::Scope,
    wording::diagnose,
};
use crate::lang::{
    diagnostic::{Diagnostic, Span},
    number::Gcd,
    operator::Operator,
};

const MAX_PARAMETERS: usize = 16;

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "session"), expect(dead_code))]
pub(crate) enum Statement<'a> {
    /// A blank line or a comment.
    Nothing,
    Expression(Reading),
    /// What an expression becomes while there is a stack that lasts.
    Stack(StackChange),
    /// Only the answer has to keep to the rules.
    Claim {
        target: Reading,
        answer: Reading,
    },
    Let {
        name: &'a str,
        value: Reading,
    },
    Function(NewFunction<'a>),
    /// `values` is the text of a list, such as `1..9`.
    For {
        variable: &'a str,
        values: Span,
    },
    End(Span),
    /// `exit` or `quit`.
    Exit,
    /// The part of the line after the `:`.
    Command(Span),
}

/// A function as its line defines it.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "session"), expect(dead_code))]
pub(crate) struct NewFunction<'a> {
    pub name: &'a str,
    pub body: Reading,
    text: &'a str,
    head: Span,
    parameters: usize,
}

impl NewFunction<'_> {
    /// The function, which remembers where it was defined so that errors can point there.
    #[cfg_attr(not(feature = "session"), expect(dead_code))]
    pub fn defined_at(self, file: Option<&str>, line: usize) -> Function {
        let Self { body: Reading { expr: mut body, .. }, text, head, parameters, .. } = self;
        let (file, text) = (file.map(str::to_owned), text.to_owned());
        let source = Arc::new(FunctionSource { file, line, text, head, body: body.span() });
        body.mark_as_body(&source);
        Function { parameters, body, source }
    }
}

impl Reader<'_> {
    #[cfg_attr(not(feature = "session"), expect(dead_code))]
    pub fn statement<'a>(&self, line: &'a str) -> Result<Statement<'a>, Diagnostic> {
        self.statement_on(line, None)
    }

    /// Given a `stack`, from the bottom, an expression is read as a change to it.
    pub fn statement_on<'a>(
        &self,
        text: &'a str,
        stack: Option<&[&Expr]>,
    ) -> Result<Statement<'a>, Diagnostic> {
        let scope = self.scope();
        let worded = |mistakes| diagnose(mistakes, text, scope);
        let refused = |mistake| worded(vec![mistake]);
        let (lexemes, comment) = lex_line(text).map_err(worded)?;
        let source = |lexemes| Source { text, lexemes, comment, scope };
        let expression = |lexemes| match stack {
            Some(stack) => {
                source(lexemes).read_on_stack(self.notation, stack).map(Statement::Stack)
            }
            None => source(lexemes).read(self.notation).map(Statement::Expression),
        };
        match grammar::line(text, &lexemes, self.names) {
            Line::Blank => Ok(Statement::Nothing),
            Line::Command(colon) => Ok(Statement::Command(Span::new(colon.end, text.len()))),
            Line::Expression(lexemes) => expression(lexemes).map_err(worded),
            // A pocket calculator is asked for its result with a last `=`.
            Line::Claim { left: left @ [_, ..], equals, right: [] } => {
                match expression(left).map_err(worded)? {
                    Statement::Expression(target) if is_plain_value(&target.expr) => {
                        Err(refused(SyntaxError::EmptySide.at(equals)))
                    }
                    statement => Ok(statement),
                }
            }
            Line::Claim { left, equals, right } => {
                self.claim([source(left), source(right)], equals).map_err(worded)
            }
            Line::Let(head, body) => self.definition(text, &head, source(body)),
            Line::For { variable, values } => Ok(Statement::For {
                variable: checked_name(text, variable).map_err(refused)?,
                values,
            }),
            Line::End(span) => Ok(Statement::End(span)),
            Line::Exit => Ok(Statement::Exit),
            Line::BrokenLet(keyword) => Err(refused(SyntaxError::IncompleteLet.at(keyword))),
            Line::BrokenFor(keyword) => Err(refused(SyntaxError::IncompleteFor.at(keyword))),
        }
    }

    /// How `text` changes the number of open loops: 1 for a `for`, and -1 for
    /// an `end`. It is asked inside a loop, where no name can hide `end`.
    #[cfg_attr(not(feature = "session"), expect(dead_code))]
    pub fn loop_nesting(&self, text: &str) -> isize {
        let lexemes: Vec<Lexeme> = lex_line(text).map(|(lexemes, _)| lexemes).unwrap_or_default();
        match (
            grammar::line(text, &lexemes, Names::NONE),
            grammar::line(text, &lexemes, self.names),
        ) {
            (Line::End(_), _) => -1,
            (_, Line::For { .. }) => 1,
            _ => 0,
        }
    }

    fn definition<'a>(
        &self,
        text: &'a str,
        head: &Head,
        body: Source<'_>,
    ) -> Result<Statement<'a>, Diagnostic> {
        let refused = |mistake| diagnose(vec![mistake], text, body.scope);
        let name = checked_name(text, head.name).map_err(refused)?;
        let parameters = checked_parameters(text, head, MAX_PARAMETERS).map_err(refused)?;
        let defining = head.parameters.is_some().then_some(name);
        let scope = Scope { defining, parameters: &parameters, ..body.scope };
        let value = Source { scope, ..body }
            .read(self.notation)
            .map_err(|mistakes| diagnose(mistakes, text, scope))?;
        Ok(match parameters.len() {
            0 => Statement::Let { name, value },
            parameters => Statement::Function(NewFunction {
                name,
                body: value,
                text,
                head: head.span,
                parameters,
            }),
        })
    }

    /// The target is on the left, unless only the right is a plain value.
    fn claim<'a>(&self, sides: [Source<'_>; 2], equals: Span) -> Result<Statement<'a>, Mistakes> {
        let read = |side: Source<'_>| {
            if side.lexemes.is_empty() {
                return Err(vec![SyntaxError::EmptySide.at(equals)]);
            }
            side.read(self.notation).or_else(|mistakes| {
                // A target such as -3/2 is written the same when the answers must be RPN.
                side.read(Notation::Infix)
                    .ok()
                    .filter(|target| is_plain_value(&target.expr))
                    .ok_or(mistakes)
            })
        };
        match sides.map(read) {
            [Ok(answer), Ok(target)]
                if !is_plain_value(&answer.expr) && is_plain_value(&target.expr) =>
            {
                Ok(Statement::Claim { target, answer })
            }
            [Ok(target), Ok(answer)] => Ok(Statement::Claim { target, answer }),
            failed => {
                let mut mistakes: Mistakes =
                    failed.into_iter().filter_map(Result::err).flatten().collect();
                mistakes.dedup();
                Err(mistakes)
            }
        }
    }
}

/// The text at `span`, if it can be a name.
pub(super) fn checked_name(text: &str, span: Span) -> Result<&str, Mistake> {
    let name = span.of(text);
    let is_word = name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if !is_word || name.len() > Names::MAX_LENGTH {
        return Err(SyntaxError::BadName.at(span));
    } else if matches!(name, "let" | "R")
        || Operator::from_word(name).is_some_and(Operator::is_reserved)
    {
        return Err(SyntaxError::ReservedName.at(span));
    }
    Ok(name)
}

/// The names of up to `limit` parameters; none for a head without brackets.
pub(super) fn checked_parameters<'a>(
    text: &'a str,
    head: &Head,
    limit: usize,
) -> Result<Vec<&'a str>, Mistake> {
    let Some(spans) = &head.parameters else { return Ok(Vec::new()) };
    if !(1..=limit).contains(&spans.len()) {
        return Err(SyntaxError::ParameterCount { limit }.at(head.span));
    }
    let mut names = Vec::new();
    for &span in spans {
        let name = checked_name(text, span)?;
        if names.contains(&name) {
            return Err(SyntaxError::RepeatedParameter.at(span));
        }
        names.push(name);
    }
    Ok(names)
}

/// Whether `expr` is how a value is written: a number, or a fraction in its lowest terms. A name
/// counts only if it stands for one number.
fn is_plain_value(expr: &Expr) -> bool {
    let has_named_operator = expr
        .nodes()
        .iter()
        .any(|node| node.enclosure == Enclosure::Name && node.item.operator().is_some());
    let mut unsigned = expr.items().filter(|item| **item != Item::Operator(Operator::Negate));
    !has_named_operator
        && match [(); 4].map(|()| unsigned.next()) {
            [Some(_), None, ..] => true,
            [
                Some(Item::Literal(top)),
                Some(Item::Literal(bottom)),
                Some(Item::Operator(Operator::Divide)),
                None,
            ] => top
                .to_whole()
                .zip(bottom.to_whole())
                .is_some_and(|(top, bottom)| bottom > 1 && top.gcd(bottom) == 1),
            _ => false,
        }
}
