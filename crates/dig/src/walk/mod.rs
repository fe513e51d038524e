//! The depth-first search.
//!
//! A node knows the predicates that are still of use below it, and the sum of each with the node.
//! One pass of `Degrees::cross_sums` gives that knowledge to several children at once, so a
//! condition without extensions never touches the rows itself. With a [`SumCache`], none does.

mod cache;
mod filters;
mod node;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use cooccur_patterns::ordered::{self, Emitter, Halt, Outlet};
use cooccur_patterns::{Control, Stopped};

use crate::plan::{Plan, Rank};
use crate::{Condition, Dug, Focus, Statistics};
use cache::SumCache;
use node::{Candidate, Node};

/// The children whose sums are computed in one pass.
const SIBLINGS: usize = 64;
/// Many a child takes less time than handing out a task.
const CHILDREN_PER_TASK: usize = 8;

/// Why a task ends early.
pub(crate) enum Pause {
    /// The whole search has stopped.
    Halted(Halt),
    /// The task has put an error among its results.
    Failed,
    /// All results that were asked for are there.
    Enough,
}

impl From<Halt> for Pause {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// A part of the search.
pub(crate) enum Task {
    /// The empty condition and all below it.
    Root,
    /// These of a node's children, and all below them.
    Siblings(Arc<Node>, Range<usize>),
    /// A few children, each with its candidates, and all below them.
    Children(Arc<Node>, Vec<(Candidate, Vec<Candidate>)>),
}

/// Calls `report` for each condition that passes the filters.
///
/// `report` is told how many more results are wanted, and says how many of those it has used.
pub(crate) fn run<O: Outlet>(
    plan: &Plan<'_>,
    outlet: &mut O,
    control: &Control,
    report: impl Fn(&Condition<'_>, u64, &mut Emitter<'_, Task, O>) -> Result<u64, Pause> + Sync,
) -> Result<Dug<(), ()>, Stopped<O::Error>> {
    let started = Instant::now();
    let cache = SumCache::of(plan, control).map_err(Stopped::widen)?;
    let conjunctions = cache.as_ref().map_or(plan.predicates.len() as u64, |it| it.conjunctions);
    let root = Arc::new(Node::root(plan, cache));
    let mut totals = vec![0.0; plan.predicates.len()];
    root.candidates.iter().for_each(|candidate| totals[candidate.rank as usize] = candidate.sum);
    let wanted = plan.settings.conditions.max_results;
    let search = Search {
        plan,
        control,
        root,
        totals,
        report,
        wanted: wanted.map(AtomicU64::new),
        work: [0, 0, conjunctions].map(AtomicU64::new),
    };
    let mut start = || {
        ordered::run(
            vec![Task::Root],
            outlet,
            control,
            Scratch::default,
            |task, scratch, emitter| {
                let outcome = search.perform(task, scratch, emitter);
                for (total, own) in search.work.iter().zip(std::mem::take(&mut scratch.work)) {
                    total.fetch_add(own, Relaxed);
                }
                if let Err(Pause::Halted(halt)) = outcome { Err(halt) } else { Ok(()) }
            },
        )
    };
    match wanted {
        None => start()?,
        Some(_) => {
            let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build();
            alone.expect("one thread can be started").install(start)?;
        }
    }
    let [visited, reported, conjunctions] = search.work.map(AtomicU64::into_inner);
    Ok(Dug {
        found: (),
        settings: (),
        condition_predicates: plan.names(|predicate| predicate.in_conditions),
        focus_predicates: plan.names(|predicate| predicate.is_focus),
        columns: plan.table.names().map(Into::into).collect(),
        statistics: Statistics { visited, reported, conjunctions, elapsed: started.elapsed() },
    })
}

struct Search<'a, R> {
    plan: &'a Plan<'a>,
    control: &'a Control,
    root: Arc<Node>,
    /// The sum of each predicate alone, by rank.
    totals: Vec<f64>,
    report: R,
    /// The results that are still wanted, if that is limited.
    wanted: Option<AtomicU64>,
    work: [AtomicU64; 3],
}

/// One thread's working memory.
#[derive(Default)]
struct Scratch<'a> {
    words: Vec<u64>,
    ranks: Vec<Rank>,
    foci: Vec<Focus<'a>>,
    /// The conditions visited, the conditions reported and the conjunctions summed.
    work: [u64; 3],
}

impl<'a, R> Search<'a, R> {
    fn perform<O: Outlet>(
        &self,
        task: Task,
        scratch: &mut Scratch<'a>,
        emitter: &mut Emitter<'_, Task, O>,
    ) -> Result<(), Pause>
    where
        R: Fn(&Condition<'_>, u64, &mut Emitter<'_, Task, O>) -> Result<u64, Pause>,
    {
        let mut worker = Worker { search: self, scratch, emitter };
        worker.wanted()?;
        match task {
            Task::Root => {
                let (root, mut candidates) = (&self.root, self.root.candidates.clone());
                worker.scratch.ranks.clear();
                let planes = self.plan.outcome.iter().rev();
                let outcome = planes.fold(0.0, |sum, plane| 2.0 * sum + plane.count() as f64);
                if worker.visit([self.plan.rows as f64, outcome], &mut candidates)? {
                    let node = root.with(candidates);
                    self.control.begin("searching", node.children.len() as u64);
                    worker.queue(node);
                }
                Ok(())
            }
            Task::Siblings(node, siblings) => {
                let mut children = worker.sum(&node, siblings).into_iter();
                while children.len() > 0 {
                    let some = children.by_ref().take(CHILDREN_PER_TASK).collect();
                    worker.emitter.queue(Task::Children(Arc::clone(&node), some));
                }
                Ok(())
            }
            Task::Children(parent, children) => {
                let mut children = children.into_iter();
                while let Some((child, candidates)) = children.next() {
                    self.control.advance(parent.ranks.is_empty().into());
                    match worker.descend(&parent, child, candidates)? {
                        Some(node) if node.is_worth_sharing(self.plan) => {
                            // The results of the other children must follow.
                            worker.queue(node);
                            worker.emitter.queue(Task::Children(parent, children.collect()));
                            break;
                        }
                        Some(node) => worker.finish(&node)?,
                        None => {}
                    }
                }
                Ok(())
            }
        }
    }
}

struct Worker<'w, 'a, 'l, R, O: Outlet> {
    search: &'w Search<'a, R>,
    scratch: &'w mut Scratch<'a>,
    emitter: &'w mut Emitter<'l, Task, O>,
}

impl<R, O: Outlet> Worker<'_, '_, '_, R, O>
where
    R: Fn(&Condition<'_>, u64, &mut Emitter<'_, Task, O>) -> Result<u64, Pause>,
{
    fn wanted(&self) -> Result<u64, Pause> {
        let wanted = self.search.wanted.as_ref().map_or(u64::MAX, |wanted| wanted.load(Relaxed));
        if wanted == 0 { Err(Pause::Enough) } else { Ok(wanted) }
    }

    /// Leaves all below `node` to any thread.
    fn queue(&mut self, node: Node) {
        let node = Arc::new(node);
        sibling_runs(&node)
            .for_each(|siblings| self.emitter.queue(Task::Siblings(Arc::clone(&node), siblings)));
    }

    /// Visits all below `node`.
    fn finish(&mut self, node: &Node) -> Result<(), Pause> {
        for siblings in sibling_runs(node) {
            self.emitter.check()?;
            for (child, candidates) in self.sum(node, siblings) {
                if let Some(child) = self.descend(node, child, candidates)? {
                    self.finish(&child)?;
                }
            }
        }
        Ok(())
    }

    fn sum(&mut self, node: &Node, siblings: Range<usize>) -> Vec<(Candidate, Vec<Candidate>)> {
        let Scratch { words, work: [.., conjunctions], .. } = self.scratch;
        node.expand(self.search.plan, siblings, words, conjunctions)
    }

    /// Visits a child, and makes a node of it if it has children of its own.
    fn descend(
        &mut self,
        parent: &Node,
        child: Candidate,
        mut candidates: Vec<Candidate>,
    ) -> Result<Option<Node>, Pause> {
        self.scratch.ranks.clone_from(&parent.ranks);
        self.scratch.ranks.push(child.rank);
        let goes_on = self.visit([child.sum, child.outcome], &mut candidates)?;
        Ok(goes_on.then(|| parent.child(self.search.plan, child, candidates)))
    }

    /// Drops the candidates that are of no use to the condition in the scratch, reports it if it
    /// passes the filters, and says whether it has extensions.
    fn visit(
        &mut self,
        [sum, outcome]: [f64; 2],
        candidates: &mut Vec<Candidate>,
    ) -> Result<bool, Pause> {
        let (Search { plan, totals, report, .. }, wanted) = (self.search, self.wanted()?);
        self.emitter.check()?;
        let Scratch { ranks, foci, work: [visited, reported, _], .. } = &mut *self.scratch;
        let (rows, weights) = Default::default();
        let mut condition = Condition { plan, ranks, sum, outcome, foci: &[], rows, weights };
        if !filters::keep_useful(&condition, candidates) {
            return Ok(false);
        }
        *visited += 1;
        if filters::passes(plan, &mut condition, candidates, totals, foci) {
            *reported += 1;
            let used = report(&Condition { foci, ..condition }, wanted, self.emitter)?;
            self.search.wanted.iter().for_each(|left| left.store(wanted - used, Relaxed));
        }
        Ok(candidates.iter().any(|candidate| candidate.extends))
    }
}

fn sibling_runs(node: &Node) -> impl Iterator<Item = Range<usize>> {
    let children = node.children.len();
    (0..children).step_by(SIBLINGS).map(move |first| first..children.min(first + SIBLINGS))
}
