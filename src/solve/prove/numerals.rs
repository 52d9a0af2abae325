//! The pieces that an expression spends, and every number that can be written with them.

use smallvec::{SmallVec, smallvec};

use super::{Allowance, Unfinished};
use crate::lang::{
    rules::{Form, RuleSet, Stock, Usage},
    sort::sort,
    syntax::Literal,
};

/// What one row of digits counts as, with all the numbers that it gives.
const ROW_STEPS: u64 = 200;
const ROW_BYTES: usize = 1000;

/// How many of each different piece. Where pieces may be used at will, only how many in all.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bag(SmallVec<[u8; 16]>);

impl Bag {
    pub fn size(&self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    pub fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(mine, theirs)| mine <= theirs)
    }

    /// The two together, if `stock` has enough for both.
    pub fn joined(&self, other: &Self, stock: &Self) -> Option<Self> {
        let counts = self.0.iter().zip(&other.0).zip(&stock.0);
        let add = |((&a, &b), &most): ((&u8, &u8), &u8)| a.checked_add(b).filter(|&n| n <= most);
        counts.map(add).collect::<Option<_>>().map(Self)
    }
}

/// Gives the written numbers, a digit longer each time.
pub(super) struct Numerals<'a> {
    rules: &'a RuleSet,
    /// All that may be spent.
    pub stock: Bag,
    /// Each different piece, and the bag of one of it.
    pieces: Vec<(u64, Bag)>,
    /// The longest rows of digits so far.
    rows: Vec<(Vec<u8>, Bag)>,
}

impl<'a> Numerals<'a> {
    pub fn new(rules: &'a RuleSet) -> Self {
        let mut all = rules.stock.pieces();
        sort(&mut all);
        let runs = all.chunk_by(u64::eq);
        let stock = Bag(match rules.usage {
            Usage::Any => smallvec![u8::MAX],
            Usage::AtMost | Usage::Exactly => runs.clone().map(|run| run.len() as u8).collect(),
        });
        let empty = Bag(smallvec![0; stock.0.len()]);
        let pieces = runs.enumerate().map(|(kind, run)| {
            let mut bag = empty.clone();
            bag.0[kind % stock.0.len()] = 1;
            (run[0], bag)
        });
        Self { rules, pieces: pieces.collect(), stock, rows: vec![(Vec::new(), empty)] }
    }

    /// The numbers that spend `size` pieces, which is one more than at the last call.
    pub fn next(
        &mut self,
        size: usize,
        allowance: &mut Allowance<'_>,
    ) -> Result<Vec<(Literal, Bag)>, Unfinished> {
        let Self { rules, stock, pieces, rows } = self;
        if let Stock::Tiles(_) = rules.stock {
            let tiles = pieces.iter().filter(|_| size == 1);
            return Ok(tiles.map(|(tile, bag)| (Literal::whole(*tile), bag.clone())).collect());
        }
        // Without joining, `4.4` is the longest.
        if size > 2 && !rules.allows(Form::Joining) {
            return Ok(Vec::new());
        }
        allowance.spend((rows.len() * pieces.len()) as u64 * ROW_STEPS)?;
        allowance.hold((rows.len() * pieces.len()).saturating_mul(ROW_BYTES))?;
        let longer = rows.iter().flat_map(|(row, bag)| {
            pieces.iter().filter_map(|(digit, one)| {
                Some(([&row[..], &[*digit as u8]].concat(), bag.joined(one, stock)?))
            })
        });
        *rows = longer.collect();
        let mut numbers = Vec::new();
        for (row, bag) in &*rows {
            for (decimals, recurring) in (0..=size).flat_map(|n| (0..=n).map(move |k| (n, k))) {
                let literal = Literal::new(row, decimals, recurring);
                // `.(44)` is kept as `.44_`, which has its own turn.
                if literal.recurring() == recurring
                    && Form::needed_by(&literal).all(|form| rules.allows(form))
                {
                    numbers.push((literal, bag.clone()));
                }
            }
        }
        Ok(numbers)
    }
}
