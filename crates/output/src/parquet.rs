//! Parquet, with lists of items as lists of strings.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use cooccur_patterns::saved::{VERSION, VERSION_KEY};
use cooccur_patterns::{Value, ValueType};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::{Cell, Heading, Sheet, WriteError};

pub(crate) const ROWS_PER_GROUP: usize = 1 << 17;

pub(crate) struct ParquetFile<W: Write + Send> {
    writer: SerializedFileWriter<W>,
    /// What is shown of the items, and their ids, made once and shared by the cells.
    labels: [Vec<ByteArray>; 2],
}

impl<W: Write + Send> ParquetFile<W> {
    pub(crate) fn new(headings: &[Heading<'_>], out: W) -> Result<Self, WriteError> {
        let columns = headings.iter().map(|&it| declaration(it).map(Arc::new));
        let columns = columns.collect::<Result<_, _>>()?;
        let schema = Type::group_type_builder("results").with_fields(columns).build()?;
        let version = KeyValue::new(VERSION_KEY.to_owned(), VERSION.to_owned());
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(Some(vec![version]))
            .build();
        let writer = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;
        Ok(Self { writer, labels: Default::default() })
    }

    /// Writes some rows of a sheet, in groups of [`ROWS_PER_GROUP`].
    pub(crate) fn append(
        &mut self,
        sheet: &impl Sheet,
        rows: Range<usize>,
    ) -> Result<(), WriteError> {
        if let Some(dictionary) = sheet.labels().filter(|_| self.labels[0].is_empty()) {
            self.labels = [dictionary.all_shown(), dictionary.labels()]
                .map(|texts| texts.iter().map(ByteArray::from).collect());
        }
        for first in rows.clone().step_by(ROWS_PER_GROUP) {
            let mut group = self.writer.next_row_group()?;
            for (position, heading) in sheet.headings().into_iter().enumerate() {
                let mut column = group.next_column()?.expect("a column for each heading");
                let own = first..rows.end.min(first + ROWS_PER_GROUP);
                let mut values = Values::default();
                own.for_each(|row| values.push(sheet.cell_at(row, position), &self.labels));
                values.write(heading, &mut column)?;
                column.close()?;
            }
            group.close()?;
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<W, WriteError> {
        Ok(self.writer.into_inner()?)
    }
}

fn declaration(Heading { name, value_type }: Heading<'_>) -> Result<Type, ParquetError> {
    let required = |name, physical| {
        Type::primitive_type_builder(name, physical).with_repetition(Repetition::REQUIRED)
    };
    let text = |name| {
        required(name, Physical::BYTE_ARRAY).with_logical_type(Some(LogicalType::String)).build()
    };
    let group = |name, repetition, inner: Type| {
        Type::group_type_builder(name).with_repetition(repetition).with_fields(vec![inner.into()])
    };
    match value_type {
        None => text(name),
        Some(ValueType::Integer) => required(name, Physical::INT64).build(),
        Some(ValueType::Boolean) => required(name, Physical::BOOLEAN).build(),
        Some(ValueType::Real) => required(name, Physical::DOUBLE).build(),
        Some(ValueType::Items | ValueType::Ids) => {
            let list = group("list", Repetition::REPEATED, text("element")?).build()?;
            let column = group(name, Repetition::REQUIRED, list);
            column.with_logical_type(Some(LogicalType::List)).build()
        }
    }
}

/// The cells of one column, in whichever of the vectors suits their type.
#[derive(Default)]
struct Values {
    texts: Vec<ByteArray>,
    integers: Vec<i64>,
    reals: Vec<f64>,
    truths: Vec<bool>,
    /// For each item, 1; for each empty list, 0.
    definitions: Vec<i16>,
    /// For each of those, 0 if it starts a list and else 1.
    repetitions: Vec<i16>,
}

impl Values {
    fn push(&mut self, cell: Cell<'_>, [shown, ids]: &[Vec<ByteArray>; 2]) {
        match cell {
            Cell::Text(text) => self.texts.push(ByteArray::from(&*text)),
            Cell::Value(Value::Integer(number)) => self.integers.push(number.into()),
            Cell::Value(Value::Real(number)) => self.reals.push(number),
            Cell::Value(Value::Boolean(truth)) => self.truths.push(truth),
            Cell::Value(list @ (Value::Items(items) | Value::Ids(items))) => {
                let labels = if matches!(list, Value::Ids(_)) { ids } else { shown };
                self.texts.extend(items.iter().map(|&item| labels[item as usize].clone()));
                for at in 0..items.len().max(1) {
                    self.definitions.push((!items.is_empty()).into());
                    self.repetitions.push((at > 0).into());
                }
            }
        }
    }

    fn write(
        &self,
        heading: Heading<'_>,
        column: &mut SerializedColumnWriter<'_>,
    ) -> Result<usize, ParquetError> {
        let Self { texts, integers, reals, truths, definitions, repetitions } = self;
        match heading.value_type {
            None => column.typed::<ByteArrayType>().write_batch(texts, None, None),
            Some(ValueType::Integer) => {
                column.typed::<Int64Type>().write_batch(integers, None, None)
            }
            Some(ValueType::Boolean) => column.typed::<BoolType>().write_batch(truths, None, None),
            Some(ValueType::Real) => column.typed::<DoubleType>().write_batch(reals, None, None),
            Some(ValueType::Items | ValueType::Ids) => {
                let column = column.typed::<ByteArrayType>();
                column.write_batch(texts, Some(definitions), Some(repetitions))
            }
        }
    }
}

impl From<ParquetError> for WriteError {
    /// Unwraps a failure of the destination, so that a closed pipe is still known as one.
    fn from(error: ParquetError) -> Self {
        Self::Io(match error {
            ParquetError::External(cause) => {
                cause.downcast::<io::Error>().map_or_else(io::Error::other, |cause| *cause)
            }
            error => io::Error::other(error),
        })
    }
}
