//! The depth-first search, and its division among threads.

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
use crate::task::{Emitter, Nodes, Task};

/// The steps of progress in a whole search.
const PROGRESS: u64 = 1 << 40;
/// A node with about this many itemsets below it is divided into tasks.
const LARGE_SUBTREE: f64 = 30_000.0;
const TASKS_PER_LARGE_NODE: usize = 16;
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

impl<'a> Worker<'a> {
    fn run<S: Sink>(
        &mut self,
        task: Task<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
        control: &Control,
    ) -> Result<(), Halt> {
        let (of, mut pivots, share) = match task {
            Task::Branches { of, pivots, share } => (of, pivots, share),
            Task::Root(node, path) => {
                self.path = path;
                if self.arrive(&node, emitter)? == Below::Branches {
                    let tasks = ROOT_TASKS_PER_THREAD * rayon::current_num_threads();
                    self.divide(node, tasks, PROGRESS, emitter);
                }
                return Ok(());
            }
        };
        self.path.clone_from(&of.1);
        let mut child = self.nodes.take();
        let mut progress = 0;
        while let Some(pivot) = pivots.next_back() {
            self.path.truncate(of.1.lengths());
            if self.step(&of.0, pivot, &mut child, emitter)? == Below::Branches {
                if self.is_large::<S>(&child) {
                    let large = std::mem::replace(&mut child, self.nodes.take());
                    self.divide(large, TASKS_PER_LARGE_NODE, share, emitter);
                    emitter.queue(Task::Branches { of, pivots, share });
                    break;
                }
                self.search(&child, emitter)?;
            }
            progress += share;
        }
        self.nodes.give_back(child);
        control.advance(progress);
        Ok(())
    }

    fn is_large<S: Sink>(&self, node: &Node<'_>) -> bool {
        // Listing multiplies the work by the subsets of the free items.
        let listed = S::Batch::LISTS && !self.plan.takes_closures();
        let subsets = if listed { (self.path.free.len() as f64).exp2() } else { 1.0 };
        let depth = self.plan.max_depth() - self.path.chosen.len();
        node.estimated_size(self.plan.min_count, depth) * subsets >= LARGE_SUBTREE
    }

    /// Queues the branches of the current node, last first, as up to `tasks` tasks.
    fn divide<S: Sink>(
        &self,
        node: Box<Node<'a>>,
        tasks: usize,
        progress: u64,
        emitter: &mut Emitter<'_, 'a, S>,
    ) {
        let branches = node.branches;
        let (size, share) = (branches.div_ceil(tasks), progress / branches as u64);
        let of = Arc::new((node, self.path.clone()));
        for first in (0..branches).step_by(size).rev() {
            let pivots = first..branches.min(first + size);
            emitter.queue(Task::Branches { of: of.clone(), pivots, share });
        }
    }

    /// Searches all branches of the current node. Returns true only if they are frequent together.
    fn search<S: Sink>(
        &mut self,
        node: &Node<'a>,
        emitter: &mut Emitter<'_, 'a, S>,
    ) -> Result<bool, Halt> {
        emitter.check()?;
        let lengths = self.path.lengths();
        let mut child = self.nodes.take();
        let mut all_together = false;
        for pivot in (0..node.branches).rev() {
            let below = self.step(node, pivot, &mut child, emitter)?;
            let kept = child.branches + self.path.free.len() - lengths[1];
            let together = match below {
                Below::Branches => self.search(&child, emitter)?,
                below => below == Below::Leaf,
            };
            self.path.truncate(lengths);
            // The later branches lead to subsets of this one's items, which are not maximal.
            if self.plan.target == Target::Maximal && together && kept == pivot {
                all_together = pivot + 1 == node.branches;
                break;
            }
        }
        self.nodes.give_back(child);
        Ok(all_together)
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
