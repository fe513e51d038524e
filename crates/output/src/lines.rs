//! Patterns as lines of text, at the speed of a search.
//!
//! A line is the items on the left and an ending, which holds everything else. The
//! [members](super::members) of a family mostly share the ending.

use std::sync::{Arc, OnceLock};

use cooccur_patterns::{Batch, Column, Counts, Family, Kind, Pattern, View};

use super::buffer::{Buffer, Piece};
use super::members::Members;
use super::template::Template;
use super::{Field, Format};

/// Most itemsets have counts near the minimum support, so a few slots serve nearly all.
const ENDING_SLOTS: usize = 1 << 12;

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
    ending: Buffer,
    members: Members,
}

impl Lines {
    pub(crate) fn new(format: Arc<LineFormat>) -> Self {
        let (text, ending, members) = Default::default();
        Self { format, text, ending, members }
    }

    fn put_members(&mut self, family: &Family<'_>) {
        let Self { format, text, ending, members } = self;
        let ending = format.known_ending(&family.base).unwrap_or_else(|| {
            ending.rewind(0);
            format.put_ending(&family.base, ending);
            ending.whole()
        });
        members.put(family, &format.template, ending, text);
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
