//! Running Rust's work without the GIL, while the calling thread listens for Ctrl-C.

use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, process};

use cooccur::{Context, Control, Note};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{exception_of_call, usage};
use crate::spelling::in_python;

const LISTEN_EVERY: Duration = Duration::from_millis(50);
/// How far the work may get ahead of the calling thread. A message can be as long as a column.
const MOST_MESSAGES: usize = 16;
const MOST_THREADS: usize = 1024;

/// 0 leaves the number to rayon.
static THREADS: AtomicUsize = AtomicUsize::new(0);
/// The workers that no job is using. It is locked only under the GIL, so never during a fork.
static IDLE: Mutex<Option<Workers>> = Mutex::new(None);

/// Rayon's global pool would hang in a forked child, which has none of its threads.
struct Workers {
    pool: ThreadPool,
    threads: usize,
    process: u32,
}

impl Workers {
    fn take(threads: usize) -> PyResult<Self> {
        let process = process::id();
        let earlier = idle().take();
        match earlier {
            Some(inherited) if inherited.process != process => mem::forget(inherited),
            Some(workers) if workers.threads == threads => return Ok(workers),
            _ => {}
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
        Ok(Self { pool, threads, process })
    }
}

fn idle() -> MutexGuard<'static, Option<Workers>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
pub(crate) fn set_threads(threads: Option<i64>) -> PyResult<()> {
    let threads = match threads.map(usize::try_from) {
        None => 0,
        Some(Ok(threads @ 1..=MOST_THREADS)) => threads,
        _ => return Err(usage(format_args!("threads must be from 1 to {MOST_THREADS}, or None"))),
    };
    THREADS.store(threads, Relaxed);
    Ok(())
}

/// The number of threads that a job works on.
#[pyfunction]
pub(crate) fn threads() -> PyResult<usize> {
    let workers = Workers::take(THREADS.load(Relaxed))?;
    let threads = workers.pool.current_num_threads();
    *idle() = Some(workers);
    Ok(threads)
}

/// One call of the package: its limit on results, and its notes.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Job {
    context: Context,
    /// The keywords of the call, which no advice offers again.
    given: Vec<String>,
}

#[pymethods]
impl Job {
    #[new]
    pub(crate) fn new(max_results: Option<i64>, given: Vec<String>) -> PyResult<Self> {
        let limit = max_results.map_or(Ok(Control::DEFAULT_MAX_RESULTS), u64::try_from);
        let limit = limit.map_err(|_| usage("max_results cannot be negative"))?;
        let control = Control::new().max_results(Some(limit).filter(|&limit| limit > 0));
        Ok(Self { context: Context::new(control), given })
    }

    /// Each note, and whether it is a warning.
    fn notes(&self) -> Vec<(String, bool)> {
        let pair =
            |note: Note| (in_python(note.message(), &self.given), matches!(note, Note::Warning(_)));
        self.context.notes().into_iter().map(pair).collect()
    }
}

impl Job {
    /// Does `work` on all threads. Everything parallel has to go through here.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Context) -> cooccur::Result<T> + Send,
    ) -> PyResult<T> {
        let work = |context: &Context, _: &SyncSender<Infallible>| work(context);
        self.run_with_messages(py, THREADS.load(Relaxed), work, |never| match never {})
    }

    /// Does `work` on so many threads, while the calling thread hands its messages to `hear`.
    ///
    /// An exception from `hear` or from a signal handler cancels the work, and is raised.
    pub(crate) fn run_with_messages<M: Send, T: Send>(
        &self,
        py: Python<'_>,
        threads: usize,
        work: impl FnOnce(&Context, &SyncSender<M>) -> cooccur::Result<T> + Send,
        mut hear: impl FnMut(M) -> PyResult<()>,
    ) -> PyResult<T> {
        let workers = Workers::take(threads)?;
        let (sender, mut receiver) = sync_channel(MOST_MESSAGES);
        let (mut outcome, mut heard) = (None, Ok(()));
        workers.pool.in_place_scope(|scope| {
            let outcome = &mut outcome;
            scope.spawn(move |_| *outcome = Some(work(&self.context, &sender)));
            loop {
                let receiver = &mut receiver;
                let message = match py.detach(move || receiver.recv_timeout(LISTEN_EVERY)) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    _ if heard.is_err() => continue,
                    message => message.ok(),
                };
                heard = py.check_signals().and_then(|()| message.map_or(Ok(()), &mut hear));
                if heard.is_err() {
                    self.context.control().cancel();
                }
            }
        });
        *idle() = Some(workers);
        heard?;
        outcome
            .expect("the work has ended without a panic")
            .map_err(|error| exception_of_call(error, &self.given))
    }
}
