//! Truth values that may be unknown.

use crate::RowSet;

/// For each row of a table, whether something is true, false or unknown.
///
/// The operations are Kleene's: false and unknown is false, and true or unknown is true.
///
/// ```
/// use cooccur_table::TruthValues;
///
/// let a = TruthValues::from_iter([Some(true), Some(false), None]);
/// let unknown = TruthValues::from_iter([None; 3]);
/// assert_eq!(a.and(&unknown), TruthValues::from_iter([None, Some(false), None]));
/// assert_eq!(a.or(&unknown).negated(), TruthValues::from_iter([Some(false), None, None]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TruthValues {
    yes: RowSet,
    no: RowSet,
}

impl TruthValues {
    /// True in `holds` and false elsewhere, but unknown outside `known`.
    pub fn new(holds: &RowSet, known: &RowSet) -> Self {
        Self { yes: known & holds, no: known - holds }
    }

    /// True in `yes`, and false everywhere else.
    pub fn certain(yes: RowSet) -> Self {
        Self { no: !&yes, yes }
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.yes.rows()
    }

    /// The rows where it is true.
    pub fn yes(&self) -> &RowSet {
        &self.yes
    }

    /// The rows where it is false.
    pub fn no(&self) -> &RowSet {
        &self.no
    }

    /// The rows where it is true or false.
    pub fn known(&self) -> RowSet {
        &self.yes | &self.no
    }

    /// The rows where it is unknown.
    pub fn unknown(&self) -> RowSet {
        !&self.known()
    }

    /// The value in one row.
    #[inline]
    pub fn get(&self, row: usize) -> Option<bool> {
        let yes = self.yes.contains(row);
        (yes || self.no.contains(row)).then_some(yes)
    }

    /// The conjunction.
    #[must_use]
    pub fn and(&self, other: &Self) -> Self {
        Self { yes: &self.yes & &other.yes, no: &self.no | &other.no }
    }

    /// The disjunction.
    #[must_use]
    pub fn or(&self, other: &Self) -> Self {
        Self { yes: &self.yes | &other.yes, no: &self.no & &other.no }
    }

    /// The negation.
    #[must_use]
    pub fn negated(self) -> Self {
        Self { yes: self.no, no: self.yes }
    }
}

impl FromIterator<Option<bool>> for TruthValues {
    fn from_iter<I: IntoIterator<Item = Option<bool>>>(values: I) -> Self {
        let values: Vec<Option<bool>> = values.into_iter().collect();
        let rows_with = |wanted| RowSet::from_values(&values, |&value| value == Some(wanted));
        Self { yes: rows_with(true), no: rows_with(false) }
    }
}
