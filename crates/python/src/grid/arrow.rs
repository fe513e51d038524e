//! A grid as an Arrow stream of one batch.

use std::sync::Arc;

use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, LargeListArray, LargeStringArray,
    RecordBatch, RecordBatchIterator, RecordBatchOptions,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Field, Schema};
use cooccur::Texts;
use rayon::prelude::*;

use super::{Data, Grid};

pub(super) fn stream(grid: &Grid) -> FFI_ArrowArrayStream {
    let column = |(name, data): &(String, Data)| {
        let array = array(data, &grid.labels);
        (Field::new(name, array.data_type().clone(), true), array)
    };
    let (fields, arrays): (Vec<_>, _) = grid.columns.par_iter().map(column).unzip();
    let schema = Arc::new(Schema::new(fields));
    let options = RecordBatchOptions::new().with_row_count(Some(grid.rows));
    let batch = RecordBatch::try_new_with_options(schema.clone(), arrays, &options);
    FFI_ArrowArrayStream::new(Box::new(RecordBatchIterator::new([batch], schema)))
}

fn array(data: &Data, labels: &Texts) -> ArrayRef {
    match data {
        Data::Text(texts) => {
            let texts = texts.iter().map(|text| Some(text).filter(|text| !text.is_empty()));
            Arc::new(LargeStringArray::from_iter(texts))
        }
        Data::Integer(numbers) => Arc::new(Int64Array::from(numbers.clone())),
        Data::Real(numbers) => Arc::new(Float64Array::from(numbers.clone())),
        Data::Boolean(truths) => Arc::new(BooleanArray::from_iter(truths)),
        Data::Items(lists) => {
            let items = lists.values().iter().map(|&item| &labels[item as usize]);
            Arc::new(LargeListArray::new(
                Arc::new(Field::new_list_field(DataType::LargeUtf8, true)),
                OffsetBuffer::new(lists.bounds().iter().map(|&bound| bound as i64).collect()),
                Arc::new(LargeStringArray::from_iter_values(items)),
                None,
            ))
        }
    }
}
