//! Writing itemsets, rules and recommendations.
//!
//! A [`Writer`] is a sink, so a search can stream through it; [`patterns`] writes a stored result,
//! and a [`Listing`] writes one row for each recommendation or supporting basket. All of them
//! write to any [`std::io::Write`], such as an [`Output`], which appears whole or not at all.
//!
//! ```
//! use cooccur_output::{self as write, Format};
//! use cooccur_patterns::{Control, Kind, Pattern, Patterns, Schema, View};
//!
//! let dictionary = std::sync::Arc::new(["tea", "milk"].into_iter().collect());
//! let mut itemsets = Patterns::new(Schema::new(Kind::Itemsets, dictionary));
//! itemsets.push(Pattern::itemset(&[0, 1], 2, 8));
//!
//! let view = View::new(itemsets.schema());
//! let csv = write::patterns(&itemsets, &view, Format::Csv, Vec::new(), &Control::new())?;
//! assert_eq!(csv, b"items,count,support,baskets\n\"{tea,milk}\",2,0.25,8\n");
//! # Ok::<(), write::WriteError>(())
//! ```

pub mod aligned;
mod baskets;
mod buffer;
mod error;
mod format;
mod lines;
mod listing;
mod output;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod pfa;
mod pmml;
mod record;
mod sheet;
mod staged;
mod table;
mod template;
mod writer;

pub use baskets::baskets;
pub use error::WriteError;
pub use format::Format;
pub use listing::{Field, Listing};
pub use output::Output;
pub use record::{Record, record};
pub use sheet::{Cell, Heading, Sheet, sheet};
pub use table::TableSheet;
pub use writer::{Writer, WriterBatch, patterns};
