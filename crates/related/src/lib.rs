#![doc = include_str!("../README.md")]

mod best;
mod carts;
mod cosine;
mod evaluate;
mod lists;
mod results;
mod sales;
mod settings;
mod tally;

pub use cooccur_patterns::{Control, Stopped};
pub use cooccur_transactions::{Dictionary, Item, Transactions};
pub use evaluate::{Given, HitRate, HitRates, Ranker};
pub use results::{Companion, Related, Suggestion, Suggestions};
pub use sales::LARGEST_BASKET;
pub use settings::{CheckedRelatedSearch, EmptyLists, RelatedSearch};
