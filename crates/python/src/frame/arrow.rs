//! Columns that come through the Arrow C stream interface, read in place.

use std::sync::Arc;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::FieldRef;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::Column;
use crate::error::bad_data;

/// The named columns of the stream in a capsule from `__arrow_c_stream__`.
pub(super) fn columns(capsule: &Bound<'_, PyCapsule>) -> PyResult<Vec<(String, Column)>> {
    let stream = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
    // SAFETY: By the Arrow PyCapsule interface, a capsule of this name holds such a stream, and the
    // consumer may move it out.
    #[expect(unsafe_code, reason = "the interface is one of C")]
    let stream = unsafe { FFI_ArrowArrayStream::from_raw(stream.cast().as_ptr()) };
    let reader = RecordBatchStreamReader::try_new(stream).map_err(bad_data)?;
    let schema = reader.schema();
    // A lazy producer computes here, perhaps on threads that need the GIL.
    let batches = capsule.py().detach(|| reader.collect::<Result<Vec<RecordBatch>, _>>());
    let batches = batches.map_err(bad_data)?;
    let column = |(position, field): (usize, &FieldRef)| {
        let chunks = batches.iter().map(|batch| Arc::clone(batch.column(position))).collect();
        (field.name().clone(), Column { field: (**field).clone(), chunks })
    };
    Ok(schema.fields().iter().enumerate().map(column).collect())
}
