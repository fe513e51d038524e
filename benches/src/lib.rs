//! The data of the benchmarks, which all comes from seeds.

pub mod survey;
pub mod tables;

use cooccur::synth::Recipe;
use cooccur::{Control, Transactions};

/// The manual's recipe, with this many baskets and patterns of this mean length.
pub fn recipe(baskets: u32, pattern_length: f64) -> Recipe {
    Recipe { baskets, pattern_length, ..Recipe::default() }
}

/// The baskets of a recipe.
pub fn generate(recipe: Recipe) -> Transactions {
    recipe.generate(1, &Control::new()).expect("a valid recipe").baskets
}

/// 100,000 sparse baskets with long patterns.
pub fn sparse() -> Transactions {
    generate(recipe(100_000, 4.0))
}

/// 5,000 baskets that each hold about a third of 80 items.
pub fn dense() -> Transactions {
    generate(Recipe { items: 80, basket_size: 25.0, patterns: 40, ..recipe(5000, 8.0) })
}
