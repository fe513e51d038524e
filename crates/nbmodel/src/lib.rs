#![doc = include_str!("../README.md")]

mod diagnosis;
mod distribution;
mod em;
mod error;
mod fit;
mod goodness;
mod histogram;
mod item_model;
mod mle;
mod model;
mod pooled_tails;
mod settings;

pub use diagnosis::Concern;
pub use em::EmStep;
pub use error::{FitError, ParamError};
pub use fit::{Fit, Frequency};
pub use goodness::{ChiSquare, Class};
pub use item_model::ItemModel;
pub use model::{NbModel, Pooled, Scale};
pub use settings::{CheckedFit, Estimator, NbFit, Trim};
