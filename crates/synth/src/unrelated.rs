//! Data in which nothing is associated.

use cooccur_patterns::Control;
use cooccur_transactions::{Facts, Item, Transactions};
use rand::RngExt;
use rand_distr::weighted::WeightedAliasIndex;

use crate::draw::{Length, Popularity, exponential};
use crate::error::{GenerateError, within};
use crate::recipe::MAX_INCIDENCES;
use crate::shoppers::columns_by_label;
use crate::stream::{self, Basket, Purpose, Random};
use crate::{Recipe, Sizes};

/// A kind of data in which nothing is associated, so that every finding in it is false.
///
/// ```
/// use cooccur_patterns::Control;
/// use cooccur_synth::Unrelated;
///
/// let table = Unrelated::Table { columns: 8, levels: 5 }.generate(100, 1, &Control::new())?;
/// assert_eq!(table.incidences(), 800);
/// # Ok::<(), cooccur_synth::GenerateError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unrelated {
    /// Baskets with lognormal sizes, of items with Zipf weights. Two items meet more often than
    /// their counts suggest, but only because large baskets favour both.
    Baskets {
        /// The number of items to choose from.
        items: u32,
        /// Item `i` has the weight `1 / i^zipf`.
        zipf: f64,
        /// The mean size that a basket aims for.
        basket_size: f64,
        /// How a basket of a given size gets its items.
        sampling: Sampling,
    },
    /// Independent categorical columns, with items such as `column3=2`.
    Table {
        /// The number of columns.
        columns: u32,
        /// Each column has from 2 to this many values, of random popularity.
        levels: u32,
    },
    /// Independent 0/1 columns.
    Matrix {
        /// The number of columns.
        columns: u32,
        /// The mean share of ones. The columns' shares spread as widely as that mean allows.
        density: f64,
    },
}

/// How a basket that aims for `s` items gets them, when item `i` has the share `w` of the weight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sampling {
    /// Draws by weight until it has `s` different items.
    Distinct,
    /// Draws by weight `s` times; a repeat counts once.
    Repeated,
    /// Holds each item with chance `s w`, or for certain if that exceeds 1.
    Capped,
    /// Holds each item with odds `s w`.
    Odds,
}

impl Sampling {
    /// Every scheme.
    pub const ALL: [Self; 4] = [Self::Distinct, Self::Repeated, Self::Capped, Self::Odds];
}

impl Unrelated {
    /// Checks the parameters and generates `rows` baskets. Some may be empty.
    pub fn generate(
        self,
        rows: u32,
        seed: u64,
        control: &Control,
    ) -> Result<Transactions, GenerateError> {
        let random = &mut stream::random(seed, Purpose::Patterns, 0);
        match self {
            Self::Baskets { items, zipf, basket_size, sampling } => {
                let (baskets, zipf, sizes) = (rows, Some(zipf), Sizes::Lognormal);
                let recipe =
                    Recipe { baskets, items, zipf, basket_size, sizes, ..Recipe::default() };
                recipe.check_baskets()?;
                let (popularity, sizes) =
                    (Popularity::new(&recipe, random), Length::of_baskets(&recipe));
                stream::baskets(rows, &stream::numbered(items), seed, control, |basket, random| {
                    sampling.fill(basket, sizes.draw(random), &popularity, random);
                })
            }
            Self::Table { columns, levels } => {
                check_shape(rows, columns)?;
                within("levels", levels, 2..=1000)?;
                let (mut labels, mut choices) = (Vec::new(), Vec::new());
                for column in 1..=columns {
                    let values = 1..=random.random_range(2..=levels);
                    let weights = values.clone().map(|_| exponential(random)).collect();
                    let choice = WeightedAliasIndex::new(weights).expect("positive weights");
                    choices.push((labels.len(), choice));
                    labels.extend(values.map(|value| format!("column{column}={value}")));
                }
                let table = stream::baskets(
                    rows,
                    &labels.iter().collect(),
                    seed,
                    control,
                    |basket, random| {
                        for (first, choice) in &choices {
                            basket.add((first + random.sample(choice)) as Item);
                        }
                    },
                )?;
                let columns = Some(columns_by_label(&table));
                Ok(table.with_facts(Facts { columns, ..Facts::default() }))
            }
            Self::Matrix { columns, density } => {
                check_shape(rows, columns)?;
                within("density", density, 0.0..=1.0)?;
                let reach = density.min(1.0 - density);
                let shares: Vec<f64> =
                    (0..columns).map(|_| density + random.random_range(-reach..=reach)).collect();
                stream::baskets(
                    rows,
                    &stream::numbered(columns),
                    seed,
                    control,
                    |basket, random| {
                        for (item, &share) in (0..).zip(&shares) {
                            if random.random::<f64>() < share {
                                basket.add(item);
                            }
                        }
                    },
                )
            }
        }
    }
}

fn check_shape(rows: u32, columns: u32) -> Result<(), GenerateError> {
    within("columns", columns, 1..=10_000)?;
    within("rows times columns", f64::from(rows) * f64::from(columns), 1.0..=MAX_INCIDENCES)
}

impl Sampling {
    fn fill(self, basket: &mut Basket, size: usize, popularity: &Popularity, random: &mut Random) {
        let (shares, scale) = (popularity.shares(), size as f64);
        match self {
            Self::Distinct => popularity.top_up(basket, size, random),
            Self::Repeated => (0..size).for_each(|_| basket.add(popularity.draw(random))),
            Self::Capped => add_each(basket, shares, |share| (scale * share).min(1.0), random),
            Self::Odds => add_each(basket, shares, |share| share / (share + 1.0 / scale), random),
        }
    }
}

/// Adds each item independently, without visiting most of them. The shares must descend.
fn add_each(basket: &mut Basket, shares: &[f64], chance: impl Fn(f64) -> f64, random: &mut Random) {
    let mut next = 0;
    while let Some(&share) = shares.get(next) {
        // Skip ahead as if all later items were as likely as the next, and then make up for it.
        let bound = chance(share);
        let skipped = exponential(random) / -(-bound).ln_1p();
        let item = next.saturating_add(skipped as usize);
        let Some(&share) = shares.get(item) else { return };
        if random.random::<f64>() * bound < chance(share) {
            basket.add(item as Item);
        }
        next = item + 1;
    }
}
