//! The search for the bundles that together explain the data best.
//!
//! 1. [`sow`] grows a bundle from each significant pair that those before it leave unexplained.
//! 2. [`prior`] learns from them what the bundles of this data are like.
//! 3. [`revise`] refits each against all others: it may grow, shrink, merge, split or go.
//! 4. The pairs are sown again, with the [`nested`] sets, and the bundles are revised again.
//! 5. [`findings`] says which to report, and [`rank`] in what order.
//!
//! Threads work against claims that stand still, on batches whose size does not depend on their
//! number, and their results are taken in order. So any number of threads gives the same bundles.

mod candidate;
mod chosen;
mod findings;
mod moves;
mod nested;
mod newcomers;
mod overlaps;
mod prior;
mod rank;
mod revise;
mod sow;
mod tally;

use std::sync::Mutex;

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::{Item, Rows};
use hashbrown::HashSet;

use self::chosen::Chosen;
use self::moves::{Moves, Workspace};
use self::overlaps::Overlaps;
use crate::evidence::Evidence;
use crate::model::{Claims, Id, NOBODY, Prior, Scene};

/// The bundles' items, the most important bundle first. `pairs` come with the strongest first.
pub(crate) fn run(
    evidence: &Evidence<'_>,
    pairs: &[[Item; 2]],
    control: &Control,
) -> Result<Rows, Stopped> {
    let mut search = Search {
        evidence,
        control,
        prior: prior::CAUTIOUS,
        chosen: Vec::new(),
        known: HashSet::new(),
        claims: Claims::new(evidence),
        next_id: 0,
        spare: Mutex::default(),
    };
    let hopeful = search.sow(pairs)?;
    search.prior = prior::learn(&search.chosen, pairs);
    search.revise()?;
    search.sow(&hopeful)?;
    if search.prior.spread < nested::MOST_SPREAD {
        search.sow_nested(nested::seeds(&search.chosen))?;
    }
    search.revise()?;
    let reported = findings::findings(&search.chosen, &search.scene([NOBODY; 2]));
    Ok(rank::ranked(
        &Vec::from_iter(reported.iter().map(|&at| search.chosen[at].items())),
        evidence,
    ))
}

struct Search<'a> {
    evidence: &'a Evidence<'a>,
    control: &'a Control,
    prior: Prior,
    chosen: Vec<Chosen>,
    /// Their [keys](candidate::Candidate::key).
    known: HashSet<Vec<Item>>,
    claims: Claims,
    next_id: Id,
    spare: Mutex<Vec<Workspace>>,
}

impl Search<'_> {
    fn scene(&self, replaced: [Id; 2]) -> Scene<'_> {
        Scene { evidence: self.evidence, claims: &self.claims, replaced, prior: self.prior }
    }

    /// Lends the memory to work on a bundle against all chosen ones.
    fn with_moves<T>(&self, staple_above: usize, work: impl FnOnce(&mut Moves<'_>) -> T) -> T {
        let spare = || self.spare.lock().expect("nothing panics under the lock");
        let taken = spare().pop();
        let mut workspace = taken.unwrap_or_else(|| Workspace::new(self.evidence));
        let (scene, control) = (self.scene([NOBODY; 2]), self.control);
        let result = work(&mut Moves { workspace: &mut workspace, scene, staple_above, control });
        spare().push(workspace);
        result
    }

    /// Adds a bundle, whose claims are still to be made, unless there is an equal one.
    fn add(&mut self, mut new: Chosen) -> bool {
        let is_new = self.known.insert(new.bundle.key());
        if is_new {
            new.id = self.next_id;
            self.chosen.push(new);
            self.next_id += 1;
        }
        is_new
    }

    /// Marks the bundles that compete with any of the `changed` sets.
    fn mark_stale(&mut self, changed: &Overlaps) {
        for chosen in self.chosen.iter_mut().filter(|it| !it.is_stale) {
            chosen.is_stale = changed.compete_with(chosen.items(), self.evidence);
        }
    }
}

impl Overlaps {
    fn of(chosen: &[Chosen]) -> Self {
        let mut overlaps = Self::default();
        chosen.iter().for_each(|it| overlaps.add(it.items()));
        overlaps
    }
}
