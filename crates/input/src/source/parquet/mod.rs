//! A Parquet file, decoded to Arrow arrays on all threads.

mod pandas;
mod stored;

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::{ArrayRef, RecordBatch, new_empty_array};
use arrow_schema::FieldRef;
use cooccur_message::{message, quoted};
use cooccur_patterns::saved::{VERSION, VERSION_KEY};
use hashbrown::HashMap;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use rayon::prelude::*;

use self::pandas::RangeIndex;
use self::stored::Stored;
use super::{Feed, Input, Origin, Source, Task, Wanted, arrow};
use crate::Problem;
use crate::columns::{self, Column, Grid, Records, Type, Typed};
use crate::error::Fault;

/// The most rows and cells in a batch.
const ROWS_PER_BATCH: usize = 1 << 14;
const CELLS_PER_BATCH: usize = 1 << 22;
/// Wide tables share this many decoders among their columns.
const MOST_DECODERS: usize = 16;

/// Opens the `bytes` of `source`, which are those on the disk if it `is_plain`.
pub(super) fn open(source: &Source, is_plain: bool, bytes: impl Read) -> Result<Input, Fault> {
    let path = source.paths().next();
    let stored = match path.filter(|path| is_plain && path.is_file()) {
        Some(path) => Stored::File(path.into(), path.metadata()?.len()),
        None => Stored::Memory(super::whole(bytes)?.into()),
    };
    let metadata = guarded(|| ArrowReaderMetadata::load(&stored, ArrowReaderOptions::new()))?;
    let file = Arc::new(ParquetFile { stored, metadata });
    if let Some(version) = file.note(VERSION_KEY).filter(|&version| version != VERSION) {
        return Err(message!("format version {} needs a newer cooccur", quoted(version)).into());
    }

    let fields = file.metadata.schema().fields();
    let mut names = Vec::from_iter(fields.iter().map(|field| field.name().clone()));
    let (mut index, range) = pandas::index(file.note("pandas"), &names);
    index.extend(range.iter().map(|_| names.len()));
    names.extend(range.iter().map(|range| range.name.clone()));
    let mut partitions = path.map(partitions).unwrap_or_default();
    partitions.retain(|(name, _)| !names.contains(name));
    let (keys, constants): (Vec<_>, Vec<_>) = partitions.into_iter().unzip();
    names.extend(keys);

    let by_schema = |field: &FieldRef| arrow::type_of(field, &[new_empty_array(field.data_type())]);
    let mut types = Vec::from_iter(fields.iter().map(by_schema));
    let is_readable = |&column: &usize| !matches!(types[column], Type::Unreadable(_));
    let feed = Batches {
        wanted: (0..fields.len()).filter(is_readable).collect(),
        added: Arc::new(Added { range, constants }),
        rows_per_batch: Typed::sample_rows(names.len()),
        ..Batches::new(Arc::clone(&file))
    };
    let (mut head, mut sample) = (Records::from_iter([&names]), feed.clone());
    while !sample.is_done() && head.len() <= feed.rows_per_batch {
        let batch = sample.batch();
        let decoded: Result<Vec<_>, _> =
            batch.decoders.par_iter().map(|it| it.take(&batch)).collect();
        let arrays = decoded?.concat();
        for (at, array) in &arrays {
            types[*at] = arrow::type_of(&fields[*at], std::slice::from_ref(array));
        }
        batch.typed(arrays).push_to(&mut head);
    }
    types.resize(names.len(), Type::Unknown);
    let origin = Origin { types: Some(types), index, ..Origin::default() };
    Ok(Input { head, origin, feed: Box::new(feed) })
}

/// The columns that only the folders of a part hold, as in `sales/store=7/part-0.parquet`.
fn partitions(path: &Path) -> Vec<(String, String)> {
    let folders =
        path.ancestors().skip(1).map_while(|it| it.file_name()?.to_str()?.split_once('='));
    let value = |text: &str| text.replace("__HIVE_DEFAULT_PARTITION__", "");
    folders.map(|(name, text)| (name.to_owned(), value(text))).collect()
}

/// The `parquet` crate panics at some damaged files.
fn guarded<T, E: ToString>(read: impl FnOnce() -> Result<T, E>) -> Result<T, Problem> {
    let outcome = catch_unwind(AssertUnwindSafe(read));
    let outcome = outcome.map_err(|_| Problem::damaged("it cannot be decoded"))?;
    outcome.map_err(|error| error.to_string()).map_err(|error| {
        match error.split_once("Disabled feature at compile time: ") {
            Some((_, codec)) => message!("Parquet compressed with {} is not read", codec)
                .remedy("save it with snappy, zstd, gzip or lz4")
                .into(),
            None => Problem::damaged(error),
        }
    })
}

struct ParquetFile {
    stored: Stored,
    metadata: ArrowReaderMetadata,
}

impl ParquetFile {
    /// The value of `key` in its metadata.
    fn note(&self, key: &str) -> Option<&str> {
        let pairs = self.metadata.metadata().file_metadata().key_value_metadata()?;
        pairs.iter().find(|pair| pair.key == key)?.value.as_deref()
    }
}

/// The columns that follow the stored ones.
#[derive(Default)]
struct Added {
    range: Option<RangeIndex>,
    constants: Vec<String>,
}

/// Hands out the batches of one row group after another.
#[derive(Clone)]
struct Batches {
    file: Arc<ParquetFile>,
    added: Arc<Added>,
    /// The stored columns to decode.
    wanted: Vec<usize>,
    rows_per_batch: usize,
    /// The row groups that have rows and are not finished, the last first, with their numbers of rows.
    groups: Vec<(usize, usize)>,
    /// Those of the current group, and the rows that it has given.
    decoders: Arc<[Decoder]>,
    taken: usize,
    rows_above: usize,
}

impl Batches {
    fn new(file: Arc<ParquetFile>) -> Self {
        let sizes =
            file.metadata.metadata().row_groups().iter().map(|it| it.num_rows().max(0) as usize);
        let groups = sizes.enumerate().filter(|&(_, rows)| rows > 0).rev().collect();
        let (added, wanted, rows_per_batch, decoders, taken, rows_above) = Default::default();
        Self { file, added, wanted, rows_per_batch, groups, decoders, taken, rows_above }
    }

    fn batch(&mut self) -> Batch {
        let (group, all) = *self.groups.last().expect("it is not done");
        if self.taken == 0 {
            let shares = self.wanted.chunks(self.wanted.len().div_ceil(MOST_DECODERS).max(1));
            let decoder =
                |columns: &[usize]| Decoder { columns: columns.into(), state: Mutex::default() };
            self.decoders = shares.map(decoder).collect();
        }
        let batch = Batch {
            file: Arc::clone(&self.file),
            added: Arc::clone(&self.added),
            decoders: Arc::clone(&self.decoders),
            group,
            number: self.taken / self.rows_per_batch,
            rows_per_batch: self.rows_per_batch,
            rows: self.rows_above..self.rows_above + self.rows_per_batch.min(all - self.taken),
        };
        (self.taken, self.rows_above) = (self.taken + batch.rows.len(), batch.rows.end);
        if self.taken == all {
            self.groups.pop();
            self.taken = 0;
        }
        batch
    }
}

impl Feed for Batches {
    fn project(&mut self, wanted: &Wanted) {
        self.wanted.retain(|&column| wanted.columns[column]);
        self.rows_per_batch = ROWS_PER_BATCH.min(CELLS_PER_BATCH / self.wanted.len().max(1)).max(1);
    }

    fn is_done(&self) -> bool {
        self.groups.is_empty()
    }

    fn next(&mut self, _: &mut Vec<u8>) -> Result<Task, Fault> {
        let batch = self.batch();
        Ok(Task::Decode(Box::new(move || {
            let mut arrays = Vec::new();
            // Threads start at different columns, so that they rarely wait for one.
            let first = batch.number % batch.decoders.len().max(1);
            for decoder in batch.decoders[first..].iter().chain(&batch.decoders[..first]) {
                arrays.extend(decoder.take(&batch)?);
            }
            Ok(Grid::Typed(batch.typed(arrays)))
        })))
    }
}

/// Some rows of a row group, not yet decoded.
struct Batch {
    file: Arc<ParquetFile>,
    added: Arc<Added>,
    decoders: Arc<[Decoder]>,
    group: usize,
    /// Its place in the group.
    number: usize,
    rows_per_batch: usize,
    /// Its rows in the file.
    rows: std::ops::Range<usize>,
}

impl Batch {
    fn typed(&self, arrays: Vec<(usize, ArrayRef)>) -> Typed {
        let mut columns = vec![None; self.file.metadata.schema().fields().len()];
        arrays.iter().for_each(|(at, array)| columns[*at] = Some(arrow::cells(array)));
        let range = self.added.range.iter().map(|it| arrow::cells(&it.values(self.rows.clone())));
        let constant =
            |text: &String| Arc::new(columns::Stored::filled_with(text)) as Arc<dyn Column>;
        columns.extend(range.chain(self.added.constants.iter().map(constant)).map(Some));
        Typed { rows: self.rows.len(), columns, lines: Vec::new() }
    }
}

/// Decodes some columns of a row group, from top to bottom, for whichever thread asks.
struct Decoder {
    columns: Vec<usize>,
    state: Mutex<Decoding>,
}

#[derive(Default)]
struct Decoding {
    reader: Option<ParquetRecordBatchReader>,
    decoded: usize,
    /// The batches that were decoded on the way to a later one.
    waiting: HashMap<usize, Result<RecordBatch, Problem>>,
}

impl Decoder {
    /// The rows of `batch` in each of its columns.
    fn take(&self, batch: &Batch) -> Result<Vec<(usize, ArrayRef)>, Problem> {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let Decoding { reader, decoded, waiting } = &mut *state;
        let reader = match reader {
            Some(reader) => reader,
            None => reader.insert(guarded(|| self.open(batch))?),
        };
        let cut_short = || Problem::damaged("a column has too few rows");
        while *decoded <= batch.number {
            let next =
                guarded(|| reader.next().transpose()).and_then(|it| it.ok_or_else(cut_short));
            waiting.insert(*decoded, next);
            *decoded += 1;
        }
        let own = waiting.remove(&batch.number).expect("each batch is taken once")?;
        let arrays = self.columns.iter().copied().zip(own.columns().iter().cloned());
        if own.num_rows() == batch.rows.len() { Ok(arrays.collect()) } else { Err(cut_short()) }
    }

    fn open(&self, batch: &Batch) -> parquet::errors::Result<ParquetRecordBatchReader> {
        let ParquetFile { stored, metadata } = &*batch.file;
        ParquetRecordBatchReaderBuilder::new_with_metadata(stored.clone(), metadata.clone())
            .with_projection(ProjectionMask::roots(metadata.parquet_schema(), self.columns.clone()))
            .with_row_groups(vec![batch.group])
            .with_batch_size(batch.rows_per_batch)
            .build()
    }
}
