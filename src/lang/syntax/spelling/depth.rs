//! Bounds how deep the infix grammar recurses, before it runs.

use smallvec::SmallVec;

use crate::lang::{operator::Operator, syntax::token::TokenKind};

/// A debug build fits this many levels in a 2 MB stack.
pub(in crate::lang::syntax) const MAX_DEPTH: usize = 128;

/// Counts what is still waiting for its end: brackets, functions, leading minuses and `^`.
#[derive(Default)]
pub(super) struct Depth {
    current: usize,
    /// The depth outside each open bracket.
    outside: SmallVec<[usize; 8]>,
}

impl Depth {
    /// Passes `token`, which follows `previous`, and says whether the depth is within the bound.
    pub fn pass(&mut self, previous: Option<TokenKind>, token: TokenKind) -> bool {
        use TokenKind::{Close, Comma, Function, Negate, Open, Pair};
        match token {
            Negate | Function(_) | Pair(_) | TokenKind::Operator(Operator::Power) => {
                self.current += 1
            }
            // These bind more tightly than `^`, so a chain of powers goes on past them.
            TokenKind::Operator(sign) if sign == Operator::Join || sign.arity() == 1 => {}
            TokenKind::Operator(_) | Comma => self.end_operand(),
            Open(_) => {
                // A function and its bracket are one level.
                self.current -= usize::from(matches!(previous, Some(Function(_))));
                self.outside.push(self.current);
                self.current += 1;
            }
            Close(_) => self.current = self.outside.pop().unwrap_or(0),
            _ => {}
        }
        self.current <= MAX_DEPTH
    }

    /// Ends all that waits inside the innermost bracket.
    pub fn end_operand(&mut self) {
        self.current = self.outside.last().map_or(0, |outside| outside + 1);
    }

    pub fn open_brackets(&self) -> usize {
        self.outside.len()
    }
}
