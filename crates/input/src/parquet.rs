//! A Parquet file.

use std::fs::File;
use std::iter;
use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;

use super::error::Fault;
use super::input::Input;
use super::{Problem, Records, Source};

pub(crate) fn open(source: &Source) -> Result<Input<'static>, Fault> {
    let reader: Box<dyn FileReader> = match source {
        Source::File(path)
            if path.is_file() && path.extension().is_some_and(|end| end == "parquet") =>
        {
            let file = File::open(path).map_err(Problem::Io)?;
            Box::new(guarded(|| SerializedFileReader::new(file))?)
        }
        _ => {
            let bytes = bytes::Bytes::from(source.content()?);
            Box::new(guarded(|| SerializedFileReader::new(bytes))?)
        }
    };
    let columns = reader.metadata().file_metadata().schema().get_fields();
    let names: Vec<String> = columns.iter().map(|column| column.name().to_owned()).collect();
    let mut rows = RowIter::from_file_into(reader);
    let mut next_batch = move || {
        let mut records = Records::default();
        while !records.is_full()
            && let Some(row) = rows.next()
        {
            row?.get_column_iter().try_for_each(|(_, field)| push(field, &mut records))?;
            records.end_row();
        }
        Ok((records.len() > 0).then_some(records))
    };
    Input::from_frame(&names, iter::from_fn(move || guarded(&mut next_batch).transpose()))
}

/// The `parquet` crate panics at some damaged files, and at types that it does not convert.
fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, Problem> {
    let outcome = catch_unwind(AssertUnwindSafe(read));
    outcome.map_err(|_| Problem::damaged("it cannot be decoded"))?.map_err(problem)
}

/// What an error of the `parquet` crate means to the user.
pub(crate) fn problem(error: ParquetError) -> Problem {
    match error.to_string().split_once("Disabled feature at compile time: ") {
        Some((_, codec)) => Problem::Malformed(format!(
            "Parquet compressed with {codec} is not read; save it with snappy, zstd, gzip or lz4"
        )),
        None => Problem::damaged(error),
    }
}

fn push(field: &Field, records: &mut Records) -> Result<(), ParquetError> {
    match field {
        Field::Str(text) => records.push_text(text),
        Field::ListInternal(list) => {
            let items: Vec<String> = list.elements().iter().map(text).collect();
            let list =
                serde_json::to_string(&items).map_err(|e| ParquetError::External(e.into()))?;
            records.push_text(&list);
        }
        Field::Null | Field::Float(_) | Field::Double(_) | Field::Bytes(_) => {
            records.push_text(&text(field));
        }
        other => records.push_cell(other),
    }
    Ok(())
}

fn text(field: &Field) -> String {
    match field {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        // A column of ids with gaps is often stored as floats: 17850.0 is the id 17850.
        Field::Float(number) if !number.is_nan() => number.to_string(),
        Field::Double(number) if !number.is_nan() => number.to_string(),
        Field::Float(_) | Field::Double(_) => String::new(),
        Field::Bytes(bytes) => match bytes.as_utf8() {
            Ok(text) => text.to_owned(),
            Err(_) => bytes.data().escape_ascii().to_string(),
        },
        other => other.to_string(),
    }
}
