//! Fitting one bundle by EM, and pricing it.

use super::parameters::{Parameters, Purchases};
use super::sample::Sample;
use super::{Hits, Scene};

/// EM stops when a step promises less log likelihood than this.
const TOLERANCE: f64 = 0.2;
const MOST_STEPS: usize = 12;

/// What a member costs, as a share of `ln(items)`. That is less than naming any item takes, since
/// only those that were seen with the bundle are in question.
const MEMBER_COST: f64 = 0.33;
/// The least gain for each purchase. A pair reaches it at 1.3 times its expected count, so a slight
/// misfit of chance among frequent items makes no bundle, however many baskets there are.
const PURCHASE_COST: f64 = 0.15;
/// The share of the surprise that rivals explain already which a bundle must pay back, in diffuse
/// data. Without it, every misfit of a large bundle would be patched with a near copy.
const OVERLAP_COST: f64 = 0.15;
/// The same in other data, for each unit of spread.
const OVERLAP_COST_BY_SPREAD: f64 = 0.1;
/// Members that a rival has named already cost this much less, unless pulls may explain them.
const NESTED_DISCOUNT: f64 = 0.5;

/// A bundle, fitted to its [`Hits`].
#[derive(Clone, Default)]
pub(crate) struct Fit {
    pub(crate) members: Vec<MemberFit>,
    pub(crate) hits: Vec<HitFit>,
    pub(crate) purchases: f64,
    /// The log likelihood ratio of the data with and without it.
    pub(crate) ln_ratio: f64,
    /// That less its costs.
    pub(crate) gain: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct MemberFit {
    pub(crate) ln_pull: f64,
    /// The Fisher information on `ln_pull`.
    pub(crate) information: f64,
    /// The purchases that leave it.
    pub(crate) purchases: f64,
    /// The surprise that it adds to them.
    pub(crate) surprise: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct HitFit {
    /// Its weight, times its chance of being a purchase.
    pub(crate) purchase: f32,
    /// That of its basket, and less if its customer has several purchases.
    pub(crate) weight: f32,
    /// The log odds of a purchase against chance alone, as if there were no rival.
    pub(crate) ln_odds: f32,
    /// The parts of its surprise that rivals leave, and that they explain.
    pub(super) own: f32,
    pub(super) explained: f32,
}

/// The memory for fitting.
#[derive(Default)]
pub(crate) struct Fitter {
    sample: Sample,
    pub(super) parameters: Parameters,
    purchases: Purchases,
}

impl Fitter {
    /// `ln_pulls` are where the first members start from.
    pub(crate) fn fit(&mut self, hits: &Hits, ln_pulls: &[f64], scene: &Scene<'_>) -> Fit {
        let Self { sample, parameters, purchases } = self;
        let mut fit = Fit { hits: sample.load(hits, scene, purchases), ..Fit::default() };
        parameters.start(&purchases.by_size, ln_pulls);
        for step in 1.. {
            parameters.prepare(&hits.is_staple);
            sample.weigh(parameters);
            sample.discount_repeats(hits, scene.evidence);
            sample.tally(parameters, purchases);
            let promise =
                parameters.propose(purchases, &hits.is_staple, scene.prior.spread.powi(2));
            if promise < TOLERANCE || step == MOST_STEPS {
                break;
            }
            parameters.take_step();
        }
        fit.members.extend((0..hits.items.len()).map(|member| MemberFit {
            ln_pull: parameters.ln_pulls[member],
            information: parameters.information[member],
            purchases: purchases.by_member[member],
            surprise: 0.0,
        }));
        fit.purchases = purchases.by_size[2..].iter().sum();
        fit.ln_ratio =
            sample.conclude(parameters, &mut fit) - parameters.rates[2..].iter().sum::<f64>();
        fit.gain = fit.ln_ratio - fit.cost(scene);
        fit
    }
}

impl Fit {
    fn cost(&self, scene: &Scene<'_>) -> f64 {
        let (spread, len) = (scene.prior.spread, self.members.len() as f64);
        let explained: f64 = self.hits.iter().map(|it| f64::from(it.purchase * it.explained)).sum();
        let own: f64 = self.members.iter().map(|it| it.surprise).sum();
        let (overlap_cost, discount) = match scene.prior.is_diffuse {
            true => (OVERLAP_COST, 0.0),
            false => {
                let overlap = explained / (explained + own).max(f64::MIN_POSITIVE);
                (OVERLAP_COST_BY_SPREAD * spread, NESTED_DISCOUNT * (1.0 - spread) * overlap)
            }
        };
        let naming = MEMBER_COST * (scene.evidence.postings.items() as f64).ln() * (1.0 - discount);
        // Laplace's approximation to what a pull costs under its prior. One follows from the rest.
        let of_pull = |it: &MemberFit| {
            let precision_gained = (spread * spread * it.information).ln_1p() * (len - 1.0) / len;
            0.5 * ((it.ln_pull / spread).powi(2) + precision_gained)
        };
        self.members.iter().map(|member| naming + of_pull(member)).sum::<f64>()
            + overlap_cost * explained
            + (PURCHASE_COST * self.purchases - explained).max(0.0)
    }
}
