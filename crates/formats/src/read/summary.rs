//! How a file was read, and what was dropped.

use std::fmt;

use super::Layout;
use super::words::counted;

/// How a file was read, and what was dropped. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The name of the file.
    pub file: String,
    /// Its layout.
    pub layout: Layout,
    /// The number of baskets that were kept.
    pub baskets: usize,
    /// The number of distinct items in them.
    pub items: usize,
    /// Doubts about the data, a sentence each, to be shown below the summary.
    pub notices: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let baskets = counted(self.baskets as u64, "basket");
        let items = counted(self.items as u64, "item");
        write!(f, "Read {} as one basket a line: {baskets}, {items}", self.file)
    }
}
