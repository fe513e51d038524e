//! Reading saved rules and itemsets.
//!
//! They are read from any table: ours, or those of mlxtend and arules. JSON and Parquet are told
//! by their content, so standard input and any file name will do. A file holds counts, and all measures are computed from them again.
//!
//! ```
//! use cooccur_input::{Source, rules};
//! use cooccur_patterns::Control;
//!
//! let csv = "lhs,rhs,count,lhs_count,rhs_count,baskets\n\"{tea,scone}\",{jam},3,4,5,10\n";
//! let saved = rules::read(&Source::memory("rules.csv", csv), None, &Control::new())?;
//! assert_eq!(saved.labels(saved.get(0).lhs), ["scone", "tea"]);
//! assert_eq!(saved.get(0).counts.confidence(), 0.75);
//! # Ok::<(), cooccur_input::ReadError>(())
//! ```

mod columns;
mod list;
mod names;
mod numbers;
mod part;
mod sets;

use cooccur_patterns::{Control, Patterns};
use cooccur_transactions::Transactions;

use self::columns::{Columns, NAMES};
use self::part::{Part, Wanted};
pub use self::sets::{SavedSets, has_columns, read_sets};
use crate::clean::{Cleaning, Expected, Hints, Sample, Top};
use crate::error::Fault;
use crate::stream::{Batch, Stream};
use crate::{FileOptions, Problem, ReadError, Source, source};

/// Reads rules or itemsets as cooccur saved them, or as a spreadsheet saved them
/// again. `encoding` is that of [`Source::lines`].
///
/// JSON without a single result names no columns, and is taken to hold no rules.
pub fn read(
    source: &Source,
    encoding: Option<&str>,
    control: &Control,
) -> Result<Patterns, ReadError> {
    load(source, encoding, Wanted::Everything, control)
}

/// Reads only the items of rules or itemsets, and measures them on `baskets`.
///
/// The file needs no numbers, so it can be a list of rules typed by hand.
pub fn read_on(
    source: &Source,
    encoding: Option<&str>,
    baskets: &Transactions,
    control: &Control,
) -> Result<Patterns, ReadError> {
    Ok(load(source, encoding, Wanted::Items, control)?.measured_on(baskets))
}

fn load(
    source: &Source,
    encoding: Option<&str>,
    wanted: Wanted,
    control: &Control,
) -> Result<Patterns, ReadError> {
    parts(source, encoding, wanted, control)
        .and_then(part::join)
        .map_err(|fault| fault.in_file(source))
}

fn parts(
    source: &Source,
    encoding: Option<&str>,
    wanted: Wanted,
    control: &Control,
) -> Result<Vec<Part>, Fault> {
    let options = FileOptions {
        encoding: encoding.map(Into::into),
        header: Some(true),
        ..FileOptions::default()
    };
    let stream = Stream::open(source, &options, &NAMES)?;
    let top = Top::of(&stream.first);
    if top.is_blank() {
        // Only JSON leaves nothing of an empty result.
        let is_table = matches!(source.extension().as_deref(), Some("csv" | "tsv" | "json"));
        let is_empty = is_table && top.origin.types.is_none();
        return if is_empty {
            Err(Problem::malformed("the file is empty").into())
        } else {
            Ok(Vec::new())
        };
    }
    let sample = Sample::new(
        &top,
        &options,
        &Hints { expected: Expected::Table, names: NAMES.into(), are_given: true },
    )?;
    let cleaning = Cleaning { has_footer: false, ..sample.cleaning(&options) };
    let header = top.head().lines_above(sample.first_row.saturating_sub(1));
    let columns = Columns::find(&sample.names, wanted, &cleaning.conventions)
        .map_err(|it| Fault::at(header, it))?;
    let mut used = source::Wanted { columns: vec![false; sample.names.len()], others: false };
    columns.used().for_each(|column| used.columns[column] = true);

    let step = |parts: &mut Vec<(usize, Part)>, Batch { index, grid, rows }: Batch| {
        let mut part = Part::new(wanted);
        part.lines_above = rows.first().map_or(0, |&row| grid.lines_above(row as usize));
        for row in rows.iter().map(|&row| row as usize) {
            columns
                .read(grid, row, &mut part)
                .map_err(|reason| (row, Problem::malformed(reason)))?;
        }
        parts.push((index, part));
        Ok(())
    };
    let folded = stream.fold(&cleaning, &used, control, |_| Vec::new(), step)?;
    let mut parts = Vec::from_iter(folded.states.into_iter().flatten());
    parts.sort_unstable_by_key(|&(index, _)| index);
    parts.iter_mut().for_each(|(index, part)| part.lines_above += folded.lines_above[*index]);
    let mut announcement = Part::new(wanted);
    announcement.announced = Some((columns.kind, columns.present()));
    announcement.has_names = columns.has_names();
    Ok(parts.into_iter().map(|(_, part)| part).chain([announcement]).collect())
}
