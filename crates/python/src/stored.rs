//! The bytes inside a pickle. Later releases must read them, so they start with a version.

pub(crate) use cooccur::write::packed::{rows, texts};
use pyo3::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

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
