//! Columns that come through the Arrow C stream interface, read in place.

use std::fmt::Display;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::types::{
    Decimal32Type, Decimal64Type, Decimal128Type, Decimal256Type, DecimalType, Float16Type,
    Float32Type, Float64Type,
};
use arrow_array::{
    Array, BooleanArray, GenericListArray, OffsetSizeTrait, RecordBatch, RecordBatchReader,
    downcast_integer_array, downcast_temporal_array,
};
use arrow_schema::{DataType, Field};
use cooccur::read::Marks;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;

use super::part::{Cell, Number, Part, coded, part};
use super::{Column, Kind};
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
    let column = |(position, field): (usize, &Field)| {
        let (name, data_type) = (field.name(), field.data_type());
        let arrays = batches.iter().map(|batch| batch.column(position));
        let parts = arrays.clone().map(|array| cells(array)).collect::<Option<_>>();
        let parts = parts.ok_or_else(|| {
            bad_data(format_args!("the column {name:?} is of type {data_type}; leave it out"))
        })?;
        let kind = match data_type {
            DataType::Boolean => Kind::Boolean,
            DataType::Dictionary(..) => {
                let scale = arrays.take(1).filter(|_| field.dict_is_ordered() == Some(true));
                let mut scale = scale.filter_map(|array| cells(array.as_any_dictionary().values()));
                Kind::categories(scale.next().as_deref())
            }
            _ if data_type.is_integer() || data_type.is_floating() => Kind::Numeric,
            _ => Kind::Text,
        };
        Ok((name.clone(), Column::new(parts, kind)))
    };
    schema.fields().iter().map(AsRef::as_ref).enumerate().map(column).collect()
}

/// The cells of an array, if its type has a spelling.
fn cells(array: &dyn Array) -> Option<Box<dyn Part>> {
    Some(match array.data_type() {
        DataType::Null => part(array.len(), (), |(), _| Cell::Missing),
        DataType::Boolean => Box::new(array.as_boolean().clone()),
        DataType::Float16 => {
            each(array.as_primitive::<Float16Type>(), |array, at| array.value(at).to_f32().cell())
        }
        DataType::Float32 => each(array.as_primitive::<Float32Type>(), |a, at| a.value(at).cell()),
        DataType::Float64 => each(array.as_primitive::<Float64Type>(), |a, at| a.value(at).cell()),
        DataType::Utf8 => each(array.as_string::<i32>(), |a, at| Cell::Text(a.value(at).into())),
        DataType::LargeUtf8 => {
            each(array.as_string::<i64>(), |a, at| Cell::Text(a.value(at).into()))
        }
        DataType::Utf8View => each(array.as_string_view(), |a, at| Cell::Text(a.value(at).into())),
        DataType::Binary => each(array.as_binary::<i32>(), |a, at| bytes(a.value(at))),
        DataType::LargeBinary => each(array.as_binary::<i64>(), |a, at| bytes(a.value(at))),
        DataType::BinaryView => each(array.as_binary_view(), |a, at| bytes(a.value(at))),
        DataType::FixedSizeBinary(_) => {
            each(array.as_fixed_size_binary(), |a, at| bytes(a.value(at)))
        }
        DataType::Decimal32(..) => decimals::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<Decimal256Type>(array),
        DataType::List(_) => lists(array.as_list::<i32>())?,
        DataType::LargeList(_) => lists(array.as_list::<i64>())?,
        DataType::Dictionary(..) => {
            let array = array.as_any_dictionary();
            coded(cells(array.keys())?, cells(array.values())?)
        }
        DataType::Date32 | DataType::Date64 => downcast_temporal_array! {
            array => each(array, |array, at| shown(array.value_as_date(at))),
            _ => return None,
        },
        DataType::Time32(_) | DataType::Time64(_) => downcast_temporal_array! {
            array => each(array, |array, at| shown(array.value_as_time(at))),
            _ => return None,
        },
        DataType::Timestamp(..) => downcast_temporal_array! {
            array => each(array, |array, at| shown(array.value_as_datetime(at))),
            _ => return None,
        },
        DataType::Duration(_) => downcast_temporal_array! {
            array => each(array, |array, at| shown(array.value_as_duration(at))),
            _ => return None,
        },
        _ => downcast_integer_array! {
            array => each(array, |array, at| array.value(at).cell()),
            _ => return None,
        },
    })
}

/// The cells of an array, of which `read` gives those that are not null.
fn each<A: Array + Clone + 'static>(
    array: &A,
    read: impl Fn(&A, usize) -> Cell<'_> + Send + Sync + 'static,
) -> Box<dyn Part> {
    part(array.len(), array.clone(), move |array, at| match array.is_null(at) {
        true => Cell::Missing,
        false => read(array, at),
    })
}

fn shown(value: Option<impl Display>) -> Cell<'static> {
    value.map_or(Cell::Missing, |value| Cell::Text(value.to_string().into()))
}

fn bytes(value: &[u8]) -> Cell<'_> {
    str::from_utf8(value)
        .map_or_else(|_| shown(Some(value.escape_ascii())), |it| Cell::Text(it.into()))
}

fn decimals<T: DecimalType>(array: &dyn Array) -> Box<dyn Part> {
    each(array.as_primitive::<T>(), |array, at| Cell::Text(array.value_as_string(at).into()))
}

/// Each list as JSON, which is one of the ways in which a file lists items in a cell.
fn lists<O: OffsetSizeTrait>(array: &GenericListArray<O>) -> Option<Box<dyn Part>> {
    Some(part(array.len(), (array.clone(), cells(array.values())?), |(array, items), at| {
        let [first, end] = [at, at + 1].map(|at| array.value_offsets()[at].as_usize());
        let texts = || Vec::from_iter((first..end).map(|item| items.cell(item).text()));
        shown(array.is_valid(at).then(|| serde_json::Value::from(texts())))
    }))
}

impl Part for BooleanArray {
    fn len(&self) -> usize {
        Array::len(self)
    }

    fn cell(&self, at: usize) -> Cell<'_> {
        if self.is_null(at) { Cell::Missing } else { Cell::Boolean(self.value(at)) }
    }

    fn mark(&self, cells: Range<usize>, start: usize, marks: &mut Marks) {
        let own = self.slice(cells.start, cells.len());
        let present = own.values().set_indices().filter(|&at| own.is_valid(at));
        marks.present.extend(present.map(|at| (start + cells.start + at) as u32));
        marks.missing += own.null_count();
    }
}
