//! Why a file could not be read.

use std::{fmt, io};

use super::Dropped;
use cooccur_message::{listed, quoted};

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

impl cooccur_message::Explain for ReadError {
    fn explain(&self) -> cooccur_message::Message {
        self.to_string().into()
    }
}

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
    /// The bytes hold NULs where text has none.
    #[error(
        "this is not text, as it holds NUL bytes; a compressed file, a workbook or a Parquet file \
         needs its extension (.gz, .zst, .xlsx, .parquet), and UTF-16 may need --encoding utf-16le"
    )]
    NotText,
    /// The file can be read in more than one way.
    #[error("{doubt}. Say how to read it:{}", aligned(choices))]
    Ambiguous {
        /// What is unclear.
        doubt: String,
        /// The ways to settle it.
        choices: Vec<Choice>,
    },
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
    /// There is nothing to mine, perhaps as everything was dropped.
    #[error("no baskets found{0}")]
    NoBaskets(Box<Dropped>),
}

impl Problem {
    /// A doubt, and its choices as pairs of options and their meaning.
    pub(crate) fn ambiguous<'a>(
        doubt: impl Into<String>,
        choices: impl IntoIterator<Item = (impl Into<String>, &'a str)>,
    ) -> Self {
        let choice = |(options, meaning): (_, &str)| Choice {
            options: Into::into(options),
            meaning: meaning.to_owned(),
        };
        Self::Ambiguous { doubt: doubt.into(), choices: choices.into_iter().map(choice).collect() }
    }

    /// A decoder gave up for this `reason`.
    pub(crate) fn damaged(reason: impl fmt::Display) -> Self {
        Self::Malformed(format!(
            "the file is damaged, cut short or not what its extension says ({}); copy or export \
             it again",
            reason.to_string().replace(char::is_control, " ")
        ))
    }
}

/// One way to read an ambiguous file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The command-line options that select it.
    pub options: String,
    /// What they mean.
    pub meaning: String,
}

fn aligned(choices: &[Choice]) -> String {
    let width = choices.iter().map(|choice| choice.options.chars().count()).max().unwrap_or(0);
    let line = |Choice { options, meaning }: &Choice| format!("\n  {options:width$}  {meaning}");
    choices.iter().map(line).collect()
}

/// A problem before it is known in which file, and in which of its batches, it lies.
#[derive(Debug)]
pub(crate) struct Fault {
    lines_above: Option<u64>,
    problem: Problem,
}

impl Fault {
    pub(crate) fn at(lines_above: u64, problem: Problem) -> Self {
        Self { lines_above: Some(lines_above), problem }
    }

    /// The same fault with `lines` more above it.
    pub(crate) fn below(self, lines: u64) -> Self {
        Self { lines_above: self.lines_above.map(|above| above + lines), ..self }
    }

    pub(crate) fn in_file(self, file: impl fmt::Display) -> ReadError {
        ReadError::new(file, self.lines_above.map(|above| above + 1), self.problem)
    }
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { lines_above: None, problem }
    }
}
