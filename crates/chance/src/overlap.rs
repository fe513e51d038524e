//! An item's count beside an itemset, stratum by stratum.

use cooccur_stats::conditional::{Conditional, Stratum};
use cooccur_transactions::Item;

use crate::chance::Presence;
use crate::null::shared_strata;
use crate::split::{Part, Split};
use crate::{Beside, Chance};

/// An itemset and an item in one stratum that has both. Baskets that are set aside, or have no
/// place for the item, are no part of any count here.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overlap {
    /// The number of the stratum.
    pub stratum: usize,
    /// Its baskets.
    pub baskets: f64,
    /// Those that hold the itemset.
    pub with_itemset: f64,
    /// Those that hold the item.
    pub with_item: f64,
    /// How many hold both on average, by chance.
    pub expected: f64,
}

impl Chance<'_> {
    /// The strata in which `item` occurs, ascending, each with the item's count there.
    #[inline]
    pub fn counts_by_stratum(&self, item: Item) -> impl ExactSizeIterator<Item = (usize, u32)> {
        self.presences(item).iter().map(|it| (it.stratum as usize, it.count))
    }
}

impl Beside<'_> {
    /// The parts of [`Null::expected`](crate::Null::expected), by ascending stratum.
    pub fn overlaps(&mut self, item: Item) -> impl Iterator<Item = Overlap> {
        self.overlaps_by(item, |split, part, presence| {
            let stratum = Stratum {
                inside: &split.inside[part.inside.clone()],
                outside: &split.outside[part.outside.clone()],
                successes: presence.count,
                guess: presence.weight * part.growth,
            };
            Conditional::new([stratum]).mean()
        })
    }

    /// The same without a fit. The expected counts are right for a rare item, and low for one
    /// that most large baskets hold.
    #[inline]
    pub fn rough_overlaps(&mut self, item: Item) -> impl Iterator<Item = Overlap> {
        self.overlaps_by(item, |_, part, it| part.room.least_expected(it.weight * part.growth))
    }

    #[inline]
    fn overlaps_by(
        &mut self,
        item: Item,
        expected: impl Fn(&Split, &Part, &Presence) -> f64,
    ) -> impl Iterator<Item = Overlap> {
        let layout = self.divide(item);
        let split = &self.splits[layout];
        shared_strata(self.chance, split, item).map(move |(part, presence)| {
            let part = &split.parts[part];
            let [inside, outside] = part.flat.map(|side| side.trials);
            Overlap {
                stratum: presence.stratum as usize,
                baskets: inside + outside,
                with_itemset: inside,
                with_item: presence.count.into(),
                expected: expected(split, part, presence),
            }
        })
    }
}
