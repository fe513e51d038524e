//! From the rows of an itemset to those that hold one more item.

use cooccur_bits::prefetch;
use cooccur_transactions::Item;

use super::Store;

/// How many rows ahead of their use the marks are fetched.
const LEAD: usize = 32;

/// One thread's memory for narrowing rows down.
pub(crate) struct Narrower<'a> {
    store: &'a Store<'a>,
    /// An item whose rows are set in `marks`. The pairs of one item come one after another.
    marked: Option<Item>,
    marks: Vec<u64>,
}

impl<'a> Narrower<'a> {
    pub(crate) fn new(store: &'a Store<'a>) -> Self {
        Self { store, marked: None, marks: Vec::new() }
    }

    /// Replaces `kept` with the rows of a pair. It is quickest if `first` is the commoner item.
    pub(crate) fn pair(&mut self, first: Item, second: Item, kept: &mut Vec<u32>) {
        let Self { store, marked, marks } = self;
        if *marked != Some(first) {
            match marked.replace(first) {
                Some(old) if store.item_count(old) < marks.len() => {
                    store.postings.for_each(old, |row| marks[row as usize / 64] = 0);
                }
                Some(_) => marks.fill(0),
                None => *marks = vec![0; store.len().div_ceil(64)],
            }
            store.postings.for_each(first, |row| marks[row as usize / 64] |= 1 << (row % 64));
        }
        // In a pass of their own, many marks are on their way from memory at once.
        store.rows_of(second, kept);
        let (rows, marks, mut len) = (&mut kept[..], &marks[..], 0);
        for at in 0..rows.len() {
            rows.get(at + LEAD).inspect(|&&later| prefetch(marks, later as usize / 64));
            let row = rows[at];
            rows[len] = row;
            len += (marks[row as usize / 64] >> (row % 64) & 1) as usize;
        }
        kept.truncate(len);
    }

    /// Replaces `kept` with those of an `itemset`'s ascending `rows` that hold `item`, where `rows`
    /// may lack some of its last ones.
    pub(crate) fn narrow(
        &mut self,
        itemset: &[Item],
        rows: &[u32],
        item: Item,
        kept: &mut Vec<u32>,
    ) {
        match *itemset {
            [first] => {
                self.pair(first, item, kept);
                kept.truncate(kept.partition_point(|row| Some(row) <= rows.last()));
            }
            _ => self.store.holding(rows, item, kept),
        }
    }
}
