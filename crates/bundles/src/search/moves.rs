//! The changes that can raise one bundle's gain: adding, dropping and splitting.

use std::f64::consts::LN_2;

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Item;

use super::candidate::Candidate;
use super::newcomers::Audition;
use super::tally::Tally;
use crate::evidence::Evidence;
use crate::model::{Fitter, HitFinder, Scene};

/// A member is tried for dropping if it seems to add less gain than this, plus so much a purchase.
const DOUBTFUL: (f64, f64) = (12.0, 0.2);
/// The most members that are tried for dropping before the bundle is left as it is.
const MOST_DROPS: usize = 2;
/// A split is tried if the purchases of two members have no greater cosine similarity.
const FAR_APART: f64 = 0.3;

/// One thread's memory.
pub(super) struct Workspace {
    finder: HitFinder,
    fitter: Fitter,
    item_counts: Vec<f32>,
}

impl Workspace {
    pub(super) fn new(evidence: &Evidence<'_>) -> Self {
        let (finder, fitter) = (HitFinder::new(evidence.rows.len()), Fitter::default());
        Self { finder, fitter, item_counts: vec![0.0; evidence.postings.items()] }
    }
}

/// Works on one bundle. Gains can only be compared under one `staple_above`.
pub(super) struct Moves<'a> {
    pub(super) workspace: &'a mut Workspace,
    pub(super) scene: Scene<'a>,
    pub(super) staple_above: usize,
    pub(super) control: &'a Control,
}

impl Moves<'_> {
    /// `ln_pulls` are where the first items start from.
    pub(super) fn fit(&mut self, items: &[Item], ln_pulls: &[f64]) -> Candidate {
        let hits =
            self.workspace.finder.find(items, self.staple_above, &self.scene.evidence.postings);
        Candidate { fit: self.workspace.fitter.fit(&hits, ln_pulls, &self.scene), hits }
    }

    /// Adds and drops members until neither raises the gain. An item that was refused or dropped
    /// does not come back, so this ends.
    pub(super) fn improve(&mut self, mut bundle: Candidate) -> Result<Candidate, Stopped> {
        let mut refused = Vec::new();
        loop {
            self.control.check()?;
            if self.grow(&mut bundle, &mut refused)? {
                continue;
            }
            let Some((dropped, rest)) = self.shrink(&bundle) else { return Ok(bundle) };
            refused.push(dropped);
            bundle = rest;
        }
    }

    /// Goes through one shortlist, and returns whether any item joined.
    fn grow(&mut self, bundle: &mut Candidate, refused: &mut Vec<Item>) -> Result<bool, Stopped> {
        let (scene, before) = (self.scene, bundle.items().len());
        let mut waiting = Audition::new(bundle, &scene).shortlist(&mut self.workspace.item_counts);
        waiting.retain(|item| !refused.contains(item));
        let mut most = Audition::MOST;
        while !waiting.is_empty() {
            self.control.check()?;
            // The purchases are fitted anew before the bundle more than doubles.
            let room = most.min(bundle.items().len());
            let newcomers = next_newcomers(Audition::new(bundle, &scene), &mut waiting, room);
            if newcomers.is_empty() {
                break;
            }
            let grown = self.fit(&[bundle.items(), &newcomers].concat(), &bundle.ln_pulls());
            match newcomers[..] {
                _ if grown.fit.gain > bundle.fit.gain => *bundle = grown,
                [only] => refused.push(only),
                _ => {
                    waiting.extend(newcomers.iter().rev());
                    most = 1;
                }
            }
        }
        Ok(bundle.items().len() > before)
    }

    /// A member without which the gain is higher, and the bundle without it.
    fn shrink(&mut self, bundle: &Candidate) -> Option<(Item, Candidate)> {
        let (members, trials) = (&bundle.fit.members, bundle.fit.purchases);
        // A member adds its surprise, and costs the entropy of whether a purchase leaves it.
        let worth = |member: usize| {
            let tally = Tally { trials, seen: members[member].purchases, expected: trials / 2.0 };
            (members[member].surprise - (trials * LN_2 - tally.ln_ratio()), member)
        };
        let is_doubtful =
            |it: &(f64, usize)| members.len() > 2 && it.0 < DOUBTFUL.0 + DOUBTFUL.1 * trials;
        let mut doubtful = Vec::from_iter((0..members.len()).map(worth).filter(is_doubtful));
        doubtful.sort_by(|a, b| a.0.total_cmp(&b.0));
        doubtful.into_iter().take(MOST_DROPS).find_map(|(_, member)| {
            let (mut items, mut ln_pulls) = (bundle.items().to_vec(), bundle.ln_pulls());
            let (dropped, _) = (items.remove(member), ln_pulls.remove(member));
            let rest = self.fit(&items, &ln_pulls);
            (rest.fit.gain > bundle.fit.gain).then_some((dropped, rest))
        })
    }

    /// Two parts that gain more than the whole, around the two members that meet least.
    pub(super) fn split(&mut self, bundle: &Candidate) -> Option<[Candidate; 2]> {
        let len = Some(bundle.items().len()).filter(|&len| len >= 4)?;
        let mut together = vec![vec![0.0; len]; len];
        for (hit, purchase) in bundle.likely() {
            let cells = bundle.hits.cells_of(hit);
            for row in cells.iter().map(|cell| cell.member as usize) {
                cells.iter().for_each(|cell| together[row][cell.member as usize] += purchase);
            }
        }
        let cosine = |a: usize, b: usize| {
            together[a][b] / (together[a][a] * together[b][b]).sqrt().max(1e-9)
        };
        let pairs = (0..len).flat_map(|a| (0..a).map(move |b| (a, b)));
        let (left, right) = pairs.min_by(|x, y| cosine(x.0, x.1).total_cmp(&cosine(y.0, y.1)))?;
        let sides: (Vec<usize>, Vec<usize>) =
            (0..len).partition(|&it| cosine(it, left) > cosine(it, right));
        if cosine(left, right) > FAR_APART || sides.0.len().min(sides.1.len()) < 2 {
            return None;
        }
        let items =
            |side: Vec<usize>| Vec::from_iter(side.into_iter().map(|at| bundle.items()[at]));
        let parts = [sides.0, sides.1].map(|side| self.fit(&items(side), &[]));
        (parts[0].fit.gain + parts[1].fit.gain > bundle.fit.gain).then_some(parts)
    }
}

/// Takes from the end of `waiting` up to `room` sure newcomers, or one that is not sure.
fn next_newcomers(mut audition: Audition<'_>, waiting: &mut Vec<Item>, room: usize) -> Vec<Item> {
    while audition.admitted.len() < room
        && let Some(item) = waiting.pop()
    {
        match audition.test(item) {
            None => {}
            Some(true) => audition.admit(item),
            Some(false) if audition.admitted.is_empty() => return vec![item],
            Some(false) => {
                waiting.push(item);
                break;
            }
        }
    }
    audition.admitted
}
