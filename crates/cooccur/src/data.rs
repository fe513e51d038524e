//! Getting baskets: from a file, from a recipe, or by shuffling.

use cooccur_input::{self as read, Loaded, ReadOptions, Source};
use cooccur_synth::{GenerateError, Generated, Recipe};
use cooccur_transactions::Transactions;

use crate::{Context, Error, Result};

/// Reads baskets in any layout, and notes how they were read and what was dropped.
pub fn load(source: &Source, options: &ReadOptions, context: &Context) -> Result<Loaded> {
    Ok(noted(read::baskets(source, options, context.control())?, context))
}

/// Notes how baskets were read and what was dropped, as [`load`] does for those of a file.
pub fn noted(loaded: Loaded, context: &Context) -> Loaded {
    context.inform(loaded.summary.to_string());
    loaded.summary.notices.iter().for_each(|notice| context.warn(notice));
    loaded
}

/// Generates baskets with planted patterns.
pub fn generate(recipe: &Recipe, seed: u64, context: &Context) -> Result<Generated> {
    recipe.generate(seed, context.control()).map_err(|error| match error {
        GenerateError::Cancelled => Error::Cancelled,
        other => Error::usage(other.to_string()),
    })
}

/// A random copy with the same item counts and basket sizes, in which nothing is associated.
pub fn shuffle(baskets: &Transactions, seed: u64, context: &Context) -> Result<Transactions> {
    Ok(cooccur_synth::shuffle(baskets, seed, context.control())?)
}
