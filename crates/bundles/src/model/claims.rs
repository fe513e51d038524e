//! What chance and the bundles so far say about each item in each basket.

use cooccur_bits::prefetch;
use cooccur_transactions::Item;
use rayon::prelude::*;

use crate::evidence::{Evidence, Postings};

/// A bundle's number.
pub(crate) type Id = u32;
pub(crate) const NOBODY: Id = Id::MAX;

/// Past this gap between two logarithms, the smaller adds under 0.1% to their sum.
const NEGLIGIBLE_GAP: f32 = 7.0;

/// A bundle's claim to have put an item into a basket.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    pub(crate) by: Id,
    /// The log odds that the bundle was purchased there, against chance alone.
    pub(crate) ln_odds: f32,
}

/// The two strongest claims are kept apart, so that either can be left out again.
#[derive(Clone, Copy)]
struct Slot {
    /// `-ln p`, for the chance `p` that the basket holds the item anyway.
    surprise: f32,
    strongest: [Claim; 2],
    /// The log of the summed odds of all weaker claims, and of 1 for chance.
    rest: f32,
}

impl Slot {
    fn unclaimed(surprise: f32) -> Self {
        Self { surprise, strongest: [Claim { by: NOBODY, ln_odds: f32::MIN }; 2], rest: 0.0 }
    }
}

/// The claims on each [incidence](crate::evidence::Postings::incidence).
pub(crate) struct Claims(Vec<Slot>);

/// The claims on one item, by the places of its baskets.
pub(crate) struct ItemClaims<'a>(&'a mut [Slot]);

impl ItemClaims<'_> {
    pub(crate) fn clear(&mut self) {
        self.0.iter_mut().for_each(|slot| *slot = Slot::unclaimed(slot.surprise));
    }

    #[inline]
    pub(crate) fn add(&mut self, place: u32, mut claim: Claim) {
        let Slot { strongest, rest, .. } = &mut self.0[place as usize];
        for kept in strongest {
            if claim.ln_odds > kept.ln_odds {
                std::mem::swap(kept, &mut claim);
            }
        }
        if claim.by != NOBODY {
            *rest = ln_add(*rest, claim.ln_odds);
        }
    }
}

impl Claims {
    pub(crate) fn new(evidence: &Evidence<'_>) -> Self {
        let postings = &evidence.postings;
        let mut claims =
            Self(rayon::iter::repeat_n(Slot::unclaimed(0.0), postings.incidences()).collect());
        claims.edit(&Vec::from_iter(0..postings.items() as Item), postings, |item, slots| {
            for (slot, &basket) in slots.0.iter_mut().zip(postings.of(item)) {
                slot.surprise =
                    -(evidence.chance(basket, item, 0) as f32).max(f32::MIN_POSITIVE).ln();
            }
        });
        claims
    }

    /// Hands out the claims on each of `items`, which ascend, in parallel.
    pub(crate) fn edit(
        &mut self,
        items: &[Item],
        postings: &Postings,
        edit: impl Fn(Item, &mut ItemClaims<'_>) + Sync,
    ) {
        let mut rest = &mut self.0[..];
        let own = |&item: &Item| {
            let mut own =
                rest.split_off_mut(postings.incidence(item, 0)..).expect("ascending items");
            (
                item,
                ItemClaims(own.split_off_mut(..postings.of(item).len()).expect("ascending items")),
            )
        };
        let parts = Vec::from_iter(items.iter().rev().map(own));
        parts.into_par_iter().for_each(|(item, mut claims)| edit(item, &mut claims));
    }

    pub(crate) fn of(&mut self, item: Item, postings: &Postings) -> ItemClaims<'_> {
        ItemClaims(&mut self.0[postings.incidence(item, 0)..][..postings.of(item).len()])
    }

    #[inline]
    pub(crate) fn prefetch(&self, incidence: usize) {
        prefetch(&self.0, incidence);
    }

    /// The surprise of an incidence, and all claims on it as one, in the name of the strongest.
    /// The odds include 1 for chance. A `replaced` bundle is left out if it is among the first two.
    #[inline(always)]
    pub(crate) fn read(&self, incidence: usize, replaced: [Id; 2]) -> (f32, Claim) {
        let Slot { surprise, strongest: [first, second], rest } = self.0[incidence];
        let mut all = Claim { by: NOBODY, ln_odds: rest };
        for Claim { by, ln_odds } in [second, first] {
            if by != NOBODY && by != replaced[0] && by != replaced[1] {
                all = Claim { by, ln_odds: ln_add(all.ln_odds, ln_odds) };
            }
        }
        (surprise, all)
    }
}

/// `ln(exp(a) + exp(b))`, to within 0.002.
#[inline(always)]
pub(super) fn ln_add(a: f32, b: f32) -> f32 {
    // `ln(1 + exp(-gap))` at steps of a quarter, between which it is nearly straight.
    const STEPS: f32 = 4.0;
    const TABLE: [f32; 30] = [
        std::f32::consts::LN_2,
        0.5759,
        0.4741,
        0.3869,
        0.3133,
        0.2519,
        0.2014,
        0.1602,
        0.1269,
        0.1002,
        0.0789,
        0.0620,
        0.0486,
        0.0380,
        0.0298,
        0.0232,
        0.0181,
        0.0142,
        0.0110,
        0.0086,
        0.0067,
        0.0052,
        0.0041,
        0.0032,
        0.0025,
        0.0019,
        0.0015,
        0.0012,
        0.0,
        0.0,
    ];
    let at = (a - b).abs().min(NEGLIGIBLE_GAP) * STEPS;
    let (step, larger) = (at as usize, if a > b { a } else { b });
    larger + TABLE[step] + (at - step as f32) * (TABLE[step + 1] - TABLE[step])
}
