//! Why a result could not be written.

use std::io;

use cooccur_message::{Explain, Message};
use cooccur_patterns::{Kind, Stopped};

use super::Format;

/// Why a result could not be written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The destination failed. An [`Output`](super::Output) puts its name in the message.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Writing was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The destination is a file that the run reads.
    #[error("the output would overwrite the input {0}; write to another file")]
    OverwritesInput(String),
    /// The format cannot hold this kind of result.
    #[error("{format} cannot hold {what}; choose csv, tsv, json, jsonl or parquet")]
    Unsuitable {
        /// The format that was asked for.
        format: Format,
        /// The kind of result.
        what: &'static str,
    },
    /// The format has no way to spell a label.
    #[error("{format} cannot hold the label {label:?}; rename or exclude that item")]
    Label {
        /// The format that was asked for.
        format: Format,
        /// The label.
        label: String,
    },
    /// Parquet was asked for without the crate's feature `parquet`.
    #[error("this build cannot write Parquet; build with the feature `parquet`")]
    NoParquet,
}

impl Explain for WriteError {
    fn explain(&self) -> Message {
        self.to_string().into()
    }
}

impl WriteError {
    /// Whether the reader went away, as `head` does. That is no failure.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe)
    }

    /// The error of a step that has no limit on results.
    pub(crate) fn of_unlimited<E: Into<Self>>(stopped: Stopped<E>) -> Self {
        match stopped {
            Stopped::Sink(error) => error.into(),
            Stopped::Cancelled | Stopped::TooMany { .. } => Self::Cancelled,
        }
    }
}

impl Format {
    /// Fails unless the format can hold a [`Sheet`](super::Sheet), which the error calls `what`.
    pub fn check_sheet(self, what: &'static str) -> Result<(), WriteError> {
        match self {
            Self::Fimi | Self::Pfa | Self::Pmml => {
                Err(WriteError::Unsuitable { format: self, what })
            }
            _ => self.check(Kind::Itemsets),
        }
    }

    /// Fails unless the format can hold results of this kind.
    pub fn check(self, kind: Kind) -> Result<(), WriteError> {
        let unsuitable = |what| Err(WriteError::Unsuitable { format: self, what });
        match (self, kind) {
            (Self::Fimi, Kind::Rules) => unsuitable("rules"),
            (Self::Pfa | Self::Pmml, Kind::Itemsets) => unsuitable("itemsets"),
            (Self::Parquet, _) if cfg!(not(feature = "parquet")) => Err(WriteError::NoParquet),
            _ => Ok(()),
        }
    }
}
