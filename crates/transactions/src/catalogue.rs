//! What a product table says of items.

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};

use crate::{Factor, Labels};

/// What a product table says of each item of a [`Dictionary`](crate::Dictionary). The fields are
/// those of [`Facts`](crate::Facts), by which baskets get theirs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalogue {
    /// The name to show.
    pub names: Option<Factor>,
    /// The value at each level of a hierarchy, such as the category.
    pub levels: Vec<Factor>,
    /// The value at the level of which a result must span two values or more.
    pub across: Option<Factor>,
}

impl Catalogue {
    /// The catalogue of the items at these `places`. Nothing is known of a place past the end.
    pub(crate) fn select(&self, places: &[usize]) -> Self {
        let select = |factor: &Factor| factor.select(places);
        Self {
            names: self.names.as_ref().map(select),
            levels: self.levels.iter().map(select).collect(),
            across: self.across.as_ref().map(select),
        }
    }

    /// A different text for each of the items that have these `labels`, if there are names.
    pub(crate) fn shown(&self, labels: &Labels) -> Option<Labels> {
        let names = self.names.as_ref()?;
        let mut bearers = HashMap::<&str, u32>::default();
        for (item, label) in labels.iter().enumerate() {
            *bearers.entry(names.get(item).unwrap_or(label)).or_default() += 1;
        }
        let mut made = HashSet::default();
        let text = |(item, label): (usize, &str)| match names.get(item) {
            Some(name) if bearers[name] > 1 => {
                // Another item may really be called `tea (7)`.
                let mut text = format!("{name} ({label})");
                while bearers.contains_key(&*text) || !made.insert(text.clone()) {
                    text = format!("{text} ({label})");
                }
                text
            }
            name => name.unwrap_or(label).to_owned(),
        };
        Some(labels.iter().enumerate().map(text).collect())
    }
}
