//! The baskets as one pool of items sees them.

use std::ops::Range;

use cooccur_stats::conditional::Class;
use cooccur_transactions::Rows;

use crate::weights;

/// Baskets whose weights differ by less than this factor form one class, with their mean weight.
/// That moves an expected count by under 0.2%, and leaves some twenty classes of hundreds of sizes.
const CLASS_WIDTH: f64 = 4.0 / 3.0;

/// Each basket's size in a pool, and the classes of baskets with about equal weights.
#[derive(Debug)]
pub(crate) struct Layout {
    /// For each basket, its place among `places`.
    place_of: Vec<u32>,
    places: Vec<Place>,
    /// By size. The weight of 0 is 0.
    pub(crate) size_weights: Vec<f64>,
    /// The classes of one stratum after another, each from the lightest.
    pub(crate) classes: Vec<Class>,
    first_class: Vec<u32>,
    /// Whether the baskets with a place differ in size.
    pub(crate) sizes_vary: bool,
}

/// Where one basket stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place {
    /// Its places for items of the pool. A basket with none is in no class.
    pub(crate) size: u32,
    pub(crate) class: u32,
}

impl Layout {
    /// `strata` lists the baskets of each stratum, and `item_counts` is of the pool's items.
    pub(crate) fn new(sizes: &[u32], item_counts: Vec<u32>, strata: &Rows) -> Self {
        let mut size_counts = vec![0; sizes.iter().max().map_or(1, |&most| most as usize + 1)];
        sizes.iter().for_each(|&size| size_counts[size as usize] += 1);
        let size_weights = match size_counts.len() {
            ..=2 => vec![0.0, 1.0],
            _ => weights::of_sizes(item_counts, &size_counts),
        };
        let (mut bands, mut lightest) = (0, 0.0);
        let band = |&weight: &f64| {
            if weight > CLASS_WIDTH * lightest {
                (bands, lightest) = (bands + 1, weight);
            }
            bands
        };
        let band_of: Vec<usize> = size_weights.iter().map(band).collect();

        let (mut place_of, mut places) = (vec![0; sizes.len()], Vec::new());
        // For each size, its place in the latest stratum that has it.
        let mut latest = vec![None; size_counts.len()];
        let (mut classes, mut first_class) = (Vec::new(), vec![0]);
        for baskets in strata.iter() {
            let mut sums = vec![(Class::default(), 0); bands + 1];
            for size in baskets.iter().map(|&basket| sizes[basket as usize] as usize) {
                let sum = &mut sums[band_of[size]].0;
                (sum.trials, sum.weight) = (sum.trials + 1.0, sum.weight + size_weights[size]);
            }
            for (sum, class) in sums.iter_mut().skip(1).filter(|it| it.0.trials > 0.0) {
                *class = classes.len() as u32;
                classes.push(Class { weight: sum.weight / sum.trials, ..*sum });
            }
            first_class.push(classes.len() as u32);
            let first_place = places.len() as u32;
            for &basket in baskets {
                let size = sizes[basket as usize];
                let latest = &mut latest[size as usize];
                latest.take_if(|place| *place < first_place);
                place_of[basket as usize] = *latest.get_or_insert_with(|| {
                    places.push(Place { size, class: sums[band_of[size as usize]].1 });
                    places.len() as u32 - 1
                });
            }
        }
        let sizes_vary = size_counts.iter().skip(1).filter(|&&baskets| baskets > 0).count() > 1;
        Self { place_of, places, size_weights, classes, first_class, sizes_vary }
    }

    #[inline]
    pub(crate) fn place(&self, basket: usize) -> Place {
        self.places[self.place_of[basket] as usize]
    }

    /// Whether all baskets with a place weigh the same, as for a column with one value a row.
    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.size_weights.len() <= 2
    }

    #[inline]
    pub(crate) fn classes_of(&self, stratum: usize) -> Range<usize> {
        self.first_class[stratum] as usize..self.first_class[stratum + 1] as usize
    }

    /// The weight of a basket in which so many places are `taken`.
    #[inline]
    pub(crate) fn weight(&self, basket: usize, taken: u32) -> f64 {
        self.size_weights[self.place(basket).size.saturating_sub(taken) as usize]
    }
}
