//! A bundle's rates and pulls, and the M step that improves them.

use super::symmetric;

/// No rate falls to 0, from which EM could not raise it again.
pub(super) const LEAST_RATE: f64 = 1e-6;
/// No step goes further than EM's by more than this factor.
const MOST_BEYOND_EM: f64 = 4.0;
/// Keeps products of odds finite in single precision.
pub(super) const LARGEST_LN: f32 = 40.0;

/// The purchases that the E step expects, given the hits.
#[derive(Default)]
pub(super) struct Purchases {
    /// By the number of members that they leave.
    pub(super) by_size: Vec<f64>,
    /// The same with each posterior squared, which is the curvature of the likelihood in the rate.
    pub(super) squares: Vec<f64>,
    /// For each member, those that leave it.
    pub(super) by_member: Vec<f64>,
}

impl Purchases {
    pub(super) fn reset(&mut self, members: usize) {
        refill(&mut self.by_size, members + 1, LEAST_RATE);
        refill(&mut self.squares, members + 1, 0.0);
        refill(&mut self.by_member, members, 0.0);
    }
}

/// A pull, in the forms that the E step needs.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    pub(super) plain: f32,
    pub(super) ln: f32,
    pub(super) inverse: f32,
}

/// The rate at which purchases leave one certain set of `k` members, over the product of its pulls.
#[derive(Clone, Copy, Default)]
pub(super) struct SetRate {
    pub(super) ln: f32,
    /// That of `k - 1` members, as a multiple of this.
    pub(super) one_fewer: f32,
}

#[derive(Default)]
pub(super) struct Parameters {
    /// By `k`, the mean number of purchases that leave `k` members, not all of them staples.
    pub(super) rates: Vec<f64>,
    /// They sum to 0.
    pub(super) ln_pulls: Vec<f64>,
    /// The Fisher information on each log pull, as of the last [`Parameters::propose`].
    pub(super) information: Vec<f64>,
    /// These follow from the above, in [`Parameters::prepare`].
    pub(super) pulls: Vec<Pull>,
    pub(super) set_rates: Vec<SetRate>,
    /// The [ratios](symmetric::ratios) of all pulls, and of the staples'.
    ratios: Vec<f64>,
    staple_ratios: Vec<f64>,
    /// By `k`, the chance that `k` members are all staples.
    unseen: Vec<f64>,
    /// What [`Parameters::propose`] found.
    next_rates: Vec<f64>,
    steps: Vec<f64>,
    inclusions: Vec<f64>,
}

impl Parameters {
    /// Members past the end of `ln_pulls` start from 0. Pulls mean nothing for a pair.
    pub(super) fn start(&mut self, rates: &[f64], ln_pulls: &[f64]) {
        let len = rates.len() - 1;
        rates.clone_into(&mut self.rates);
        ln_pulls[..if len > 2 { ln_pulls.len() } else { 0 }].clone_into(&mut self.ln_pulls);
        self.ln_pulls.resize(len, 0.0);
        refill(&mut self.information, len, 0.0);
        refill(&mut self.steps, len, 0.0);
    }

    pub(super) fn prepare(&mut self, is_staple: &[bool]) {
        let len = self.ln_pulls.len();
        self.pulls.clear();
        self.set_rates.clear();
        if len == 2 {
            self.pulls.resize(2, Pull { plain: 1.0, ln: 0.0, inverse: 1.0 });
            self.set_rates.resize(3, SetRate { ln: (self.rates[2] as f32).ln(), one_fewer: 0.0 });
            return;
        }
        self.pulls.extend(self.ln_pulls.iter().map(|&ln| {
            let plain = (ln as f32).exp();
            Pull { plain, ln: ln as f32, inverse: plain.recip() }
        }));
        let pulls = self.pulls.iter().map(|pull| f64::from(pull.plain));
        let of_staples = pulls.clone().zip(is_staple).filter(|it| *it.1).map(|it| it.0);
        symmetric::ratios(pulls, &mut self.ratios);
        symmetric::ratios(of_staples, &mut self.staple_ratios);

        refill(&mut self.unseen, len + 1, 0.0);
        self.set_rates.resize(len + 1, SetRate::default());
        let (mut unseen, mut ln_sets, mut below) = (1.0, 0.0, f32::NEG_INFINITY);
        for k in 1..=len {
            unseen *= self.staple_ratios.get(k).map_or(0.0, |ratio| ratio / self.ratios[k]);
            self.unseen[k] = unseen.min(1.0 - 1e-9);
            ln_sets += self.ratios[k].ln();
            if k >= 2 {
                let ln = ((self.rates[k] / (1.0 - self.unseen[k])).ln() - ln_sets) as f32;
                self.set_rates[k] = SetRate { ln, one_fewer: (below - ln).min(LARGEST_LN).exp() };
                below = ln;
            }
        }
    }

    /// Works out the next step, and returns about how much log likelihood it would add.
    ///
    /// Each rate and each log pull takes one Newton step, the latter under a normal prior with this
    /// `variance`. EM would set a rate to its purchases, which crawls where most hits are chance.
    pub(super) fn propose(
        &mut self,
        purchases: &Purchases,
        is_staple: &[bool],
        variance: f64,
    ) -> f64 {
        let len = self.ln_pulls.len();
        let mut promise = 0.0;
        self.next_rates.clone_from(&self.rates);
        for (k, rate) in self.next_rates.iter_mut().enumerate().skip(2) {
            let (seen, curvature) = (purchases.by_size[k], purchases.squares[k]);
            let by_newton = curvature / (curvature + *rate - seen).max(f64::MIN_POSITIVE);
            let by_em = seen / *rate;
            let factor = by_newton.clamp(by_em / MOST_BEYOND_EM, by_em * MOST_BEYOND_EM);
            promise += 0.5 * (factor - 1.0) * (seen - *rate);
            *rate = LEAST_RATE.max(*rate * factor);
        }
        for member in (0..len).filter(|_| len > 2) {
            self.find_inclusions(member, is_staple[member]);
            let (mut expected, mut information) = (0.0, 0.0);
            for (purchases, chance) in purchases.by_size.iter().zip(&self.inclusions).skip(2) {
                expected += purchases * chance;
                information += purchases * chance * (1.0 - chance);
            }
            // The other pulls move the opposite way at the same time.
            information *= len as f64 / (len - 1) as f64;
            let slope = purchases.by_member[member] - expected - self.ln_pulls[member] / variance;
            self.steps[member] = (slope / (information + variance.recip())).clamp(-1.0, 1.0);
            self.information[member] = information;
            promise += 0.5 * slope * self.steps[member];
        }
        promise
    }

    pub(super) fn take_step(&mut self) {
        self.rates.clone_from(&self.next_rates);
        let mean = self.ln_pulls.iter().chain(&self.steps).sum::<f64>() / self.steps.len() as f64;
        self.ln_pulls.iter_mut().zip(&self.steps).for_each(|(pull, step)| *pull += step - mean);
    }

    /// By `k`, the chance that `member` is among `k` members that are not all staples.
    fn find_inclusions(&mut self, member: usize, is_staple: bool) {
        let Self { inclusions, unseen, .. } = self;
        let pull = f64::from(self.pulls[member].plain);
        refill(inclusions, self.ratios.len(), 0.0);
        symmetric::inclusions(pull, &self.ratios, |k, chance| inclusions[k] = chance);
        if is_staple {
            let discount = |k: usize, chance: f64| inclusions[k] -= chance * unseen[k];
            symmetric::inclusions(pull, &self.staple_ratios, discount);
        }
        for (chance, unseen) in inclusions.iter_mut().zip(unseen) {
            *chance = (*chance / (1.0 - *unseen)).clamp(0.0, 1.0);
        }
    }
}

pub(super) fn refill(values: &mut Vec<f64>, len: usize, value: f64) {
    values.clear();
    values.resize(len, value);
}
