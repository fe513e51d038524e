//! Reading baskets from the files that people have.

mod error;
mod options;
mod source;
mod summary;
pub(crate) mod words;

use cooccur_patterns::Control;
use cooccur_transactions::Transactions;

pub use error::{Problem, ReadError};
pub use options::{Layout, ReadOptions, Separator};
pub use source::Source;
pub use summary::Summary;

/// Baskets, and how they were read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The baskets, of which there is at least one.
    pub transactions: Transactions,
    /// How they were read, and what was dropped.
    pub summary: Summary,
}

/// Reads the baskets of `source`. So far, only one basket a line.
pub fn baskets(
    source: &Source,
    options: &ReadOptions,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let fail = |problem| ReadError::new(source, None, problem);
    let fimi = source.extension().as_deref() == Some("dat");
    let separator = options.separator.map_or(if fimi { b' ' } else { b',' }, |given| given.0);
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).trim(csv::Trim::All);
    let records = builder.from_reader(source.text(options.encoding.as_deref())?).into_records();
    let records: Result<Vec<_>, _> = records.collect();
    let records = records.map_err(|error| fail(Problem::Malformed(error.to_string())))?;
    control.check().map_err(|_| fail(Problem::Cancelled))?;
    let transactions =
        Transactions::from_labels(records.iter().map(|row| row.iter().filter(|c| !c.is_empty())));
    if transactions.is_empty() {
        return Err(fail(Problem::NoBaskets));
    }
    let summary = Summary {
        file: source.to_string(),
        layout: Layout::Baskets,
        baskets: transactions.len(),
        items: transactions.dictionary().len(),
        notices: Vec::new(),
    };
    Ok(Loaded { transactions, summary })
}
