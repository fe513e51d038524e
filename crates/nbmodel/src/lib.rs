#![doc = include_str!("../README.md")]

mod checked;
mod diagnosis;
mod distribution;
mod em;
mod error;
mod fit;
mod goodness;
mod histogram;

mod mle;
mod model;
mod pooled_tails;
mod settings;

pub use checked::CheckedNbFit;
pub use diagnosis::Concern;
pub use em::EmStep;
pub use error::{FitError, NbModelError};
pub use fit::{Fit, Frequency};
pub use goodness::{Bin, ChiSquare};

pub use model::{NbModel, Pooled, Scale};
pub use settings::{Estimator, NbFit, Trim};
