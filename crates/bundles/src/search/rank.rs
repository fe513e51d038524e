//! Putting the bundles in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cooccur_patterns::Stopped;
use cooccur_transactions::Rows;
use rayon::prelude::*;

use super::Search;
use super::candidate::Candidate;
use super::chosen::{Chosen, claim_anew};
use super::findings::findings;
use crate::model::{NOBODY, Rivals, ln_add};

impl Search<'_> {
    /// Takes the bundles one by one, always that which explains most of what is still unexplained.
    pub(super) fn rank(mut self) -> Result<Rows, Stopped> {
        self.control.begin("ranking bundles", self.chosen.len() as u64);
        let (items, postings) =
            (self.chosen.iter().flat_map(Chosen::items), &self.evidence.postings);
        claim_anew(items.copied().collect(), &[], &mut self.claims, postings);
        let rate = |rivals: &mut Rivals, at: usize| (self.importance(at, rivals), Reverse(at));
        let places = findings(&self.chosen, self.evidence).into_par_iter();
        let mut waiting =
            BinaryHeap::from(places.map_init(Rivals::default, rate).collect::<Vec<_>>());

        // Importance only falls, so a bundle that still beats the others' old figures is next.
        let (mut ranked, mut rivals) = (Rows::default(), Rivals::default());
        while let Some((_, Reverse(at))) = waiting.pop() {
            self.control.check()?;
            let now = (self.importance(at, &mut rivals), Reverse(at));
            if waiting.peek().is_some_and(|&next| next > now) {
                waiting.push(now);
                continue;
            }
            self.chosen[at].claim(&mut self.claims, postings);
            ranked.push(self.chosen[at].bundle.items());
            self.control.advance(1);
        }
        Ok(ranked)
    }

    /// A bundle's log likelihood ratio given the claims so far, as bits that order as it does.
    fn importance(&self, at: usize, rivals: &mut Rivals) -> u64 {
        let (Candidate { hits, fit }, scene) = (&self.chosen[at].bundle, self.scene([NOBODY; 2]));
        let mut sum = 0.0;
        for (hit, fit) in hits.hits.iter().zip(&fit.hits) {
            let explained = rivals.surprise(hits, hits.cells_of(hit), &scene).explained;
            let evidence = ln_add(0.0, fit.ln_odds - explained);
            let posterior = 1.0 - (-evidence).exp();
            sum += f64::from(fit.weight * (evidence - posterior).max(0.0));
        }
        sum.to_bits()
    }
}
