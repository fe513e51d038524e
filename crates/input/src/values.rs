//! What a cell says: a number, or whether an item is present.

pub(crate) use cooccur_table::number::{own_decimal_mark, parse as number};

const PRESENT: [&str; 12] =
    ["true", "yes", "t", "y", "x", "✓", "wahr", "ja", "vrai", "oui", "sí", "sim"];
const ABSENT: [&str; 11] =
    ["false", "no", "f", "n", "-", "–", "falsch", "nein", "faux", "non", "não"];
/// How R, pandas, Weka, SQL and Excel write a missing value.
const MISSING: [&str; 9] = ["", "na", "nan", "n/a", "#n/a", "<na>", "null", "none", "?"];

/// How a row of totals starts.
pub(crate) const TOTALS: [&str; 7] =
    ["total", "totals", "total:", "grand total", "sum", "summe", "gesamt"];

/// What stands in the place of an item in a row that sums up its basket.
pub(crate) const SUBTOTALS: [&str; 5] =
    ["subtotal", "sub-total", "sub total", "order total", "zwischensumme"];

/// A cell of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Present,
    Absent,
    Missing,
}

impl Mark {
    /// Reads true or false, a quantity, or a missing value.
    pub(crate) fn of(cell: &str) -> Option<Self> {
        // Whichever the decimal mark is, the sign is the same.
        match number(cell, '.') {
            Some(quantity) if quantity > 0.0 => Some(Self::Present),
            Some(_) => Some(Self::Absent),
            None if is_one_of(cell, &ABSENT) => Some(Self::Absent),
            None if is_one_of(cell, &PRESENT) => Some(Self::Present),
            None => is_placeholder(cell).then_some(Self::Missing),
        }
    }
}

/// Whether `cell` is one of the usual spellings of a missing value.
pub(crate) fn is_placeholder(cell: &str) -> bool {
    is_one_of(cell, &MISSING)
}

/// Whether `cell` is one of `words`, in any letter case.
#[inline]
pub(crate) fn is_one_of(cell: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(cell))
}
