//! Which baskets speak for a bundle, and how loudly.

use cooccur_chance::Chance;
use cooccur_transactions::{Item, Rows};
use rayon::prelude::*;

/// A basket is *huge* if it is larger than this share of all baskets...
const ORDINARY_SHARE: f64 = 0.95;
/// ...and has more items than this.
const ALWAYS_ORDINARY: usize = 50;
/// A basket that would weigh less is left out. Such baskets would take most of the time.
const LEAST_WEIGHT: f64 = 0.1;

/// The weight of each basket of the data as evidence.
pub(crate) struct Voices<'a> {
    pub(crate) chance: &'a Chance<'a>,
    /// The size of the largest basket that is not huge.
    ordinary: f64,
}

impl<'a> Voices<'a> {
    pub(crate) fn new(chance: &'a Chance<'a>) -> Self {
        let sizes = chance.margins().baskets().size_counts();
        Self { chance, ordinary: size_at(&sizes, ORDINARY_SHARE).max(ALWAYS_ORDINARY) as f64 }
    }

    /// The positions of the baskets that speak at all.
    pub(crate) fn all(&self) -> impl Iterator<Item = u32> + Clone {
        (0..self.rows().len() as u32).filter(|&row| self.speaks(row))
    }

    /// About this `share` of them, spread evenly.
    pub(crate) fn sample(&self, share: f64) -> Vec<u32> {
        // Multiples of the golden ratio spread evenly over any stretch or period of the rows.
        const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
        let bar = (share * u64::MAX as f64) as u64;
        self.all().filter(|&row| u64::from(row).wrapping_mul(GOLDEN) <= bar).collect()
    }

    /// How many of the first `pairs`, each ascending, are in baskets of at most so many `incidences`
    /// in all; and those baskets.
    pub(crate) fn holding(&self, pairs: &[[Item; 2]], incidences: usize) -> (usize, Vec<u32>) {
        let items = self.chance.margins().baskets().dictionary().len();
        // The rarer item leads, as its baskets are the fewer.
        let (leads, mut partners) = (Vec::from_iter(pairs.iter().map(|it| it[1])), Rows::default());
        partners.regroup(items, &leads, &Vec::from_iter(0..pairs.len() as u32));
        let others = Vec::from_iter(partners.values().iter().map(|&at| pairs[at as usize][0]));
        let first_held = |last_in: &mut Vec<u32>, row: u32| {
            let (basket, mut first) = (&self.rows()[row as usize], u32::MAX);
            basket.iter().for_each(|&item| last_in[item as usize] = row);
            for &item in basket.iter().filter(|_| self.speaks(row)) {
                let others = &others[partners.bounds()[item as usize]..];
                let mut own = partners[item as usize].iter().zip(others);
                let held = own.find(|&(_, &other)| last_in[other as usize] == row);
                first = held.map_or(first, |it| first.min(*it.0));
            }
            first
        };
        let rows = (0..self.rows().len() as u32).into_par_iter().with_min_len(1 << 14);
        let firsts: Vec<u32> = rows.map_init(|| vec![u32::MAX; items], first_held).collect();

        let mut added = vec![0; pairs.len()];
        for (&first, basket) in firsts.iter().zip(self.rows().iter()).filter(|it| *it.0 < u32::MAX)
        {
            added[first as usize] += basket.len();
        }
        let mut sum = 0;
        let fits = |added: &&usize| {
            sum += **added;
            sum <= incidences
        };
        let taken = added.iter().take_while(fits).count();
        let holds = |&row: &u32| (firsts[row as usize] as usize) < taken;
        (taken, (0..firsts.len() as u32).filter(holds).collect())
    }

    /// The sum over some baskets of their sizes, each times its weight.
    pub(crate) fn exposure(&self, rows: impl Iterator<Item = u32>) -> f64 {
        rows.map(|row| self.weight(row) * self.size(row) as f64).sum()
    }

    /// 1, or less for a huge basket: none weighs more, in pairs, than the largest ordinary one.
    #[inline]
    pub(crate) fn weight(&self, row: u32) -> f64 {
        (self.ordinary / self.size(row) as f64).powi(2).min(1.0)
    }

    #[inline]
    pub(crate) fn size(&self, row: u32) -> usize {
        self.rows()[row as usize].len()
    }

    #[inline]
    fn speaks(&self, row: u32) -> bool {
        self.size(row) >= 2
            && self.weight(row) >= LEAST_WEIGHT
            && !self.chance.is_set_aside(row as usize)
    }

    #[inline]
    fn rows(&self) -> &'a Rows {
        self.chance.margins().baskets().rows()
    }
}

/// The least size that this share of the baskets does not exceed.
fn size_at(size_counts: &[u32], share: f64) -> usize {
    let mut left = share * size_counts.iter().copied().map(f64::from).sum::<f64>();
    let reaches = |&baskets: &u32| {
        left -= f64::from(baskets);
        left <= 0.0
    };
    size_counts.iter().position(reaches).unwrap_or(0)
}
