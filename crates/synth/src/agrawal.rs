//! The generator of Agrawal and Srikant (1994): baskets made of corrupted copies of patterns.

use cooccur_patterns::Control;
use cooccur_transactions::{Item, Rows};
use rand::RngExt;
use rand_distr::StandardNormal;
use rand_distr::weighted::WeightedAliasIndex;

use crate::draw::{Length, Popularity, exponential};
use crate::stream::{self, Basket, Purpose, Random};
use crate::{GenerateError, Generated, Recipe};

/// After so many draws in a row that add nothing, a basket holds all that it is likely to get.
const MOST_FRUITLESS_DRAWS: u32 = 1000;

pub(crate) fn generate(
    recipe: &Recipe,
    seed: u64,
    control: &Control,
) -> Result<Generated, GenerateError> {
    let generator = Generator::new(recipe, seed, control)?;
    let dictionary = stream::numbered(recipe.items);
    let fill = |basket: &mut Basket, random: &mut Random| generator.fill(basket, random);
    let baskets = stream::baskets(recipe.baskets, &dictionary, seed, control, fill)?;
    Ok(Generated::new(baskets, &dictionary, generator.patterns))
}

struct Generator {
    popularity: Popularity,
    sizes: Length,
    noise: f64,
    patterns: Rows,
    corruptions: Vec<Corruption>,
    /// Chooses a pattern, given that some of it survives corruption. That spares the redrawing.
    choice: WeightedAliasIndex<f64>,
}

impl Generator {
    fn new(recipe: &Recipe, seed: u64, control: &Control) -> Result<Self, GenerateError> {
        let random = &mut stream::random(seed, Purpose::Patterns, 0);
        let popularity = Popularity::new(recipe, random);
        let patterns = plant(recipe, &popularity, random, control)?;
        let corruptions: Vec<Corruption> =
            patterns.iter().map(|pattern| Corruption::new(recipe, pattern.len(), random)).collect();
        let weights: Vec<f64> = corruptions
            .iter()
            .map(|corruption| exponential(random) * corruption.survival)
            .collect();

        let mut occurring = Basket::new(recipe.items as usize);
        for (pattern, _) in patterns.iter().zip(&weights).filter(|&(_, &weight)| weight > 0.0) {
            pattern.iter().for_each(|&item| occurring.add(item));
        }
        let reachable = occurring.len();
        let can_fill = recipe.noise > 0.0 || reachable as f64 >= recipe.basket_size;
        let choice = (WeightedAliasIndex::new(weights).ok())
            .filter(|_| can_fill)
            .ok_or(GenerateError::Unfillable { reachable })?;
        let (sizes, noise) = (Length::of_baskets(recipe), recipe.noise);
        Ok(Self { popularity, sizes, noise, patterns, corruptions, choice })
    }

    fn fill(&self, basket: &mut Basket, random: &mut Random) {
        let target = self.sizes.draw(random);
        let mut fruitless = 0;
        while basket.len() < target && fruitless < MOST_FRUITLESS_DRAWS {
            let before = basket.len();
            if self.noise > 0.0 && random.random::<f64>() < self.noise {
                basket.add(self.popularity.draw(random));
            } else {
                let chosen = random.sample(&self.choice);
                let pattern = &self.patterns[chosen];
                let kept = self.corruptions[chosen].kept(pattern.len(), random);
                if before > 0 && before + kept > target && random.random() {
                    return;
                }
                add_some(basket, pattern, kept, random);
            }
            fruitless = if basket.len() > before { 0 } else { fruitless + 1 };
        }
    }
}

/// Draws the patterns, each of which overlaps with the one before it.
fn plant(
    recipe: &Recipe,
    popularity: &Popularity,
    random: &mut Random,
    control: &Control,
) -> Result<Rows, GenerateError> {
    let lengths = Length::poisson(recipe.pattern_length);
    let mut patterns = Rows::default();
    let mut pattern = Basket::new(recipe.items as usize);
    for _ in 0..recipe.patterns {
        control.check().map_err(|_| GenerateError::Cancelled)?;
        let length = lengths.draw(random);
        let previous = patterns.iter().next_back().unwrap_or_default();
        let shared = (length as f64 * recipe.correlation * exponential(random)).round() as usize;
        add_some(&mut pattern, previous, shared.min(length).min(previous.len()), random);
        popularity.top_up(&mut pattern, length, random);
        patterns.push(pattern.items());
        pattern.clear();
    }
    Ok(patterns)
}

/// Adds `wanted` of `items`, chosen uniformly.
#[inline]
fn add_some(basket: &mut Basket, items: &[Item], mut wanted: usize, random: &mut Random) {
    for (left, &item) in (1..=items.len()).rev().zip(items) {
        if wanted == left || random.random_range(0..left as u32) < wanted as u32 {
            basket.add(item);
            wanted -= 1;
        }
    }
}

/// How a pattern loses items on its way into a basket.
struct Corruption {
    /// The chance of each further loss.
    level: f64,
    /// The chance that an item is left.
    survival: f64,
}

impl Corruption {
    fn new(recipe: &Recipe, length: usize, random: &mut Random) -> Self {
        let spread = recipe.corruption_variance.sqrt() * random.sample::<f64, _>(StandardNormal);
        let level = (recipe.corruption_mean + spread).clamp(0.0, 1.0);
        Self { level, survival: 1.0 - level.powi(length as i32) }
    }

    /// How many of `length` items are left, given that one is.
    #[inline]
    fn kept(&self, length: usize, random: &mut Random) -> usize {
        // At least `j` items are lost with chance `level^j`, so one uniform number settles it.
        let uniform = 1.0 - self.survival * random.random::<f64>();
        let (mut kept, mut loss) = (length, self.level);
        while kept > 1 && uniform <= loss {
            kept -= 1;
            loss *= self.level;
        }
        kept
    }
}
