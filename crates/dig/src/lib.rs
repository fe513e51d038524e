#![doc = include_str!("../README.md")]

mod associations;
mod collect;
mod condition;
mod conditions;
mod correlations;
mod dig;
mod error;
mod exact;
mod exclusions;
mod outcome;
mod plan;
mod walk;

pub use associations::{Associations, Rule};
pub use condition::{Condition, Contingency, Focus};
pub use conditions::{Checked, Conditions, Disjoint, TNorm};
pub use cooccur_patterns::Control;
pub use correlations::{
    Alternative, Coefficient, Correlation, CorrelationTest, Correlations, Tested,
};
pub use dig::Dig;
pub use error::{DigError, InputError, SettingError};
pub use outcome::{Dug, Statistics};
