//! A template and its options, checked against each other.

use super::{Options, Template, error::FillError, token::TemplateToken};
use crate::lang::{
    budget::Budget,
    diagnostic::Diagnostic,
    operator::{Operator, Precedence},
    rules::Usage,
    sort::sort,
};

/// What the template still has, from one token on.
#[derive(Clone, Copy, Default)]
pub(super) struct Ahead {
    pub holes: usize,
    pub signs: usize,
    /// Those before the next `=`.
    pub operators: usize,
    pub equals: usize,
}

/// A template and its options, as every walk shares them.
pub(crate) struct FillPuzzle<'a> {
    pub(super) tokens: &'a [TemplateToken],
    pub(super) ahead: Vec<Ahead>,
    pub(super) operators: Vec<Operator>,
    /// The different digits or tiles, rising, and how many there are of each.
    pub(super) pieces: Vec<u64>,
    pub(super) supply: Vec<u8>,
    pub(super) has_remainders: bool,
    /// Whether no operator is looser than `+`, so that each side is a sum of terms.
    pub(super) is_additive: bool,
    pub(super) options: &'a Options,
    pub(super) budget: &'a Budget,
}

impl<'a> FillPuzzle<'a> {
    pub fn new(
        template: &'a Template,
        options: &'a Options,
        budget: &'a Budget,
    ) -> Result<Self, Diagnostic> {
        let tokens = &template.tokens[..];
        let mut ahead = vec![Ahead::default(); tokens.len() + 1];
        for (at, &token) in tokens.iter().enumerate().rev() {
            let Ahead { holes, signs, operators, equals } = ahead[at + 1];
            ahead[at] = Ahead {
                holes: holes + usize::from(token.is_hole()),
                signs: signs + usize::from(token == TemplateToken::Sign),
                equals: equals + usize::from(token == TemplateToken::Equals),
                operators: match token {
                    TemplateToken::Equals => 0,
                    _ => operators + usize::from(token.is_operator()),
                },
            };
        }
        let mut operators = Vec::new();
        for operator in &options.operators {
            operators.extend(Some(*operator).filter(|one| !operators.contains(one)));
        }
        let mut all = options.stock.pieces();
        sort(&mut all);
        let (pieces, supply) = all.chunk_by(u64::eq).map(|run| (run[0], run.len() as u8)).unzip();
        let given = tokens.iter().filter_map(|&token| match token {
            TemplateToken::Infix(operator) => Some(operator),
            _ => None,
        });
        let mut infix = given.chain(operators.clone());
        let has_remainders = infix.clone().any(|operator| operator == Operator::Modulo);
        let is_additive = infix.all(|operator| operator.precedence() >= Precedence::Sum);
        let puzzle = Self {
            tokens,
            ahead,
            operators,
            pieces,
            supply,
            has_remainders,
            is_additive,
            options,
            budget,
        };
        puzzle.check(all.len())?;
        Ok(puzzle)
    }

    fn check(&self, pieces: usize) -> Result<(), FillError> {
        let Ahead { holes, signs, .. } = self.ahead[0];
        let (blanks, Options { join, usage, stock, .. }) = (holes - signs, self.options);
        if signs > 0 && self.operators.is_empty() && !join {
            return Err(FillError::NoOperators);
        }
        if *usage != Usage::Any && blanks > pieces || *usage == Usage::Exactly && blanks < pieces {
            return Err(FillError::WrongNumberOfPieces { blanks, pieces, noun: stock.noun() });
        }
        let touches = |other: TemplateToken| {
            other.is_digit()
                || other == TemplateToken::Point
                || other == TemplateToken::Sign && *join
        };
        let has_touching_blank = self.tokens.windows(2).any(|pair| {
            pair[0] == TemplateToken::Blank && touches(pair[1])
                || pair[1] == TemplateToken::Blank && touches(pair[0])
        });
        if has_touching_blank && self.pieces.last() > Some(&9) {
            return Err(FillError::TilesTouch);
        }
        Ok(())
    }
}
