//! Why a job failed.

use std::convert::Infallible;
use std::{fmt, io};

use cooccur_input::{Problem, ReadError};
use cooccur_message::{Explain, Message, Reason, grouped, job, message, setting};
use cooccur_nbmodel::FitError;
use cooccur_output::WriteError;
use cooccur_patterns::{Control, Stopped};

/// The result of a job.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job failed.
///
/// [`Explain::explain`] gives the cause and its remedies as data, for a program to word in its own
/// way. As text, the remedies name the fields of the settings.
///
/// ```
/// use cooccur::message::Explain;
///
/// let error = cooccur::Search::eclat().check().unwrap_err();
/// let names: Vec<_> = error.explain().settings().map(|it| it.name().to_owned()).collect();
/// assert_eq!(names, ["min_count", "min_support", "top"]);
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// A setting is out of range, or contradicts another.
    Usage(Reason),
    /// A file could not be read.
    Read(ReadError),
    /// A table does not suit the job, as when it lacks a column.
    Table(Reason),
    /// No model fits the item counts.
    Fit(FitError),
    /// The search has more results than the limit allows.
    TooMany {
        /// The limit.
        limit: u64,
        /// The likely cause, and the settings that help, as sentences. It may be empty.
        advice: Message,
    },
    /// The job was cancelled.
    Cancelled,
    /// The results could not be written.
    Write(WriteError),
}

impl Error {
    /// An [`Error::Usage`], from words, a [`Message`], or an error that can [`Explain`] itself.
    pub fn usage(reason: impl Into<Reason>) -> Self {
        Self::Usage(reason.into())
    }

    /// An [`Error::Table`], from the same.
    pub fn table(reason: impl Into<Reason>) -> Self {
        Self::Table(reason.into())
    }
}

impl Explain for Error {
    fn explain(&self) -> Message {
        match self {
            Self::Usage(reason) | Self::Table(reason) => reason.message().clone(),
            Self::Read(error) => error.explain(),
            Self::Fit(error) => message!(
                "{}. With its default baseline, {} needs no fit",
                error.explain(),
                job("mine")
            ),
            Self::TooMany { limit: u64::MAX, advice } => {
                message!("there are too many results to count, over 10^30. {}", advice.clone())
            }
            Self::TooMany { limit, advice } => message!(
                "the search stopped, incomplete: it needs more than {} results, or more than {} MB. {}{}{} lifts the limit.",
                grouped(*limit),
                grouped(Control::new().max_results(Some(*limit)).max_bytes() / 1_000_000),
                advice.clone(),
                if *advice == Message::default() { "" } else { " " },
                setting("max_results").number(0).unless_given("A maximum of 0 results"),
            ),
            Self::Cancelled => "cancelled".into(),
            Self::Write(error) => error.explain(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Usage(reason) | Self::Table(reason) => reason.source(),
            Self::Read(error) => Some(error),
            Self::Fit(error) => Some(error),
            Self::Write(error) => Some(error),
            Self::TooMany { .. } | Self::Cancelled => None,
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Write(error.into())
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
            Stopped::TooMany { limit } => Self::TooMany { limit, advice: Message::default() },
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
pub(crate) fn require(holds: bool, reason: impl Into<Reason>) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::usage(reason)) }
}

/// Fails if the setting called `name` is 0.
pub(crate) fn require_positive(name: &str, is_zero: bool) -> Result<()> {
    require(!is_zero, message!("{} must be at least 1", setting(name)))
}

/// Fails if both of two settings are given.
pub(crate) fn require_not_both([first, second]: [&str; 2], are_both: bool) -> Result<()> {
    require(!are_both, message!("give {} or {}, not both", setting(first), setting(second)))
}
