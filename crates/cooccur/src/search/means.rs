//! The conditions under which a mean differs, as typed columns.

use cooccur_dig::{Effect, Subgroup};
use cooccur_output::{Cell, Heading, Sheet};
use cooccur_patterns::{Value, ValueType};
use cooccur_transactions::{Dictionary, Item};

const HEADINGS: [(&str, ValueType); 5] = [
    ("lhs", ValueType::Items),
    ("count", ValueType::Integer),
    ("mean", ValueType::Real),
    ("rest_mean", ValueType::Real),
    ("p_value", ValueType::Real),
];

/// The results for a numeric target, ready to be written or shown.
#[derive(Clone, Debug)]
pub struct Means {
    labels: Dictionary,
    /// The condition, its rows, and then the other columns.
    pub(crate) rows: Vec<(Vec<Item>, u32, [f64; 3])>,
}

impl Means {
    pub(super) fn new(found: &[Subgroup]) -> Self {
        let mut labels = Dictionary::default();
        let row = |subgroup: &Subgroup| {
            let Effect::Mean { count, mean, rest_mean } = subgroup.effect else { return None };
            let lhs = subgroup.lhs.iter().map(|label| labels.intern(label)).collect();
            Some((lhs, count, [mean, rest_mean, subgroup.p_value]))
        };
        Self { rows: found.iter().filter_map(row).collect(), labels }
    }
}

impl Sheet for Means {
    fn headings(&self) -> Vec<Heading<'_>> {
        HEADINGS.map(|(name, value_type)| Heading { name, value_type: Some(value_type) }).into()
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(&self.labels)
    }

    fn rows(&self) -> usize {
        self.rows.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let (lhs, count, numbers) = &self.rows[row];
        Cell::Value(match column {
            0 => Value::Items(lhs),
            1 => Value::Integer(*count),
            _ => Value::Real(numbers[column - 2]),
        })
    }
}
