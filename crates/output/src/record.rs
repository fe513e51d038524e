//! Results that are one record, such as a description or a fit.

use std::fmt::Display;
use std::io::{self, Write};

use cooccur_patterns::{Control, Value, ValueType};
use serde::Serialize;

use crate::{Cell, Format, Heading, Sheet, WriteError};

/// A result in three forms: it displays for people, serialises as JSON, and has pairs for tables.
pub trait Record: Display + Serialize {
    /// Its numbers, each with a name that starts with a word of ours, and never with the user's.
    fn pairs(&self) -> Vec<(String, f64)>;
}

/// Writes a record as JSON or JSONL, or its pairs as CSV, TSV or Parquet, and gives `out` back.
pub fn record<W: Write + Send>(
    record: &impl Record,
    format: Format,
    mut out: W,
) -> Result<W, WriteError> {
    let text = match format {
        Format::Json => serde_json::to_string_pretty(record).map_err(io::Error::from)? + "\n",
        Format::Jsonl => serde_json::to_string(record).map_err(io::Error::from)? + "\n",
        Format::Csv => delimited(record, b',')?,
        Format::Tsv => delimited(record, b'\t')?,
        _ => return crate::sheet(&Pairs(record.pairs()), format, out, &Control::new()),
    };
    out.write_all(text.as_bytes())?;
    Ok(out)
}

/// Unlike a sheet's column of reals, it writes whole numbers without a decimal point.
fn delimited(record: &impl Record, separator: u8) -> io::Result<String> {
    let mut rows = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    rows.write_record(["name", "value"])?;
    for (name, value) in record.pairs() {
        rows.write_record([&name, format!("{value:?}").trim_end_matches(".0")])?;
    }
    let bytes = rows.into_inner().map_err(csv::IntoInnerError::into_error)?;
    Ok(String::from_utf8(bytes).expect("the cells are text"))
}

struct Pairs(Vec<(String, f64)>);

impl Sheet for Pairs {
    fn headings(&self) -> Vec<Heading<'_>> {
        let columns = [("name", None), ("value", Some(ValueType::Real))];
        columns.map(|(name, value_type)| Heading { name, value_type }).into()
    }

    fn rows(&self) -> usize {
        self.0.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let (name, value) = &self.0[row];
        if column == 0 { Cell::Text(name.into()) } else { Cell::Value(Value::Real(*value)) }
    }
}
