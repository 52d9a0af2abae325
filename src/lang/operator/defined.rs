//! Operators that a rule file defines, such as `tri(n) = n*(n+1)/2`.
//!
//! Definitions are interned: each different one is stored once, for the life of the program, and
//! an [`Operator`] holds only its number. So an operator stays a small `Copy` value, and printers,
//! rules and the search treat a defined one like any other.

use std::sync::{PoisonError, RwLock};

use super::{Fixity, Operator, OperatorRow};
use crate::lang::number::Rational;

/// The letter in compact RPN of a rule set's first defined operator, its second, and so on.
const LETTERS: [char; 5] = ['W', 'Y', 'Z', 'H', 'K'];

static DEFINITIONS: RwLock<Vec<&'static Definition>> = RwLock::new(Vec::new());

/// One step of a body, which is in postfix order and leaves exactly one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BodyStep {
    Constant(Rational),
    /// The first operand (0) or the second (1).
    Operand(usize),
    /// An operator that is built in.
    Apply(Operator),
}

#[derive(Debug)]
struct Definition {
    row: OperatorRow,
    body: Vec<BodyStep>,
}

/// An operator from a rule file. Those of one rule set sort in the order of their definitions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Defined {
    position: u8,
    id: u16,
}

impl Defined {
    /// How many operators its rule set defined before it.
    pub const fn position(self) -> usize {
        self.position as usize
    }

    /// This takes a lock, so a hot loop should keep the result.
    pub fn body(self) -> &'static [BodyStep] {
        &self.definition().body
    }

    pub(super) fn row(self) -> &'static OperatorRow {
        &self.definition().row
    }

    fn definition(self) -> &'static Definition {
        DEFINITIONS.read().unwrap_or_else(PoisonError::into_inner)[usize::from(self.id)]
    }
}

/// Why an operator cannot be defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoRoom {
    /// The rule set has [`DefinedOperators::MAX`] already.
    InRuleSet,
    /// The program has met 65,536 different definitions since it started.
    InProgram,
}

/// The operators that one rule set defines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DefinedOperators([Option<Defined>; Self::MAX]);

impl DefinedOperators {
    pub const MAX: usize = LETTERS.len();
    pub const NONE: Self = Self([None; Self::MAX]);

    pub fn iter(self) -> impl Iterator<Item = Operator> {
        self.0.into_iter().flatten().map(Operator::Defined)
    }

    /// The operator of this name, in any letter case.
    pub fn named(self, word: &str) -> Option<Operator> {
        self.iter().find(|operator| operator.row().ascii.eq_ignore_ascii_case(word))
    }

    /// Adds an operator. `head` and `text` are its definition as written: `tri(n)`, `n*(n+1)/2`.
    pub fn add(
        &mut self,
        name: &str,
        arity: usize,
        (head, text): (&str, &str),
        body: Vec<BodyStep>,
    ) -> Result<Operator, NoRoom> {
        let position = self.iter().count();
        let compact = *LETTERS.get(position).ok_or(NoRoom::InRuleSet)?;
        let mut definitions = DEFINITIONS.write().unwrap_or_else(PoisonError::into_inner);
        let known = definitions.iter().position(|known| {
            (known.row.compact, known.row.example) == (compact, (head, text)) && known.body == body
        });
        let id = u16::try_from(known.unwrap_or(definitions.len())).or(Err(NoRoom::InProgram))?;
        if known.is_none() {
            let keep = |text: &str| -> &'static str { text.to_owned().leak() };
            let name = keep(name);
            let row = OperatorRow {
                fixity: Fixity::Call(arity),
                ascii: name,
                unicode: name,
                compact,
                words: vec![name].leak(),
                name,
                example: (keep(head), keep(text)),
            };
            definitions.push(Box::leak(Box::new(Definition { row, body })));
        }
        let defined = Defined { position: position as u8, id };
        self.0[position] = Some(defined);
        Ok(Operator::Defined(defined))
    }
}
