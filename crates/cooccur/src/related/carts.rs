//! Reading the baskets that lists are made for.

use cooccur_input::{Loaded, ReadOptions, Source};

use crate::{Context, Result};

/// Reads baskets to make lists for, given how the sales were read.
///
/// The options that say what a basket and an item are apply, and those that choose rows or keep
/// facts do not.
pub fn load_carts(source: &Source, of_sales: &ReadOptions, context: &Context) -> Result<Loaded> {
    let mut options = of_sales.clone();
    (options.file.r#where, options.file.weight_col, options.max_basket_size) = Default::default();
    (options.within, options.value_col, options.price_col, options.exclude) = Default::default();
    (options.name_col, options.across) = Default::default();
    crate::load(source, &options, context)
}
