//! What two tables make under the binary operators other than `+ - * /` and powers. Residues do not
//! follow these, so each pair is worked out exactly.

use super::{
    entry::ValueEntry,
    pairing::{Pairing, Sink},
    step::FusedStep,
    work::Work,
};
use crate::{
    lang::operator::Operator,
    solve::search::{
        error::Halt,
        tuning::{DEFINED_OPERATION_COST, FACTORING_COST, WHOLE_OPERATION_COST},
        value::{Binary, WholeOperation},
    },
};

impl Pairing<'_> {
    /// Each operator takes at most about as long as `max_lookups` lookups by residue.
    pub fn other_operators(
        &self,
        max_lookups: usize,
        sink: &impl Sink,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let mut on_wholes = Vec::new();
        for (operator, operation) in &self.moves.binary {
            match operation {
                Binary::Add | Binary::Subtract | Binary::Multiply | Binary::Divide => {}
                Binary::Power | Binary::Root => {}
                Binary::Log => self.logarithms(sink, work)?,
                Binary::Whole(whole) => {
                    on_wholes.extend(self.steps(*operator).map(|step| (step, *whole)));
                }
                Binary::Defined(_) => {
                    let max_pairs = max_lookups / DEFINED_OPERATION_COST;
                    self.every_pair(*operator, operation, max_pairs, sink, work)?;
                }
            }
        }
        self.whole_pairs(&on_wholes, max_lookups / WHOLE_OPERATION_COST, sink, work)
    }

    fn logarithms(&self, sink: &impl Sink, work: &Work<'_>) -> Result<(), Halt> {
        let make = |row: usize, batch: &mut Vec<ValueEntry>| {
            let Some(power) = self.moves.factor(self.large.entries[row].value) else { return };
            for &(_, column) in self.small.bases_of(&power) {
                for step in self.steps(Operator::Log) {
                    let made = self.apply(&Binary::Log, step, (column, row));
                    batch.extend(sink.consider(self, step, (column, row), made));
                }
            }
        };
        work.gather(self.rows(sink.ceiling()), 4 * FACTORING_COST, make, |batch| sink.keep(batch))
    }

    /// How many of `columns` to try in each of `rows`, to keep within `max_pairs`.
    fn limit_columns(&self, rows: usize, columns: usize, max_pairs: usize) -> usize {
        let most = max_pairs.div_ceil(rows.max(1));
        if most < columns {
            self.record_skipped_pairs();
        }
        most.min(columns)
    }

    fn every_pair(
        &self,
        operator: Operator,
        operation: &Binary,
        max_pairs: usize,
        sink: &impl Sink,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        let rows = self.rows(sink.ceiling());
        let columns = self.limit_columns(rows, self.small.len(), max_pairs);
        let make = |row: usize, batch: &mut Vec<ValueEntry>| {
            for column in 0..self.columns(row, sink.ceiling()).min(columns) {
                for step in self.steps(operator) {
                    let made = self.apply(operation, step, (column, row));
                    batch.extend(sink.consider(self, step, (column, row), made));
                }
            }
        };
        work.gather(rows, 8 * columns, make, |batch| sink.keep(batch))
    }

    fn whole_pairs(
        &self,
        steps: &[(FusedStep, WholeOperation)],
        max_pairs: usize,
        sink: &impl Sink,
        work: &Work<'_>,
    ) -> Result<(), Halt> {
        if steps.is_empty() {
            return Ok(());
        }
        let mut entries = self.small.entries.iter().chain(&self.large.entries);
        if entries.any(|entry| entry.value.has_factorial()) {
            self.record_skipped_pairs();
        }
        let (small, large) = (self.small.wholes(), self.large.wholes());
        let small = &small[..self.limit_columns(large.len(), small.len(), max_pairs)];
        let make = |row: usize, batch: &mut Vec<ValueEntry>| {
            let (x, row) = large[row];
            let columns = self.columns(row, sink.ceiling());
            for &(y, column) in small.iter().take_while(|&&(_, column)| column < columns) {
                for &(step, operation) in steps {
                    let (left, right) = step.arrange(y, x);
                    let made = operation.apply(left, right);
                    batch.extend(sink.consider(self, step, (column, row), made));
                }
            }
        };
        work.gather(large.len(), small.len() * steps.len(), make, |batch| sink.keep(batch))
    }
}
