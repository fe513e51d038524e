//! Testing an item beside two or more others.
//!
//! Plain chance is too weak a rival here. Take a real pattern, add any popular item, and the set
//! beats chance in every test but that of the stray item. So the rival is that the set is a smaller
//! pattern and a stray, whichever of its items that is, and these ways add up.

use cooccur_stats::tails;
use cooccur_transactions::Item;

use super::Tests;
use super::pairs::Partners;
use super::screen::Screen;
use super::tester::Tester;
use crate::budget::Sample;
use crate::judge::{Judge, Selection};
use crate::tally::Tally;

/// Selects the items whose p-value, times the number of sets that were tried, is at most the
/// threshold of the pairs.
pub(super) struct LongerJudge<'a> {
    tester: Tester<'a>,
    partners: &'a Partners,
    threshold: f64,
    sample: Sample,
    screen: Screen,
    ratios: Ratios,
}

impl<'a> LongerJudge<'a> {
    pub(super) fn new(
        tests: &'a Tests<'a>,
        partners: &'a Partners,
        threshold: f64,
        sample: Sample,
    ) -> Self {
        Self {
            tester: Tester::new(tests),
            partners,
            threshold,
            sample,
            screen: Screen::default(),
            ratios: Ratios { of: None, by_item: vec![1.0; tests.store.items()] },
        }
    }
}

impl Judge for LongerJudge<'_> {
    fn select(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        tally: &mut Tally<'_>,
        selected: &mut Vec<Selection>,
    ) {
        let Self { ref mut tester, partners, threshold, sample, ref mut screen, ref mut ratios } =
            *self;
        let (beside, mut holders) = tester.turn_to(itemset, rows, tally);
        let Tests { chance, groups, .. } = holders.tests;
        // The search branches by an item's partners at each step past the pair, and tries that
        // many more sets. The same share of them would pass by luck.
        let most_partners = itemset.iter().map(|&item| partners.count(item)).max().unwrap_or(1);
        let tries =
            |partners: usize| (partners.max(most_partners) as f64).powi(itemset.len() as i32 - 1);
        let ways = Ways::new(itemset, partners, ratios);

        let (mut loosest, fewest_ways) = (screen.at(threshold / tries(1)), ways.fewest());
        let mut bounds =
            groups.bounds(|rarest| loosest.least(fewest_ways * beside.least_expected(rarest)));
        let often = tally.drain(bounds.floor, |group| bounds.of(group));
        for &(item, count) in often.iter().filter(|it| sample.has(it.0)) {
            let (tries, least_expected) =
                (tries(partners.count(item)), beside.least_expected(item));
            let limit = threshold / tries;
            let mut screen = screen.at(limit);
            if count < screen.least(ways.fewest_with(item) * least_expected)
                || itemset.iter().any(|&other| chance.margins().are_linked(other, item))
            {
                continue;
            }
            let ways = ways.with(item);
            if count < screen.least(ways * least_expected) {
                continue;
            }
            // The conditional count is a sum of independent trials, so its tail is under that of a
            // Poisson count of this mean, and only the test with equal weights can add anything.
            let null = beside.null(item);
            let mean = ways * null.expected();
            if f64::from(count) > mean
                && let p_value = tails::poisson(count, mean)
                && p_value <= limit
                && let p_value = p_value.max(null.p_value_with_equal_weights(count))
                && let Some(mut selection) = holders.confirm(&null, (item, count), p_value, limit)
            {
                selection.verdict.error *= tries;
                selected.push(selection);
            }
        }
    }
}

/// The ratios of one item's pairs, by their other items. The pairs of one item come together.
struct Ratios {
    of: Option<Item>,
    by_item: Vec<f64>,
}

impl Ratios {
    fn of(&mut self, item: Item, partners: &Partners) -> &[f64] {
        if self.of != Some(item) {
            let former = self.of.replace(item).into_iter().flat_map(|former| partners.of(former));
            former.for_each(|(other, _)| self.by_item[other as usize] = 1.0);
            partners.of(item).for_each(|(other, ratio)| self.by_item[other as usize] = ratio);
        }
        &self.by_item
    }
}

/// How often strays complete an itemset with one more item, in units of how often that item does.
enum Ways<'a> {
    /// A stray joins each pair of a triple in proportion to that pair's ratio to chance.
    Triple { of_first: &'a [f64], second: Item, ratio: f64, partners: &'a Partners },
    /// Each item of a longer set is taken to be as likely a stray as any other.
    Longer(f64),
}

impl<'a> Ways<'a> {
    fn new(itemset: &[Item], partners: &'a Partners, ratios: &'a mut Ratios) -> Self {
        match *itemset {
            [first, second] => {
                let of_first = ratios.of(first, partners);
                Self::Triple { of_first, second, ratio: of_first[second as usize], partners }
            }
            _ => Self::Longer(itemset.len() as f64 + 1.0),
        }
    }

    #[inline]
    fn with(&self, item: Item) -> f64 {
        match *self {
            Self::Triple { of_first, second, ratio, partners } => {
                1.0 + (of_first[item as usize] + partners.ratio(second, item)) / ratio
            }
            Self::Longer(ways) => ways,
        }
    }

    /// No more than [`Ways::with`], without a search.
    #[inline]
    fn fewest_with(&self, item: Item) -> f64 {
        match *self {
            Self::Triple { of_first, ratio, .. } => 1.0 + (of_first[item as usize] + 1.0) / ratio,
            Self::Longer(ways) => ways,
        }
    }

    /// The least of [`Ways::with`] for any item.
    #[inline]
    fn fewest(&self) -> f64 {
        match *self {
            Self::Triple { ratio, .. } => 1.0 + 2.0 / ratio,
            Self::Longer(ways) => ways,
        }
    }
}
