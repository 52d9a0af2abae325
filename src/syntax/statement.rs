//! One line of a script: an expression, a claim, a `let` or a command.

use super::{
    Expr, Item, Names, Notation, Reader, Reading,
    lexer::{Kind, Lexeme},
    reader::lex_line,
};
use crate::{
    diagnostic::{Diagnostic, Span},
    number::Gcd,
    operator::Operator,
};

#[derive(Clone, Debug)]
pub(crate) enum Statement<'a> {
    /// A blank line or a comment.
    Nothing,
    Expression(Reading),
    /// Only the answer has to keep to the rules.
    Claim {
        target: Reading,
        answer: Reading,
    },
    Let {
        name: &'a str,
        value: Reading,
    },
    /// The part of the line after the `:`.
    Command(Span),
}

impl Reader<'_> {
    pub fn statement<'a>(&self, line: &'a str) -> Result<Statement<'a>, Diagnostic> {
        let lexemes = lex_line(line)?;
        let Some(first) = lexemes.first() else { return Ok(Statement::Nothing) };
        let equals = lexemes.iter().position(|lexeme| lexeme.kind == Kind::Equals);
        match (first.span.of(line), equals) {
            (":", _) => Ok(Statement::Command(Span::new(first.span.end, line.len()))),
            ("let", _) if !lexemes.get(1).is_some_and(|next| next.touches) => {
                self.definition(line, &lexemes, equals)
            }
            (_, Some(equals)) => self.claim(line, &lexemes, equals),
            (_, None) => self.read(line, &lexemes).map(Statement::Expression),
        }
    }

    fn definition<'a>(
        &self,
        line: &'a str,
        lexemes: &[Lexeme],
        equals: Option<usize>,
    ) -> Result<Statement<'a>, Diagnostic> {
        let Some(equals) = equals.filter(|&at| at > 1 && at + 1 < lexemes.len()) else {
            return Err(Diagnostic::syntax("`let` needs a name, an `=` and an expression")
                .at(lexemes[0].span, "here")
                .with_help("write it like this: let nine = 4/.4_"));
        };
        let name = lexemes[1].span.to(lexemes[equals - 1].span);
        Names::check_spelling(name.of(line), name)?;
        Ok(Statement::Let { name: name.of(line), value: self.read(line, &lexemes[equals + 1..])? })
    }

    /// The target is on the left, unless only the right is a plain value.
    fn claim<'a>(
        &self,
        line: &str,
        lexemes: &[Lexeme],
        equals: usize,
    ) -> Result<Statement<'a>, Diagnostic> {
        let side = |side: &[Lexeme]| {
            if side.is_empty() {
                return Err(Diagnostic::syntax("a claim needs something on each side of `=`")
                    .at(lexemes[equals].span, "one side of this is empty")
                    .with_help("write it like this: 7 = 44/4 - 4"));
            }
            self.read(line, side).or_else(|error| {
                // A target such as -3/2 is written the same when the answers must be RPN.
                let infix = Self { notation: Notation::Infix, ..*self }.read(line, side).ok();
                infix.filter(|target| is_plain_value(&target.expr)).ok_or(error)
            })
        };
        let (left, right) = (side(&lexemes[..equals])?, side(&lexemes[equals + 1..])?);
        let swapped = !is_plain_value(&left.expr) && is_plain_value(&right.expr);
        let (target, answer) = if swapped { (right, left) } else { (left, right) };
        Ok(Statement::Claim { target, answer })
    }
}

/// Whether `expr` is how a value is written: a number, or a fraction in its lowest terms.
fn is_plain_value(expr: &Expr) -> bool {
    // All the nodes of a name have its one span.
    if expr.nodes().windows(2).any(|pair| pair[0].span == pair[1].span) {
        return false;
    }
    let mut unsigned = expr.items().filter(|item| **item != Item::Operator(Operator::Negate));
    match [(); 4].map(|()| unsigned.next()) {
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
