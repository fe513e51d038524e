//! The classes of baskets, divided into those that hold an itemset and the rest.

use std::ops::Range;

use cooccur_stats::conditional::Class;

use crate::Margins;
use crate::layout::Layout;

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
    pub(crate) fn divide(
        &mut self,
        layout: &Layout,
        margins: &Margins<'_>,
        baskets: &[u32],
        taken: u32,
    ) {
        self.parts.drain(..).for_each(|part| self.part_of[part.stratum] = u32::MAX);
        self.part_of.resize(margins.strata(), u32::MAX);
        self.sums.resize(layout.classes.len(), Sums::default());
        self.inside.clear();
        self.outside.clear();
        self.taken = Some(taken);
        for &basket in baskets {
            let place = layout.places[basket as usize];
            if place.size == 0 {
                continue;
            }
            let sums = &mut self.sums[place.class as usize];
            sums.baskets += 1;
            sums.with_room += u32::from(place.size > taken);
            sums.weight += layout.size_weights[place.size as usize];
            sums.room += layout.size_weights[place.size.saturating_sub(taken) as usize];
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
                    self.inside.push(Class { trials: with_room, weight: sums.room / with_room });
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
