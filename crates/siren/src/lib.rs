#![doc = include_str!("../README.md")]

mod export;
mod field;
mod import;
mod tex;
mod views;

pub use cooccur_input::{Control, Message, ReadError, Source, TableOptions};
pub use cooccur_redescribe::{Redescription, Scoring, Views};
pub use export::{Export, Selected};
pub use field::{Set, SirenField};
pub use import::read;
pub use tex::TexLayout;
pub use views::views;

/// A redescription in a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// Its `rid`, such as `r1`.
    pub id: String,
    /// The queries and their statistics.
    pub redescription: Redescription,
    /// A disabled one, such as a redundant one, is only exported on request.
    pub enabled: bool,
}

impl Entry {
    /// The entry at this `place` of a list, from 0, which gives it its id.
    pub fn at(place: usize, redescription: Redescription) -> Self {
        Self { id: format!("r{}", place + 1), redescription, enabled: true }
    }
}
