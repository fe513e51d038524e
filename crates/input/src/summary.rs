//! How a file was read, and what was dropped.

use std::fmt;
use std::ops::AddAssign;

use cooccur_message::{Message, counted, listed, quoted};
use cooccur_transactions::Transactions;
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Layout, Separator};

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

/// How a file was read, and what was dropped. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Summary {
    /// The name of the file.
    pub file: String,
    /// Its layout.
    pub layout: Layout,
    /// The separator of its cells, if it is text.
    #[serde(deserialize_with = "stored_separator")]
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
    /// The column of customers.
    pub customer_column: Option<String>,
    /// The columns, or parts of their dates, within whose values chance is judged.
    #[serde(default)]
    pub strata_columns: Vec<String>,
    /// The column, or the part of its dates, whose values are the groups of a comparison.
    pub group_column: Option<String>,
    /// If those are stretches of time, the shorter ones within which a comparison judges chance.
    pub group_strata_column: Option<String>,
    /// The column that says for how many baskets a row stands.
    pub weight_column: Option<String>,
    /// The column with the value of a line, or the price of a unit.
    pub money_column: Option<String>,
    /// The name of the product table.
    pub product_table: Option<String>,
    /// The column with the names of the items.
    pub name_column: Option<String>,
    /// The column whose values were taken for the items.
    pub level_column: Option<String>,
    /// The column of which a result must span several values.
    pub across_column: Option<String>,
    /// The columns that were left out, other than the unused ones of a long table.
    pub ignored_columns: Vec<String>,
    /// The conditions that rows had to meet.
    #[serde(default)]
    pub conditions: Vec<String>,
    /// The items that were to be left out.
    #[serde(default)]
    pub excluded: Vec<String>,
    /// The size above which baskets were left out.
    pub max_basket_size: Option<usize>,
    /// Whether a cell can list several items.
    pub lists: bool,
    /// The number of baskets that were kept.
    pub baskets: usize,
    /// The number of distinct items in them.
    pub items: usize,
    /// What was left out or merged.
    pub dropped: Dropped,
    /// Doubts about the data, a sentence each, to be shown below the summary.
    #[serde(deserialize_with = "stored_notices")]
    pub notices: Vec<Message>,
}

/// A value as it is stored now, or as version 1 stored it.
#[derive(Deserialize)]
#[serde(untagged)]
enum Stored<Now, First> {
    Now(Now),
    First(First),
}

fn stored_separator<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Separator>, D::Error> {
    Ok(match Stored::deserialize(from)? {
        Stored::Now(separator) => separator,
        Stored::First(byte) => Some(Separator(byte)),
    })
}

fn stored_notices<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Message>, D::Error> {
    Ok(match Stored::<_, Vec<String>>::deserialize(from)? {
        Stored::Now(messages) => messages,
        Stored::First(sentences) => sentences.into_iter().map(Into::into).collect(),
    })
}

/// A number, its noun, and the words that follow.
type Count = (u64, &'static str, &'static str);

/// Declares each count with its description, and the words around it in the summary.
macro_rules! dropped {
    (
        $(#[$doc:meta] $field:ident: $noun:literal $rest:literal,)*;
        $(#[$kept_doc:meta] $kept:ident: $kept_noun:literal $kept_rest:literal,)*
    ) => {
        /// What was left out or merged in reading, and the odd rows that were kept.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Dropped {
            $(#[$doc] pub $field: u64,)*
            $(#[$kept_doc] pub $kept: u64,)*
        }

        impl AddAssign for Dropped {
            fn add_assign(&mut self, more: Self) {
                $(self.$field += more.$field;)*
                $(self.$kept += more.$kept;)*
            }
        }

        impl Dropped {
            /// What was done, and to how many of what.
            fn clauses(&self) -> [(&'static str, Vec<Count>); 2] {
                [
                    ("dropped", vec![$((self.$field, $noun, $rest)),*]),
                    ("kept", vec![$((self.$kept, $kept_noun, $kept_rest)),*]),
                ]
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
    /// Rows that do not meet the conditions.
    unwanted_rows: "row" " that the conditions leave out",
    /// Rows whose weight is 0.
    weightless_rows: "row" " of weight 0",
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
    ;
    /// Rows of a matrix or a table whose cells are all empty. They are kept.
    kept_empty_rows: "row" " whose cells are all empty",
    /// Rows of a long table whose value or price is empty. They are kept, and are worth nothing.
    without_money: "row" " with no value, as 0",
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
            customer_column: None,
            strata_columns: Vec::new(),
            group_column: None,
            group_strata_column: None,
            weight_column: None,
            money_column: None,
            product_table: None,
            name_column: None,
            level_column: None,
            across_column: None,
            ignored_columns: Vec::new(),
            conditions: Vec::new(),
            excluded: Vec::new(),
            max_basket_size: None,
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
            columns("customer", self.customer_column.as_slice()),
            columns("within", &self.strata_columns),
            columns("by", self.group_column.as_slice()),
            columns("compared within", self.group_strata_column.as_slice()),
            columns("weight", self.weight_column.as_slice()),
            columns("money", self.money_column.as_slice()),
            columns("products", self.product_table.as_slice()),
            columns("name", self.name_column.as_slice()),
            columns("level", self.level_column.as_slice()),
            columns("across", self.across_column.as_slice()),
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
        for (verb, counts) in self.clauses() {
            let phrase = |(count, noun, rest)| format!("{}{rest}", counted(count, noun));
            let phrases =
                Vec::from_iter(counts.into_iter().filter(|&(count, ..)| count > 0).map(phrase));
            if !phrases.is_empty() {
                write!(f, "; {verb} {}", phrases.join(", "))?;
            }
        }
        Ok(())
    }
}
