#![doc = include_str!("../README.md")]

mod bundles;
mod evidence;
mod expected;
mod measure;
mod model;
mod pairs;
mod search;
mod settings;

pub use bundles::{Bundle, Bundles, Figures, Member};
pub use cooccur_nbminer::{Caveat, Untestable};
pub use cooccur_patterns::{Control, ItemFilter, ItemSet, Stopped};
pub use cooccur_transactions::{Dictionary, Item, Rows, Transactions};
pub use settings::{BundleSearch, CheckedBundleSearch, FoundBundles, NoCustomers};
