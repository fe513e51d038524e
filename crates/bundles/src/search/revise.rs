//! Refitting each chosen bundle against all others.

use cooccur_patterns::Stopped;
use cooccur_transactions::{Counter, Item, Rows};
use rayon::prelude::*;

use super::candidate::Candidate;
use super::chosen::claim_anew;
use super::moves::Moves;
use super::newcomers::{ENOUGH_PURCHASES, LEAST_SIGNIFICANT};
use super::overlaps::Overlaps;
use super::{Chosen, Search};

/// A revision stops after so many sweeps, even if a few bundles still trade members.
const MOST_SWEEPS: usize = 2;
/// A merger is tried with a bundle that is purchased in this share of the same baskets.
const LEAST_SHARED: f64 = 0.4;

/// What should become of one bundle.
struct Proposal {
    /// Its place among the chosen.
    at: usize,
    /// The bundle that it merges with.
    partner: Option<usize>,
    /// Its gain as it stands, or that of the merger.
    gain: f64,
    /// None, one or two.
    successors: Vec<Chosen>,
}

impl Search<'_> {
    pub(super) fn revise(&mut self) -> Result<(), Stopped> {
        for _ in 0..MOST_SWEEPS {
            let stale = Vec::from_iter(
                (self.settled..self.chosen.len()).filter(|&at| self.chosen[at].is_stale),
            );
            if stale.is_empty() {
                break;
            }
            self.control.begin("refitting bundles", stale.len() as u64);
            let partners = self.partners(&stale);
            let proposals = stale.into_par_iter().zip(partners).with_max_len(1);
            let proposals = proposals.map(|(at, partner)| self.propose(at, partner));
            self.adopt(proposals.collect::<Result<_, _>>()?);
        }
        Ok(())
    }

    /// For each of `places`, the bundle that is purchased in most of the same baskets, if in enough.
    fn partners(&self, places: &[usize]) -> Vec<Option<usize>> {
        let mut baskets = Rows::default();
        for Candidate { hits, fit } in self.chosen.iter().map(|it| &it.bundle) {
            let purchases = hits.hits.iter().zip(&fit.hits).filter(|(_, fit)| fit.ln_odds > 0.0);
            purchases.for_each(|(hit, _)| baskets.push_value(hit.basket));
            baskets.end_row();
        }
        let (purchased, len) = (baskets.transpose(self.evidence.rows.len()), self.chosen.len());
        let partner = |(counter, often): &mut (Counter, Vec<(u32, u32)>), &at: &usize| {
            let others =
                Vec::from_iter(baskets[at].iter().flat_map(|&it| &purchased[it as usize]).copied());
            let least = ((LEAST_SHARED * baskets[at].len() as f64) as u32).max(2);
            counter.add(&others);
            counter.drain(len, Some(&others), least, |_| least, often);
            let others = often
                .iter()
                .filter(|&&(other, _)| other as usize != at && other as usize >= self.settled);
            others.max_by_key(|&&(other, shared)| (shared, other)).map(|it| it.0 as usize)
        };
        places.par_iter().map_init(|| (Counter::new(len), Vec::new()), partner).collect()
    }

    fn propose(&self, at: usize, partner: Option<usize>) -> Result<Proposal, Stopped> {
        self.control.advance(1);
        let old = &self.chosen[at].bundle;
        self.with_moves(old.staple_above(self.evidence), |moves| {
            moves.scene.replaced[0] = self.chosen[at].id;
            let refitted = moves.fit(old.items(), &old.ln_pulls());
            let bundle = moves.improve(refitted)?;
            let (gain, parts) = (bundle.fit.gain, moves.split(&bundle));
            if let Some(union) = partner.and_then(|partner| self.merger(&bundle, partner, moves)) {
                return Ok(Proposal {
                    at,
                    partner,
                    gain: union.fit.gain,
                    successors: vec![Chosen::new(union)],
                });
            }
            let gaining =
                parts.map_or(vec![bundle], Vec::from).into_iter().filter(|it| it.fit.gain > 0.0);
            Ok(Proposal { at, partner: None, gain, successors: gaining.map(Chosen::new).collect() })
        })
    }

    /// The union of `bundle` and a chosen one, if it gains more than the two.
    fn merger(
        &self,
        bundle: &Candidate,
        partner: usize,
        moves: &mut Moves<'_>,
    ) -> Option<Candidate> {
        let (theirs, evidence) = (&self.chosen[partner].bundle, self.evidence);
        let only = |of: &Candidate, not: &Candidate| {
            Vec::from_iter(of.items().iter().copied().filter(|item| !not.items().contains(item)))
        };
        let (only_ours, only_theirs) = (only(bundle, theirs), only(theirs, bundle));
        let across = || only_ours.iter().flat_map(|&a| only_theirs.iter().map(move |&b| (a, b)));
        let significant = across().filter(|&(a, b)| evidence.is_significant(a, b)).count();
        let is_backed = significant as f64 >= LEAST_SIGNIFICANT * across().count() as f64;
        let may_be_unbacked = !self.prior.is_diffuse && theirs.fit.purchases >= ENOUGH_PURCHASES;
        if only_ours.is_empty()
            || !(is_backed || may_be_unbacked)
            || across().any(|(a, b)| evidence.are_linked(a, b))
        {
            return None;
        }
        moves.scene.replaced[1] = self.chosen[partner].id;
        moves.staple_above = moves.staple_above.max(theirs.staple_above(evidence));
        let alone = moves.fit(theirs.items(), &theirs.ln_pulls()).fit.gain;
        let union = moves.fit(&[theirs.items(), &only_ours].concat(), &theirs.ln_pulls());
        (union.fit.gain > (alone + bundle.fit.gain.max(0.0)).max(0.0)).then_some(union)
    }

    /// Each proposal takes its rivals as given, so of those that compete only one can be adopted.
    /// The weakest bundles go first, and the others stay stale.
    fn adopt(&mut self, mut proposals: Vec<Proposal>) {
        proposals.sort_by(|a, b| a.gain.total_cmp(&b.gain));
        let (mut changed, mut added, mut reclaimed) = (Overlaps::default(), Vec::new(), Vec::new());
        let mut stays = vec![true; self.chosen.len()];
        for Proposal { at, partner, mut successors, .. } in proposals {
            let old = &mut self.chosen[at];
            if partner.is_none()
                && matches!(&successors[..], [only] if only.bundle.key() == old.bundle.key())
            {
                let id = old.id;
                *old = successors.remove(0);
                (old.id, old.is_stale) = (id, false);
                reclaimed.extend(old.items());
                continue;
            }
            let mut touched: Vec<Item> =
                successors.iter().chain([&*old]).flat_map(Chosen::items).copied().collect();
            touched.sort_unstable();
            touched.dedup();
            let replaced = || partner.into_iter().chain([at]);
            if !replaced().all(|at| stays[at]) || changed.compete_with(&touched, self.evidence) {
                continue;
            }
            changed.add(&touched);
            for at in replaced() {
                self.known.remove(&self.chosen[at].bundle.key());
                stays[at] = false;
            }
            reclaimed.extend(touched);
            added.extend(successors);
        }
        let mut stays = stays.into_iter();
        self.chosen.retain(|_| stays.next().expect("one for each"));
        for successor in added {
            self.add(successor);
        }
        self.mark_stale(&changed);
        claim_anew(reclaimed, &self.chosen, &mut self.claims, &self.evidence.postings);
    }
}
