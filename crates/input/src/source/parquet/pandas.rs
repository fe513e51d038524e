//! What pandas notes about its index in a Parquet file.

use std::ops::Range;
use std::sync::Arc;

use arrow_array::{ArrayRef, Int64Array};
use serde_json::Value;

/// An index that is stored only as its start and its step.
pub(super) struct RangeIndex {
    pub(super) name: String,
    start: i64,
    step: i64,
}

impl RangeIndex {
    pub(super) fn values(&self, rows: Range<usize>) -> ArrayRef {
        let value = |row: usize| self.start.wrapping_add(self.step.wrapping_mul(row as i64));
        Arc::new(Int64Array::from_iter_values(rows.map(value)))
    }
}

/// Which of the columns with these `names` are the index, or else the range that is, unless that
/// only counts the rows.
pub(super) fn index(note: Option<&str>, names: &[String]) -> (Vec<usize>, Option<RangeIndex>) {
    let note: Value = note.and_then(|note| serde_json::from_str(note).ok()).unwrap_or_default();
    let levels = note["index_columns"].as_array().map_or(&[][..], Vec::as_slice);
    let stored = levels.iter().filter_map(|level| names.iter().position(|name| level == name));
    let range = levels.iter().find_map(|level| {
        let (start, step) = (level["start"].as_i64()?, level["step"].as_i64()?);
        let name = level["name"].as_str().filter(|name| !names.iter().any(|taken| taken == name));
        let is_plain = name.is_none() && (start, step) == (0, 1);
        (!is_plain).then(|| RangeIndex {
            name: name.unwrap_or("__index_level_0__").into(),
            start,
            step,
        })
    });
    (stored.collect(), range)
}
