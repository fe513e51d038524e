//! Parquet, with lists of items as lists of strings.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use cooccur_patterns::{Value, ValueType};
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;

use super::{Cell, Field, Listing, WriteError};

/// The key in a file's metadata under which [`VERSION`] stands.
pub(crate) const VERSION_KEY: &str = "cooccur.format_version";
/// Raised only when a column changes its meaning.
pub(crate) const VERSION: &str = "1";

pub(super) const ROWS_PER_GROUP: usize = 1 << 17;

pub(super) struct ParquetFile<W: Write + Send> {
    writer: SerializedFileWriter<W>,
    /// The dictionary's labels, made once and shared by the cells.
    labels: Vec<ByteArray>,
}

impl<W: Write + Send> ParquetFile<W> {
    pub(super) fn new(fields: &[Field], out: W) -> Result<Self, WriteError> {
        let declarations: String = fields.iter().copied().map(declaration).collect();
        let schema = parse_message_type(&format!("message results {{ {declarations} }}"))?;
        let version = KeyValue::new(VERSION_KEY.to_owned(), VERSION.to_owned());
        let properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_key_value_metadata(Some(vec![version]))
            .build();
        let writer = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;
        Ok(Self { writer, labels: Vec::new() })
    }

    /// Writes some rows of a listing, in groups of [`ROWS_PER_GROUP`].
    pub(super) fn append(
        &mut self,
        listing: &Listing<'_>,
        rows: Range<usize>,
    ) -> Result<(), WriteError> {
        if self.labels.is_empty() {
            self.labels = listing.dictionary().labels().iter().map(ByteArray::from).collect();
        }
        for first in rows.clone().step_by(ROWS_PER_GROUP) {
            let mut group = self.writer.next_row_group()?;
            for &field in listing.fields() {
                let mut column = group.next_column()?.expect("a column for each field");
                let own = first..rows.end.min(first + ROWS_PER_GROUP);
                let mut values = Values::default();
                own.for_each(|row| values.push(listing.cell(row, field), &self.labels));
                values.write(field, &mut column)?;
                column.close()?;
            }
            group.close()?;
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<W, WriteError> {
        Ok(self.writer.into_inner()?)
    }
}

fn declaration(field: Field) -> String {
    let name = field.name();
    match field.value_type() {
        None => format!("required binary {name} (STRING);"),
        Some(ValueType::Integer) => format!("required int64 {name};"),
        Some(ValueType::Real) => format!("required double {name};"),
        Some(ValueType::Items) => format!(
            "required group {name} (LIST) {{ \
             repeated group list {{ required binary element (STRING); }} }}"
        ),
    }
}

/// The cells of one column, in whichever of the vectors suits their type.
#[derive(Default)]
struct Values {
    texts: Vec<ByteArray>,
    integers: Vec<i64>,
    reals: Vec<f64>,
    /// For each item, 1; for each empty list, 0.
    definitions: Vec<i16>,
    /// For each of those, 0 if it starts a list and else 1.
    repetitions: Vec<i16>,
}

impl Values {
    fn push(&mut self, cell: Cell<'_>, labels: &[ByteArray]) {
        match cell {
            Cell::Text(text) => self.texts.push(ByteArray::from(&*text)),
            Cell::Value(Value::Integer(number)) => self.integers.push(number.into()),
            Cell::Value(Value::Real(number)) => self.reals.push(number),
            Cell::Value(Value::Items(items)) => {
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
        field: Field,
        column: &mut SerializedColumnWriter<'_>,
    ) -> Result<usize, ParquetError> {
        let Self { texts, integers, reals, definitions, repetitions } = self;
        match field.value_type() {
            None => column.typed::<ByteArrayType>().write_batch(texts, None, None),
            Some(ValueType::Integer) => {
                column.typed::<Int64Type>().write_batch(integers, None, None)
            }
            Some(ValueType::Real) => column.typed::<DoubleType>().write_batch(reals, None, None),
            Some(ValueType::Items) => {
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
