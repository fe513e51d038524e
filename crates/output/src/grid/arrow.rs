//! A grid as an Arrow batch.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int64Array, LargeListArray, LargeStringArray,
    RecordBatch, RecordBatchOptions,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::{DataType, Field, Schema};
use cooccur_transactions::Labels;
use rayon::prelude::*;

use super::{Grid, GridColumn};

impl Grid {
    /// The same columns for Arrow, with items as lists of strings.
    pub fn to_arrow(&self) -> RecordBatch {
        let column = |(name, data): &(String, GridColumn)| {
            let array = array(data, &self.labels);
            (Field::new(name, array.data_type().clone(), true), array)
        };
        let (fields, arrays): (Vec<_>, _) = self.columns.par_iter().map(column).unzip();
        let schema = Arc::new(Schema::new(fields));
        let options = RecordBatchOptions::new().with_row_count(Some(self.rows));
        let batch = RecordBatch::try_new_with_options(schema, arrays, &options);
        batch.expect("each column has its field and all rows")
    }
}

fn array(data: &GridColumn, labels: &Labels) -> ArrayRef {
    match data {
        GridColumn::Text(texts) => {
            let texts = texts.iter().map(|text| Some(text).filter(|text| !text.is_empty()));
            Arc::new(LargeStringArray::from_iter(texts))
        }
        GridColumn::Integer(numbers) => Arc::new(Int64Array::from(numbers.clone())),
        GridColumn::Real(numbers) => Arc::new(Float64Array::from(numbers.clone())),
        GridColumn::Boolean(truths) => Arc::new(BooleanArray::from_iter(truths)),
        GridColumn::Items(lists) => {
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
