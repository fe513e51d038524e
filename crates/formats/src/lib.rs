//! Readers and writers for baskets, itemsets and rules.

pub mod read;

pub mod rules;
pub mod write;
