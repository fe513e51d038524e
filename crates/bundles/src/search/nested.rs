//! Smaller bundles inside larger ones.
//!
//! Where all members of a bundle are alike, its purchases leave any `k` of them equally often. If
//! certain `k` come far more often, they are purchased on their own as well.

use cooccur_transactions::Item;
use rayon::prelude::*;

use super::Chosen;
use super::candidate::Candidate;
use super::tally::Tally;

/// With a greater spread of pulls, an excess of some members is nothing unusual.
pub(super) const MOST_SPREAD: f64 = 0.25;
/// The least log likelihood ratio of an excess, beyond the log of the number of sets of its size.
const LEAST_LN_RATIO: f64 = 1.0;

/// The parts of bundles that come too often, each ascending, and the most striking first.
pub(super) fn seeds(chosen: &[Chosen]) -> Vec<Vec<Item>> {
    let mut seeds: Vec<_> = chosen.par_iter().flat_map_iter(|it| in_excess(&it.bundle)).collect();
    seeds.sort_by(|a, b| b.0.total_cmp(&a.0));
    seeds.into_iter().map(|(_, items)| items).collect()
}

fn in_excess(bundle: &Candidate) -> Vec<(f64, Vec<Item>)> {
    let len = bundle.items().len();
    let (mut parts, mut by_size) = (Vec::new(), vec![0.0; len]);
    for (hit, purchase) in bundle.likely().filter(|(hit, _)| (hit.len as usize) < len) {
        let cells = bundle.hits.cells_of(hit);
        let mut items =
            Vec::from_iter(cells.iter().map(|cell| bundle.items()[cell.member as usize]));
        items.sort_unstable();
        by_size[items.len()] += purchase;
        parts.push((items, purchase));
    }
    parts.sort_by(|a, b| a.0.cmp(&b.0));
    let striking = |alike: &[(Vec<Item>, f64)]| {
        let (items, seen) = (&alike[0].0, alike.iter().map(|it| it.1).sum());
        let sets: f64 = (0..items.len()).map(|at| (len - at) as f64 / (at + 1) as f64).product();
        let tally =
            Tally { trials: by_size[items.len()], seen, expected: by_size[items.len()] / sets };
        let is_striking = tally.excess() > 0.0 && tally.ln_ratio() > LEAST_LN_RATIO + sets.ln();
        is_striking.then(|| (tally.ln_ratio(), items.clone()))
    };
    parts.chunk_by(|a, b| a.0 == b.0).filter_map(striking).collect()
}
