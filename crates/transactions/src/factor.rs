//! A column of labels.

use std::sync::Arc;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::Labels;

/// A named column of labels, with one for each basket or for each item.
///
/// The labels are numbered in the order in which they first occur, and each one does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Factor {
    name: String,
    labels: Arc<Labels>,
    codes: Vec<u32>,
}

impl Factor {
    /// The code of a missing value.
    pub const MISSING: u32 = u32::MAX;

    /// A factor from each basket's or item's label.
    pub fn from_labels<S: AsRef<str>>(
        name: &str,
        labels: impl IntoIterator<Item = Option<S>>,
    ) -> Self {
        let (mut seen, mut used) = (HashMap::<String, u32>::default(), Labels::default());
        let mut code = |label: &str| {
            seen.get(label).copied().unwrap_or_else(|| {
                used.push(label);
                *seen.entry(label.to_owned()).or_insert(used.len() as u32 - 1)
            })
        };
        let codes = labels.into_iter().map(|it| it.map_or(Self::MISSING, |it| code(it.as_ref())));
        Self { name: name.to_owned(), codes: codes.collect(), labels: Arc::new(used) }
    }

    /// A factor from positions in `labels`, which are numbered anew. Any other code is missing.
    pub fn from_codes(name: &str, labels: &Labels, mut codes: Vec<u32>) -> Self {
        let (mut renumbered, mut used) = (vec![Self::MISSING; labels.len()], Labels::default());
        for code in &mut codes {
            *code = renumbered.get_mut(*code as usize).map_or(Self::MISSING, |new| {
                if *new == Self::MISSING {
                    *new = used.len() as u32;
                    used.push(&labels[*code as usize]);
                }
                *new
            });
        }
        Self { name: name.to_owned(), labels: Arc::new(used), codes }
    }

    /// The name of its column.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its different values.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// For each basket or item, a position in the labels, or [`Factor::MISSING`].
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// The label of the basket or the item at `place`.
    pub fn get(&self, place: usize) -> Option<&str> {
        let code = self.codes[place];
        (code != Self::MISSING).then(|| &self.labels[code as usize])
    }

    /// A factor of the baskets or items at these `places`. Any place past the end is missing.
    #[must_use]
    pub fn select(&self, places: &[usize]) -> Self {
        let code = |&place: &usize| self.codes.get(place).copied().unwrap_or(Self::MISSING);
        Self::from_codes(&self.name, &self.labels, places.iter().map(code).collect())
    }
}
