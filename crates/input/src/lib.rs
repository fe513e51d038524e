//! Reading baskets from the files that people have.
//!
//! Every source becomes [`Records`], rows of text cells. The first of them tell the layout and the
//! columns; then all threads turn batches of rows into baskets. Files go through [`baskets`], and
//! data frames through [`baskets_from_frame`].

mod build;
mod detect;
mod error;
mod input;
pub(crate) mod list;
mod margins;
mod memory;
mod options;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
mod records;
pub mod rules;
mod source;
mod summary;
mod table;
mod text;
mod tidy;
mod values;
#[cfg(feature = "xlsx")]
mod xlsx;

use cooccur_patterns::Control;
use cooccur_transactions::Transactions;

use error::Fault;
pub use error::{Choice, Problem, ReadError};
use input::Input;
pub use memory::{Frame, Marks, baskets_from_frame, baskets_from_rows};
pub use options::{Layout, ReadOptions, Separator};
pub use records::Records;
pub use source::Source;
pub use summary::{Dropped, Summary};
pub use table::ScarfTable;
pub use table::{LoadedTable, TableData, TableOptions, table, table_from_frame, views};

/// Baskets, and how they were read.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The baskets, of which there is at least one.
    pub transactions: Transactions,
    /// How they were read, and what was dropped.
    pub summary: Summary,
}

impl Loaded {
    /// Baskets that were made and not read, such as generated ones, under this `name`.
    pub fn made(name: &str, transactions: Transactions) -> Self {
        let (baskets, items) = (transactions.len(), transactions.dictionary().len());
        let summary = Summary { baskets, items, ..Summary::new(name, Layout::Baskets) };
        Self { transactions, summary }
    }
}

/// Reads the baskets of `source`, on all threads of the current rayon pool.
///
/// What `options` leave open is worked out from the first rows. If those can be read in several
/// ways, the error is [`Problem::Ambiguous`] and lists the options that settle it.
///
/// ```
/// use cooccur_input::{self as read, Layout, ReadOptions, Source};
/// use cooccur_patterns::Control;
///
/// let source = Source::memory("sales.csv", "Order;Item;Qty\n7;tea;1\n8;tea;2\n7;jam;0,5\n");
/// let loaded = read::baskets(&source, &ReadOptions::default(), &Control::new())?;
/// assert_eq!((loaded.summary.layout, loaded.transactions.len()), (Layout::Long, 2));
/// # Ok::<(), read::ReadError>(())
/// ```
pub fn baskets(
    source: &Source,
    options: &ReadOptions,
    control: &Control,
) -> Result<Loaded, ReadError> {
    let name = source.to_string();
    let load = |input: Input| load(&name, input, options, control);
    open(source, options.encoding.as_deref(), options.separator, options.sheet.as_deref(), load)
}

/// Opens a source as its extension says, and gives its rows to `load`.
fn open<T>(
    source: &Source,
    encoding: Option<&str>,
    separator: Option<Separator>,
    #[cfg_attr(not(feature = "xlsx"), expect(unused_variables))] sheet: Option<&str>,
    load: impl FnOnce(Input) -> Result<T, Fault>,
) -> Result<T, ReadError> {
    let refuse = |advice: &str| Err(Problem::Malformed(advice.to_owned()).into());
    let loaded = match source.extension().as_deref() {
        #[cfg(feature = "xlsx")]
        Some("xlsx" | "xlsm") => (source.content())
            .and_then(|bytes| xlsx::Workbook::open(bytes, sheet))
            .map_err(Fault::from)
            .and_then(|mut workbook| load(workbook.input()?)),
        #[cfg(not(feature = "xlsx"))]
        Some("xlsx" | "xlsm") => refuse("this build lacks the xlsx feature; save the sheet as CSV"),
        #[cfg(feature = "parquet")]
        Some("parquet" | "pq") => parquet::open(source).and_then(load),
        #[cfg(not(feature = "parquet"))]
        Some("parquet" | "pq") => refuse("this build lacks the parquet feature; export it as CSV"),
        Some("xls" | "xlsb" | "ods" | "numbers") => refuse("save this workbook as xlsx or CSV"),
        Some("zip" | "7z" | "bz2" | "xz" | "tar" | "tgz") => refuse("unpack this archive first"),
        Some("json" | "xml" | "html" | "arff") => {
            refuse("JSON, XML, HTML and ARFF files are not read as data; export it as CSV")
        }
        extension => {
            let text = source.text(encoding)?;
            text::open(text, extension, separator).and_then(load)
        }
    };
    loaded.map_err(|fault| fault.in_file(source))
}

fn load(
    name: &str,
    input: Input,
    options: &ReadOptions,
    control: &Control,
) -> Result<Loaded, Fault> {
    let origin = input.origin.clone();
    let plan = detect::plan(&input.head, &origin, options)?;
    let (transactions, dropped) = build::baskets(input, &plan, options, control)?;
    let layout = plan.layout;
    let names = |columns: &[usize]| -> Vec<String> {
        columns.iter().map(|&column| plan.names[column].clone()).collect()
    };
    let summary = Summary {
        separator: origin.separator(),
        sheet: origin.sheet(),
        header: plan.header.is_some(),
        basket_columns: names(&plan.key),
        item_columns: if layout == Layout::Long { names(&plan.items) } else { Vec::new() },
        quantity_column: names(plan.quantity.as_slice()).pop(),
        ignored_columns: names(&plan.ignored),
        lists: plan.list.is_some(),
        dropped,
        notices: plan.notices.clone(),
        ..Summary::new(name, layout)
    };
    Ok(finish(transactions, summary, options)?)
}

/// Tidies baskets of any origin, and completes their summary.
fn finish(
    transactions: Transactions,
    mut summary: Summary,
    options: &ReadOptions,
) -> Result<Loaded, Problem> {
    let Summary { layout, dropped, notices, .. } = &mut summary;
    let transactions = tidy::join_spellings(transactions, dropped);
    let transactions = tidy::filter(transactions, *layout, options, dropped, notices);
    if transactions.incidences() == 0 {
        return Err(Problem::NoBaskets(Box::new(*dropped)));
    }
    notices.extend(tidy::doubts(&transactions, *layout, dropped));
    (summary.baskets, summary.items) = (transactions.len(), transactions.dictionary().len());
    Ok(Loaded { transactions, summary })
}

fn argument(name: &str) -> Option<String> {
    let plain = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    match name {
        _ if name.is_empty() || name.starts_with('-') || name.len() > 60 => None,
        _ if name.chars().all(plain) => Some(name.to_owned()),
        _ if name.chars().all(|c| plain(c) || " #()/".contains(c)) => Some(format!("\"{name}\"")),
        _ => None,
    }
}
