//! Arrays that NumPy holds, read in place through the buffer protocol.

use std::panic::AssertUnwindSafe;
use std::ptr::NonNull;
use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, make_array};
use arrow_buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::{DataType, TimeUnit};
use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::error::bad_data;

/// The numbers of a flat array in the machine's byte order.
pub(super) fn numbers(array: &Bound<'_, PyAny>) -> PyResult<ArrayRef> {
    let (bytes, element) = shared(array)?;
    let kind = match element {
        ElementType::SignedInteger { bytes: 1 } => DataType::Int8,
        ElementType::SignedInteger { bytes: 2 } => DataType::Int16,
        ElementType::SignedInteger { bytes: 4 } => DataType::Int32,
        ElementType::SignedInteger { bytes: 8 } => DataType::Int64,
        ElementType::UnsignedInteger { bytes: 1 } => DataType::UInt8,
        ElementType::UnsignedInteger { bytes: 2 } => DataType::UInt16,
        ElementType::UnsignedInteger { bytes: 4 } => DataType::UInt32,
        ElementType::UnsignedInteger { bytes: 8 } => DataType::UInt64,
        ElementType::Float { bytes: 4 } => DataType::Float32,
        ElementType::Float { bytes: 8 } => DataType::Float64,
        _ => return Err(unsuitable()),
    };
    of_type(kind, bytes, None)
}

pub(super) fn bits(array: &Bound<'_, PyAny>, len: usize) -> PyResult<ArrayRef> {
    Ok(Arc::new(BooleanArray::from(BooleanBuffer::new(shared(array)?.0, 0, len))))
}

pub(super) fn times(array: &Bound<'_, PyAny>, unit: &str) -> PyResult<ArrayRef> {
    let unit = match unit {
        "s" => TimeUnit::Second,
        "ms" => TimeUnit::Millisecond,
        "us" => TimeUnit::Microsecond,
        _ => TimeUnit::Nanosecond,
    };
    let (bytes, _) = shared(array)?;
    // The least number stands for a missing time.
    let ticks = bytes.typed_data::<i64>();
    let known = BooleanBuffer::collect_bool(ticks.len(), |at| ticks[at] != i64::MIN);
    of_type(DataType::Timestamp(unit, None), bytes, Some(known.into()))
}

fn of_type(kind: DataType, bytes: Buffer, known: Option<NullBuffer>) -> PyResult<ArrayRef> {
    let len = bytes.len() / kind.primitive_width().ok_or_else(unsuitable)?;
    let data = ArrayData::builder(kind).len(len).add_buffer(bytes).nulls(known).align_buffers(true);
    data.build().map(make_array).map_err(bad_data)
}

/// The bytes of a contiguous array, which it keeps alive.
#[expect(unsafe_code, reason = "a copy of a frame would take longer than reading it")]
fn shared(array: &Bound<'_, PyAny>) -> PyResult<(Buffer, ElementType)> {
    let buffer = PyUntypedBuffer::get(array)?;
    let start = NonNull::new(buffer.buf_ptr().cast()).filter(|_| buffer.is_c_contiguous());
    let (len, element) = (buffer.len_bytes(), ElementType::from_format(buffer.format()));
    let (start, owner) = (start.ok_or_else(unsuitable)?, Arc::new(AssertUnwindSafe(buffer)));
    // SAFETY: A contiguous buffer has `len` bytes from its start, which its exporter keeps in place
    // until `owner` releases it.
    Ok((unsafe { Buffer::from_custom_allocation(start, len, owner) }, element))
}

fn unsuitable() -> PyErr {
    PyTypeError::new_err("expected a contiguous array of numbers")
}
