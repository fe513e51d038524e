//! Drawing sizes and items.

use cooccur_transactions::Item;
use rand::RngExt;
use rand_distr::weighted::WeightedAliasIndex;
use rand_distr::{Exp1, LogNormal, Poisson};

use crate::stream::{Basket, Random};
use crate::{Recipe, Sizes};

/// A distribution of whole numbers from 1 up, with a given mean.
pub(crate) enum Length {
    One,
    Poisson(Poisson<f64>),
    Exponential { scale: f64 },
    Lognormal(LogNormal<f64>),
}

impl Length {
    pub(crate) fn poisson(mean: f64) -> Self {
        Poisson::new(mean - 1.0).map_or(Self::One, Self::Poisson)
    }

    pub(crate) fn of_baskets(recipe: &Recipe) -> Self {
        let (scale, sigma) = (recipe.basket_size - 1.0, recipe.size_sigma);
        match recipe.sizes {
            Sizes::Exponential => Self::Exponential { scale },
            Sizes::Lognormal if scale > 0.0 => Self::Lognormal(
                LogNormal::new(scale.ln() - sigma * sigma / 2.0, sigma).expect("a checked sigma"),
            ),
            _ => Self::poisson(recipe.basket_size),
        }
    }

    #[inline]
    pub(crate) fn draw(&self, random: &mut Random) -> usize {
        let extra = match self {
            Self::One => 0.0,
            Self::Poisson(poisson) => random.sample(poisson),
            // Rounding at random keeps the mean.
            Self::Exponential { scale } => scale * exponential(random) + random.random::<f64>(),
            Self::Lognormal(lognormal) => random.sample(lognormal) + random.random::<f64>(),
        };
        (1.0 + extra) as usize
    }
}

/// With mean 1.
pub(crate) fn exponential(random: &mut Random) -> f64 {
    random.sample(Exp1)
}

/// How popular each item is.
pub(crate) struct Popularity {
    shares: Vec<f64>,
    table: WeightedAliasIndex<f64>,
}

impl Popularity {
    pub(crate) fn new(recipe: &Recipe, random: &mut Random) -> Self {
        let weight = |rank: u32| match recipe.zipf {
            Some(exponent) => f64::from(rank).powf(-exponent),
            None => exponential(random),
        };
        Self::of((1..=recipe.items).map(weight).collect())
    }

    /// In proportion to positive weights.
    pub(crate) fn of(mut shares: Vec<f64>) -> Self {
        let total: f64 = shares.iter().sum();
        shares.iter_mut().for_each(|share| *share /= total);
        Self { table: WeightedAliasIndex::new(shares.clone()).expect("positive weights"), shares }
    }

    /// Each item's chance in one draw.
    pub(crate) fn shares(&self) -> &[f64] {
        &self.shares
    }

    #[inline]
    pub(crate) fn draw(&self, random: &mut Random) -> Item {
        random.sample(&self.table) as Item
    }

    /// Draws until `basket` has `size` items, or all of them.
    pub(crate) fn top_up(&self, basket: &mut Basket, size: usize, random: &mut Random) {
        let items = self.shares.len();
        for _ in 0..=items {
            if basket.len() >= size {
                return;
            }
            basket.add(self.draw(random));
        }
        // Most draws are repeats by now. Giving each missing item the time at which it would next
        // be drawn has the same outcome, at a bounded cost.
        let mut arrivals: Vec<(f64, Item)> = ((0..).zip(&self.shares))
            .filter(|&(item, _)| !basket.holds(item))
            .map(|(item, share)| (exponential(random) / share, item))
            .collect();
        arrivals.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        arrivals.iter().take(size - basket.len()).for_each(|&(_, item)| basket.add(item));
    }
}
