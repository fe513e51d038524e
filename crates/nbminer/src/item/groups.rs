//! Ruling out whole groups of counters at once.

use cooccur_chance::Chance;
use cooccur_transactions::{Counter, Item};

/// The items that stand for the counters' groups. A bound on an item's count holds for all
/// commoner ones, unless items differ in more than their counts; then none stands for any other.
#[derive(Default)]
pub(super) struct Groups {
    /// For each group, an item that is no commoner than any tested one in it. Neighbouring groups
    /// share one as long as their counts differ by under an eighth.
    rarest: Vec<Item>,
    rarest_of_all: Option<Item>,
    floor: u32,
}

impl Groups {
    /// No count under `floor` is tested.
    pub(super) fn new(chance: &Chance<'_>, floor: u32) -> Self {
        let counts = chance.item_counts();
        let rarest_in = |items: std::ops::Range<usize>| {
            items.filter(|&item| counts[item] >= floor).min_by_key(|&item| counts[item])
        };
        let rarest_of_all = rarest_in(0..counts.len());
        let Some(mut shared) = rarest_of_all.filter(|_| chance.margins().treat_all_alike()) else {
            return Self { floor, ..Self::default() };
        };
        let rarest = |first: usize| {
            let own = rarest_in(first..counts.len().min(first + Counter::GROUP)).unwrap_or(shared);
            if counts[own].checked_sub(counts[shared]).is_none_or(|more| more > counts[shared] / 8)
            {
                shared = own;
            }
            shared as Item
        };
        let mut rarest: Vec<Item> =
            (0..counts.len()).step_by(Counter::GROUP).rev().map(rarest).collect();
        rarest.reverse();
        Self { rarest, rarest_of_all: rarest_of_all.map(|item| item as Item), floor }
    }

    /// The least count of each group, given the `least` count of an item.
    #[inline]
    pub(super) fn bounds<F: FnMut(Item) -> u32>(&self, mut least: F) -> Bounds<'_, F> {
        let floor = self.floor.max(self.rarest_of_all.map_or(0, &mut least));
        Bounds {
            rarest: &self.rarest,
            least,
            floor,
            last: (self.rarest_of_all.unwrap_or(0), floor),
        }
    }
}

/// See [`Groups::bounds`].
pub(super) struct Bounds<'a, F> {
    rarest: &'a [Item],
    least: F,
    /// The least of all groups.
    pub(super) floor: u32,
    last: (Item, u32),
}

impl<F: FnMut(Item) -> u32> Bounds<'_, F> {
    /// Runs inside the counters' vector loop, which only the rare new answer should leave.
    #[inline(always)]
    pub(super) fn of(&mut self, group: usize) -> u32 {
        if let Some(&rarest) = self.rarest.get(group).filter(|&&item| item != self.last.0) {
            self.ask(rarest);
        }
        self.last.1
    }

    #[inline(never)]
    fn ask(&mut self, item: Item) {
        self.last = (item, self.floor.max((self.least)(item)));
    }
}
