//! Reading saved rules and itemsets.
//!
//! The format (CSV, TSV, JSON, JSONL or Parquet) is told from the content, so standard input and
//! any file name will do. A file holds counts, and all measures are computed from them again.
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

mod blocks;
mod delimited;
mod json;
pub(crate) mod list;
mod numbers;
#[cfg(feature = "parquet")]
mod parquet;
mod part;

use std::io::{Cursor, Read};

use cooccur_patterns::{Control, Patterns};
use cooccur_transactions::Transactions;

use crate::{Problem, ReadError, Source};
use part::{Fault, Part, Wanted};

/// The format, and the header of a table, must show within this many bytes.
const OPENING_BYTES: u64 = 1 << 16;

/// Reads rules or itemsets as cooccur saved them, or as a spreadsheet saved them
/// again. `encoding` is that of [`Source::text`].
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
    let named = source.extension();
    // Only JSONL leaves nothing of an empty result.
    let may_be_empty = !matches!(named.as_deref(), Some("csv" | "tsv" | "json" | "parquet"));
    let encoding = encoding.filter(|_| named.as_deref() != Some("parquet"));
    let parts = parts(source.text(encoding)?, may_be_empty, wanted, control);
    parts.and_then(part::join).map_err(|fault| ReadError::new(source, fault.line, fault.problem))
}

fn parts(
    mut text: impl Read,
    may_be_empty: bool,
    wanted: Wanted,
    control: &Control,
) -> Result<Vec<Part>, Fault> {
    let mut opening = Vec::new();
    text.by_ref().take(OPENING_BYTES).read_to_end(&mut opening).map_err(Problem::Io)?;
    let whole = Cursor::new(&opening).chain(text);
    let start = opening.trim_ascii_start();
    let after_bracket = start.get(1..).unwrap_or_default().trim_ascii_start();
    match (start, after_bracket) {
        #[cfg(feature = "parquet")]
        ([b'P', b'A', b'R', b'1', ..], _) => parquet::read(whole, wanted, control),
        #[cfg(not(feature = "parquet"))]
        ([b'P', b'A', b'R', b'1', ..], _) => Err(Fault::new(
            None,
            "this build cannot read Parquet; build with the feature `parquet`",
        )),
        ([b'P', b'K', 3, 4, ..], _) => {
            Err(Fault::new(None, "this is a workbook or an archive; save the rules as CSV"))
        }
        ([], _) if !may_be_empty => Err(Fault::new(None, "the file is empty")),
        ([b'<', ..], _) => Err(Fault::new(None, part::ONLY_FOR_EXPORT)),
        ([], _) | ([b'{'], _) | ([b'{', ..], [b'"', ..]) => {
            json::read(whole, false, wanted, control)
        }
        ([b'[', ..], [] | [b'{' | b']', ..]) => json::read(whole, true, wanted, control),
        _ => delimited::read(whole, &opening, wanted, control),
    }
}
