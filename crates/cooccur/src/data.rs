//! Getting baskets: from a file, from a recipe, or by shuffling.

use std::path::Path;

use cooccur_chance::Margins;
use cooccur_input::{self as read, Loaded, Problem, ReadError, ReadOptions, Source, Summary};
use cooccur_synth::{GenerateError, Generated, Recipe};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Serialize};

use crate::{Context, Error, Result};

/// Reads baskets in any layout, and notes how they were read and what was dropped.
pub fn load(source: &Source, options: &ReadOptions, context: &Context) -> Result<Loaded> {
    Ok(noted(read::baskets(source, options, context.control())?, context))
}

/// Notes how baskets were read and what was dropped, as [`load`] does for those of a file.
pub fn noted(loaded: Loaded, context: &Context) -> Loaded {
    let margins = Margins::of(&loaded.transactions);
    context.inform(match margins.go_beyond_sizes() {
        true => format!("{}. Chance keeps {margins}", loaded.summary),
        false => loaded.summary.to_string(),
    });
    loaded.summary.notices.iter().for_each(|notice| context.warn(notice.clone()));
    loaded
}

/// The summary with only the name of its file, for what is handed on to others.
pub fn without_folders(summary: &Summary) -> Summary {
    let mut summary = summary.clone();
    summary.file = file_name(&summary.file).into();
    summary
}

pub(crate) fn file_name(path: &str) -> &str {
    Path::new(path).file_name().and_then(|name| name.to_str()).unwrap_or(path)
}

/// The setting of [`shuffle`], and of [`generate`] beside its recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Seed {
    /// The same seed gives the same baskets.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().seed))]
    pub seed: u64,
}

impl Default for Seed {
    fn default() -> Self {
        Self { seed: 1 }
    }
}

/// Reads a recipe from a TOML file, which needs only the keys that differ from the defaults.
pub fn load_recipe(source: &Source) -> Result<Recipe> {
    let refusal = |error: toml::de::Error| {
        ReadError::new(source, None, Problem::malformed(error.to_string().trim_end().to_owned()))
    };
    Ok(toml::from_str(&source.short_text(None)?).map_err(refusal)?)
}

/// Generates baskets with planted patterns.
pub fn generate(recipe: &Recipe, seed: u64, context: &Context) -> Result<Generated> {
    recipe.generate(seed, context.control()).map_err(|error| match error {
        GenerateError::Cancelled => Error::Cancelled,
        other => Error::usage(other),
    })
}

/// A random copy in which nothing is associated. It has the same [`Margins`], such as item counts
/// and basket sizes.
pub fn shuffle(baskets: &Transactions, seed: u64, context: &Context) -> Result<Transactions> {
    Ok(cooccur_synth::shuffle(baskets, seed, context.control())?)
}
