//! The search for the bundles that together explain the data best.
//!
//! 1. [`sow`] grows a bundle from each significant pair that those before it leave unexplained.
//! 2. [`prior`] learns from them what the bundles of this data are like.
//! 3. [`revise`] refits each against all others: it may grow, shrink, merge, split or go.
//! 4. The pairs are sown again, with the [`nested`] sets, and the bundles are revised again.
//! 5. [`findings`] says which to report, [`leftovers`] adds some pairs, and [`rank`] orders them.
//!
//! Large data is searched so in several [`rounds`].
//!
//! Threads work against claims that stand still, on batches whose size does not depend on their
//! number, and their results are taken in order. So any number of threads gives the same bundles.

mod candidate;
mod chosen;
mod findings;
mod leftovers;
mod moves;
mod nested;
mod newcomers;
mod overlaps;
mod prior;
mod rank;
mod revise;
mod rounds;
mod sow;
mod tally;

use std::sync::Mutex;

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Item;
use hashbrown::HashSet;
use rayon::prelude::*;

use self::candidate::staple_above;
use self::chosen::{Chosen, claim_anew};
use self::findings::Finding;
use self::moves::{Moves, Workspace};
use self::overlaps::Overlaps;
pub(crate) use self::rounds::{Found, budget, run};
use crate::evidence::Evidence;
use crate::model::{Claims, Id, NOBODY, Prior, Scene};

struct Search<'a> {
    evidence: &'a Evidence<'a>,
    control: &'a Control,
    prior: Prior,
    chosen: Vec<Chosen>,
    /// The first so many are from earlier rounds. They are rivals, and stay as they are.
    settled: usize,
    /// Their [keys](candidate::Candidate::key).
    known: HashSet<Vec<Item>>,
    claims: Claims,
    next_id: Id,
    spare: Mutex<Vec<Workspace>>,
}

impl<'a> Search<'a> {
    fn new(evidence: &'a Evidence<'a>, prior: Prior, control: &'a Control) -> Self {
        let (chosen, settled, known, next_id, spare) = Default::default();
        let claims = Claims::new(evidence);
        Self { evidence, control, prior, chosen, settled, known, claims, next_id, spare }
    }

    /// Takes in the bundles of earlier rounds, before any other.
    fn settle(&mut self, earlier: &[Finding]) -> Result<(), Stopped> {
        let refit = |Finding { items, ln_pulls, .. }: &Finding| {
            self.control.check()?;
            let staple_above = staple_above(items, self.evidence);
            Ok(Chosen::new(self.with_moves(staple_above, |moves| moves.fit(items, ln_pulls))))
        };
        for bundle in earlier.par_iter().map(refit).collect::<Result<Vec<_>, Stopped>>()? {
            self.add(bundle);
        }
        self.settled = self.chosen.len();
        let items = earlier.iter().flat_map(|it| &it.items).copied().collect();
        claim_anew(items, &self.chosen, &mut self.claims, &self.evidence.postings);
        Ok(())
    }

    /// Revises the first bundles, tries the `hopeful` pairs and the nested sets, and revises again.
    fn complete(&mut self, hopeful: &[[Item; 2]]) -> Result<(), Stopped> {
        self.revise()?;
        self.sow(hopeful)?;
        if self.prior.spread < nested::MOST_SPREAD {
            self.sow_nested(nested::seeds(&self.chosen[self.settled..]))?;
        }
        self.revise()
    }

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

    fn of_findings(found: &[Finding]) -> Self {
        let mut overlaps = Self::default();
        found.iter().for_each(|it| overlaps.add(&it.items));
        overlaps
    }
}
