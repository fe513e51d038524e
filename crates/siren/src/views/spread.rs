//! From the entries of a sparse side to full columns.

use cooccur_input::{Fault, Problem};
use cooccur_table::{Categories, ColumnKind, RowSet, TruthValues, Values};

/// The limit on the memory of a sparse side once it is a full table.
const MOST_BYTES: usize = 4_000_000_000;

/// The rows of a full table.
pub(super) struct Spread<'a> {
    /// Each entity's row.
    pub(super) row_of: &'a [usize],
    pub(super) rows: usize,
}

impl Spread<'_> {
    pub(super) fn values<T: Copy>(
        &self,
        entities: impl IntoIterator<Item = u32>,
        values: Vec<T>,
        absent: T,
    ) -> Vec<T> {
        let mut all = vec![absent; self.rows];
        entities
            .into_iter()
            .zip(values)
            .for_each(|(entity, value)| all[self.row_of[entity as usize]] = value);
        all
    }

    /// An absent entry is false, zero or missing.
    pub(super) fn column(&self, entities: &[u32], values: Values) -> Values {
        let all = entities.iter().copied();
        match values {
            Values::Boolean(truth) => {
                let rows = |set: &RowSet| {
                    RowSet::from_rows(
                        self.rows,
                        set.iter().map(|at| self.row_of[entities[at] as usize]),
                    )
                };
                Values::Boolean(TruthValues::new(&rows(truth.yes()), &!&rows(&truth.unknown())))
            }
            Values::Numeric(numbers) => Values::Numeric(self.values(all, numbers, 0.0)),
            Values::Categorical(labels) => {
                let codes = self.values(all, labels.codes().to_vec(), Categories::MISSING);
                Values::Categorical(Categories::new(labels.levels().to_vec(), codes, false))
            }
        }
    }

    pub(super) fn check_size(&self, kinds: impl Iterator<Item = ColumnKind>) -> Result<(), Fault> {
        let bits: usize = kinds.map(|kind| if kind == ColumnKind::Boolean { 2 } else { 64 }).sum();
        let reason = "as a full table this would take more than 4 GB; leave out the rarest variables, or make them Boolean with type=B";
        if bits.saturating_mul(self.rows) / 8 > MOST_BYTES {
            Err(Problem::malformed(reason).into())
        } else {
            Ok(())
        }
    }
}
