//! A set of items with its fit.

use cooccur_transactions::Item;

use crate::evidence::Evidence;
use crate::model::{Fit, Hit, HitFit, Hits};

/// A hit is *likely* if it has this chance of being a purchase.
const LIKELY: f32 = 0.1;
/// A chosen bundle claims its members in the hits with at least these log odds.
const LEAST_CLAIM: f32 = -2.0;
/// A staple is in more baskets than this many times the purchases...
const STAPLE_BY_PURCHASES: f64 = 8.0;
/// ...and than this share of all baskets.
const STAPLE_SHARE: f64 = 0.03;

#[derive(Clone)]
pub(super) struct Candidate {
    pub(super) hits: Hits,
    pub(super) fit: Fit,
}

impl Candidate {
    pub(super) fn items(&self) -> &[Item] {
        &self.hits.items
    }

    /// Its items in ascending order, by which equal sets are known.
    pub(super) fn key(&self) -> Vec<Item> {
        let mut items = self.items().to_vec();
        items.sort_unstable();
        items
    }

    pub(super) fn ln_pulls(&self) -> Vec<f64> {
        self.fit.members.iter().map(|member| member.ln_pull).collect()
    }

    /// The likely hits, each with the purchase that it stands for.
    pub(super) fn likely(&self) -> impl Iterator<Item = (&Hit, f64)> {
        let likely = self.hits.hits.iter().zip(&self.fit.hits).filter(|(_, it)| is_likely(it));
        likely.map(|(hit, it)| (hit, it.purchase.into()))
    }

    /// The count above which an item is a staple for this bundle.
    pub(super) fn staple_above(&self, evidence: &Evidence<'_>) -> usize {
        staple_above(self.items(), evidence)
            .max((STAPLE_BY_PURCHASES * self.fit.purchases) as usize)
    }

    /// With only the hits that it would claim, which is all that a chosen bundle needs.
    pub(super) fn trimmed(self) -> Self {
        let Self { hits, fit } = self;
        let kept =
            Vec::from_iter((0..fit.hits.len()).filter(|&at| fit.hits[at].ln_odds > LEAST_CLAIM));
        Self {
            hits: hits.select(&kept),
            fit: Fit { hits: kept.iter().map(|&at| fit.hits[at]).collect(), ..fit },
        }
    }
}

pub(super) fn is_likely(hit: &HitFit) -> bool {
    hit.purchase >= LIKELY * hit.weight
}

/// The count above which an item is a staple beside `items`, whose purchases are unknown. The
/// rarest of them never is.
pub(super) fn staple_above(items: &[Item], evidence: &Evidence<'_>) -> usize {
    let rarest = items.iter().map(|&item| evidence.count(item)).min().unwrap_or(0);
    rarest.max((STAPLE_SHARE * evidence.rows.len() as f64) as usize)
}

pub(super) fn pairs_of(items: &[Item]) -> impl Iterator<Item = [Item; 2]> {
    (0..items.len()).flat_map(move |at| items[..at].iter().map(move |&other| [other, items[at]]))
}
