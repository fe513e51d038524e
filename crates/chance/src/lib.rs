#![doc = include_str!("../README.md")]

mod beside;
mod chance;
mod customers;
mod hierarchy;
mod hold_out;
mod layout;
mod margins;
mod null;
mod outliers;
mod overlap;
mod split;
mod weights;

pub use beside::{Beside, Outcome};
pub use chance::Chance;
pub use cooccur_patterns::{Control, Patterns, Stopped};
pub use cooccur_transactions::{Item, Transactions};
pub use margins::Margins;
pub use null::Null;
pub use overlap::Overlap;
