//! Patterns as lines of text, at the speed of a search.
//!
//! A line is the items on the left and an ending, which holds everything else. The members of a
//! family share the ending and extend each other's items. In a large family the last few items recur
//! after every beginning, so each line costs two short copies.

use std::sync::{Arc, OnceLock};

use cooccur_patterns::{Batch, Column, Counts, Family, Kind, Pattern, View};

use cooccur_transactions::Item;

use super::buffer::{Buffer, Piece};
use super::template::Template;
use super::{Field, Format};

/// Most itemsets have counts near the minimum support, so a few slots serve nearly all.
const ENDING_SLOTS: usize = 1 << 12;

/// Tails repay their making from so many optional items on, and take at most so many of them.
const FEWEST_FOR_TAILS: usize = 4;
const MOST_IN_TAILS: usize = 6;

/// What all threads share to format the lines of one file.
#[derive(Debug)]
pub(crate) struct LineFormat {
    pub(crate) template: Template,
    /// The columns after the first.
    later_columns: Vec<Column>,
    families_share_endings: bool,
    /// The ending of the first itemset with each count, modulo the number of slots. There are no
    /// slots if an ending depends on more than the counts.
    endings: Vec<OnceLock<(Counts, Buffer)>>,
}

impl LineFormat {
    pub(crate) fn new(format: Format, view: &View) -> Self {
        let schema = view.schema();
        let columns =
            if format == Format::Fimi { &[Column::Items, Column::Count] } else { view.columns() };
        let fields: Vec<_> =
            columns.iter().map(|&column| Field::Column(column).heading()).collect();
        let later_columns = columns[1..].to_vec();
        let families_share_endings = later_columns.iter().all(|it| it.is_shared_by_family());
        let follows_counts =
            families_share_endings && schema.kind == Kind::Itemsets && !schema.has_evidence;
        Self {
            template: Template::new(format, &fields, &schema.dictionary),
            later_columns,
            families_share_endings,
            endings: vec![OnceLock::new(); if follows_counts { ENDING_SLOTS } else { 0 }],
        }
    }

    #[inline]
    fn put_line(&self, pattern: &Pattern<'_>, text: &mut Buffer) {
        text.put::<16>(self.template.row_start());
        self.template.put_list(pattern.lhs, text);
        match self.known_ending(pattern) {
            Some(ending) => text.put::<48>(ending),
            None => self.put_ending(pattern, text),
        }
    }

    #[inline]
    fn known_ending(&self, pattern: &Pattern<'_>) -> Option<Piece<'_>> {
        let slot = self.endings.get(pattern.count() as usize % ENDING_SLOTS)?;
        let (counts, ending) = slot.get_or_init(|| {
            let mut ending = Buffer::default();
            self.put_ending(pattern, &mut ending);
            (pattern.counts, ending)
        });
        (*counts == pattern.counts).then(|| ending.whole())
    }

    fn put_ending(&self, pattern: &Pattern<'_>, text: &mut Buffer) {
        self.template.put_joint(0, text);
        for (position, column) in (1..).zip(&self.later_columns) {
            self.template.put_value(column.of(pattern), text);
            self.template.put_joint(position, text);
        }
    }
}

/// The lines that one thread has formatted.
#[derive(Clone, Debug)]
pub(crate) struct Lines {
    format: Arc<LineFormat>,
    pub(crate) text: Buffer,
    /// The beginning of the current member's line, with a separator after each label.
    beginning: Buffer,
    ending: Buffer,
    tails: Tails,
}

impl Lines {
    pub(crate) fn new(format: Arc<LineFormat>) -> Self {
        let (text, beginning, ending, tails) = Default::default();
        Self { format, text, beginning, ending, tails }
    }

    fn put_members(&mut self, family: &Family<'_>) {
        let Self { format, text, beginning, ending, tails } = self;
        let template = &format.template;
        let ending = format.known_ending(&family.base).unwrap_or_else(|| {
            ending.rewind(0);
            format.put_ending(&family.base, ending);
            ending.whole()
        });
        let mut family = *family;
        let optional = family.optional.len();
        let has_tails =
            optional >= FEWEST_FOR_TAILS && family.fewest == 0 && family.most >= optional;
        if has_tails {
            let last;
            (family.optional, last) = family
                .optional
                .split_at((optional / 2).max(optional.saturating_sub(MOST_IN_TAILS)));
            tails.clear();
            beginning.rewind(0);
            let last = Family { optional: last, fewest: 1, ..family };
            let add = |beginning: &mut Buffer, len: usize| {
                tails.push(beginning.piece(0, len - 1), ending)
            };
            last.walk(beginning, 0, |text, len, item| extend(template, text, len, item), add);
        }

        beginning.rewind(0);
        beginning.put::<16>(template.row_start());
        let without_items = beginning.len();
        family.base.lhs.iter().for_each(|&item| template.put_label(item, beginning));
        let with_base = beginning.len();
        family.walk_around(
            &mut (beginning, text),
            with_base,
            #[inline(always)]
            |(beginning, _), len, item| extend(template, beginning, len, item),
            #[inline(always)]
            |(beginning, text), len| {
                text.put::<64>(beginning.piece(0, len - usize::from(len > without_items)));
                text.put::<48>(ending);
            },
            #[inline(always)]
            |(beginning, text), len| {
                if has_tails {
                    tails.put_each_after(beginning.piece(0, len), text);
                }
            },
        );
    }
}

/// Adds a label to the first `len` bytes of a line, and returns the new length.
#[inline(always)]
fn extend(template: &Template, beginning: &mut Buffer, len: usize, item: Item) -> usize {
    beginning.rewind(len);
    template.put_label(item, beginning);
    beginning.len()
}

/// The ends of some lines: each choice from the last items of a family, with the ending.
#[derive(Clone, Debug, Default)]
struct Tails {
    text: Buffer,
    ends: Vec<usize>,
}

impl Tails {
    fn clear(&mut self) {
        self.text.rewind(0);
        self.ends.clear();
    }

    #[inline]
    fn push(&mut self, labels: Piece<'_>, ending: Piece<'_>) {
        self.text.put::<32>(labels);
        self.text.put::<48>(ending);
        self.ends.push(self.text.len());
    }

    #[inline(never)]
    fn put_each_after(&self, beginning: Piece<'_>, text: &mut Buffer) {
        text.put_lines(beginning, &self.text, &self.ends);
    }
}

impl Batch for Lines {
    #[inline]
    fn push(&mut self, family: &Family<'_>) {
        if family.optional.is_empty() && family.fewest == 0 {
            self.format.put_line(&family.base, &mut self.text);
        } else if self.format.families_share_endings {
            self.put_members(family);
        } else {
            let Self { format, text, .. } = self;
            family.for_each(&mut Vec::new(), |member| format.put_line(&member, text));
        }
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.text.len()
    }
}
