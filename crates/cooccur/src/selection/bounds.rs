//! Bounds on the measures of a result.

use std::fmt;
use std::str::FromStr;

use cooccur_patterns::{Column, Threshold};
use serde::{Deserialize, Serialize};

use super::fields::with_shared_fields;
use crate::{Error, Result};

with_shared_fields! {
    /// Inclusive bounds on the columns of a result. The default sets none.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "clap", derive(clap::Args))]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct Bounds {
        /// The least lift of a rule.
        #[cfg_attr(feature = "clap", arg(long, value_name = "L"))]
        pub min_lift: Option<f64>,
        ..bounds,
    }
}

impl Bounds {
    /// The same as thresholds.
    pub fn thresholds(&self) -> Vec<Threshold> {
        let lift = self.min_lift.map(|min| Threshold::at_least(Column::LIFT, min));
        let lower = self.min.iter().map(|&Bound(column, min)| Threshold::at_least(column, min));
        let upper = self.max.iter().map(|&Bound(column, max)| Threshold::at_most(column, max));
        lift.into_iter().chain(lower).chain(upper).collect()
    }
}

/// A value for a column. As text, it is `phi=0.2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound(pub Column, pub f64);

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={:?}", self.0, self.1)
    }
}

impl FromStr for Bound {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split_once('=');
        let (column, value) = parts.ok_or_else(|| Error::usage("write it as in lift=2"))?;
        let value = value.trim().parse().map_err(|_| Error::usage("the value must be a number"));
        Ok(Self(column.parse().map_err(Error::usage)?, value?))
    }
}

cooccur_message::serde_as_text!(Bound);
