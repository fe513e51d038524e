//! The numbers of one saved pattern.

use cooccur_patterns::{Column, Counts, Evidence, Kind};

/// The columns that a pattern is rebuilt from.
pub(super) const STORED: [Column; 9] = [
    Column::Count,
    Column::LhsCount,
    Column::RhsCount,
    Column::Baskets,
    Column::Expected,
    Column::Precision,
    Column::Customers,
    Column::Holds,
    Column::Value,
];

/// The columns that give the counts away if those were deleted.
pub(super) const MEASURES: [Column; 3] = [Column::SUPPORT, Column::CONFIDENCE, Column::LIFT];

/// For each of [`STORED`], whether it is there.
pub(super) type Present = [bool; STORED.len()];

/// Which of [`STORED`] a header has.
pub(super) fn among(columns: &[(Column, usize)]) -> Present {
    STORED.map(|stored| columns.iter().any(|&(column, _)| column == stored))
}

/// The values of one row, by position in [`STORED`] and [`MEASURES`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Numbers {
    pub(super) stored: [Option<f64>; STORED.len()],
    pub(super) measures: [Option<f64>; MEASURES.len()],
}

impl Numbers {
    /// Where the value of `column` belongs, if it is of use.
    #[inline]
    pub(super) fn slot(&mut self, column: Column) -> Option<&mut Option<f64>> {
        let mut slots =
            STORED.iter().zip(&mut self.stored).chain(MEASURES.iter().zip(&mut self.measures));
        slots.find(|(own, _)| **own == column).map(|(_, slot)| slot)
    }

    /// The counts, and the number of baskets. Counts with fractions, which fuzzy rules have, come
    /// in the finest unit.
    #[inline]
    pub(super) fn counts(&self, kind: Kind) -> Result<(Counts, u32), String> {
        let [count, lhs, rhs, baskets, ..] = self.stored;
        let [support, confidence, lift] = self.measures;
        if let (Some(both), Some(lhs), Some(rhs)) = (count, lhs, rhs)
            && kind == Kind::Rules
            && [both, lhs, rhs].iter().any(|&sum| f64::from(sum as u32) != sum)
        {
            let rows = whole(Column::Baskets, baskets, || None)?;
            return fuzzy([both, lhs, rhs], rows).map(|counts| (counts, rows));
        }
        let both = whole(Column::Count, count, || None)?;
        let rows = whole(Column::Baskets, baskets, || Some(count? / support?))?;
        let counts = match kind {
            Kind::Itemsets => Counts::of_itemset(both, rows),
            Kind::Rules => Counts {
                both,
                lhs: whole(Column::LhsCount, lhs, || Some(count? / confidence?))?,
                rhs: whole(Column::RhsCount, rhs, || Some(confidence? * f64::from(rows) / lift?))?,
                rows,
            },
        };
        if counts.is_possible() { Ok((counts, rows)) } else { Err(impossible(rows)) }
    }

    /// A file may have lost some columns, but a precision or a verdict is what makes evidence.
    #[inline]
    pub(super) fn evidence(&self) -> Result<Option<Evidence>, String> {
        let [.., expected, precision, customers, holds, value] = self.stored;
        let customers = whole(Column::Customers, customers, || Some(0.0))?;
        Ok(precision.or(holds).map(|_| Evidence {
            precision: precision.unwrap_or(f64::NAN),
            expected: expected.unwrap_or(f64::NAN),
            customers,
            holds: holds == Some(1.0),
            value: value.unwrap_or(f64::NAN),
        }))
    }

    /// Which of the stored columns have a value.
    #[inline]
    pub(super) fn present(&self) -> Present {
        self.stored.map(|value| value.is_some())
    }
}

fn fuzzy(sums: [f64; 3], rows: u32) -> Result<Counts, String> {
    let unit = Counts::finest_unit(rows);
    let counts = Counts::of_sums(sums, rows, unit);
    let is_kept = |(count, sum): (u32, f64)| (f64::from(count) - sum * f64::from(unit)).abs() < 2.0;
    let is_possible = [counts.both, counts.lhs, counts.rhs].into_iter().zip(sums).all(is_kept);
    if is_possible { Ok(counts) } else { Err(impossible(rows)) }
}

fn impossible(rows: u32) -> String {
    format!("these counts cannot occur in {rows} baskets; the file was edited or cut short")
}

/// The count that is `given`, or else the one that the measures imply unless they were rounded.
#[inline]
fn whole(
    column: Column,
    given: Option<f64>,
    implied: impl FnOnce() -> Option<f64>,
) -> Result<u32, String> {
    let exact = |value: f64| Some(value as u32).filter(|&count| f64::from(count) == value);
    match given {
        Some(value) => exact(value).ok_or_else(|| format!("`{column}` is {value}, not a count")),
        None => implied()
            .filter(|value| (value - value.round()).abs() <= 1e-12 * value)
            .and_then(|value| exact(value.round()))
            .ok_or_else(|| {
                format!("`{column}` is missing; restore it, or measure the file on baskets again")
            }),
    }
}
