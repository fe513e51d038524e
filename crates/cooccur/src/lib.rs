#![doc = include_str!("../README.md")]

mod arrange;
mod baseline;
pub mod bundles;
pub mod compare;
mod context;
mod data;
mod describe;
pub mod dig;
mod error;
mod explain;
mod fit;
#[cfg(feature = "clap")]
mod parsers;
mod recommend;
pub mod redescribe;
pub mod related;
mod report;
mod save;
pub mod scarf;
mod search;
mod selection;
mod shown;
mod shuffles;
mod stored;

pub use arrange::{Arranged, Arrangement};
pub use baseline::BaselineName;
pub use context::{Context, Note};
pub use data::{Seed, generate, load, load_recipe, noted, shuffle, without_folders};
pub use describe::{
    BasketSize, DescribeSettings, Description, ItemCount, Outliers, SizeSummary, describe,
};
pub use error::{Error, Result};
pub use explain::noun;
pub use fit::{Estimation, FitSettings, ScaledFit, fit, fit_plot, load_model};
pub use recommend::Recommend;
pub use report::{ReportSettings, report, report_on_table};
pub use save::{check_extension, output_format, save_patterns};
pub use search::{
    Found, Frequent, Means, Miner, Nb, Plan, SavedModel, Search, TargetResults, Targeted, Targeting,
};
pub use selection::{Bound, Bounds, ItemConditions, Selection};
pub use shown::Columns;
pub use shuffles::{ShuffleCheck, ShuffleCounts, Subject};
pub use stored::{Split, load_as_rules, load_patterns, remeasure, rules_from, supporting_baskets};

pub use cooccur_chance::Margins;
pub use cooccur_input as read;
pub use cooccur_message as message;
pub use cooccur_nbmodel::{ChiSquare, Estimator, Fit, NbFit, NbModel, Scale, Trim};
pub use cooccur_output as write;
pub use cooccur_patterns::{
    Batch, Column, Control, Counts, Evidence, Family, Kind, Labelled, Measure, Narrowing, Pattern,
    Patterns, Progress, Recommendation, Schema, Sink, Sort, TextOrder, Threshold, Value, ValueType,
    View,
};
pub use cooccur_report::text;
pub use cooccur_synth as synth;
pub use cooccur_transactions::{
    Catalogue, Dictionary, Factor, Facts, Item, Labels as Texts, Rows, Transactions,
};
