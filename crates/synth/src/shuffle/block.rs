//! Swapping items among the baskets of one block.

use cooccur_patterns::{Control, Stopped};
use cooccur_transactions::Item;
use hashbrown::HashSet;
use rand::RngExt;

use crate::stream::Random;

/// Baskets are searched in steps of this many items, which compile to vector instructions.
const LANES: usize = 16;
/// Above this size, hashing beats searching.
const LARGEST_SEARCHED: u32 = 256;

/// Where a basket's items lie in its block.
#[derive(Clone, Copy)]
struct Span {
    start: u32,
    len: u32,
}

/// A copy of some baskets, close together. A thread reuses one for all its blocks.
#[derive(Default)]
pub(super) struct Block {
    /// The baskets end to end, and padding for the last step of a search.
    items: Vec<Item>,
    /// For each incidence, its basket.
    owners: Vec<Span>,
    /// The items of the baskets that are too large to search, each with its basket's start.
    hashed: HashSet<(u32, Item)>,
}

impl Block {
    /// Has each of `rows` attempt the number of swaps that `attempts` gives for its size.
    pub(super) fn mix(
        &mut self,
        rows: &mut [&mut [Item]],
        attempts: &[usize],
        mut random: Random,
        control: &Control,
    ) -> Result<(), Stopped> {
        self.load(rows);
        let incidences = self.owners.len() as u32;
        let mut start = 0;
        for row in rows.iter() {
            control.check()?;
            for mine in (start..start + row.len()).cycle().take(attempts[row.len()]) {
                self.attempt(mine, random.random_range(0..incidences) as usize);
            }
            start += row.len();
        }
        let mut mixed = self.items.as_slice();
        for row in rows.iter_mut() {
            row.copy_from_slice(mixed.split_off(..row.len()).expect("the same sizes"));
        }
        control.advance(rows.len() as u64);
        Ok(())
    }

    fn load(&mut self, rows: &[&mut [Item]]) {
        self.items.clear();
        self.owners.clear();
        self.hashed.clear();
        // A loop that only copies lets the processor fetch many scattered rows at once.
        rows.iter().for_each(|row| self.items.extend_from_slice(row));
        self.items.extend([0; LANES]);
        for row in rows {
            let span = Span { start: self.owners.len() as u32, len: row.len() as u32 };
            self.owners.extend(std::iter::repeat_n(span, row.len()));
            if span.len > LARGEST_SEARCHED {
                self.hashed.extend(row.iter().map(|&item| (span.start, item)));
            }
        }
    }

    #[inline]
    fn attempt(&mut self, mine: usize, theirs: usize) {
        let (given, taken) = (self.items[mine], self.items[theirs]);
        if !self.holds(self.owners[mine], taken) && !self.holds(self.owners[theirs], given) {
            self.replace(mine, taken);
            self.replace(theirs, given);
        }
    }

    #[inline]
    fn holds(&self, basket: Span, item: Item) -> bool {
        if basket.len > LARGEST_SEARCHED {
            return self.hashed.contains(&(basket.start, item));
        }
        (0..basket.len).step_by(LANES).any(|skipped| {
            let step: &[Item; LANES] =
                self.items[(basket.start + skipped) as usize..].first_chunk().expect("padding");
            let left = (basket.len - skipped) as i32;
            (0..).zip(step).fold(false, |seen, (at, &held)| seen | ((held == item) & (at < left)))
        })
    }

    #[inline]
    fn replace(&mut self, incidence: usize, new: Item) {
        let old = std::mem::replace(&mut self.items[incidence], new);
        let basket = self.owners[incidence];
        if basket.len > LARGEST_SEARCHED {
            self.hashed.remove(&(basket.start, old));
            self.hashed.insert((basket.start, new));
        }
    }
}
