#![doc = include_str!("../README.md")]

mod assemble;
mod counter;
mod dictionary;
mod facts;
mod index;
mod labels;
mod rows;
mod transactions;

pub use assemble::Chunk;
pub use counter::Counter;
pub use dictionary::{Dictionary, Item};
pub use facts::{Factor, Facts};
pub use index::Index;
pub use labels::Labels;
pub use roaring::RoaringBitmap;
pub use rows::Rows;
pub use transactions::Transactions;
