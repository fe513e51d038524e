//! How a file was read, and what was dropped.

use std::fmt;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

use super::{Layout, Separator};
use cooccur_message::{counted, listed, quoted};

/// How a file was read, and what was dropped. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// The name of the file.
    pub file: String,
    /// Its layout.
    pub layout: Layout,
    /// The separator of its cells, if it is text.
    pub separator: Option<Separator>,
    /// The sheet, if it is a workbook.
    pub sheet: Option<String>,
    /// Whether a row was taken for the names of the columns.
    pub header: bool,
    /// The columns that name the basket.
    pub basket_columns: Vec<String>,
    /// The columns of a long table that give items.
    pub item_columns: Vec<String>,
    /// The column of quantities.
    pub quantity_column: Option<String>,
    /// The columns that were left out, other than the unused ones of a long table.
    pub ignored_columns: Vec<String>,
    /// Whether a cell can list several items.
    pub lists: bool,
    /// The number of baskets that were kept.
    pub baskets: usize,
    /// The number of distinct items in them.
    pub items: usize,
    /// What was left out or merged.
    pub dropped: Dropped,
    /// Doubts about the data, a sentence each, to be shown below the summary.
    pub notices: Vec<String>,
}

/// Declares each count with its description, and the words around it in the summary.
macro_rules! dropped {
    ($(#[$doc:meta] $field:ident: $noun:literal $rest:literal,)*) => {
        /// What was left out or merged in reading.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Dropped {
            $(#[$doc] pub $field: u64,)*
        }

        impl AddAssign for Dropped {
            fn add_assign(&mut self, more: Self) {
                $(self.$field += more.$field;)*
            }
        }

        impl Dropped {
            fn phrases(&self) -> Vec<String> {
                let all = [$((self.$field, $noun, $rest)),*].into_iter();
                let phrase = |(count, noun, rest)| format!("{}{rest}", counted(count, noun));
                all.filter(|&(count, ..)| count > 0).map(phrase).collect()
            }
        }
    };
}

dropped! {
    /// Rows above the header or the data.
    titles: "row" " above the data",
    /// Rows with nothing in them.
    blank_rows: "empty row" "",
    /// Copies of the header, as joining files leaves.
    headers: "repeated header" "",
    /// Lines of dashes, and the remarks below a table.
    remarks: "row" " of dashes or remarks",
    /// Rows that start with `Total`, or sum up a basket.
    totals: "row" " of totals",
    /// Rows of a long table without a basket id.
    without_basket: "row" " with no basket id",
    /// Rows with something in them, but no item.
    without_item: "row" " with no item",
    /// Rows of a long table whose quantity is empty.
    without_quantity: "row" " with no quantity",
    /// Rows whose item has no positive quantity in its basket, all such rows summed.
    returned_rows: "row" " with no positive net quantity",
    /// Baskets that had only such rows.
    returned_baskets: "basket" " of such rows only",
    /// Cells of a matrix or a categorical table that are empty or missing.
    missing_cells: "missing cell" "",
    /// Further mentions of an item in its basket.
    repeats: "repeat" " of an item in its basket",
    /// Labels that differ from another only in how their accents are encoded, and joined it.
    spellings: "second encoding" " of a label",
    /// Items that the options exclude.
    excluded_items: "excluded item" "",
    /// Baskets that had no other items.
    emptied_baskets: "basket" " of excluded items only",
    /// Baskets with more items than the options allow.
    oversized_baskets: "basket" " above the size limit",
}

impl Summary {
    /// The summary of data of which nothing more is known yet.
    pub(crate) fn new(file: &str, layout: Layout) -> Self {
        Self {
            file: file.to_owned(),
            layout,
            separator: None,
            sheet: None,
            header: layout != Layout::Baskets,
            basket_columns: Vec::new(),
            item_columns: Vec::new(),
            quantity_column: None,
            ignored_columns: Vec::new(),
            lists: false,
            baskets: 0,
            items: 0,
            dropped: Dropped::default(),
            notices: Vec::new(),
        }
    }

    fn details(&self) -> Vec<String> {
        let columns = |what: &str, names: &[String]| {
            (!names.is_empty()).then(|| format!("{what} {}", listed(names, 4)))
        };
        let details = [
            self.sheet.as_ref().map(|sheet| format!("sheet {}", quoted(sheet))),
            self.separator.map(|separator| format!("separator {separator}")),
            match (self.layout == Layout::Baskets, self.header) {
                (true, true) => Some("below a header".to_owned()),
                (false, false) => Some("no header".to_owned()),
                _ => None,
            },
            columns("basket", &self.basket_columns),
            columns("item", &self.item_columns),
            self.lists.then(|| "lists in cells".to_owned()),
            columns("quantity", self.quantity_column.as_slice()),
            columns("without", &self.ignored_columns),
        ];
        details.into_iter().flatten().collect()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let layout = match self.layout {
            Layout::Baskets => "one basket a line",
            Layout::Long => "one row per item",
            Layout::Matrix => "a matrix with one column per item",
            Layout::Categorical => "a categorical table",
        };
        write!(f, "Read {} as {layout}", self.file)?;
        let details = self.details();
        if !details.is_empty() {
            write!(f, " ({})", details.join(", "))?;
        }
        let (baskets, items) = (self.baskets as u64, self.items as u64);
        write!(f, ": {}, {}{}", counted(baskets, "basket"), counted(items, "item"), self.dropped)
    }
}

/// A clause that ends a sentence, such as `; dropped 2 empty rows`, or nothing.
impl fmt::Display for Dropped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = self.phrases();
        if phrases.is_empty() { Ok(()) } else { write!(f, "; dropped {}", phrases.join(", ")) }
    }
}
