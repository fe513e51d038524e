//! Which of the chosen bundles are reported.

use rayon::prelude::*;

use super::candidate::Candidate;
use super::chosen::Chosen;
use crate::evidence::Evidence;

/// The share of the bundles that may be expected to rest on a false pair.
const FALSE_SHARE: f64 = 0.03;
/// A bundle of three or more items with this gain does not rest on any one pair.
const SURE_GAIN: f64 = 10.0;
/// The least share that counts, in each of the questions about huge baskets.
const MATERIAL: f64 = 0.25;

/// The places of the bundles to report.
///
/// One significant pair in a hundred may be false. The true ones fold into far fewer bundles, and
/// each false one would stay a bundle of its own, so Benjamini-Hochberg is applied again.
pub(super) fn findings(chosen: &[Chosen], evidence: &Evidence<'_>) -> Vec<usize> {
    let bundles = chosen.par_iter().map(|it| &it.bundle).enumerate();
    let widespread = bundles.filter(|(_, bundle)| is_widespread(bundle, evidence));
    let mut rated: Vec<_> =
        widespread.map(|(at, bundle)| (false_ones(bundle, evidence), at)).collect();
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
    let pairs =
        (0..items.len()).flat_map(|at| items[..at].iter().map(move |&other| (items[at], other)));
    pairs.filter_map(|(a, b)| evidence.false_ones(a, b)).fold(f32::INFINITY, f32::min)
}

/// Whether it has enough customers, and is more than the work of huge baskets.
///
/// Huge baskets of one kind, such as a reseller's, share items that have nothing else in common.
/// Such a set has served by explaining them, but is no finding.
fn is_widespread(bundle: &Candidate, evidence: &Evidence<'_>) -> bool {
    let (mut all, mut in_huge, mut lost_in_huge) = (0.0, 0.0, 0.0);
    let mut customers = Vec::new();
    for (hit, purchase) in bundle.likely() {
        let (basket, size) =
            (evidence.baskets[hit.basket as usize], evidence.rows[hit.basket as usize].len());
        let unweighted = purchase / f64::from(basket.weight);
        all += unweighted;
        if basket.weight < 1.0 {
            in_huge += unweighted;
            lost_in_huge += unweighted * f64::from(f64::from(hit.len) < MATERIAL * size as f64);
        }
        customers.push(basket.customer);
    }
    customers.sort_unstable();
    customers.dedup();
    customers.len() as f64 >= evidence.min_customers
        && lost_in_huge <= (1.0 - MATERIAL) * all
        && (in_huge <= MATERIAL * all || matters_to_its_members(bundle, evidence))
}

/// Whether at least half of the members owe a material share of their baskets to the bundle.
fn matters_to_its_members(bundle: &Candidate, evidence: &Evidence<'_>) -> bool {
    let weight = |&basket: &u32| f64::from(evidence.baskets[basket as usize].weight);
    let owing = bundle.items().iter().zip(&bundle.fit.members).filter(|&(&item, member)| {
        member.purchases >= MATERIAL * evidence.postings.of(item).iter().map(weight).sum::<f64>()
    });
    2 * owing.count() >= bundle.items().len()
}
