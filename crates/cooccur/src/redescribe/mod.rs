//! Redescriptions: pairs of queries, over two views of the same entities, that hold for nearly the
//! same ones.
//!
//! ```
//! use cooccur::Context;
//! use cooccur::read::Source;
//! use cooccur::redescribe::{self, Evaluation};
//!
//! let plants = Source::memory("plants.csv", "id,fern\nbog,1\ndune,0\nwood,1\n");
//! let climate = Source::memory("climate.csv", "id,rain\nwood,900\nbog,1400\ndune,300\n");
//! let queries = Source::memory("guess.queries", "query_LHS\tquery_RHS\nfern\t1000<rain\n");
//!
//! let context = Context::default();
//! let views = redescribe::load([&plants, &climate], &Default::default(), &context)?;
//! let list = Evaluation::default().run(&queries, None, views, &context)?;
//! assert_eq!(list.entries[0].redescription.accuracy(), 0.5);
//! # Ok::<(), cooccur::Error>(())
//! ```

mod evaluate;
mod list;
mod search;

use cooccur_input::{Source, TableOptions};
use cooccur_message::{counted, grouped};
pub use cooccur_redescribe::{
    Amount, CheckedRedescribe, Literal, MAX_OVERLAP, Matching, NullModel, Operator, PairError,
    Parts, Query, QueryError, Redescribe, Redescription, Scoring, SideView, Symbols, Unknowns,
    Views,
};
pub use cooccur_siren::{Entry, Export, Selected, Set, SirenField, TexLayout};
pub use cooccur_table::{ColumnKind, Interval, Predicate, Select};

pub use evaluate::{Evaluation, ListSettings};
pub use list::RedescriptionList;
pub use search::{Negated, Operators, RedescribeSettings};

use crate::{Context, Result};

/// Reads the left side and the right, which may be one file, and notes how they were matched.
pub fn load(sources: [&Source; 2], options: &TableOptions, context: &Context) -> Result<Views> {
    let (views, notices) = cooccur_siren::views(sources, options, context.control())?;
    let matched = match views.matching() {
        _ if views.is_one_table() => "in one table for both sides",
        Matching::Ids => "matched by id",
        Matching::Coordinates => "matched by coordinates",
        Matching::Order => "matched in order",
    };
    let [left, right] = [0, 1].map(|side| variables(&views, side));
    context.inform(format!(
        "Read {} {matched}. Left: {left}. Right: {right}.",
        counted(views.rows(), "row")
    ));
    for (source, unmatched) in sources.into_iter().zip(views.unmatched()) {
        if unmatched > 0 {
            let rows = counted(unmatched, "row");
            context.warn(format!("left out {rows} of {source} with no match on the other side"));
        }
    }
    notices.into_iter().for_each(|notice| context.warn(notice));
    Ok(views)
}

fn variables(views: &Views, side: usize) -> String {
    let columns = views.table(side).columns();
    let of_kind = |kind: ColumnKind| {
        let count = columns.iter().filter(|column| column.values.kind() == kind).count();
        (count > 0).then(|| format!("{} {kind}", grouped(count)))
    };
    let disabled = views.enabled(side).iter().filter(|&&enabled| !enabled).count();
    let disabled = (disabled > 0).then(|| format!("{} of them disabled", grouped(disabled)));
    let kinds = [ColumnKind::Boolean, ColumnKind::Numeric, ColumnKind::Categorical].map(of_kind);
    Vec::from_iter(kinds.into_iter().chain([disabled]).flatten()).join(", ")
}
