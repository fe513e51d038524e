//! Growing new bundles from seeds.

use std::collections::VecDeque;

use cooccur_patterns::Stopped;
use cooccur_transactions::Item;
use rayon::prelude::*;

use super::candidate::staple_above;
use super::overlaps::Overlaps;
use super::{Chosen, Search};

/// A seed is grown if its own gain is above this.
const LEAST_SEED_GAIN: f64 = -1.5;
/// A pair is worth another look after a revision if its gain is above this.
const HOPEFUL_GAIN: f64 = -4.0;
/// The pairs that are screened at once: few while most are worth growing, and then more and more.
const FIRST_SCREENED: usize = 32;
const MOST_SCREENED: usize = 8192;
/// The seeds that grow at once are this many, or a sixteenth of the bundles so far.
const LEAST_BATCH: usize = 16;

impl Search<'_> {
    /// Grows the pairs that lie in no bundle and are not explained. Returns those worth another
    /// look.
    pub(super) fn sow(&mut self, mut pairs: &[[Item; 2]]) -> Result<Vec<[Item; 2]>, Stopped> {
        self.control.begin("growing bundles", pairs.len() as u64);
        let (mut held, mut hopeful, mut at_once) =
            (Overlaps::of(&self.chosen), Vec::new(), FIRST_SCREENED);
        let before = self.chosen.len();
        while let Some(now) =
            pairs.split_off(..at_once.min(pairs.len())).filter(|it| !it.is_empty())
        {
            let gains: Vec<Vec<Option<f64>>> = now
                .par_chunks(FIRST_SCREENED / 4)
                .map(|pairs| self.screen(pairs, &held))
                .collect::<Result<_, _>>()?;
            let mut seeds = Vec::new();
            for (&pair, gain) in now.iter().zip(gains.into_iter().flatten()) {
                hopeful.extend(gain.is_none_or(|gain| gain > HOPEFUL_GAIN).then_some(pair));
                seeds
                    .extend(gain.is_some_and(|gain| gain > LEAST_SEED_GAIN).then(|| pair.to_vec()));
            }
            self.grow_seeds(seeds, Some(&mut held))?;
            self.control.advance(now.len() as u64);
            at_once = MOST_SCREENED.min(at_once + at_once / 4);
        }
        self.mark_stale(&Overlaps::of(&self.chosen[before..]));
        Ok(hopeful)
    }

    /// Grows these sets, although bundles hold them.
    pub(super) fn sow_nested(&mut self, mut seeds: Vec<Vec<Item>>) -> Result<(), Stopped> {
        let before = self.chosen.len();
        seeds.retain(|seed| !self.known.contains(seed));
        self.grow_seeds(seeds, None)?;
        self.mark_stale(&Overlaps::of(&self.chosen[before..]));
        Ok(())
    }

    /// The gain of each pair that no bundle holds.
    fn screen(&self, pairs: &[[Item; 2]], held: &Overlaps) -> Result<Vec<Option<f64>>, Stopped> {
        self.control.check()?;
        Ok(self.with_moves(0, |moves| {
            let gain = |&[a, b]: &[Item; 2]| {
                // A pair has the same hits if one item is a staple, and they are found sooner.
                moves.staple_above = self.evidence.count(a).min(self.evidence.count(b));
                (!held.hold([a, b])).then(|| moves.fit(&[a, b], &[]).fit.gain)
            };
            pairs.iter().map(gain).collect()
        }))
    }

    /// Grows the seeds in batches. With `held`, they are pairs, and those that it holds are skipped.
    fn grow_seeds(
        &mut self,
        seeds: Vec<Vec<Item>>,
        mut held: Option<&mut Overlaps>,
    ) -> Result<(), Stopped> {
        let mut waiting = VecDeque::from(seeds);
        while !waiting.is_empty() {
            // Seeds with an item in common mostly grow into one bundle, so only the first goes now.
            let (mut batch, mut later) = (Vec::<Vec<Item>>::new(), Vec::new());
            let size = LEAST_BATCH.max(self.chosen.len() / 16);
            while batch.len() < size
                && later.len() < 16 * size
                && let Some(seed) = waiting.pop_front()
            {
                if held.as_ref().is_none_or(|held| !held.hold([seed[0], seed[1]])) {
                    let must_wait = batch.iter().flatten().any(|item| seed.contains(item));
                    if must_wait { &mut later } else { &mut batch }.push(seed);
                }
            }
            let grown = batch.par_iter().with_max_len(1).map(|seed| self.grow(seed));
            let grown: Vec<Option<Chosen>> = grown.collect::<Result<_, _>>()?;

            let mut fresh = Overlaps::default();
            for (seed, bundle) in batch.into_iter().zip(grown) {
                let Some(bundle) = bundle else { continue };
                if fresh.compete_with(bundle.items(), self.evidence) {
                    later.push(seed);
                } else if self.add(bundle) {
                    let bundle = self.chosen.last().expect("just added");
                    fresh.add(bundle.items());
                    held.iter_mut().for_each(|held| held.add(bundle.items()));
                    bundle.claim(&mut self.claims, &self.evidence.postings);
                }
            }
            later.into_iter().rev().for_each(|seed| waiting.push_front(seed));
        }
        Ok(())
    }

    fn grow(&self, seed: &[Item]) -> Result<Option<Chosen>, Stopped> {
        self.with_moves(staple_above(seed, self.evidence), |moves| {
            let seed = moves.fit(seed, &[]);
            if seed.fit.gain <= LEAST_SEED_GAIN {
                return Ok(None);
            }
            if seed.items().len() == 2 {
                moves.staple_above = seed.staple_above(self.evidence);
            }
            let bundle = moves.improve(seed)?;
            Ok((bundle.fit.gain > 0.0).then(|| Chosen::new(bundle)))
        })
    }
}
