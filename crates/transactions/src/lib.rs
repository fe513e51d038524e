#![doc = include_str!("../README.md")]

mod assemble;
mod catalogue;
mod chunk;
mod counter;
mod dictionary;
mod factor;
mod facts;
mod index;
mod labels;
mod matching;
mod money;
mod rows;
mod transactions;

pub use catalogue::Catalogue;
pub use chunk::Chunk;
pub use counter::Counter;
pub use dictionary::{Dictionary, Item};
pub use factor::Factor;
pub use facts::Facts;
pub use index::Index;
pub use labels::Labels;
pub use roaring::RoaringBitmap;
pub use rows::Rows;
pub use transactions::Transactions;
