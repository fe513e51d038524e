//! The depth-first search, and its division among threads.

use std::ops::Range;
use std::sync::Arc;

use cooccur_patterns::ordered::{self, Halt};
use cooccur_patterns::{Batch, Control, Sink, Stopped};
use cooccur_transactions::Transactions;

use crate::node::{Node, Path};
use crate::plan::Plan;
use crate::project::Step;
use crate::report::Reporter;
use crate::root::root;
use crate::settings::{Eclat, Target};
use crate::task::{Emitter, Nodes, Shared, Task};

/// The steps of progress in a whole search.
const PROGRESS: u64 = 1 << 40;
/// A node that has taken about this many cycles leaves its other branches to new tasks. Short tasks
/// keep all threads near the front of the output, where none waits for its results to be taken.
const LONGEST_WORK: u64 = 1 << 20;
const CYCLES_PER_RESULT: u64 = 25;
const TASKS_PER_NODE: usize = 8;
const ROOT_TASKS_PER_THREAD: usize = 128;

pub(crate) fn run<S: Sink>(
    settings: &Eclat,
    min_count: u32,
    baskets: &Transactions,
    sink: &mut S,
    control: &Control,
) -> Result<(), Stopped<S::Error>> {
    control.begin("searching", PROGRESS);
    let plan = Plan::new(settings, min_count, baskets);
    let Some((node, path)) = root(&plan) else { return Ok(()) };
    if plan.max_rhs > 1 && S::Batch::MEASURES {
        // Right sides are counted through the index, which tasks must not wait for.
        baskets.index();
    }
    let columns = node.heads().len();
    let worker = || Worker {
        plan: &plan,
        path: Path::default(),
        nodes: Nodes::new(columns),
        reporter: Reporter::new(&plan),
        cycles: 0,
        progress: 0,
    };
    let tasks = vec![Task::Root(Box::new(node), path)];
    ordered::run(tasks, sink, control, worker, |task, worker, emitter| {
        worker.run(task, emitter, control)
    })
}

struct Worker<'a> {
    plan: &'a Plan<'a>,
    path: Path,
    nodes: Nodes<'a>,
    reporter: Reporter<'a>,
    /// About what its steps have taken so far.
    cycles: u64,
    /// What it has not reported yet.
    progress: u64,
}

/// What lies below a node whose own results have been reported.
#[derive(PartialEq)]
enum Below {
    Branches,
    /// The node has no branch.
    Leaf,
    /// Its branches, if it has any, lead to no result.
    Pruned,
}

/// How the search of some branches has ended.
enum Searched {
    /// They are all of the node's, and are frequent together.
    Together,
    Finished,
    /// These are left, and must follow the tasks that were queued meanwhile.
    Paused(Range<usize>),
}

impl<'a> Worker<'a> {
    fn run<S: Sink>(
        &mut self,
        task: Task<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
        control: &Control,
    ) -> Result<(), Halt> {
        match task {
            Task::Root(node, path) => {
                self.path = path;
                if self.arrive(&node, emitter)? == Below::Branches {
                    let tasks = ROOT_TASKS_PER_THREAD * rayon::current_num_threads();
                    let (pivots, share) = (0..node.branches, PROGRESS / node.branches as u64);
                    self.divide(
                        &Arc::new((node, self.path.clone())),
                        pivots,
                        share,
                        tasks,
                        emitter,
                    );
                }
            }
            Task::Branches { of, pivots, share } => {
                self.path.clone_from(&of.1);
                let start = self.work(emitter);
                if let Searched::Paused(rest) = self.search(&of.0, pivots, share, start, emitter)? {
                    self.divide(&of, rest, share, TASKS_PER_NODE, emitter);
                }
                control.advance(std::mem::take(&mut self.progress));
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn work<S: Sink>(&self, emitter: &Emitter<'_, 'a, S>) -> u64 {
        self.cycles + CYCLES_PER_RESULT * emitter.listed()
    }

    /// Queues some branches of a node, last first, as up to `tasks` tasks.
    ///
    /// A lattice stays whole, so the order of the results does not depend on the tasks.
    fn divide<S: Sink>(
        &self,
        of: &Shared<'a>,
        mut pivots: Range<usize>,
        share: u64,
        tasks: usize,
        emitter: &mut Emitter<'_, 'a, S>,
    ) {
        let (size, whole) =
            (pivots.len().div_ceil(tasks), self.reporter.lattice_columns(&of.0, &of.1));
        while !pivots.is_empty() {
            let first = pivots.end.saturating_sub(size).max(pivots.start);
            let first = if first <= whole { pivots.start } else { first };
            emitter.queue(Task::Branches { of: of.clone(), pivots: first..pivots.end, share });
            pivots.end = first;
        }
    }

    /// Searches some branches of the current node, whose [work](Worker::work) began at `start`. Each
    /// makes a `share` of progress.
    fn search<S: Sink>(
        &mut self,
        node: &Node<'a>,
        pivots: Range<usize>,
        share: u64,
        start: u64,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<Searched, Halt> {
        emitter.check()?;
        let in_lattice = match pivots.start {
            0 => self.reporter.lattice_columns(node, &self.path),
            _ => 0,
        };
        let (lengths, mut child) = (self.path.lengths(), self.nodes.take());
        let mut searched = Searched::Finished;
        for pivot in (pivots.start.max(in_lattice)..pivots.end).rev() {
            let before = self.work(emitter);
            if before - start >= LONGEST_WORK {
                searched = Searched::Paused(pivots.start..pivot + 1);
                break;
            }
            let below = self.step(node, pivot, &mut child, emitter)?;
            let kept = child.branches + self.path.free.len() - lengths[1];
            let below = match below {
                Below::Branches => self.search(&child, 0..child.branches, 0, before, emitter)?,
                Below::Leaf => Searched::Together,
                Below::Pruned => Searched::Finished,
            };
            if let Searched::Paused(rest) = below {
                let of = Arc::new((child, self.path.clone()));
                self.divide(
                    &of,
                    rest.clone(),
                    share / rest.len().max(1) as u64,
                    TASKS_PER_NODE,
                    emitter,
                );
                self.path.truncate(lengths);
                return Ok(Searched::Paused(pivots.start..pivot));
            }
            self.path.truncate(lengths);
            self.progress += share;
            // The later branches lead to subsets of this one's items, which are not maximal.
            if self.plan.target == Target::Maximal
                && matches!(below, Searched::Together)
                && kept == pivot
            {
                if pivot + 1 == node.branches {
                    searched = Searched::Together;
                }
                break;
            }
        }
        self.nodes.give_back(child);
        if in_lattice > 0 && !matches!(searched, Searched::Paused(_)) {
            self.reporter.report_lattice(node, in_lattice, &self.path, emitter)?;
            self.progress += share * in_lattice as u64;
        }
        Ok(searched)
    }

    /// Moves the path to the child at `pivot`, and reports the child's own results.
    #[inline(always)]
    fn step<S: Sink>(
        &mut self,
        parent: &Node<'a>,
        pivot: usize,
        child: &mut Node<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<Below, Halt> {
        self.path.chosen.push(parent.heads()[pivot].tag);
        self.cycles += parent.cycles_to(pivot);
        let step = Step {
            pivot,
            least: self.plan.min_count,
            look_back: self.plan.look_back(),
            needs_rows: self.plan.needs_rows(self.path.chosen.len()),
        };
        if self.nodes.projector.project(parent, step, child, &mut self.path) {
            self.arrive(child, emitter)
        } else {
            Ok(if child.branches == 0 { Below::Leaf } else { Below::Pruned })
        }
    }

    #[inline(always)]
    fn arrive<S: Sink>(
        &mut self,
        node: &Node<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<Below, Halt> {
        if !self.reporter.can_succeed(node, &self.path) {
            return Ok(Below::Pruned);
        }
        self.reporter.report(node, &self.path, &mut self.nodes, emitter)?;
        Ok(if node.branches == 0 {
            Below::Leaf
        } else if self.path.chosen.len() < self.plan.max_depth() {
            Below::Branches
        } else {
            Below::Pruned
        })
    }
}
