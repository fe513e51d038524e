//! Learning what the bundles of the data are like.

use cooccur_transactions::Item;
use rayon::prelude::*;

use super::Chosen;
use super::candidate::Candidate;
use super::overlaps::Overlaps;
use crate::model::Prior;

/// What the first bundles are grown under. It gives the fewest, and those with the fewest members.
pub(super) const CAUTIOUS: Prior = Prior { spread: 1.0, is_diffuse: true };
/// Data is diffuse unless the bundles hold this share of the significant pairs.
const LEAST_HELD: f64 = 0.7;
const LEAST_SPREAD: f64 = 0.05;
const LEAST_SPREAD_IF_DIFFUSE: f64 = 0.5;
/// A bundle's pulls are well measured if each has this much information.
const LEAST_INFORMATION: f64 = 5.0;
/// The spread is only learnt from this many such bundles or more.
const LEAST_BUNDLES: usize = 20;
/// Bundles with smaller ones inside them seem to have uneven pulls. The variance is therefore read
/// off a low quantile, where a bundle of three or four members shows about this share of it.
const QUANTILE: f64 = 0.2;
const SHARE_AT_QUANTILE: f64 = 0.3;

/// `chosen` were grown from these significant `pairs`, under [`CAUTIOUS`].
pub(super) fn learn(chosen: &[Chosen], pairs: &[[Item; 2]]) -> Prior {
    let mut variances = Vec::from_iter(chosen.iter().filter_map(|it| pull_variance(&it.bundle)));
    variances.sort_by(f64::total_cmp);
    let spread = match variances.len() {
        ..LEAST_BUNDLES => CAUTIOUS.spread,
        len => (variances[(QUANTILE * len as f64) as usize].max(0.0) / SHARE_AT_QUANTILE).sqrt(),
    };
    let overlaps = Overlaps::of(chosen);
    let held = pairs.par_iter().filter(|&&pair| overlaps.hold(pair)).count();
    let is_diffuse = (held as f64) < LEAST_HELD * pairs.len() as f64;
    let least = if is_diffuse { LEAST_SPREAD_IF_DIFFUSE } else { LEAST_SPREAD };
    Prior { spread: spread.clamp(least, CAUTIOUS.spread), is_diffuse }
}

/// The variance of a bundle's log pulls, less that of their errors, if they are well measured.
/// Those of staples are not, since chance accounts for much of them.
fn pull_variance(Candidate { hits, fit }: &Candidate) -> Option<f64> {
    if hits.is_staple.contains(&true) {
        return None;
    }
    let (mut squares, mut errors) = (0.0, 0.0);
    for member in &fit.members {
        let error = Some(member.information).filter(|&it| it >= LEAST_INFORMATION)?.recip();
        let unshrunk = member.ln_pull * (1.0 + error / CAUTIOUS.spread.powi(2));
        squares += unshrunk * unshrunk;
        errors += error;
    }
    let len = fit.members.len() as f64;
    Some(squares / (len - 1.0) - errors / len)
}
