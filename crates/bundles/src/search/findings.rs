//! Which of the chosen bundles are reported.

use cooccur_transactions::Item;
use rayon::prelude::*;

use super::candidate::{Candidate, is_likely, pairs_of};
use super::chosen::Chosen;
use crate::evidence::Evidence;
use crate::model::Scene;

/// The share of the bundles that may be expected to rest on a false pair.
const FALSE_SHARE: f64 = 0.03;
/// A bundle of three or more items with this gain does not rest on any one pair.
const SURE_GAIN: f64 = 10.0;
/// The least share that counts, in each of the questions about large baskets.
const MATERIAL: f32 = 0.25;
/// In diffuse data, a bundle of this many items is suspect of being the work of large baskets.
const LARGE: usize = 9;

/// The places of the bundles to report.
///
/// One significant pair in a hundred may be false. The true ones fold into far fewer bundles, and
/// each false one would stay a bundle of its own, so Benjamini-Hochberg is applied again.
pub(super) fn findings(chosen: &[Chosen], scene: &Scene<'_>) -> Vec<usize> {
    let bundles = chosen.par_iter().map(|it| &it.bundle).enumerate();
    let widespread = bundles.filter(|(_, bundle)| is_widespread(bundle, scene));
    let mut rated: Vec<_> =
        widespread.map(|(at, bundle)| (false_ones(bundle, scene.evidence), at)).collect();
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    let passes = |&len: &usize| f64::from(rated[len - 1].0) <= FALSE_SHARE * len as f64;
    let len = (1..=rated.len()).rfind(passes).unwrap_or(0);
    rated[..len].iter().map(|&(_, at)| at).collect()
}

/// The number of pairs that chance would make as strong as the bundle's strongest.
fn false_ones(bundle: &Candidate, evidence: &Evidence<'_>) -> f32 {
    let items = bundle.items();
    if items.len() > 2 && bundle.fit.gain >= SURE_GAIN {
        return 0.0;
    }
    let significant = pairs_of(items).filter_map(|[a, b]| evidence.pair(a, b));
    significant.map(|pair| pair.false_ones).fold(f32::INFINITY, f32::min)
}

/// Whether it has enough customers, and is more than the work of large baskets.
///
/// Large baskets of one kind, such as a reseller's, share items that have nothing else in common.
/// Such a set has served by explaining them, but is no finding. What gives it away is that most of
/// its members owe few of their baskets to it.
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
    customers.len() as f64 >= evidence.min_customers
        && lost_in_huge <= (1.0 - MATERIAL) * all
        && (!is_suspect || 2 * hits.items.iter().zip(owed).filter(owes_much).count() >= len)
}
