//! Kits: sets whose items each come with a chance of their own, on top of unrelated items.

use cooccur_patterns::Control;
use cooccur_transactions::{Item, Rows};
use rand::RngExt;
use rand_distr::Poisson;

use crate::draw::{Length, Popularity};
use crate::stream::{self, Basket, Purpose, Random};
use crate::{GenerateError, Generated, Recipe};

/// The exponent of the unrelated items' weights, unless the recipe has one.
const ZIPF: f64 = 1.0;
/// The most popular kit is up to this many times as popular as the least.
const POPULARITY_RANGE: f64 = 10.0;

pub(crate) fn generate(
    recipe: &Recipe,
    seed: u64,
    control: &Control,
) -> Result<Generated, GenerateError> {
    let random = &mut stream::random(seed, Purpose::Patterns, 0);
    let popularity =
        Popularity::new(&Recipe { zipf: recipe.zipf.or(Some(ZIPF)), ..*recipe }, random);
    let kits = Kits::new(recipe, random, control)?;
    let sizes = Length::of_baskets(recipe);
    let kits_in_basket = Poisson::new(recipe.kits_per_basket).ok();
    let fill = |basket: &mut Basket, random: &mut Random| {
        popularity.top_up(basket, sizes.draw(random), random);
        for _ in 0..kits_in_basket.map_or(0, |poisson| random.sample(poisson) as u32) {
            kits.add_one(basket, random);
        }
    };
    let dictionary = stream::numbered(recipe.items);
    let baskets = stream::baskets(recipe.baskets, &dictionary, seed, control, fill)?;
    Ok(Generated::new(baskets, &dictionary, kits.items))
}

struct Kits {
    items: Rows,
    /// For each item of each kit, its chance of coming with the kit.
    chances: Vec<f64>,
    popularity: Popularity,
}

impl Kits {
    fn new(recipe: &Recipe, random: &mut Random, control: &Control) -> Result<Self, GenerateError> {
        let lengths = Length::poisson(recipe.kit_length - 1.0);
        let any_item = Popularity::of(vec![1.0; recipe.items as usize]);
        let (mut items, mut kit) = (Rows::default(), Basket::new(recipe.items as usize));
        for _ in 0..recipe.kits {
            control.check().map_err(|_| GenerateError::Cancelled)?;
            any_item.top_up(&mut kit, 1 + lengths.draw(random), random);
            items.push(kit.items());
            kit.clear();
        }
        let chance = |_: &Item| random.random_range(recipe.kit_chance..=1.0);
        let chances = items.values().iter().map(chance).collect();
        let weights = (0..recipe.kits).map(|_| POPULARITY_RANGE.powf(random.random())).collect();
        Ok(Self { items, chances, popularity: Popularity::of(weights) })
    }

    fn add_one(&self, basket: &mut Basket, random: &mut Random) {
        let kit = self.popularity.draw(random) as usize;
        for (&item, &chance) in
            self.items[kit].iter().zip(&self.chances[self.items.bounds()[kit]..])
        {
            if random.random::<f64>() < chance {
                basket.add(item);
            }
        }
    }
}
