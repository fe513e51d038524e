//! Why a file could not be read.

use std::{fmt, io};

use super::words::{listed, quoted};

/// Why a file could not be read, and where.
#[derive(Debug)]
pub struct ReadError {
    /// The name of the file.
    pub file: String,
    /// The line or the row, from 1, if the problem has one.
    pub line: Option<u64>,
    /// What is wrong.
    pub problem: Problem,
}

impl ReadError {
    /// An error in `file`.
    pub fn new(file: impl fmt::Display, line: Option<u64>, problem: Problem) -> Self {
        Self { file: file.to_string(), line, problem }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file, self.problem),
            None => write!(f, "{}: {}", self.file, self.problem),
        }
    }
}

impl std::error::Error for ReadError {}

/// What is wrong with a file, or with the options for it.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The file could not be opened, read or decompressed.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// Reading was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// No encoding has this label.
    #[error("unknown encoding {}; try utf-8, windows-1252, utf-16le or shift_jis", quoted(.0))]
    UnknownEncoding(String),
    /// The bytes are not text in the encoding that was given or assumed.
    #[error("this is not UTF-8 text; name its encoding, as in --encoding windows-1252")]
    NotUtf8,
    /// An option names a column or a sheet that is not there.
    #[error("{option} {} matches none of {}", quoted(name), listed(known, 30))]
    NotFound {
        /// The option.
        option: &'static str,
        /// Its value.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// The file is malformed, or past a limit. The text says how, and what helps.
    #[error("{0}")]
    Malformed(String),
    /// There is nothing to mine.
    #[error("no baskets found")]
    NoBaskets,
}
