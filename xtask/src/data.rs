//! Where the tasks get their baskets.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cooccur_patterns::Control;
use cooccur_report::text::counted;
use cooccur_synth::{Generated, Recipe};
use cooccur_transactions::Transactions;

/// The recipe of this name in `bench-data/recipes/`.
pub(crate) fn recipe(name: &str) -> Result<Recipe> {
    let path = crate::root().join(format!("bench-data/recipes/{name}.toml"));
    let load = || anyhow::Ok(toml::from_str(&fs::read_to_string(&path)?)?);
    load().with_context(|| format!("cannot read {}", path.display()))
}

/// The data of the recipe of this name.
pub(crate) fn generate(name: &str, seed: u64) -> Result<Generated> {
    Ok(recipe(name)?.generate(seed, &Control::new())?)
}

#[cfg(not(feature = "full"))]
fn read(path: &Path) -> Result<Transactions> {
    anyhow::bail!("reading {} needs the feature `full`", path.display())
}

/// A file with one basket a line.
#[cfg(feature = "full")]
pub(crate) fn read(path: &Path) -> Result<Transactions> {
    use cooccur_input::{self as read, Layout, ReadOptions, Source};

    let mut options = ReadOptions::default();
    options.layout = Some(Layout::Baskets);
    Ok(read::baskets(&Source::new(path), &options, &Control::new())?.transactions)
}

/// Baskets and the patterns that were planted in them, each from a file with one a line.
pub(crate) fn read_planted(baskets: &Path, patterns: &Path) -> Result<Generated> {
    Ok(Generated { baskets: read(baskets)?, patterns: read(patterns)? })
}

/// Each basket or pattern, by its labels.
pub(crate) fn labelled(rows: &Transactions) -> impl Iterator<Item = Vec<&str>> {
    rows.rows().iter().map(|row| row.iter().map(|&item| rows.dictionary().label(item)).collect())
}

/// As in "20,000 baskets of 716 items".
pub(crate) fn describe(baskets: &Transactions) -> String {
    let items = baskets.dictionary().len();
    format!("{} of {}", counted(baskets.len(), "basket"), counted(items, "item"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_recipe_generates_and_the_manuals_is_the_default() {
        assert_eq!(recipe("manual").unwrap(), Recipe::default());
        for name in ["kits", "long", "skewed", "tall", "wide"] {
            let few = Recipe { baskets: 10, ..recipe(name).unwrap() };
            assert_eq!(few.generate(1, &Control::new()).unwrap().baskets.len(), 10);
        }
    }
}
