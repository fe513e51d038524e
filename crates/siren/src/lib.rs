//! Lists of redescriptions: Siren's `.queries` files, TeX tables, and typed columns.
//!
//! ```
//! use cooccur_input::Source;
//! use cooccur_siren::{self as redescriptions, Export, Field};
//! use cooccur_redescribe::{Scoring, View, Views};
//! use cooccur_table::{Column, Table, Values};
//!
//! let view = |name| Table::new(vec![Column::new(name, Values::Numeric(vec![1.0, 2.0]))]);
//! let views = Views::pair(View::new(view("age")?), View::new(view("height")?))?;
//! let file = Source::memory("in.queries", "query_LHS\tquery_RHS\nv0<2\theight>2\n");
//! let entries = redescriptions::read(&file, None, &views, Scoring::default())?;
//!
//! let fields = Some(vec![Field::Query(0), Field::Query(1), Field::Accuracy]);
//! let export = Export { fields, ..Export::of_path("out_named.queries") };
//! let text = export.select(&entries, &views).queries_file();
//! assert_eq!(text, "query_LHS\tquery_RHS\tacc\nage<2.0\t2.0<height\t0.500\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod export;
mod field;
mod import;
mod tex;

use cooccur_redescribe::Redescription;
pub use export::{Export, Selected};
pub use field::{Field, Set};
pub use import::read;
pub use tex::TexLayout;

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
