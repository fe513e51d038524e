//! A node of the search: an itemset, and how further items occur with it.

use std::borrow::Cow;

use cooccur_bits::{BitColumns, Head};
use cooccur_transactions::{Item, Rows};

/// The way to a node.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path {
    /// The items branched on.
    pub(crate) chosen: Vec<Item>,
    /// Items in all of the node's baskets. Adding any of them changes no count, so the search
    /// does not branch on them.
    pub(crate) free: Vec<Item>,
    /// Items in all of the node's baskets that belong to other branches.
    pub(crate) implied: Vec<Item>,
}

impl Path {
    #[inline]
    pub(crate) fn lengths(&self) -> [usize; 3] {
        [self.chosen.len(), self.free.len(), self.implied.len()]
    }

    #[inline]
    pub(crate) fn truncate(&mut self, [chosen, free, implied]: [usize; 3]) {
        self.chosen.truncate(chosen);
        self.free.truncate(free);
        self.implied.truncate(implied);
    }
}

/// How a node stores which of its baskets hold which of its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Not at all: the columns' counts are all that the search needs.
    #[default]
    Counts,
    /// As bits, in `columns`.
    Dense,
    /// As lists, in `rows` and `by_column`.
    Sparse,
}

/// The items that are frequent in the baskets of an itemset, but not in all of them.
#[derive(Debug, Default)]
pub(crate) struct Node<'a> {
    /// The number of baskets.
    pub(crate) count: u32,
    /// The items, tagged by their numbers. They keep the order that they have at the root.
    pub(crate) columns: BitColumns,
    /// The search branches on this many leading columns; each branch may add earlier ones only.
    /// The rest are carried along to be looked at.
    pub(crate) branches: usize,
    pub(crate) layout: Layout,
    /// Each basket's columns, ascending.
    pub(crate) rows: Cow<'a, Rows>,
    pub(crate) by_column: Rows,
}

impl Node<'_> {
    #[inline]
    pub(crate) fn heads(&self) -> &[Head] {
        self.columns.heads()
    }

    /// Picks the layout in which counting all pairs of columns takes fewer cycles.
    ///
    /// The baskets have `cells` items in all, and `pairs` pairs of items.
    pub(crate) fn cheaper_layout(&self, baskets: usize, cells: usize, pairs: u64) -> Layout {
        let columns = self.heads().len() as f64;
        let per_intersection = 1.0 + BitColumns::width_for(baskets) as f64 / 4.0;
        let dense = columns * columns / 2.0 * per_intersection;
        let sparse = 3.0 * pairs as f64 + 12.0 * cells as f64 + 100.0 * columns;
        if dense <= sparse { Layout::Dense } else { Layout::Sparse }
    }

    /// About how many cycles the step to the child at `pivot` takes.
    #[inline]
    pub(crate) fn cycles_to(&self, pivot: usize) -> u64 {
        let projecting = match self.layout {
            Layout::Sparse => 50 * u64::from(self.heads()[pivot].count),
            _ => (pivot * (1 + self.columns.width() / 4)) as u64,
        };
        100 + projecting
    }

    /// A rough number of itemsets below the node, as if its columns were independent.
    pub(crate) fn estimated_size(&self, min_count: u32) -> f64 {
        let branches = &self.heads()[..self.branches];
        let total: f64 = branches.iter().map(|head| f64::from(head.count)).sum();
        let density = total / branches.len() as f64 / f64::from(self.count);
        let (mut count, mut ways, mut size) = (f64::from(self.count), 1.0, 0.0);
        for depth in 0..branches.len() {
            ways *= (branches.len() - depth) as f64 / (depth + 1) as f64;
            count *= density;
            size += ways * (count / f64::from(min_count)).min(1.0).powi(4);
            if count < f64::from(min_count) {
                break;
            }
        }
        size
    }
}
