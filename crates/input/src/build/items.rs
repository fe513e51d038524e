//! From cells to item numbers.

use std::ops::Range;

use cooccur_transactions::{Dictionary, Item};

use super::Job;
use crate::Problem;
use crate::list::List;
use crate::records::trim;
use cooccur_message::{counted, quoted};

/// The most bytes in an item's label or a basket's id.
const LONGEST_LABEL: usize = 10_000;

/// One thread's numbering of the items.
pub(super) struct Items<'a> {
    pub(super) dictionary: Dictionary,
    missing: &'a [String],
    list: Option<List>,
    label: String,
}

impl<'a> Items<'a> {
    pub(super) fn new(job: &Job<'a>) -> Self {
        let (dictionary, label) = Default::default();
        Self { dictionary, missing: job.missing, list: job.plan.list, label }
    }

    /// Appends the items of the cell at `span` of `text`.
    #[inline(always)]
    pub(super) fn push_cell(
        &mut self,
        text: &str,
        span: Range<usize>,
        items: &mut Vec<Item>,
    ) -> Result<(), Problem> {
        // Only clean labels are in the dictionary, so a cell found there needs no further look.
        match self.dictionary.item_within(text, span.clone()) {
            Some(item) if self.list.is_none() => items.push(item),
            _ if span.is_empty() => {}
            _ => self.push_unknown(&text[span], items)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn push_unknown(&mut self, cell: &str, items: &mut Vec<Item>) -> Result<(), Problem> {
        let list = self.list;
        let mut push = |label: &str| {
            let label = checked(trim(label))?;
            if !label.is_empty() && !self.missing.iter().any(|missing| missing == label) {
                items.push(self.dictionary.intern(label));
            }
            Ok(())
        };
        match list {
            Some(list) => list.split(trim(cell), push),
            None => push(cell),
        }
    }

    /// Appends the item `name=value`, unless `value` is empty.
    pub(super) fn push_pair(
        &mut self,
        name: &str,
        value: &str,
        items: &mut Vec<Item>,
    ) -> Result<(), Problem> {
        if !value.is_empty() {
            self.label.clear();
            self.label.extend([name, "=", value]);
            items.push(self.dictionary.intern(checked(&self.label)?));
        }
        Ok(())
    }
}

/// `label`, if it is within the limit.
#[inline]
pub(crate) fn checked(label: &str) -> Result<&str, Problem> {
    if label.len() <= LONGEST_LABEL { Ok(label) } else { Err(too_long(label)) }
}

#[cold]
fn too_long(label: &str) -> Problem {
    Problem::Malformed(format!(
        "the cell {} has {}, and an item or an id has at most {}; check the quotes and --sep",
        quoted(label),
        counted(label.len() as u64, "byte"),
        counted(LONGEST_LABEL as u64, "byte"),
    ))
}
