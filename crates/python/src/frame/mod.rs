//! The columns of a data frame of any library, as Arrow arrays. None is made dense.

mod arrow;
mod numpy;

use std::sync::Arc;

use arrow_array::types::{Int32Type, Int64Type};
use arrow_array::{
    ArrayRef, DictionaryArray, Int32Array, Int64Array, LargeListArray, LargeStringArray, RunArray,
    UInt32Array,
};
use arrow_buffer::{NullBuffer, OffsetBuffer};
use arrow_schema::{DataType, Field};
use cooccur::read::{Frame, Source};
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyCapsule;

use crate::error::bad_data;
use crate::lists;

/// One column of a data frame.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Column {
    /// What it says of its own type.
    field: Field,
    chunks: Vec<ArrayRef>,
}

#[pymethods]
impl Column {
    #[staticmethod]
    fn of_arrow(capsule: &Bound<'_, PyCapsule>) -> PyResult<Vec<(String, Self)>> {
        arrow::columns(capsule)
    }

    #[staticmethod]
    fn of_numbers(array: &Bound<'_, PyAny>) -> PyResult<Self> {
        numpy::numbers(array).map(Self::of)
    }

    /// Booleans, eight to a byte.
    #[staticmethod]
    fn of_bits(bytes: &Bound<'_, PyAny>, len: usize) -> PyResult<Self> {
        numpy::bits(bytes, len).map(Self::of)
    }

    /// Ticks of NumPy's `unit` since 1970.
    #[staticmethod]
    fn of_times(ticks: &Bound<'_, PyAny>, unit: &str) -> PyResult<Self> {
        numpy::times(ticks, unit).map(Self::of)
    }

    /// Runs, each with the row before which it `ends`, and one of the `values`.
    #[staticmethod]
    fn of_runs(py: Python<'_>, ends: PyBuffer<i64>, values: &Self) -> PyResult<Self> {
        let runs = RunArray::<Int64Type>::try_new(&ends.to_vec(py)?.into(), &values.chunks[0]);
        Ok(Self::of(Arc::new(runs.map_err(bad_data)?)))
    }

    /// Positions in `levels`, or -1. `ordered` is `None` unless they are categories.
    #[staticmethod]
    fn of_codes(
        py: Python<'_>,
        codes: PyBuffer<i32>,
        levels: Vec<PyBackedStr>,
        ordered: Option<bool>,
    ) -> PyResult<Self> {
        let codes = codes.to_vec(py)?;
        let known = NullBuffer::from_iter(codes.iter().map(|&code| code >= 0));
        let levels = Arc::new(LargeStringArray::from_iter_values(levels));
        let coded = DictionaryArray::<Int32Type>::try_new(
            Int32Array::new(codes.into(), Some(known)),
            levels,
        );
        let Self { field, chunks } = Self::of(Arc::new(coded.map_err(bad_data)?));
        let field = match ordered {
            Some(ordered) => field.with_dict_is_ordered(ordered),
            None => field.with_data_type(DataType::LargeUtf8),
        };
        Ok(Self { field, chunks })
    }

    #[staticmethod]
    fn of_lists(lists: &Bound<'_, PyAny>) -> PyResult<Self> {
        let (dictionary, rows) = lists::number(lists)?;
        let (bounds, items) = rows.into_parts();
        let labels = Arc::new(LargeStringArray::from_iter_values(dictionary.labels().iter()));
        let items: ArrayRef = Arc::new(DictionaryArray::new(UInt32Array::from(items), labels));
        let offsets = OffsetBuffer::new(bounds.into_iter().map(|bound| bound as i64).collect());
        let field = Arc::new(Field::new_list_field(items.data_type().clone(), true));
        Ok(Self::of(Arc::new(LargeListArray::new(field, offsets, items, None))))
    }

    /// A column of the same length that counts from 0.
    fn positions(&self) -> Self {
        let len: usize = self.chunks.iter().map(|chunk| chunk.len()).sum();
        Self::of(Arc::new(Int64Array::from_iter_values(0..len as i64)))
    }
}

impl Column {
    fn of(array: ArrayRef) -> Self {
        Self { field: Field::new("", array.data_type().clone(), true), chunks: vec![array] }
    }
}

/// Columns with their names, as the package hands them over.
pub(crate) type Columns = Vec<(String, Py<Column>)>;

/// The frame that messages call `name`, of whose `columns` the first `index` name the rows.
pub(crate) fn source(name: &str, columns: &Columns, index: usize) -> cooccur::Result<Source> {
    let named = |(name, column): &(String, Py<Column>)| {
        let Column { field, chunks } = column.get();
        (Arc::new(field.clone().with_name(name)), chunks.clone())
    };
    Ok(Source::Frame(Frame::new(name, columns.iter().map(named).collect())?.with_index(index)))
}
