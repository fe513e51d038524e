//! A grid as Python's own objects, so that pandas needs no Arrow library.

use std::cell::OnceCell;
use std::hash::{BuildHasher, Hash};

use cooccur::write::GridColumn;
use cooccur::{Rows, Texts};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyFrozenSet, PyList, PyString, PyTuple};

/// The name of a type, and the cells: a list, or for `q`, `d` and `?` the bytes of an array that
/// has this format in the module `struct`.
pub(super) fn column<'py>(
    data: &GridColumn,
    labels: &Strings<'_, 'py>,
    sets: bool,
) -> PyResult<(&'static str, Bound<'py, PyAny>)> {
    let py = labels.py;
    Ok(match data {
        GridColumn::Text(texts) => {
            let make = |text: &str| Some(text).filter(|it| !it.is_empty()).into_bound_py_any(py);
            ("text", sharing(py, texts.iter(), make)?.into_any())
        }
        GridColumn::Integer(numbers) => ("q", packed(py, numbers, |it| it.to_ne_bytes())?),
        GridColumn::Real(numbers) => ("d", packed(py, numbers, |it| it.to_ne_bytes())?),
        GridColumn::Items(lists) => ("items", labels.lists(lists, sets)?.into_any()),
        GridColumn::Boolean(all) if all.contains(&None) => {
            ("truths", PyList::new(py, all)?.into_any())
        }
        GridColumn::Boolean(all) => ("?", packed(py, all, |&it| [u8::from(it == Some(true))])?),
    })
}

pub(super) fn packed<'py, T, const N: usize>(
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
        sharing(py, rows.iter(), |items| match sets {
            true => Ok(PyFrozenSet::new(py, items.iter().map(string))?.into_any()),
            false => Ok(PyTuple::new(py, items.iter().map(string))?.into_any()),
        })
    }
}

/// A list of the immutable objects that `make` gives. A value that was seen lately is not made
/// again: recommendations repeat a few rules millions of times.
fn sharing<'a, 'py, T: Hash + PartialEq + ?Sized + 'a>(
    py: Python<'py>,
    values: impl ExactSizeIterator<Item = &'a T>,
    make: impl Fn(&T) -> PyResult<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyList>> {
    const ROWS_PER_PLACE: usize = 16;
    const MOST_PLACES: usize = 1 << 16;
    let places = (values.len() / ROWS_PER_PLACE).min(MOST_PLACES).next_power_of_two();
    let mut recent: Vec<Option<(u64, &T, Bound<'py, PyAny>)>> = vec![None; places];
    let (list, hasher) = (PyList::empty(py), foldhash::fast::RandomState::default());
    for value in values {
        let hash = hasher.hash_one(value);
        match &mut recent[hash as usize & (places - 1)] {
            Some((known, seen, object)) if *known == hash && *seen == value => {
                list.append(&*object)?;
            }
            place => list.append(&place.insert((hash, value, make(value)?)).2)?,
        }
    }
    Ok(list)
}
