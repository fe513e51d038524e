//! Precision and recall, from a method's strictest setting to its loosest.

use anyhow::Result;
use cooccur_eclat::Support;
use cooccur_nbminer::NbSearch;
use cooccur_patterns::{Control, Patterns, Stopped};
use cooccur_report::{Curve, Point};
use cooccur_synth::{Score, Truth};
use cooccur_transactions::Transactions;

use crate::methods::{self, MAX_LEN};

/// Where Eclat stands among the curves of a panel, which gives it one colour in all plots.
pub(super) const ECLAT_PLACE: usize = 1;
const PIS: [f64; 5] = [0.9999, 0.99, 0.9, 0.7, 0.5];
/// How many of the most frequent itemsets to take, as multiples of the number of true ones.
const DEPTHS: [f64; 9] = [0.01, 0.03, 0.06, 0.125, 0.25, 0.5, 1.0, 2.0, 4.0];
/// A search with more results than this has lost its way, and would go on for long.
pub(super) const MOST_RESULTS: u64 = 250_000;

/// The results of `search`, unless there are more than [`MOST_RESULTS`].
pub(super) fn mine_bounded(search: NbSearch, baskets: &Transactions) -> Result<Option<Patterns>> {
    match search.check()?.mine(baskets, &Control::new().max_results(Some(MOST_RESULTS))) {
        Err(Stopped::TooMany { .. }) => Ok(None),
        mined => Ok(Some(mined?.patterns)),
    }
}

/// Ends at the first setting whose results are mostly false.
pub(super) fn over_pi(
    name: String,
    search: &NbSearch,
    baskets: &Transactions,
    truth: &Truth<'_>,
) -> Result<Curve> {
    let mut points = Vec::new();
    for pi in PIS {
        let Some(found) = mine_bounded(search.clone().precision(pi), baskets)? else { break };
        let score = truth.score(&found);
        points.push(point(score));
        if score.false_results > score.true_results {
            break;
        }
    }
    Ok(Curve { name, points })
}

pub(super) fn over_support(baskets: &Transactions, truth: &Truth<'_>) -> Result<Curve> {
    let top = |depth: f64| ((depth * truth.itemsets() as f64) as usize).max(1);
    let frequent = methods::eclat(Support::Top(top(DEPTHS[DEPTHS.len() - 1])), MAX_LEN, baskets)?;
    let points = DEPTHS.map(|depth| {
        let first: Vec<usize> = (0..top(depth).min(frequent.len())).collect();
        point(truth.score(&frequent.select(&first)))
    });
    Ok(Curve { name: "Eclat over support".into(), points: points.into() })
}

fn point(score: Score) -> Point {
    Point { recall: score.recall, precision: score.precision() }
}
