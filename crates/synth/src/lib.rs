#![doc = include_str!("../README.md")]

mod agrawal;
mod draw;
mod error;
mod generate;
mod generated;
mod kits;
mod recipe;
mod recovery;
mod regroup;
mod shoppers;
mod shuffle;
mod stream;
mod truth;
mod unrelated;

pub use cooccur_chance::Margins;
pub use cooccur_patterns::Stopped;
pub use cooccur_patterns::{Control, Patterns};
pub use cooccur_transactions::Transactions;
pub use error::GenerateError;
pub use generated::Generated;
pub use recipe::{BasketModel, Recipe, Sizes};
pub use recovery::{Agreement, Recovery};
pub use regroup::regroup;
pub use shoppers::Shoppers;
pub use shuffle::shuffle;
pub use truth::{Score, Truth};
pub use unrelated::{Sampling, Unrelated};
