//! Compact serialisations of rows and labels, for `#[serde(with = ...)]`. Stored data depends on
//! them.

use cooccur_transactions::{Labels, Rows};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// [`Rows`] as their sizes and their values.
pub mod rows {
    use super::{Deserialize, Deserializer, Rows, Serialize, Serializer};

    /// Writes them.
    pub fn serialize<S: Serializer>(rows: &Rows, out: S) -> Result<S::Ok, S::Error> {
        let sizes = Vec::from_iter(rows.iter().map(<[u32]>::len));
        (sizes, rows.values()).serialize(out)
    }

    /// Reads them.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rows, D::Error> {
        let (mut bounds, values): (Vec<usize>, _) = Deserialize::deserialize(from)?;
        bounds.insert(0, 0);
        (1..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        Ok(Rows::from_parts(bounds, values))
    }
}

/// [`Labels`] as a sequence of strings.
pub mod texts {
    use super::{Deserialize, Deserializer, Labels, Serializer};

    /// Writes them.
    pub fn serialize<S: Serializer>(texts: &Labels, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(texts.iter())
    }

    /// Reads them.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Labels, D::Error> {
        Ok(Vec::<&str>::deserialize(from)?.into_iter().collect())
    }
}
