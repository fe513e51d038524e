#![doc = include_str!("../README.md")]

mod column;
mod header;
mod load;
mod parameters;
mod results;
mod table;

pub use cooccur_input::{ReadError, Source};
pub use cooccur_patterns::Control;
pub use load::LoadedScarf;
pub use parameters::Parameters;
pub use results::Results;
