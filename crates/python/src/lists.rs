//! Baskets from Python's own containers.

use cooccur::{Dictionary, Item, Rows};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyInt, PyList, PyString, PyTuple};

use crate::error::bad_data;

/// Whole numbers below this are looked up by position.
const SMALL: usize = 1 << 22;
const UNSEEN: Item = Item::MAX;
const BASKETS_BETWEEN_SIGNALS: usize = 1 << 14;

/// The function that gives the label of any value.
pub(crate) fn labeller(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    py.import("cooccur._labels")?.getattr("label")
}

/// The labels and the rows of an iterable of baskets.
pub(crate) fn number(baskets: &Bound<'_, PyAny>) -> PyResult<(Dictionary, Rows)> {
    let (dictionary, small, rows) = Default::default();
    let mut numbering = Numbering { dictionary, small, rows, label: labeller(baskets.py())? };
    for (position, basket) in baskets.try_iter()?.enumerate() {
        if position % BASKETS_BETWEEN_SIGNALS == 0 {
            baskets.py().check_signals()?;
        }
        numbering.push_basket(&basket?)?;
    }
    Ok((numbering.dictionary, numbering.rows))
}

/// Fails at lists that are the rows of a matrix.
pub(crate) fn check_items(dictionary: &Dictionary, rows: &Rows) -> PyResult<()> {
    let is_mark = |label| ["", "0", "1", "false", "true"].contains(&label);
    if dictionary.labels().iter().all(is_mark) && rows.iter().any(|row| row.len() > 2) {
        return Err(bad_data(
            "these lists hold only 0 and 1, or True and False, and not the items themselves; pass \
             a matrix as a NumPy array or a data frame",
        ));
    }
    Ok(())
}

struct Numbering<'py> {
    dictionary: Dictionary,
    /// The item of each small number.
    small: Vec<Item>,
    rows: Rows,
    label: Bound<'py, PyAny>,
}

impl Numbering<'_> {
    fn push_basket(&mut self, basket: &Bound<'_, PyAny>) -> PyResult<()> {
        if let Ok(list) = basket.cast_exact::<PyList>() {
            list.iter().try_for_each(|item| self.push_item(&item))?;
        } else if let Ok(tuple) = basket.cast_exact::<PyTuple>() {
            tuple.iter_borrowed().try_for_each(|item| self.push_item(&item))?;
        } else if !self.is_missing(basket) {
            self.items_of(basket)?.try_iter()?.try_for_each(|item| self.push_item(&item?))?;
        }
        self.rows.end_row();
        Ok(())
    }

    /// Whether `basket` is `None` or NaN, which is what pandas makes of splitting a missing text.
    fn is_missing(&self, basket: &Bound<'_, PyAny>) -> bool {
        basket.try_iter().is_err()
            && self.label.call1((basket,)).is_ok_and(|it| it.is_empty().unwrap_or(false))
    }

    /// Something that iterates over the items of a basket, and not over its letters or keys.
    fn items_of<'py>(&self, basket: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let misleads = basket.is_instance_of::<PyString>()
            || basket.is_instance_of::<PyBytes>()
            || basket.is_instance_of::<PyByteArray>()
            || basket.is_instance_of::<PyDict>();
        if misleads || basket.try_iter().is_err() {
            return Err(PyTypeError::new_err(format!(
                "the basket at index {} is of type {}, but a basket is a list of items, as in \
                 [[\"tea\", \"milk\"], [\"tea\"]]",
                self.rows.len(),
                basket.get_type().name()?
            )));
        }
        // An array's own scalars would each take the slow way.
        match basket.getattr_opt(pyo3::intern!(basket.py(), "tolist"))? {
            Some(to_list) => to_list.call0(),
            None => Ok(basket.clone()),
        }
    }

    #[inline]
    fn push_item(&mut self, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let item = if let Ok(text) = value.cast_exact::<PyString>() {
            self.dictionary.intern(text.to_str()?)
        } else if value.is_exact_instance_of::<PyInt>()
            && let Ok(number) = value.extract()
        {
            self.item_of(number)
        } else {
            self.dictionary.intern(self.label.call1((value,))?.cast::<PyString>()?.to_str()?)
        };
        self.rows.push_value(item);
        Ok(())
    }

    #[inline]
    fn item_of(&mut self, number: i64) -> Item {
        let place = usize::try_from(number).unwrap_or(SMALL);
        if let Some(&item) = self.small.get(place).filter(|&&item| item != UNSEEN) {
            return item;
        }
        let item = self.dictionary.intern(itoa::Buffer::new().format(number));
        if place < SMALL {
            self.small.resize(self.small.len().max(place + 1), UNSEEN);
            self.small[place] = item;
        }
        item
    }
}
