//! One pair in each group, and the best way to cut the groups in two.
//!
//! The groups are ranked, and every cut of that ranking is tried: one store against all others, a
//! season against the rest of the year, or all stores against one. The ranking comes from the data,
//! so each cut pays for all sets of groups of its size, by a weighted Bonferroni bound.

use cooccur_chance::Overlap;
use cooccur_stats::conditional::normal_tail;
use cooccur_transactions::Factor;

use super::sides::{Side, Standard};

/// A pair in one group that sells both its items.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) group: u32,
    pub(super) side: Side,
    /// About how many standard deviations the count is above that of the pair's overall ratio.
    deviate: f64,
}

/// The first so many cells of a [`Profile`] against the rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) strong: usize,
    sides: [Side; 2],
    /// The logarithm of the number of tests that it stands for.
    price: f64,
    evidence: f64,
}

impl Cut {
    /// What is left of the evidence after its price. It still ranks where p-values underflow.
    pub(super) fn merit(&self) -> f64 {
        self.evidence - self.price
    }

    pub(super) fn p_value(&self) -> f64 {
        (normal_tail((2.0 * self.evidence).sqrt()).ln() + self.price).exp().min(1.0)
    }

    /// The same cut under another standard, if it still has some merit.
    pub(super) fn judged(self, standard: &Standard) -> Option<Self> {
        let evidence = standard.evidence(&self.sides[0], &self.sides[1], self.price)?;
        Some(Self { evidence, ..self })
    }
}

/// One thread's memory for one pair after another.
pub(super) struct Profile<'a> {
    /// For each stratum, its group.
    group_of: &'a [u32],
    /// After [`Profile::best_cut`] has found one, the strongest first.
    pub(super) cells: Vec<Cell>,
    /// The sum of the cells.
    pub(super) all: Side,
    /// For each group, its place in `cells` if it has one.
    places: Vec<u32>,
    /// For each number up to that of the groups: its logarithm, that of its factorial, and that of
    /// the sum of the weights of the cuts of so many groups.
    logs: Vec<[f64; 3]>,
}

impl<'a> Profile<'a> {
    pub(super) fn new(group_of: &'a [u32], groups: usize) -> Self {
        let (mut logs, mut factorial, mut weights) = (vec![[0.0; 3]; 2], 0.0, 0.0);
        for number in 2..=groups {
            // A cut weighs 1 over its smaller side. One more group adds one cut, in the middle.
            weights += 1.0 / (number / 2) as f64;
            factorial += (number as f64).ln();
            logs.push([(number as f64).ln(), factorial, weights.ln()]);
        }
        Self { group_of, cells: Vec::new(), all: Side::default(), places: vec![0; groups], logs }
    }

    /// Turns to the pair that has these `overlaps`, and these `counts` by group.
    #[inline]
    pub(super) fn turn_to(&mut self, overlaps: impl Iterator<Item = Overlap>, counts: &[u32]) {
        self.cells.clear();
        for Overlap { stratum, baskets, with_itemset, with_item, expected, .. } in overlaps {
            let group = self.group_of[stratum];
            if group == Factor::MISSING || expected <= 0.0 {
                continue;
            }
            let side = Side { count: 0.0, expected, baskets: [with_itemset, with_item, baskets] };
            let place = &mut self.places[group as usize];
            match self.cells.get_mut(*place as usize).filter(|cell| cell.group == group) {
                Some(cell) => cell.side += side,
                None => {
                    *place = self.cells.len() as u32;
                    let side = Side { count: counts[group as usize].into(), ..side };
                    self.cells.push(Cell { group, side, deviate: 0.0 });
                }
            }
        }
        self.all = Side::default();
        self.cells.iter().for_each(|cell| self.all += cell.side);
    }

    /// The cut with the most merit, unless none has any.
    pub(super) fn best_cut(&mut self, standard: &Standard) -> Option<Cut> {
        let groups = Some(self.cells.len()).filter(|&groups| groups > 1)?;
        let (all, ratio) = (self.all, self.all.count / self.all.expected);
        // No side has more deviance than this, nor has a union more than its parts.
        let most_evidence = |side: &Side| {
            let (count, mean) = (side.count, ratio * side.expected);
            (count - mean) * (count - mean) / (standard.dispersion * (mean + count.min(mean)))
        };
        let most: f64 = self.cells.iter().map(|cell| most_evidence(&cell.side)).sum();
        if all.count == 0.0 || most <= self.price(1, groups) {
            return None;
        }

        for Cell { side, deviate, .. } in &mut self.cells {
            let mean = ratio * side.expected;
            *deviate = (side.count - mean) / (side.count + mean).sqrt();
        }
        self.cells
            .sort_unstable_by(|a, b| b.deviate.total_cmp(&a.deviate).then(a.group.cmp(&b.group)));
        let (mut best, mut front) = (None::<Cut>, Side::default());
        for (strong, cell) in (1..groups).zip(&self.cells) {
            front += cell.side;
            let (back, price) = (all - front, self.price(strong, groups));
            let floor = price + best.as_ref().map_or(0.0, Cut::merit);
            if most_evidence(&front) + most_evidence(&back) > floor
                && let Some(evidence) = standard.evidence(&front, &back, floor)
            {
                best = Some(Cut { strong, sides: [front, back], price, evidence });
            }
        }
        best
    }

    /// The logarithm of the number of ways to choose the `strong` ones of so many `groups`, over
    /// the share of the significance level that cuts of this size get.
    #[inline]
    fn price(&self, strong: usize, groups: usize) -> f64 {
        let ([_, all, weights], weak) = (self.logs[groups], groups - strong);
        all - self.logs[strong][1] - self.logs[weak][1] + self.logs[strong.min(weak)][0] + weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_sets_of_groups_share_one_significance_level() {
        let profile = Profile::new(&[], 12);
        for groups in 2..=12 {
            let share = |set: u32| (-profile.price(set.count_ones() as usize, groups)).exp();
            let sum: f64 = (1..(1 << groups) - 1).map(share).sum();
            assert!((sum - 1.0).abs() < 1e-9, "{groups}: {sum}");
        }
    }
}
