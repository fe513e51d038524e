//! Implications between predicates that the user knows already.

use cooccur_table::{Table, TableError};

/// Implications between columns, each as its premises followed by its conclusion.
#[derive(Debug, Default)]
pub(crate) struct Exclusions(Vec<Vec<usize>>);

impl Exclusions {
    pub(crate) fn new(implications: &[Vec<String>], table: &Table) -> Result<Self, TableError> {
        let columns = |names: &Vec<String>| names.iter().map(|name| table.position(name)).collect();
        implications.iter().map(columns).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The `given` columns, and all that follow from them.
    pub(crate) fn closure(&self, given: impl Iterator<Item = usize>) -> Vec<usize> {
        let mut known: Vec<usize> = given.collect();
        loop {
            let before = known.len();
            for (conclusion, premises) in self.0.iter().filter_map(|rule| rule.split_last()) {
                if premises.iter().all(|it| known.contains(it)) && !known.contains(conclusion) {
                    known.push(*conclusion);
                }
            }
            if known.len() == before {
                return known;
            }
        }
    }

    /// Whether one column of a condition follows from the others.
    pub(crate) fn is_redundant(&self, condition: &[usize]) -> bool {
        condition.iter().any(|member| {
            self.closure(condition.iter().copied().filter(|other| other != member)).contains(member)
        })
    }
}
