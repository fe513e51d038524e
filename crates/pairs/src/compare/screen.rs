//! Counting every pair in every group, and ruling out those that hardly differ.

use cooccur_chance::Beside;
use cooccur_transactions::{Counter, Item};

use super::profile::Profile;
use super::sides::{Side, Standard};
use super::{Comparison, Differences};
use crate::stages::{Candidate, Screened};

/// An item with more partners than fit so many counters has them counted in several passes.
const MOST_COUNTERS: usize = 1 << 22;

/// One thread's memory for the pairs of one item after another.
pub(super) struct Screen<'a> {
    all: &'a Comparison<'a>,
    beside: Beside<'a>,
    profile: Profile<'a>,
    counter: Counter,
    partners: Vec<(Item, u32)>,
    /// A row for each partner, with a counter for each group. Row 0 takes all other items.
    counts: Vec<u32>,
    /// For each item, where its row starts. All zero between two passes.
    row_of: Vec<u32>,
}

impl<'a> Screen<'a> {
    pub(super) fn new(all: &'a Comparison<'a>) -> Self {
        let items = all.holders.items() as usize;
        Self {
            all,
            beside: all.holders.chance.beside(),
            profile: all.profile(),
            counter: Counter::new(items),
            partners: Vec::new(),
            counts: Vec::new(),
            row_of: vec![0; items],
        }
    }

    /// Screens the pairs that are tested beside `item`.
    pub(super) fn run(&mut self, item: Item, screened: &mut Screened) {
        let Self { all, beside, profile, counter, partners, counts, row_of } = self;
        let (holders, chance) = (&all.holders, all.holders.chance);
        // A plain item is tested beside the value of a column, whichever is the rarer.
        let reach = if chance.margins().pools() == 1 { item + 1 } else { 0 }..holders.items();
        all.baskets_of(item).for_each(|basket| counter.add(holders.items_in(basket, &reach)));
        let least = Differences::LEAST_COUNT;
        counter.drain(reach.end as usize, None, least, |_| least, partners);
        partners.retain(|&(other, _)| {
            chance.orient(item, other).1 != item && !chance.margins().are_linked(item, other)
        });
        if partners.is_empty() {
            return;
        }

        beside.turn_to(&[item], all.baskets_of(item));
        for partners in partners.chunks(MOST_COUNTERS / all.groups) {
            counts.clear();
            counts.resize((1 + partners.len()) * all.groups, 0);
            let rows = (1..).map(|row| row * all.groups as u32);
            partners.iter().zip(rows).for_each(|(&(other, _), row)| row_of[other as usize] = row);
            for basket in all.baskets_of(item) {
                let counts = &mut counts[all.of_basket[basket as usize] as usize..];
                for &other in holders.items_in(basket, &reach) {
                    let count = &mut counts[row_of[other as usize] as usize];
                    *count = count.wrapping_add(1);
                }
            }
            for (&(other, _), counts) in partners.iter().zip(counts.chunks(all.groups).skip(1)) {
                row_of[other as usize] = 0;
                profile.turn_to(beside.rough_overlaps(other), counts);
                let p_value = profile.best_cut(&Standard::LENIENT).map_or(1.0, |cut| cut.p_value());
                let is_promising = goes_together(&profile.all);
                screened.add(Candidate {
                    items: [item, other],
                    is_promising,
                    p_value,
                    figures: (),
                });
            }
        }
    }
}

/// Whether a pair is clearly above chance in all groups together, as most that differ are. The test
/// takes that count as given.
fn goes_together(all: &Side) -> bool {
    const RATIO: f64 = 1.25;
    const DEVIATIONS: f64 = 4.0;
    all.count >= RATIO * all.expected + DEVIATIONS * all.expected.sqrt()
}
