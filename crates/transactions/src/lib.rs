//! Compact basket storage with an item dictionary and a bitmap index.
//!
//! Memory follows the number of incidences (items in baskets), never baskets times items.
//!
//! ```
//! use cooccur_transactions::Transactions;
//!
//! let baskets = Transactions::from_labels([["tea", "milk"], ["tea", "lemon"], ["milk", "tea"]]);
//! let [tea, milk] = ["tea", "milk"].map(|label| baskets.dictionary().item(label).unwrap());
//! assert_eq!(baskets.count(&[tea, milk]), 2);
//! assert!(baskets.holding(&[tea, milk]).iter().eq([0, 2]));
//! ```

mod assemble;
mod counter;
mod dictionary;
mod index;
mod labels;
mod rows;
mod transactions;

pub use assemble::Chunk;
pub use counter::Counter;
pub use dictionary::{Dictionary, Item};
pub use index::Index;
pub use labels::Labels;
pub use roaring::RoaringBitmap;
pub use rows::Rows;
pub use transactions::Transactions;
