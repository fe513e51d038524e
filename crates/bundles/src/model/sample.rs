//! A bundle's hits, laid out for the E step.
//!
//! The odds that a hit is a purchase are the rate of its set of members, over their chance of being
//! there anyway. A hit of three or more may also be a purchase of all but one, with a *stray*.

use super::fit::{Fit, HitFit};
use super::parameters::{LARGEST_LN, Parameters, Purchases};
use super::{Hits, Rivals, Scene, ln_add};
use crate::evidence::Evidence;

/// At these log odds a purchase is certain enough.
const CERTAIN: f32 = 7.0;
/// The cells ahead whose claims are fetched while one hit is worked on.
const LOOKAHEAD: usize = 24;

/// A hit of two members. Most are, and they need no logarithm.
struct Short {
    hit: u32,
    members: [u32; 2],
    weight: f32,
    /// The part of the odds that the parameters do not change.
    base: f32,
    odds: f32,
}

/// A hit of more.
struct Long {
    hit: u32,
    len: u32,
    weight: f32,
    ln_base: f32,
    /// For a purchase of all its members.
    ln_odds: f32,
    /// The odds of one with a stray, as a multiple of those.
    strays: f32,
    posterior: f32,
}

struct LongCell {
    member: u32,
    /// What rivals leave of its surprise.
    surprise: f32,
    /// Its chance of being a stray.
    anyway: f32,
}

#[derive(Default)]
pub(super) struct Sample {
    shorts: Vec<Short>,
    longs: Vec<Long>,
    cells: Vec<LongCell>,
    rivals: Rivals,
    /// A zero for each customer.
    by_customer: Vec<f32>,
}

impl Sample {
    /// Takes in the hits, and gives a first guess at their purchases.
    pub(super) fn load(
        &mut self,
        hits: &Hits,
        scene: &Scene<'_>,
        guess: &mut Purchases,
    ) -> Vec<HitFit> {
        self.shorts.clear();
        self.longs.clear();
        self.cells.clear();
        guess.reset(hits.items.len());
        let (mut fits, mut ahead) = (Vec::with_capacity(hits.hits.len()), &hits.cells[..]);
        let mut prefetch = |cells: usize| {
            for &cell in ahead.split_off(..cells.min(ahead.len())).unwrap_or_default() {
                scene.claims.prefetch(hits.incidence(cell));
            }
        };
        prefetch(LOOKAHEAD);
        for (at, hit) in hits.hits.iter().enumerate() {
            let (cells, basket) = (hits.cells_of(hit), scene.evidence.baskets[hit.basket as usize]);
            prefetch(cells.len());
            let surprise = self.rivals.surprise(hits, cells, scene);
            let (own, explained) = (surprise.whole - surprise.explained, surprise.explained);
            let (hit, len, weight, ln_base) =
                (at as u32, hit.len, basket.weight, basket.ln_exposure + own);
            fits.push(HitFit {
                purchase: 0.0,
                weight,
                ln_odds: basket.ln_exposure + surprise.whole,
                own,
                explained,
            });
            let posterior = if explained > own { 0.1 } else { 0.7 };
            guess.by_size[cells.len()] += f64::from(weight * posterior);
            if let [a, b] = cells {
                let (members, base) = ([a.member, b.member], ln_base.min(LARGEST_LN).exp());
                self.shorts.push(Short { hit, members, weight, base, odds: 0.0 });
                continue;
            }
            self.longs.push(Long {
                hit,
                len,
                weight,
                ln_base,
                ln_odds: 0.0,
                strays: 0.0,
                posterior,
            });
            let is_anchor = |member: u32| !hits.is_staple[member as usize];
            let anchors = cells.iter().filter(|cell| is_anchor(cell.member)).count();
            for (place, cell) in cells.iter().enumerate() {
                // Without its only anchor, the hit would be a purchase that the model leaves out.
                let may_stray = anchors > 1 || !is_anchor(cell.member);
                let surprise = self.rivals.unexplained(place);
                let anyway = if may_stray { (-surprise).exp() } else { 0.0 };
                self.cells.push(LongCell { member: cell.member, surprise, anyway });
            }
        }
        fits
    }

    /// Finds each hit's odds of being a purchase.
    pub(super) fn weigh(&mut self, parameters: &Parameters) {
        let (pulls, pair_rate) = (&parameters.pulls[..], parameters.set_rates[2].ln.exp());
        for Short { members: [a, b], base, odds, .. } in &mut self.shorts {
            *odds = *base * pair_rate * pulls[*a as usize].plain * pulls[*b as usize].plain;
        }
        let mut cells = &self.cells[..];
        for long in &mut self.longs {
            let rate = parameters.set_rates[long.len as usize];
            let (mut ln_odds, mut strays) = (long.ln_base + rate.ln, 0.0);
            for cell in next_cells(&mut cells, long) {
                let pull = pulls[cell.member as usize];
                ln_odds += pull.ln;
                strays += cell.anyway * pull.inverse;
            }
            (long.ln_odds, long.strays) = (ln_odds, strays * rate.one_fewer);
            long.posterior = if ln_odds > CERTAIN {
                1.0
            } else {
                posterior(ln_odds.exp() * (1.0 + long.strays))
            };
        }
    }

    /// Lowers the weights so that each customer stands for one purchase at most.
    pub(super) fn discount_repeats(&mut self, hits: &Hits, evidence: &Evidence<'_>) {
        let Some(customers) = evidence.customers else { return };
        self.by_customer.resize(customers, 0.0);
        let basket = |hit: u32| evidence.baskets[hits.hits[hit as usize].basket as usize];
        let shorts = self.shorts.iter().map(|it| (it.hit, posterior(it.odds)));
        for (hit, posterior) in shorts.chain(self.longs.iter().map(|it| (it.hit, it.posterior))) {
            self.by_customer[basket(hit).customer as usize] += posterior;
        }
        let shorts = self.shorts.iter_mut().map(|it| (it.hit, &mut it.weight));
        for (hit, weight) in shorts.chain(self.longs.iter_mut().map(|it| (it.hit, &mut it.weight)))
        {
            *weight = basket(hit).weight / self.by_customer[basket(hit).customer as usize].max(1.0);
        }
        (0..hits.hits.len() as u32)
            .for_each(|hit| self.by_customer[basket(hit).customer as usize] = 0.0);
    }

    /// Adds up the purchases that the hits stand for.
    pub(super) fn tally(&self, parameters: &Parameters, purchases: &mut Purchases) {
        purchases.reset(parameters.pulls.len());
        let Purchases { by_size, squares, by_member } = purchases;
        let (mut of_two, mut squares_of_two) = (0.0, 0.0);
        for short in &self.shorts {
            let posterior = posterior(short.odds);
            let purchase = f64::from(short.weight * posterior);
            squares_of_two += purchase * f64::from(posterior);
            of_two += purchase;
            if by_member.len() > 2 {
                short.members.iter().for_each(|&member| by_member[member as usize] += purchase);
            }
        }
        by_size[2] += of_two;
        squares[2] += squares_of_two;
        if by_member.len() == 2 {
            by_member.fill(of_two);
        }
        let mut cells = &self.cells[..];
        for long in &self.longs {
            let (len, purchase) = (long.len as usize, long.weight * long.posterior);
            let of_all = purchase / (1.0 + long.strays);
            by_size[len] += f64::from(of_all);
            by_size[len - 1] += f64::from(purchase - of_all);
            squares[len] += f64::from(of_all * long.posterior);
            squares[len - 1] += f64::from((purchase - of_all) * long.posterior);
            let one_fewer = of_all * parameters.set_rates[len].one_fewer;
            for cell in next_cells(&mut cells, long) {
                let as_stray =
                    one_fewer * cell.anyway * parameters.pulls[cell.member as usize].inverse;
                by_member[cell.member as usize] += f64::from(purchase - as_stray);
            }
        }
    }

    /// Completes the hits and the members' surprises of `fit`, and returns the weighted sum of
    /// `ln(1 + odds)`.
    pub(super) fn conclude(&self, parameters: &Parameters, fit: &mut Fit) -> f64 {
        let mut sum = 0.0;
        for &Short { hit, members, weight, odds, .. } in &self.shorts {
            let (hit, purchase) = (&mut fit.hits[hit as usize], weight * posterior(odds));
            let mut ln_odds = hit.ln_odds + parameters.set_rates[2].ln;
            for member in members.map(|member| member as usize) {
                ln_odds += parameters.pulls[member].ln;
                fit.members[member].surprise += f64::from(0.5 * purchase * hit.own);
            }
            *hit = HitFit { purchase, weight, ln_odds, ..*hit };
            sum += f64::from(weight * (1.0 + odds).ln());
        }
        let mut cells = &self.cells[..];
        for long in &self.longs {
            let (hit, weight) = (&mut fit.hits[long.hit as usize], long.weight);
            let (purchase, ln_odds) =
                (weight * long.posterior, long.ln_odds + (1.0 + long.strays).ln());
            for cell in next_cells(&mut cells, long) {
                fit.members[cell.member as usize].surprise += f64::from(purchase * cell.surprise);
            }
            *hit = HitFit { purchase, weight, ln_odds: ln_odds + hit.explained, ..*hit };
            sum += f64::from(weight * ln_add(0.0, ln_odds));
        }
        sum
    }
}

#[inline(always)]
fn next_cells<'a>(cells: &mut &'a [LongCell], of: &Long) -> &'a [LongCell] {
    cells.split_off(..of.len as usize).expect("each hit has its cells")
}

#[inline(always)]
fn posterior(odds: f32) -> f32 {
    odds / (1.0 + odds)
}
