//! Runs a search on all threads and delivers its results in the one-thread order.
//!
//! A search is a list of tasks, each of which reports results and may then queue further tasks,
//! whose results follow its own. Threads always take the earliest task. Results that are ahead of
//! their turn wait in a window of bounded size, so a search of any size streams.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub use crate::outlet::Outlet;
use crate::{Batch, Control, Family, Lattice, Pattern, Sink, Stopped};

/// A batch is handed over at this size, while it still fits the processor's cache.
const BATCH_BYTES: usize = 1 << 18;
/// How far each thread may run ahead of the sink.
const WINDOW_BYTES_PER_THREAD: usize = 1 << 23;
/// What a waiting batch is taken to cost at least, since it keeps its capacity.
const LEAST_BATCH_BYTES: usize = 1 << 14;
/// Larger families reach a batch in pieces.
const LARGEST_FAMILY: u128 = 1 << 10;

/// A position in the output. A task's batches and further tasks extend its own by one step.
type Place = Vec<u32>;

/// The search has stopped, and the task should return. [`run`] reports why.
#[derive(Debug)]
pub struct Halt(());

/// Runs `work` on each of `tasks`, and on those that they queue, with one `scratch` per thread.
pub fn run<T: Send, S: Outlet, W>(
    tasks: Vec<T>,
    sink: &mut S,
    control: &Control,
    scratch: impl Fn() -> W + Sync,
    work: impl Fn(T, &mut W, &mut Emitter<'_, T, S>) -> Result<(), Halt> + Sync,
) -> Result<(), Stopped<S::Error>> {
    let threads = rayon::current_num_threads();
    let empty = sink.batches();
    let shared = Shared {
        empty: &*empty,
        window: WINDOW_BYTES_PER_THREAD * threads,
        control,
        results: AtomicU64::new(0),
        halted: AtomicBool::new(false),
        changed: Condvar::new(),
        state: Mutex::new(State {
            queued: (0..).map(|index| vec![index]).zip(tasks).collect(),
            running: BTreeSet::new(),
            ready: BTreeMap::new(),
            ready_bytes: 0,
            spare: Vec::new(),
            sink: Some(sink),
            sleepers: 0,
            stopped: None,
        }),
    };
    let serve = || {
        let _wake_on_panic = HaltOnPanic(&shared);
        let mut scratch = scratch();
        let batch = (shared.empty)();
        let mut emitter = Emitter {
            shared: &shared,
            place: Place::new(),
            batch,
            listed: 0,
            handed_over: 0,
            next: vec![],
        };
        while let Some(task) = emitter.next_task() {
            if emitter.check().and_then(|()| work(task, &mut scratch, &mut emitter)).is_ok() {
                // A failure is recorded in the shared state, and ends this loop.
                let _ = emitter.hand_over(Then::Finish);
            }
        }
    };
    rayon::scope(|scope| {
        (1..threads).for_each(|_| scope.spawn(|_| serve()));
        serve();
    });
    shared.lock().stopped.take().map_or(Ok(()), Err)
}

struct Shared<'a, T, S: Outlet> {
    state: Mutex<State<'a, T, S>>,
    changed: Condvar,
    halted: AtomicBool,
    results: AtomicU64,
    empty: &'a (dyn Fn() -> S::Batch + Sync),
    window: usize,
    control: &'a Control,
}

struct State<'a, T, S: Outlet> {
    queued: BTreeMap<Place, T>,
    /// Where each running task will put its next batch.
    running: BTreeSet<Place>,
    ready: BTreeMap<Place, S::Batch>,
    ready_bytes: usize,
    spare: Vec<S::Batch>,
    /// Absent while a thread is feeding it.
    sink: Option<&'a mut S>,
    sleepers: usize,
    stopped: Option<Stopped<S::Error>>,
}

type Guard<'g, 'a, T, S> = MutexGuard<'g, State<'a, T, S>>;

impl<T, S: Outlet> State<'_, T, S> {
    /// Whether no result can still arrive before `place`.
    fn is_due(&self, place: &Place) -> bool {
        let earliest = [self.queued.keys().next(), self.running.first()];
        earliest.into_iter().flatten().all(|open| place <= open)
    }

    /// Whether a task at `place` may produce more. The earliest always may once the sink has
    /// caught up, or else a full window would never drain.
    ///
    /// Results far ahead may wait for long. So those before `place` get only a share of what is
    /// left of the window, which leaves room for the tasks that are yet to be queued before them.
    fn has_room(&self, place: &Place, window: usize) -> bool {
        let mut earlier = self.ready.range::<Place, _>(..place).peekable();
        !S::LISTS
            || (earlier.peek().is_none() && self.is_due(place))
            || self.ready_bytes + 2 * earlier.map(|it| cost::<S>(it.1)).sum::<usize>() < window
    }
}

fn cost<S: Outlet>(batch: &S::Batch) -> usize {
    if S::LISTS { S::bytes(batch).max(LEAST_BATCH_BYTES) } else { 0 }
}

impl<'a, T, S: Outlet> Shared<'a, T, S> {
    fn lock(&self) -> Guard<'_, 'a, T, S> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'g>(&self, mut state: Guard<'g, 'a, T, S>) -> Guard<'g, 'a, T, S> {
        state.sleepers += 1;
        state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        state.sleepers -= 1;
        state
    }

    fn wake(&self, state: &State<'a, T, S>) {
        if state.sleepers > 0 {
            self.changed.notify_all();
        }
    }

    #[cold]
    fn halt(&self, reason: Stopped<S::Error>) -> Halt {
        let mut state = self.lock();
        state.stopped.get_or_insert(reason);
        self.halted.store(true, Relaxed);
        self.wake(&state);
        Halt(())
    }

    /// Feeds the sink all batches that are due, unless another thread is doing so.
    fn drain<'g>(&'g self, mut state: Guard<'g, 'a, T, S>) -> Result<Guard<'g, 'a, T, S>, Halt> {
        self.wake(&state);
        let Some(sink) = state.sink.take() else { return Ok(state) };
        while state.ready.keys().next().is_some_and(|first| state.is_due(first)) {
            let (_, mut batch) = state.ready.pop_first().expect("just seen");
            state.ready_bytes -= cost::<S>(&batch);
            drop(state);
            sink.accept(&mut batch).map_err(|error| self.halt(Stopped::Sink(error)))?;
            let within = self.control.allow_bytes(sink.excess() as u64);
            within.map_err(|reason| self.halt(reason.widen()))?;
            state = self.lock();
            state.spare.push(batch);
            self.wake(&state);
        }
        state.sink = Some(sink);
        Ok(state)
    }
}

/// Releases the threads that wait for a panicking one, so that the panic can reach the caller.
struct HaltOnPanic<'s, 'a, T, S: Outlet>(&'s Shared<'a, T, S>);

impl<T, S: Outlet> Drop for HaltOnPanic<'_, '_, T, S> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.halt(Stopped::Cancelled);
        }
    }
}

/// What a running task reports through.
pub struct Emitter<'a, T, S: Outlet> {
    shared: &'a Shared<'a, T, S>,
    place: Place,
    batch: S::Batch,
    /// The results that this thread has listed, and those of them that it has handed over.
    listed: u64,
    handed_over: u64,
    next: Vec<T>,
}

#[derive(PartialEq)]
enum Then {
    Continue,
    Finish,
}

impl<T, S: Sink> Emitter<'_, T, S> {
    /// Reports results.
    #[inline]
    pub fn push(&mut self, family: &Family<'_>) -> Result<(), Halt> {
        if !S::Batch::LISTS {
            self.batch.push(family);
            return Ok(());
        }
        let size = family.size();
        if size > LARGEST_FAMILY {
            return self.push_in_pieces(family, size);
        }
        self.fill(|batch| {
            batch.push(family);
            size as u64
        })
    }

    /// Reports the results of a lattice.
    #[inline]
    pub fn push_lattice(&mut self, lattice: &Lattice<'_>) -> Result<(), Halt> {
        if !S::Batch::LISTS {
            self.batch.push_lattice(lattice);
            return Ok(());
        }
        let size = lattice.size();
        if size > LARGEST_FAMILY {
            let mut outcome = Ok(());
            lattice.for_each(|family| {
                if outcome.is_ok() {
                    outcome = self.push(family);
                }
            });
            return outcome;
        }
        self.fill(|batch| {
            batch.push_lattice(lattice);
            size as u64
        })
    }

    fn push_in_pieces(&mut self, family: &Family<'_>, size: u128) -> Result<(), Halt> {
        self.obey(self.shared.control.allow(size.try_into().unwrap_or(u64::MAX)))?;
        if family.fewest == 0 {
            self.push(&family.base.into())?;
        }
        let mut lhs = family.base.lhs.to_vec();
        for (item, rest) in family.extensions() {
            lhs.push(item);
            self.push(&Family { base: Pattern { lhs: &lhs, ..rest.base }, ..rest })?;
            lhs.pop();
        }
        Ok(())
    }
}

impl<T, S: Outlet> Emitter<'_, T, S> {
    /// Reports the results that `put` adds to the batch, and whose number it returns.
    #[inline]
    pub fn fill(&mut self, put: impl FnOnce(&mut S::Batch) -> u64) -> Result<(), Halt> {
        self.listed += put(&mut self.batch);
        if S::bytes(&self.batch) >= BATCH_BYTES { self.hand_over(Then::Continue) } else { Ok(()) }
    }

    /// The number of results that this thread has listed so far, in all its tasks.
    #[inline]
    pub fn listed(&self) -> u64 {
        self.listed
    }

    /// Queues a task whose results follow all of this task's, and those of tasks queued before.
    pub fn queue(&mut self, task: T) {
        self.next.push(task);
    }

    /// Fails if the search has been stopped. A task calls it often enough to end promptly.
    #[inline]
    pub fn check(&self) -> Result<(), Halt> {
        if self.shared.halted.load(Relaxed) {
            return Err(Halt(()));
        }
        self.obey(self.shared.control.check())
    }

    #[inline]
    fn obey(&self, verdict: Result<(), Stopped>) -> Result<(), Halt> {
        verdict.map_err(|reason| self.shared.halt(reason.widen()))
    }

    fn next_task(&mut self) -> Option<T> {
        let shared = self.shared;
        let mut state = shared.lock();
        loop {
            if state.stopped.is_some() || (state.queued.is_empty() && state.running.is_empty()) {
                return None;
            }
            if state.queued.keys().next().is_some_and(|at| state.has_room(at, shared.window)) {
                let (place, task) = state.queued.pop_first()?;
                self.place = place;
                self.place.push(0);
                state.running.insert(self.place.clone());
                return Some(task);
            }
            state = shared.wait(state);
        }
    }

    /// The place of the task's next batch or further task.
    fn step(&mut self) -> Place {
        let place = self.place.clone();
        *self.place.last_mut().expect("a running task has a place") += 1;
        place
    }

    fn hand_over(&mut self, then: Then) -> Result<(), Halt> {
        let shared = self.shared;
        let results = self.listed - std::mem::replace(&mut self.handed_over, self.listed);
        self.obey(shared.control.allow(shared.results.fetch_add(results, Relaxed) + results))?;
        self.check()?;

        let mut state = shared.lock();
        state.running.remove(&self.place);
        if results > 0 || !S::LISTS {
            let spare = state.spare.pop().unwrap_or_else(shared.empty);
            state.ready_bytes += cost::<S>(&self.batch);
            state.ready.insert(self.step(), std::mem::replace(&mut self.batch, spare));
        }
        if then == Then::Finish {
            for task in std::mem::take(&mut self.next) {
                state.queued.insert(self.step(), task);
            }
            return shared.drain(state).map(drop);
        }
        state.running.insert(self.place.clone());
        state = shared.drain(state)?;
        while state.stopped.is_none() && !state.has_room(&self.place, shared.window) {
            state = shared.wait(state);
        }
        Ok(())
    }
}
