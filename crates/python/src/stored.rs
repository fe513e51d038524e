//! The bytes inside a pickle. Later releases must read them, so they start with a version.

use cooccur::{Rows, Texts};
use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::bad_data;

const VERSION: u8 = 1;

pub(crate) fn to_bytes(value: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(value, vec![VERSION]).expect("a vector takes any number of bytes")
}

pub(crate) fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    match bytes {
        [VERSION, rest @ ..] => postcard::from_bytes(rest).map_err(bad_data),
        _ => Err(bad_data("this was pickled by a later release of cooccur; upgrade to read it")),
    }
}

/// [`Rows`] as their sizes and their values.
pub(crate) mod rows {
    use super::{Deserialize, Deserializer, Rows, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(rows: &Rows, out: S) -> Result<S::Ok, S::Error> {
        let sizes = Vec::from_iter(rows.iter().map(<[u32]>::len));
        (sizes, rows.values()).serialize(out)
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Rows, D::Error> {
        let (mut bounds, values): (Vec<usize>, _) = Deserialize::deserialize(from)?;
        bounds.insert(0, 0);
        (1..bounds.len()).for_each(|at| bounds[at] += bounds[at - 1]);
        Ok(Rows::from_parts(bounds, values))
    }
}

/// [`Texts`] as a sequence of strings.
pub(crate) mod texts {
    use super::{Deserialize, Deserializer, Serializer, Texts};

    pub(crate) fn serialize<S: Serializer>(texts: &Texts, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(texts.iter())
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Texts, D::Error> {
        Ok(Vec::<&str>::deserialize(from)?.into_iter().collect())
    }
}
