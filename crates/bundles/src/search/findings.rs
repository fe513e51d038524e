//! Which of the chosen bundles are reported.

use cooccur_transactions::Item;
use rayon::prelude::*;

use super::candidate::{Candidate, is_likely, pairs_of};
use super::{Chosen, Search};
use crate::evidence::Evidence;
use crate::model::{NOBODY, Scene};

/// The share of the bundles that may be expected to rest on a false pair.
const FALSE_SHARE: f64 = 0.03;
/// A bundle of three or more items with this gain does not rest on any one pair.
const SURE_GAIN: f64 = 10.0;
/// The least share that counts, in each of the questions about large baskets.
const MATERIAL: f32 = 0.25;
/// In diffuse data, a bundle of this many items is suspect of being the work of large baskets.
const LARGE: usize = 9;
/// A suspect is a kit if it has so many purchases, which leave this share of its members on average,
/// and if at most this share of them are a small part of a huge basket.
const KIT_PURCHASES: f64 = 12.0;
const KIT_SHARE: f64 = 0.6;
const KIT_LOST: f32 = 0.05;

/// What is kept of a bundle when its round ends.
pub(super) struct Finding {
    pub(super) items: Vec<Item>,
    pub(super) ln_pulls: Vec<f64>,
    pub(super) purchases: f64,
    /// See [`false_ones`]. It is missing if the bundle only serves to explain baskets.
    false_ones: Option<f32>,
}

impl Search<'_> {
    /// The bundles that are new in this round.
    pub(super) fn findings(self) -> Vec<Finding> {
        let scene = &self.scene([NOBODY; 2]);
        let finding = |Chosen { bundle, .. }: &Chosen| Finding {
            items: bundle.items().into(),
            ln_pulls: bundle.ln_pulls(),
            purchases: bundle.fit.purchases,
            false_ones: is_widespread(bundle, scene).then(|| false_ones(bundle, scene.evidence)),
        };
        self.chosen[self.settled..].par_iter().map(finding).collect()
    }
}

/// The items of the bundles to report.
///
/// One significant pair in a hundred may be false. The true ones fold into far fewer bundles, and
/// each false one would stay a bundle of its own, so Benjamini-Hochberg is applied again.
pub(super) fn reported(found: &[Finding]) -> Vec<&[Item]> {
    let mut rated =
        Vec::from_iter(found.iter().filter_map(|it| Some((it.false_ones?, &it.items[..]))));
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    let passes = |&len: &usize| f64::from(rated[len - 1].0) <= FALSE_SHARE * len as f64;
    let len = (1..=rated.len()).rfind(passes).unwrap_or(0);
    rated[..len].iter().map(|&(_, items)| items).collect()
}

/// The number of pairs that chance would make as strong as the bundle's strongest.
fn false_ones(bundle: &Candidate, evidence: &Evidence<'_>) -> f32 {
    let items = bundle.items();
    if items.len() > 2 && bundle.fit.gain >= SURE_GAIN {
        return 0.0;
    }
    let significant = pairs_of(items).filter_map(|[a, b]| evidence.pairs.get(a, b));
    significant.map(|pair| pair.false_ones).fold(f32::INFINITY, f32::min)
}

/// Whether it has enough customers, and is more than the work of large baskets.
///
/// Large baskets of one kind, such as a reseller's, share items that have nothing else in common.
/// Such a set has served by explaining them, but is no finding. What gives it away is that most of
/// its members owe few of their baskets to it. That may be so of a kit too, but a kit comes nearly
/// whole, and is what makes its baskets large.
fn is_widespread(Candidate { hits, fit }: &Candidate, scene: &Scene<'_>) -> bool {
    let (evidence, len) = (scene.evidence, hits.items.len());
    let (mut all, mut in_huge, mut lost_in_huge) = (0.0, 0.0, 0.0);
    let (mut customers, mut owed) = (Vec::new(), vec![0.0; len]);
    for (hit, fit) in hits.hits.iter().zip(&fit.hits).filter(|(_, fit)| is_likely(fit)) {
        let (basket, posterior) =
            (evidence.baskets[hit.basket as usize], fit.purchase / fit.weight);
        all += posterior;
        if basket.weight < 1.0 {
            in_huge += posterior;
            let is_lost =
                (hit.len as f32) < MATERIAL * evidence.rows[hit.basket as usize].len() as f32;
            lost_in_huge += if is_lost { posterior } else { 0.0 };
        }
        hits.cells_of(hit)
            .iter()
            .for_each(|it| owed[it.member as usize] += posterior * basket.weight);
        customers.push(basket.customer);
    }
    customers.sort_unstable();
    customers.dedup();
    let is_suspect = in_huge > MATERIAL * all || scene.prior.is_diffuse && len >= LARGE;
    let owes_much = |&(&item, owed): &(&Item, f32)| {
        let baskets =
            evidence.postings.of(item).iter().map(|&it| evidence.baskets[it as usize].weight);
        owed >= MATERIAL * baskets.sum::<f32>()
    };
    let held: f64 = fit.members.iter().map(|member| member.purchases).sum();
    let is_kit = fit.purchases >= KIT_PURCHASES
        && held >= KIT_SHARE * fit.purchases * len as f64
        && lost_in_huge <= KIT_LOST * all;
    customers.len() as f64 >= evidence.min_customers
        && lost_in_huge <= (1.0 - MATERIAL) * all
        && (!is_suspect
            || is_kit
            || 2 * hits.items.iter().zip(owed).filter(owes_much).count() >= len)
}
