//! Reading saved rules and itemsets.

pub(crate) mod list;
