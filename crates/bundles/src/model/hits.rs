//! The baskets that hold two or more items of a set.
//!
//! A *staple* is a member that is far more frequent than the bundle is purchased. Baskets with
//! nothing but staples are many and say next to nothing, so they are no hits, and the model allows
//! for that. The other members are the *anchors*.

use std::ops::Range;

use cooccur_transactions::Item;

use crate::evidence::{Bitmap, Postings};

/// The baskets that hold two or more members of a set, not all of them staples, in no order.
#[derive(Clone, Default)]
pub(crate) struct Hits {
    pub(crate) items: Vec<Item>,
    pub(crate) is_staple: Vec<bool>,
    pub(crate) hits: Vec<Hit>,
    pub(crate) cells: Vec<Cell>,
    /// For each member, its first incidence.
    firsts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub(crate) basket: u32,
    /// The number of members that it holds.
    pub(crate) len: u32,
    first: usize,
}

/// A member in a hit.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cell {
    pub(crate) member: u32,
    /// The basket's place among those of the item.
    pub(crate) place: u32,
}

impl Hit {
    #[inline]
    fn span(&self) -> Range<usize> {
        self.first..self.first + self.len as usize
    }
}

impl Hits {
    #[inline]
    pub(crate) fn cells_of(&self, hit: &Hit) -> &[Cell] {
        &self.cells[hit.span()]
    }

    #[inline]
    pub(crate) fn incidence(&self, cell: Cell) -> usize {
        self.firsts[cell.member as usize] + cell.place as usize
    }

    /// A copy with only the hits at these positions.
    pub(crate) fn select(self, chosen: &[usize]) -> Self {
        let mut cells =
            Vec::with_capacity(chosen.iter().map(|&at| self.hits[at].len as usize).sum());
        let copy = |&at: &usize| {
            let (hit, first) = (self.hits[at], cells.len());
            cells.extend_from_slice(self.cells_of(&hit));
            Hit { first, ..hit }
        };
        Self { hits: chosen.iter().map(copy).collect(), cells, ..self }
    }
}

/// The memory for finding hits.
pub(crate) struct HitFinder {
    /// For each basket, the anchors in it, and later where its next cell goes. Else 0.
    counts: Vec<u32>,
    /// The places of one anchor's hits among its baskets, each with the members in it.
    sifted: Vec<(u32, u32)>,
}

/// Marks a count that has become the place of a cell.
const PLACED: u32 = 1 << 31;

impl HitFinder {
    pub(crate) fn new(baskets: usize) -> Self {
        Self { counts: vec![0; baskets], sifted: Vec::new() }
    }

    /// Members in more than `staple_above` baskets are staples, if they have a bitmap.
    pub(crate) fn find(
        &mut self,
        items: &[Item],
        staple_above: usize,
        postings: &Postings,
    ) -> Hits {
        let bitmap =
            |item| postings.bitmap(item).filter(|_| postings.of(item).len() > staple_above);
        let members = || (0_u32..).zip(items.iter().copied());
        let staples = Vec::from_iter(members().filter_map(|(at, item)| Some((at, bitmap(item)?))));
        let anchors = || members().filter(|it| bitmap(it.1).is_none());
        let is_lone = staples.len() + 1 == items.len();
        for (_, item) in anchors().filter(|_| !is_lone) {
            postings.of(item).iter().for_each(|&basket| self.counts[basket as usize] += 1);
        }

        let (mut hits, mut cells) = (Vec::new(), Vec::new());
        for (member, item) in anchors() {
            let baskets = postings.of(item);
            let kept = self.sift(baskets, &staples, is_lone);
            hits.reserve(kept);
            cells.reserve(2 * kept);
            for &(place, len) in &self.sifted[..kept] {
                let basket = baskets[place as usize];
                let next = &mut self.counts[basket as usize];
                if *next < PLACED {
                    let hit = Hit { basket, len, first: cells.len() };
                    for &(member, bitmap) in staples.iter().filter(|it| it.1.holds(basket)) {
                        cells.push(Cell { member, place: bitmap.place(basket) });
                    }
                    *next = PLACED + cells.len() as u32;
                    hit.span()
                        .skip(cells.len() - hit.first)
                        .for_each(|_| cells.push(Cell::default()));
                    hits.push(hit);
                }
                cells[(*next - PLACED) as usize] = Cell { member, place };
                *next += 1;
            }
        }
        hits.iter().for_each(|hit| self.counts[hit.basket as usize] = 0);
        Hits {
            items: items.into(),
            is_staple: items.iter().map(|&item| bitmap(item).is_some()).collect(),
            firsts: items.iter().map(|&item| postings.incidence(item, 0)).collect(),
            hits,
            cells,
        }
    }

    /// Most of an anchor's baskets hold no other member. This drops them and zeroes their counts,
    /// without a branch, and returns the number of the others. A lone anchor has no counts.
    fn sift(&mut self, baskets: &[u32], staples: &[(u32, Bitmap<'_>)], is_lone: bool) -> usize {
        if self.sifted.len() < baskets.len() {
            self.sifted.resize(baskets.len(), (0, 0));
        }
        let (counts, sifted) = (&mut self.counts[..], &mut self.sifted[..]);
        let mut with_anchors = |basket: u32, staples: u32| {
            let count = &mut counts[basket as usize];
            let len = *count + staples;
            *count *= u32::from(len > 1);
            len
        };
        match *staples {
            [] if !is_lone => keep_hits(baskets, sifted, |basket| with_anchors(basket, 0)),
            [(_, only)] if is_lone => {
                keep_hits(baskets, sifted, |it| 1 + u32::from(only.holds(it)))
            }
            _ => keep_hits(baskets, sifted, |basket| {
                let mut held = u32::from(is_lone);
                for (_, staple) in staples {
                    held += u32::from(staple.holds(basket));
                }
                with_anchors(basket, held)
            }),
        }
    }
}

#[inline(always)]
fn keep_hits(
    baskets: &[u32],
    out: &mut [(u32, u32)],
    mut members: impl FnMut(u32) -> u32,
) -> usize {
    let mut kept = 0;
    for (place, &basket) in baskets.iter().enumerate() {
        let len = members(basket);
        out[kept] = (place as u32, len);
        kept += usize::from(len > 1);
    }
    kept
}
