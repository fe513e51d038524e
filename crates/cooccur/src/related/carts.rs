//! Reading the baskets that lists are made for.

use std::io::Read;
use std::path::Path;

use cooccur_input::{Loaded, Problem, ReadError, ReadOptions, Source};

use crate::{Context, Error, Result};

/// Reads baskets to make lists for, given how the sales were read.
///
/// The options that say what a basket and an item are apply, and those that choose rows or keep
/// facts do not. Baskets that do not fit them, such as a typed list, are read on their own terms.
pub fn load_carts(source: &Source, of_sales: &ReadOptions, context: &Context) -> Result<Loaded> {
    let mut own_terms = ReadOptions::default();
    if of_sales.level.is_some() && of_sales.products.is_some() {
        own_terms.level.clone_from(&of_sales.level);
        own_terms.products.clone_from(&of_sales.products);
        own_terms.product_col.clone_from(&of_sales.product_col);
    }
    let mut alike = of_sales.clone();
    (alike.file.r#where, alike.file.weight_col, alike.max_basket_size) = Default::default();
    (alike.within, alike.value_col, alike.price_col, alike.exclude) = Default::default();
    (alike.name_col, alike.across) = Default::default();
    (alike.products, alike.product_col) =
        (own_terms.products.clone(), own_terms.product_col.clone());
    if alike == own_terms {
        return crate::load(source, &alike, context);
    }

    let source = &rereadable(source)?;
    crate::load(source, &alike, context).or_else(|error| match error {
        Error::Read(ReadError {
            problem: Problem::Malformed(_) | Problem::NoBaskets(_), ..
        }) => crate::load(source, &own_terms, context).map_err(|_| error),
        other => Err(other),
    })
}

/// The source, or its content if it is a pipe, which gives that only once.
fn rereadable(source: &Source) -> Result<Source, ReadError> {
    let is_stored = |path: &Path| path.is_file() || path.is_dir();
    if *source != Source::Stdin && source.paths().all(is_stored) {
        return Ok(source.clone());
    }
    let mut bytes = Vec::new();
    let read = source.bytes()?.read_to_end(&mut bytes);
    read.map_err(|error| ReadError::new(source, None, Problem::Io(error)))?;
    Ok(Source::memory(source.to_string(), bytes))
}
