//! Redescriptions: pairs of queries, over two views of the same entities, that hold for nearly the
//! same ones.
//!
//! ```
//! use cooccur::Context;
//! use cooccur::read::Source;
//! use cooccur::redescribe::{self, Scoring};
//!
//! let plants = Source::memory("plants.csv", "id,fern\nbog,1\ndune,0\nwood,1\n");
//! let climate = Source::memory("climate.csv", "id,rain\nwood,900\nbog,1400\ndune,300\n");
//! let queries = Source::memory("guess.queries", "query_LHS\tquery_RHS\nfern\t1000<rain\n");
//!
//! let context = Context::default();
//! let views = redescribe::load([&plants, &climate], &Default::default(), &context)?;
//! let entries = redescribe::evaluate(&queries, None, &views, Scoring::default(), &context)?;
//! assert_eq!(entries[0].redescription.accuracy(), 0.5);
//! # Ok::<(), cooccur::Error>(())
//! ```

use cooccur_input::{self as read, Source, TableData, TableOptions};
pub use cooccur_redescribe::{
    Amount, CheckedRedescribe, Literal, MAX_OVERLAP, Matching, NullModel, Operator, PairError,
    Parts, Query, QueryError, Redescribe, Redescription, Scoring, Symbols, Unknowns, View, Views,
};
use cooccur_report::text::{counted, grouped};
use cooccur_report::{MapPoint, SupportMap};
use cooccur_siren as redescriptions;
pub use cooccur_siren::{Entry, Export, Selected, Set, SirenField, TexLayout};
pub use cooccur_table::{Interval, Kind, Predicate, Select};

use crate::error::require;
use crate::{Context, Error, Result};

/// What may join the literals of a query, by name.
pub const OPERATORS: [(&str, &[Operator]); 3] =
    [("and", &[Operator::And]), ("or", &[Operator::Or]), ("both", &[Operator::And, Operator::Or])];
/// The types of variable whose literals may be negated, by name.
pub const NEGATIONS: [(&str, &[Kind]); 4] = [
    ("boolean", &[Kind::Boolean]),
    ("numeric", &[Kind::Numeric]),
    ("categorical", &[Kind::Categorical]),
    ("all", &[Kind::Boolean, Kind::Numeric, Kind::Categorical]),
];

const SIDES: [&str; 2] = ["left", "right"];

/// Reads the left side and the right, which may be one file, and notes how they were matched.
pub fn load<'a>(
    sources: [impl Into<TableData<'a>>; 2],
    options: &TableOptions,
    context: &Context,
) -> Result<Views> {
    let sources = sources.map(Into::into);
    let (views, notices) = read::views(sources, options, context.control())?;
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
    notices.iter().for_each(|notice| context.warn(notice));
    Ok(views)
}

fn variables(views: &Views, side: usize) -> String {
    let columns = views.table(side).columns();
    let of_kind = |kind: Kind| {
        let count = columns.iter().filter(|column| column.values.kind() == kind).count();
        (count > 0).then(|| format!("{} {kind}", grouped(count)))
    };
    let disabled = views.enabled(side).iter().filter(|&&enabled| !enabled).count();
    let disabled = (disabled > 0).then(|| format!("{} of them disabled", grouped(disabled)));
    let kinds = [Kind::Boolean, Kind::Numeric, Kind::Categorical].map(of_kind);
    Vec::from_iter(kinds.into_iter().chain([disabled]).flatten()).join(", ")
}

/// Disables the variables of one side that are not `chosen`.
pub fn choose_variables(views: &mut Views, side: usize, chosen: &Select) -> Result<()> {
    let names: Vec<&str> = views.table(side).names().collect();
    let chosen = chosen.positions(&names);
    let chosen =
        chosen.map_err(|error| Error::usage(format!("on the {} side, {error}", SIDES[side])))?;
    let others = (0..names.len()).filter(|variable| chosen.binary_search(variable).is_err());
    others.for_each(|variable| views.disable(side, variable));
    Ok(())
}

/// Reads a file of queries, and computes their statistics.
pub fn evaluate(
    queries: &Source,
    encoding: Option<&str>,
    views: &Views,
    scoring: Scoring,
    context: &Context,
) -> Result<Vec<Entry>> {
    let entries = redescriptions::read(queries, encoding, views, scoring)?;
    if entries.is_empty() {
        context.warn(format!("{queries} has no queries below its header"));
    }
    if let Some((entry, column, label)) = entries.iter().find_map(|it| absent_category(it, views)) {
        context
            .warn(format!("{entry} names the category {label:?}, which no row of {column:?} has"));
    }
    let disabled = entries.iter().filter(|entry| !entry.enabled).count();
    if disabled > 0 {
        context.inform(format!(
            "{queries} disables {}; --all lists those too.",
            counted(disabled, "line")
        ));
    }
    Ok(entries)
}

/// The entry's id, a variable, and a category of it that is not in the data.
fn absent_category<'a>(entry: &'a Entry, views: &'a Views) -> Option<(&'a str, &'a str, &'a str)> {
    let on = |side: usize| {
        entry.redescription.queries()[side].literals().into_iter().find_map(|literal| {
            let column = &views.table(side).columns()[literal.variable];
            let Predicate::OneOf(labels) = &literal.predicate else { return None };
            let levels = column.categories().ok()?.levels();
            let absent = labels.iter().find(|label| !levels.contains(label))?;
            Some((entry.id.as_str(), column.name.as_str(), absent.as_str()))
        })
    };
    on(0).or_else(|| on(1))
}

/// Fails with [`Error::Usage`] if a setting is out of range.
pub fn check(search: Redescribe) -> Result<CheckedRedescribe> {
    search.check().map_err(Error::usage)
}

/// Finds redescriptions, the most accurate first, or says why there is none.
pub fn mine(views: &Views, search: &CheckedRedescribe, context: &Context) -> Result<Vec<Entry>> {
    for (side, name) in SIDES.iter().enumerate() {
        let reason = format!("every variable of the {name} side is disabled");
        require(views.enabled(side).contains(&true), reason)?;
    }
    let found = search.mine(views, context.control())?;
    if found.is_empty() {
        let Redescribe { min_in, min_out, max_p, min_accuracy, .. } = search.settings();
        let [both, neither] = [min_in, min_out].map(|amount| grouped(amount.of(views.rows())));
        context.warn(format!(
            "no redescription was found that holds for at least {both} of the {} (--min-in), fails \
             for at least {neither} (--min-out), and has an accuracy of at least {min_accuracy} \
             (--min-accuracy) and a p-value of at most {max_p} (--max-p)",
            counted(views.rows(), "row")
        ));
    }
    let entries = Vec::from_iter(found.into_iter().enumerate().map(|(at, it)| Entry::at(at, it)));
    if search.settings().scoring.unknowns == Unknowns::Rejective {
        warn_of_unknowns(&entries, views, context);
    }
    Ok(entries)
}

/// A query can gain accuracy by being unknown where it would be wrong.
fn warn_of_unknowns(entries: &[Entry], views: &Views, context: &Context) {
    let unknown = |entry: &Entry| views.rows() - entry.redescription.parts().known() as usize;
    let mut doubtful = entries.iter().filter(|entry| 4 * unknown(entry) > views.rows());
    if let Some(first) = doubtful.next() {
        context.warn(format!(
            "accuracy leaves out the rows where a query is unknown, and that is over a quarter of \
             them for {} ({} for {}); --unknowns pessimistic counts them as errors",
            counted(doubtful.count() + 1, "result"),
            counted(unknown(first), "row"),
            first.id
        ));
    }
}

/// Disables each entry whose overlap with an enabled one above it is more than `max_overlap`.
pub fn disable_redundant(
    entries: &mut [Entry],
    views: &Views,
    max_overlap: f64,
    context: &Context,
) -> Result<()> {
    require((0.0..=1.0).contains(&max_overlap), "--max-overlap must be from 0 to 1")?;
    let mut enabled: Vec<&mut Entry> = entries.iter_mut().filter(|entry| entry.enabled).collect();
    let list = enabled.iter().map(|entry| &entry.redescription);
    let stays = cooccur_redescribe::non_redundant(list, views, max_overlap);
    enabled.iter_mut().zip(&stays).for_each(|(entry, &stays)| entry.enabled = stays);
    let redundant = grouped(stays.iter().filter(|&&stays| !stays).count());
    context.inform(format!(
        "Disabled {redundant} of {} as redundant.",
        counted(stays.len(), "result")
    ));
    Ok(())
}

/// The coordinates of the entities, or the error that a map needs them.
pub fn coordinates(views: &Views) -> Result<&[[f64; 2]]> {
    let missing =
        || Error::usage("a map needs columns named longitude and latitude on either side");
    views.coordinates().ok_or_else(missing)
}

/// An SVG map of where the left query of `entry` holds, the right, or both.
pub fn map(entry: &Entry, views: &Views) -> Result<String> {
    let found = &entry.redescription;
    let place =
        |(row, &at)| MapPoint { at, holds: found.truths().each_ref().map(|it| it.get(row)) };
    let query = |side: usize| {
        let name = |variable: usize| views.table(side).columns()[variable].name.clone();
        found.queries()[side].render(&Symbols::UNICODE, &name, &str::to_owned)
    };
    let title = format!("{}: accuracy {:.3}", entry.id, found.accuracy());
    let places = coordinates(views)?.iter().enumerate().map(place).collect();
    Ok(SupportMap { title, queries: [query(0), query(1)], places }.svg())
}
