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
mod labelled;
mod outcome;
mod plan;
mod settings;
mod subgroups;
mod walk;

pub use associations::{Association, Associations, CheckedAssociations};
pub use condition::{Condition, Contingency, Focus};
pub use conditions::{Conditions, Disjoint, TNorm};
pub use cooccur_patterns::{
    CheckedNarrowing, Control, Counts, Narrowing, Patterns, Progress, Schema, Sink, Stopped,
};
pub use cooccur_table::{Column, Partition, RowSet, Select, Table, TableError, Values};
pub use correlations::{
    Alternative, CheckedCorrelations, Coefficient, Correlation, CorrelationTest, Correlations,
    Tested,
};
pub use dig::{CheckedDig, Dig};
pub use error::{DigError, DigInputError, DigSettingError};
pub use labelled::{LabelledAssociation, LabelledCorrelation};
pub use outcome::{Dug, Statistics};
pub use subgroups::{CheckedTarget, Effect, Subgroup, Subgroups, Target, TargetError};
