//! Testing each item beside an itemset.

use cooccur_stats::tails;
use cooccur_transactions::Item;

use super::Chance;
use super::expect::Expectation;
use super::screen::Screen;
use crate::judge::{Judge, Selection, Verdict};
use crate::tally::Tally;

/// Up to this multiple of its mean, a count may owe its excess to a slight misfit of the model.
const SLIGHT_EXCESS: f64 = 1.25;

/// Selects the items whose p-value is at most a threshold. Beside an itemset, a p-value is first
/// multiplied by the number of items once for each item past the first, as so many more are tried.
pub(super) struct ItemJudge<'a> {
    chance: &'a Chance<'a>,
    threshold: f64,
    expectation: Expectation<'a>,
    /// By the itemset's length from 1: the factor on p-values, and the screen for it.
    by_length: Vec<(f64, Screen)>,
}

impl<'a> ItemJudge<'a> {
    pub(super) fn new(chance: &'a Chance<'a>, threshold: f64) -> Self {
        Self { chance, threshold, expectation: Expectation::new(chance), by_length: Vec::new() }
    }
}

impl Judge for ItemJudge<'_> {
    fn select(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        tally: &mut Tally<'_>,
        selected: &mut Vec<Selection>,
    ) {
        let Self { chance, threshold, ref mut expectation, ref mut by_length } = *self;
        let others = tally.count(itemset, rows);
        if !expectation.turn_to(itemset, rows, others) {
            tally.drain(u32::MAX, |_| u32::MAX);
            return;
        }
        while by_length.len() < itemset.len() {
            let tries = by_length.last().map_or(1.0, |(tries, _)| tries * chance.items);
            by_length.push((tries, Screen::new(threshold / tries)));
        }
        let (tries, ref mut screen) = by_length[itemset.len() - 1];
        // Any item of the larger set could be a stray that joined a real pattern of the rest.
        let ways = if itemset.len() == 1 { 1.0 } else { itemset.len() as f64 + 1.0 };

        let least = |group| screen.least(ways * expectation.at_least(chance.group_weights[group]));
        for &(item, count) in &*tally.drain(Screen::FLOOR, least) {
            let expected = expectation.of(item);
            let test = Test { item, count, baskets: rows.len() as u32, mean: ways * expected };
            if count < screen.least(test.mean) {
                continue;
            }
            if let Some(p) = test.p_value(chance, expectation, |p| p * tries <= threshold) {
                let verdict = Verdict { doubt: p * tries, expected };
                selected.push(Selection { item, count, verdict });
            }
        }
    }
}

/// An item that is in `count` of an itemset's `baskets`, where the model expects `mean`.
pub(super) struct Test {
    pub(super) item: Item,
    pub(super) count: u32,
    pub(super) baskets: u32,
    pub(super) mean: f64,
}

impl Test {
    /// The largest chance of such a count under any of three accounts of chance, if that passes.
    pub(super) fn p_value(
        &self,
        chance: &Chance<'_>,
        expectation: &Expectation<'_>,
        passes: impl Fn(f64) -> bool,
    ) -> Option<f64> {
        let &Self { item, count, baskets, mean } = self;
        let passing = |p: f64| passes(p).then_some(p);
        let overall = chance.item_counts[item as usize];
        let by_model = passing(tails::negative_binomial(count, overall, mean))?;
        let share = f64::from(overall) / chance.baskets;
        let p = by_model.max(passing(tails::binomial(count, baskets, share))?);
        if f64::from(count) >= SLIGHT_EXCESS * mean {
            return Some(p);
        }
        let share = expectation.by_observed_shares(item) / f64::from(baskets);
        Some(p.max(passing(tails::binomial(count, baskets, share))?))
    }
}
