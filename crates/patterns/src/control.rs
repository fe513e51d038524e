//! Cancelling, watching and limiting a search.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// Why a search ended before it was complete. `E` is the error of its [`Sink`](crate::Sink).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stopped<E = Infallible> {
    /// [`Control::cancel`] was called.
    #[error("cancelled")]
    Cancelled,
    /// The search has more results than the limit allows, or needs more memory than so many
    /// results may take.
    #[error("the search is past the limit of {limit} results")]
    TooMany {
        /// The limit that was passed.
        limit: u64,
    },
    /// The sink failed.
    #[error(transparent)]
    Sink(E),
}

impl Stopped {
    /// The same reason, as an error of a search whose sink can fail.
    pub fn widen<E>(self) -> Stopped<E> {
        match self {
            Self::Cancelled => Stopped::Cancelled,
            Self::TooMany { limit } => Stopped::TooMany { limit },
        }
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// What it is doing, such as "testing pairs".
    pub stage: &'static str,
    /// The steps of this stage that are done.
    pub done: u64,
    /// The steps of this stage. They may differ widely in cost.
    pub total: u64,
}

/// A handle for cancelling, watching and limiting searches.
///
/// Clones share the cancellation and the progress, so another thread can hold one.
///
/// ```
/// use cooccur_patterns::{Control, Stopped};
///
/// let control = Control::new().max_results(Some(1_000));
/// control.clone().cancel();
/// assert_eq!(control.check(), Err(Stopped::Cancelled));
/// ```
#[derive(Clone, Debug)]
pub struct Control {
    shared: Arc<Shared>,
    limit: Option<u64>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    stage: Mutex<(&'static str, u64)>,
    done: OwnLine,
}

/// Keeps a counter that is written often away from the flag that every thread reads.
#[derive(Debug, Default)]
#[repr(align(128))]
struct OwnLine(AtomicU64);

impl Default for Control {
    fn default() -> Self {
        Self { shared: Arc::default(), limit: Some(Self::DEFAULT_MAX_RESULTS) }
    }
}

impl Control {
    /// The limit on results unless another is set.
    pub const DEFAULT_MAX_RESULTS: u64 = 10_000_000;

    /// A handle with the default limit.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the number of results past which a search fails; `None` lifts the limit.
    #[must_use]
    pub fn max_results(self, limit: Option<u64>) -> Self {
        Self { limit, ..self }
    }

    /// The limit on results.
    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    /// The limit on the memory of a search, beside that of its data: 100 bytes for each result that
    /// is allowed, and no less than under the default limit.
    pub fn max_bytes(&self) -> u64 {
        self.limit
            .map_or(u64::MAX, |limit| limit.max(Self::DEFAULT_MAX_RESULTS).saturating_mul(100))
    }

    /// Makes running and later searches end with [`Stopped::Cancelled`].
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    /// How far the current search has come.
    pub fn progress(&self) -> Progress {
        let (stage, total) = *self.shared.stage.lock().unwrap_or_else(PoisonError::into_inner);
        Progress { stage, done: self.shared.done.0.load(Relaxed).min(total), total }
    }

    /// For miners: fails if the search was cancelled.
    #[inline]
    pub fn check(&self) -> Result<(), Stopped> {
        if self.shared.cancelled.load(Relaxed) { Err(Stopped::Cancelled) } else { Ok(()) }
    }

    /// For miners: fails if this many results are past the limit.
    #[inline]
    pub fn allow(&self, results: u64) -> Result<(), Stopped> {
        match self.limit {
            Some(limit) if results > limit => Err(Stopped::TooMany { limit }),
            _ => Ok(()),
        }
    }

    /// For miners: fails if so much memory is past the limit. Candidates count as well as
    /// results, and so does what a search is sure to need later.
    #[inline]
    pub fn allow_bytes(&self, bytes: u64) -> Result<(), Stopped> {
        match self.limit {
            Some(limit) if bytes > self.max_bytes() => Err(Stopped::TooMany { limit }),
            _ => Ok(()),
        }
    }

    /// For miners: starts a stage of `total` steps.
    pub fn begin(&self, stage: &'static str, total: u64) {
        *self.shared.stage.lock().unwrap_or_else(PoisonError::into_inner) = (stage, total);
        self.shared.done.0.store(0, Relaxed);
    }

    /// For miners: reports finished steps.
    pub fn advance(&self, steps: u64) {
        self.shared.done.0.fetch_add(steps, Relaxed);
    }
}
