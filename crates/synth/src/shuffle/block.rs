//! Swapping items among the baskets of one block.

use std::ops::{BitOr, Range};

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

impl Span {
    fn is_hashed(self) -> bool {
        self.len > LARGEST_SEARCHED
    }

    #[inline]
    fn holds(self, item: Item, block: &[Item]) -> bool {
        let (mut rest, mut left) = (&block[self.start as usize..], self.len as i32);
        loop {
            let (step, later) = rest.split_first_chunk::<LANES>().expect("padding");
            let is_match = |(at, &held): (i32, &Item)| (held == item) & (at < left);
            let is_held = (0..).zip(step).map(is_match).fold(false, BitOr::bitor);
            if is_held || left <= LANES as i32 {
                return is_held;
            }
            (rest, left) = (later, left - LANES as i32);
        }
    }
}

/// A copy of some baskets, close together. A thread reuses one for all its blocks.
pub(super) struct Block {
    /// The baskets end to end, and padding for the last step of a search.
    items: Vec<Item>,
    /// For each incidence, its basket.
    owners: Vec<Span>,
    /// The items of the baskets that are too large to search, each with its basket's start.
    hashed: HashSet<(u32, Item)>,
    /// For each item, whether the basket whose turn it is holds it.
    in_turn: Vec<bool>,
}

impl Block {
    pub(super) fn new(items: usize) -> Self {
        let in_turn = vec![false; items];
        Self { items: Vec::new(), owners: Vec::new(), hashed: HashSet::new(), in_turn }
    }

    pub(super) fn empty_twin(&self) -> Self {
        Self::new(self.in_turn.len())
    }

    /// Has each of `rows` attempt the number of swaps that `attempts` gives for its size.
    pub(super) fn mix(
        &mut self,
        rows: &mut [&mut [Item]],
        attempts: &[usize],
        mut random: Random,
        control: &Control,
    ) -> Result<(), Stopped> {
        self.load(rows);
        let mut start = 0;
        for row in rows.iter() {
            control.check()?;
            self.take_turn(start..start + row.len(), attempts[row.len()], &mut random);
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
            if span.is_hashed() {
                self.hashed.extend(row.iter().map(|&item| (span.start, item)));
            }
        }
    }

    /// Offers the items of one basket, in turn, to uniformly drawn incidences.
    fn take_turn(&mut self, basket: Range<usize>, attempts: usize, random: &mut Random) {
        let (items, in_turn) = (&mut self.items[..], &mut self.in_turn[..]);
        let (owners, hashed) = (&self.owners[..], &mut self.hashed);
        let me = owners[basket.start];
        items[basket.clone()].iter().for_each(|&item| in_turn[item as usize] = true);
        for mine in basket.clone().cycle().take(attempts) {
            let theirs = random.random_range(0..owners.len() as u32) as usize;
            let (given, taken, partner) = (items[mine], items[theirs], owners[theirs]);
            if in_turn[taken as usize] {
                continue;
            }
            if partner.is_hashed() {
                if !hashed.insert((partner.start, given)) {
                    continue;
                }
                hashed.remove(&(partner.start, taken));
            } else if partner.holds(given, items) {
                continue;
            }
            if me.is_hashed() {
                hashed.remove(&(me.start, given));
                hashed.insert((me.start, taken));
            }
            (in_turn[given as usize], in_turn[taken as usize]) = (false, true);
            (items[mine], items[theirs]) = (taken, given);
        }
        items[basket].iter().for_each(|&item| in_turn[item as usize] = false);
    }
}
