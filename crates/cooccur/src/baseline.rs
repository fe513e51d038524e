//! The models of chance, by name.

use cooccur_nbmodel::Scale;
use serde::{Deserialize, Serialize};

/// The model of chance that findings must beat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum BaselineName {
    /// Each item has its own rate, and basket sizes count. It needs no fit.
    Item,
    /// One negative binomial for all items, as in Hahsler (2006).
    Pooled,
    /// The same on the scale of the R package arulesNBMiner, to reproduce its results.
    Arules,
}

impl BaselineName {
    /// The scale of its fitted model, if it has one.
    pub fn scale(self) -> Option<Scale> {
        match self {
            Self::Item => None,
            Self::Pooled => Some(Scale::Paper),
            Self::Arules => Some(Scale::Arules),
        }
    }
}
