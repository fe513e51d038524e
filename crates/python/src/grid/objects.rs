//! A grid as Python's own objects, so that pandas needs no Arrow library.

use std::cell::OnceCell;

use cooccur::{Rows, Texts};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyFrozenSet, PyList, PyString, PyTuple};

use super::Data;

/// The name of a type, and the cells: a list, or for `q`, `d` and `?` the bytes of an array that
/// has this format in the module `struct`.
pub(super) fn column<'py>(
    data: &Data,
    labels: &Strings<'_, 'py>,
    sets: bool,
) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
    let py = labels.py;
    Ok(match data {
        Data::Text(texts) => {
            let texts = texts.iter().map(|text| Some(text).filter(|text| !text.is_empty()));
            ("text", PyList::new(py, texts)?.into_any())
        }
        Data::Integer(numbers) => ("q", packed(py, numbers, |it| it.to_ne_bytes())?),
        Data::Real(numbers) => ("d", packed(py, numbers, |it| it.to_ne_bytes())?),
        Data::Items(lists) => ("items", labels.lists(lists, sets)?.into_any()),
        Data::Boolean(all) if all.contains(&None) => ("truths", PyList::new(py, all)?.into_any()),
        Data::Boolean(all) => ("?", packed(py, all, |&it| [u8::from(it == Some(true))])?),
    })
}

fn packed<'py, T, const N: usize>(
    py: Python<'py>,
    values: &[T],
    bytes_of: impl Fn(&T) -> [u8; N],
) -> PyResult<Bound<'py, PyAny>> {
    let fill = |bytes: &mut [u8]| {
        bytes.as_chunks_mut().0.iter_mut().zip(values).for_each(|(to, it)| *to = bytes_of(it));
        Ok(())
    };
    Ok(PyByteArray::new_with(py, N * values.len(), fill)?.into_any())
}

/// Labels as Python's strings, each made once, when it is first needed.
pub(crate) struct Strings<'a, 'py> {
    py: Python<'py>,
    labels: &'a Texts,
    made: Vec<OnceCell<Bound<'py, PyString>>>,
}

impl<'a, 'py> Strings<'a, 'py> {
    pub(crate) fn new(py: Python<'py>, labels: &'a Texts) -> Self {
        Self { py, labels, made: vec![OnceCell::new(); labels.len()] }
    }

    /// A list with the items of each row, as a tuple or as a frozen set.
    pub(crate) fn lists(&self, rows: &Rows, sets: bool) -> PyResult<Bound<'py, PyList>> {
        let py = self.py;
        let string = |&item: &u32| {
            self.made[item as usize].get_or_init(|| PyString::new(py, &self.labels[item as usize]))
        };
        let list = PyList::empty(py);
        for items in rows.iter().map(|items| items.iter().map(string)) {
            match sets {
                true => list.append(PyFrozenSet::new(py, items)?)?,
                false => list.append(PyTuple::new(py, items)?)?,
            }
        }
        Ok(list)
    }
}
