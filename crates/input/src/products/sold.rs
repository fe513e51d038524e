//! A column of the sales that describes their items, such as a category.

use std::cmp::Reverse;

use cooccur_message::{Message, counted, listed, message, quoted};
use cooccur_table::words;
use cooccur_transactions::{Dictionary, Factor, Item, Rows};
use hashbrown::HashMap;

use crate::columns::{Conventions, Grid};

/// How often one thread has seen each value of a column beside each item.
#[derive(Default)]
pub(crate) struct Describer {
    values: Dictionary,
    /// For each item, the first value and its rows. Nearly all rows have that one, and need no hash.
    usual: Vec<(u32, u64)>,
    others: HashMap<(Item, u32), u64>,
}

impl Describer {
    /// Notes the cells of a `column` in `rows`, which have these `items`.
    pub(crate) fn note(
        &mut self,
        (grid, column): (&Grid, usize),
        rows: &[u32],
        items: &Rows,
        conventions: &Conventions,
    ) {
        let mut buffer = String::new();
        for (&row, items) in rows.iter().zip(items.iter()) {
            let text = conventions.text(grid.cell(row as usize, column), &mut buffer);
            for &item in items {
                self.usual.resize(self.usual.len().max(item as usize + 1), (0, 0));
                match &mut self.usual[item as usize] {
                    (value, rows @ 1..) if self.values.label(*value) == text => *rows += 1,
                    _ if words::is_missing(text) => {}
                    first @ (_, 0) => *first = (self.values.intern(text), 1),
                    _ => *self.others.entry((item, self.values.intern(text))).or_default() += 1,
                }
            }
        }
    }

    /// The column called `name`, with the most frequent value of each of the `items`, and a notice
    /// if some have several. Each thread comes with the numbers that its items have there.
    pub(crate) fn join<'a>(
        name: &str,
        threads: impl Iterator<Item = (&'a Self, &'a Vec<Item>)>,
        items: &Dictionary,
    ) -> (Factor, Option<Message>) {
        let mut seen: HashMap<(Item, &str), u64> = HashMap::new();
        for (own, numbers) in threads {
            let usual = (0..).zip(&own.usual).map(|(item, &(value, rows))| ((item, value), rows));
            let all = usual.chain(own.others.iter().map(|(&pair, &rows)| (pair, rows)));
            for ((item, value), rows) in all.filter(|&(_, rows)| rows > 0) {
                *seen.entry((numbers[item as usize], own.values.label(value))).or_default() += rows;
            }
        }
        let (mut best, mut several) = (vec![None; items.len()], Vec::new());
        for ((item, value), rows) in seen {
            let (best, rival) = (&mut best[item as usize], Some((rows, Reverse(value))));
            several.extend(best.map(|_| items.label(item)));
            *best = rival.max(*best);
        }
        several.sort_unstable();
        several.dedup();
        let notice = (!several.is_empty()).then(|| {
            let (count, named) = (counted(several.len(), "item"), listed(&several, 5));
            message!(
                "{} has several values for {}: {}. The most frequent counts.",
                quoted(name),
                count,
                named
            )
        });
        (Factor::from_labels(name, best.into_iter().map(|it| it.map(|(_, value)| value.0))), notice)
    }
}
