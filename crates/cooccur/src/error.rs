//! Why a job failed.

use std::convert::Infallible;
use std::fmt;

use cooccur_input::{Problem, ReadError};
use cooccur_nbmodel::FitError;
use cooccur_output::WriteError;
use cooccur_patterns::Stopped;
use cooccur_report::text::grouped;

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed. Messages name a setting by its command-line option.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or contradicts another.
    #[error("{0}")]
    Usage(String),
    /// A file could not be read.
    #[error(transparent)]
    Read(ReadError),
    /// A table does not suit the job, as when it lacks a column.
    #[error("{0}")]
    Table(String),
    /// No model fits the item counts.
    #[error("{0}. With its default baseline, `cooccur mine` needs no fit")]
    Fit(FitError),
    /// The search has more results than the limit allows.
    #[error("the search stopped, incomplete, at more than {} results. {advice}", grouped(*limit))]
    TooMany {
        /// The limit.
        limit: u64,
        /// The likely cause, and the options that help.
        advice: String,
    },
    /// The job was cancelled.
    #[error("cancelled")]
    Cancelled,
    /// The results could not be written.
    #[error(transparent)]
    Write(WriteError),
}

impl Error {
    pub(crate) fn usage(reason: impl fmt::Display) -> Self {
        Self::Usage(reason.to_string())
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        if matches!(error.problem, Problem::Cancelled) {
            Self::Cancelled
        } else {
            Self::Read(error)
        }
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Cancelled => Self::Cancelled,
            WriteError::Unsuitable { .. } | WriteError::OverwritesInput(_) => Self::usage(error),
            other => Self::Write(other),
        }
    }
}

impl<E: Into<Self>> From<Stopped<E>> for Error {
    fn from(stopped: Stopped<E>) -> Self {
        match stopped {
            Stopped::Cancelled => Self::Cancelled,
            Stopped::TooMany { limit } => {
                Self::TooMany { limit, advice: "--max-results 0 lifts the limit.".into() }
            }
            Stopped::Sink(error) => error.into(),
        }
    }
}

impl From<Infallible> for Error {
    fn from(never: Infallible) -> Self {
        match never {}
    }
}

/// Fails with [`Error::Usage`] unless `holds`.
pub(crate) fn require(holds: bool, reason: impl fmt::Display) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::usage(reason)) }
}
