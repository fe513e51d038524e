//! The first stage: from a source of any format to its first rows, and a feed of the others.

mod arff;
#[cfg(feature = "arrow")]
mod arrow;
#[cfg(feature = "arrow")]
mod frame;
mod json;
mod location;
#[cfg(feature = "parquet")]
mod parquet;
mod spmf;
pub(crate) mod text;
#[cfg(feature = "xlsx")]
mod workbook;

use std::io::{Cursor, Read};
use std::iter::Peekable;

use cooccur_message::{message, setting};

#[cfg(feature = "arrow")]
pub use self::frame::Frame;
pub use self::location::Source;
use crate::columns::{Grid, Records, Type};
use crate::error::Fault;
use crate::{FileOptions, Problem, Separator};

/// So many bytes tell the format of a text.
const OPENING: u64 = 1 << 16;

/// One opened file or frame.
pub(crate) struct Input {
    /// The first rows. Those of a typed source are a sample under a row of names, and come again.
    pub(crate) head: Records,
    pub(crate) origin: Origin,
    pub(crate) feed: Box<dyn Feed>,
}

/// What the format tells about the rows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    /// That of delimited text. Other rows stop at their last value, and write numbers with a point.
    pub(crate) separator: Option<Separator>,
    /// The first line only names the separator.
    pub(crate) is_hinted: bool,
    /// The format is one of baskets.
    pub(crate) is_fimi: bool,
    pub(crate) sheet: Option<String>,
    /// The type of each column, if the source has named columns of its own.
    pub(crate) types: Option<Vec<Type>>,
    /// The columns that pandas keeps as its index.
    pub(crate) index: Vec<usize>,
    /// The lines above the first row that the feed gives.
    pub(crate) lines_above: u64,
}

/// The columns that a reading uses.
#[derive(Clone, Debug)]
pub(crate) struct Wanted {
    pub(crate) columns: Vec<bool>,
    /// It would also use a column that the first rows lack.
    pub(crate) others: bool,
}

/// The rows of a source, in batches. Threads take turns at it, so it leaves them the real work.
pub(crate) trait Feed: Send {
    /// Says, before the first batch, which columns need to be decoded.
    fn project(&mut self, _wanted: &Wanted) {}

    fn is_done(&self) -> bool;

    /// The next batch, unless it is done. Text is left in `bytes`.
    fn next(&mut self, bytes: &mut Vec<u8>) -> Result<Task, Fault>;
}

/// What a thread has to do for a batch of rows.
pub(crate) enum Task {
    /// Split the text into cells.
    Split(Separator),
    Ready(Grid),
    Decode(Box<dyn FnOnce() -> Result<Grid, Fault> + Send>),
}

/// A feed of what one thread has parsed.
pub(crate) struct Parsed<I: Iterator>(Peekable<I>, bool);

impl<I: Iterator<Item = Result<Grid, Fault>> + Send + 'static> Parsed<I> {
    pub(crate) fn feed(batches: I) -> Box<dyn Feed> {
        let mut batches = batches.peekable();
        let is_done = batches.peek().is_none();
        Box::new(Self(batches, is_done))
    }
}

impl<I: Iterator<Item = Result<Grid, Fault>> + Send> Feed for Parsed<I> {
    fn is_done(&self) -> bool {
        self.1
    }

    fn next(&mut self, _: &mut Vec<u8>) -> Result<Task, Fault> {
        let batch = self.0.next().expect("it is not done");
        self.1 = batch.is_err() || self.0.peek().is_none();
        batch.map(Task::Ready)
    }
}

impl Input {
    /// An input of rows that are all at hand.
    pub(crate) fn of_rows(batches: Vec<Records>, origin: Origin) -> Self {
        let mut batches = batches.into_iter();
        let head = batches.next().unwrap_or_default();
        Self { head, origin, feed: Parsed::feed(batches.map(|rows| Ok(Grid::Text(rows)))) }
    }

    /// Opens one file or frame, in the format that its name or its first bytes tell. Its header may
    /// have some of these `names`.
    pub(crate) fn open(
        source: &Source,
        options: &FileOptions,
        names: &[&str],
    ) -> Result<Self, Fault> {
        #[cfg(feature = "arrow")]
        if let Source::Frame(frame) = source {
            options.check_unused("a data frame")?;
            return Ok(frame.open());
        }
        let extension = source.extension();
        let (magic, stored) = peek(source.stored()?, 4)?;
        // pandas calls a Parquet file `.parquet.gzip` if its pages are compressed.
        let is_parquet = magic == b"PAR1";
        let bytes = if is_parquet { stored } else { source.decompressed(stored)? };
        let lacks = |feature: &str| {
            Err(message!("this build lacks the feature {}", feature)
                .remedy("export it as CSV")
                .into())
        };
        match if is_parquet { Some("parquet") } else { extension.as_deref() } {
            #[cfg(feature = "parquet")]
            Some("parquet" | "pq") => parquet::open(source, is_parquet, bytes),
            #[cfg(feature = "xlsx")]
            Some(format @ ("xlsx" | "xlsm" | "xlsb" | "xls" | "ods")) => {
                workbook::open(whole(bytes)?, format, options.sheet.as_deref())
            }
            Some(end) if ["parquet", "pq"].contains(&end) => lacks("parquet"),
            Some(end) if ["xlsx", "xlsm", "xlsb", "xls", "ods"].contains(&end) => lacks("xlsx"),
            Some(end) if let Some(problem) = unsupported(end) => Err(problem.into()),
            end => {
                let text = location::decoded(bytes, options.encoding.as_deref())?;
                let (opening, text) = peek(text, OPENING).map_err(|it| Fault::at(0, it))?;
                match () {
                    () if options.sep.is_some() => text::open(text, end, options.sep, names),
                    () if json::is_json(&opening, end) => json::open(text, &opening, names),
                    () if end == Some("arff") || arff::is_arff(&opening) => arff::open(text),
                    () if spmf::has_names(&opening) => spmf::open(text),
                    () if let Some(problem) = foreign(&opening) => Err(problem.into()),
                    () => text::open(text, end, None, names),
                }
            }
        }
    }
}

/// The first bytes of a stream, and the whole stream.
fn peek(
    mut stream: Box<dyn Read + Send>,
    len: u64,
) -> Result<(Vec<u8>, Box<dyn Read + Send>), Problem> {
    let mut first = Vec::new();
    stream.by_ref().take(len).read_to_end(&mut first).map_err(Problem::damaged)?;
    Ok((first.clone(), Box::new(Cursor::new(first).chain(stream))))
}

/// All bytes, for the formats that cannot be read as a stream.
#[cfg(any(feature = "xlsx", feature = "parquet"))]
fn whole(stream: impl Read) -> Result<Vec<u8>, Problem> {
    const MOST_BYTES: u64 = 2 << 30;
    let mut bytes = Vec::new();
    stream.take(MOST_BYTES).read_to_end(&mut bytes).map_err(Problem::damaged)?;
    let cause = message!("this format is read whole, and the limit for that is 2 GiB");
    match (bytes.len() as u64) < MOST_BYTES {
        true => Ok(bytes),
        false => Err(cause.remedy("save it as a plain Parquet or CSV file").into()),
    }
}

/// The refusal of a format that an extension names.
fn unsupported(extension: &str) -> Option<Problem> {
    let (format, remedy) = match extension {
        "zip" | "7z" | "rar" | "bz2" | "xz" | "lz4" | "tar" | "tgz" => ("archives", "unpack it"),
        "numbers" => ("Numbers files", "save it as xlsx or CSV"),
        "rds" | "rda" | "rdata" => ("R's files", "export it as CSV or Parquet"),
        "pkl" | "pickle" | "npy" | "npz" => ("Python's files", "pass the data itself from Python"),
        "feather" | "arrow" | "ipc" | "orc" | "avro" | "h5" | "hdf5" | "mat" | "mtx" | "sav"
        | "dta" | "sas7bdat" | "db" | "sqlite" | "duckdb" | "pdf" | "docx" => {
            ("files of this format", "export it as CSV or Parquet")
        }
        _ => return None,
    };
    Some(message!("{} (.{}) are not read", format, extension).remedy(remedy).into())
}

/// The refusal of a text that starts like one of a format that is not read.
fn foreign(opening: &[u8]) -> Option<Problem> {
    let start = opening.trim_ascii_start();
    let starts = |with: &str| {
        start.get(..with.len()).is_some_and(|it| it.eq_ignore_ascii_case(with.as_bytes()))
    };
    let cause = match () {
        () if ["<?xml", "<!doctype", "<html", "<table", "<pmml"].into_iter().any(starts) => {
            message!("XML, HTML and PMML are not read").remedy("export it as CSV")
        }
        () if starts("PK\x03\x04") => {
            message!("this is a workbook or an archive").remedy("give it its extension")
        }
        () => message!("{}", spmf::unsupported(opening)?)
            .remedy("convert it to one basket a line")
            .remedy(message!("give {} if these are labels", setting("sep").text("space"))),
    };
    Some(cause.into())
}
