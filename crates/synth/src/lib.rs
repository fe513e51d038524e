#![doc = include_str!("../README.md")]

mod agrawal;
mod draw;
mod error;
mod recipe;
mod recovery;
mod shuffle;
mod stream;
mod unrelated;

pub use agrawal::Generated;
pub use error::GenerateError;
pub use recipe::{Recipe, Sizes};
pub use recovery::{Score, Truth};
pub use shuffle::shuffle;
pub use unrelated::{Sampling, Unrelated};
