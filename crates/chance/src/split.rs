//! The classes of baskets, divided into those that hold an itemset and the rest.

use std::ops::Range;

use cooccur_stats::conditional::Class;

use crate::Margins;
use crate::layout::{Layout, Place};

/// The classes of one layout, inside and outside the baskets of an itemset.
#[derive(Debug, Default)]
pub(crate) struct Split {
    /// The places that the itemset takes in each of its baskets; `None` until it is divided.
    pub(crate) taken: Option<u32>,
    /// One for each stratum that has some of the itemset's baskets.
    pub(crate) parts: Vec<Part>,
    /// For each stratum, its place in `parts`, or past their end.
    part_of: Vec<u32>,
    pub(crate) inside: Vec<Class>,
    pub(crate) outside: Vec<Class>,
    /// For each class of the layout. All zero between two uses.
    sums: Vec<Sums>,
}

/// One stratum of a [`Split`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Part {
    stratum: usize,
    pub(crate) inside: Range<usize>,
    pub(crate) outside: Range<usize>,
    /// The baskets inside and outside, as if they all weighed the same.
    pub(crate) flat: [Class; 2],
    /// The stratum's weight, over what is left of it once the itemset has taken its places. A rare
    /// item's weight must grow by this factor to keep its count.
    pub(crate) growth: f64,
    pub(crate) room: Room,
}

/// The sums of the weights inside, and of their squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Room {
    sum: f64,
    squares: f64,
}

impl Room {
    /// No item of at least this weight is expected less often inside.
    ///
    /// The itemset's places only make its baskets lighter, so the item's scale is at least its
    /// weight. The rest is the Cauchy-Schwarz inequality, less a little for the rounding of both.
    #[inline]
    pub(crate) fn least_expected(self, weight: f64) -> f64 {
        let spread = self.sum + weight * self.squares;
        if spread > 0.0 { 0.9999 * weight * self.sum * (self.sum / spread) } else { 0.0 }
    }
}

/// The itemset's baskets in one class.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    baskets: u32,
    with_room: u32,
    weight: f64,
    /// The weight of the room that the itemset leaves.
    room: f64,
}

impl Split {
    /// `baskets` gives each basket with the number of baskets that it stands for.
    pub(crate) fn divide(
        &mut self,
        layout: &Layout,
        margins: &Margins<'_>,
        baskets: impl Iterator<Item = (u32, u32)>,
        taken: u32,
    ) {
        self.parts.drain(..).for_each(|part| self.part_of[part.stratum] = u32::MAX);
        self.part_of.resize(margins.strata(), u32::MAX);
        self.sums.resize(layout.classes.len(), Sums::default());
        self.inside.clear();
        self.outside.clear();
        self.taken = Some(taken);
        for (basket, baskets) in baskets {
            let Place { size, class } = layout.place(basket as usize);
            if size == 0 {
                continue;
            }
            let sums = &mut self.sums[class as usize];
            sums.baskets += baskets;
            sums.with_room += if size > taken { baskets } else { 0 };
            sums.weight += f64::from(baskets) * layout.size_weights[size as usize];
            sums.room +=
                f64::from(baskets) * layout.size_weights[size.saturating_sub(taken) as usize];
            let stratum = margins.stratum(basket as usize);
            if self.part_of[stratum] == u32::MAX {
                self.part_of[stratum] = self.parts.len() as u32;
                self.parts.push(Part { stratum, ..Part::default() });
            }
        }

        for part in &mut self.parts {
            let starts = (self.inside.len(), self.outside.len());
            let (mut trials, mut whole, mut left) = ([0.0; 2], 0.0, 0.0);
            for class in layout.classes_of(part.stratum) {
                let (all, sums) = (layout.classes[class], std::mem::take(&mut self.sums[class]));
                let (with_room, others) =
                    (sums.with_room.into(), all.trials - f64::from(sums.baskets));
                if sums.with_room > 0 {
                    let weight = sums.room / with_room;
                    self.inside.push(Class { trials: with_room, weight });
                    part.room.sum += sums.room;
                    part.room.squares += sums.room * weight;
                }
                if others > 0.0 {
                    let weight = all.trials * all.weight - sums.weight;
                    self.outside.push(Class { trials: others, weight: weight / others });
                    left += weight;
                }
                trials = [trials[0] + f64::from(sums.baskets), trials[1] + others];
                (whole, left) = (whole + all.trials * all.weight, left + sums.room);
            }
            part.inside = starts.0..self.inside.len();
            part.outside = starts.1..self.outside.len();
            part.flat = trials.map(|trials| Class { trials, weight: 1.0 });
            part.growth = whole / left;
        }
    }

    /// The place in `parts` of a stratum, if it has some of the itemset's baskets.
    #[inline]
    pub(crate) fn part_of(&self, stratum: usize) -> Option<usize> {
        Some(self.part_of[stratum] as usize).filter(|&part| part < self.parts.len())
    }
}
