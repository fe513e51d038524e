//! Patterns as lines of text, at the speed of a search.
//!
//! A line is the items on the left and an ending, which holds everything else. The
//! [members](super::members) of a family mostly share the ending.

use std::sync::Arc;

use cooccur_bits::with_simd;
use cooccur_patterns::{Batch, Column, Counts, Family, Kind, Lattice, Pattern, View};

use super::buffer::{Buffer, Piece};
use super::endings::Endings;
use super::lattice::LatticePieces;
use super::members::Members;
use super::template::Template;
use super::{Field, Format};

/// Most itemsets have counts near the minimum support, so a few slots serve nearly all.
const ENDING_SLOTS: usize = 1 << 12;
/// A lattice of fewer families does not repay the making of its pieces.
const FEWEST_FOR_PIECES: u32 = 4;

/// What all threads share to format the lines of one file.
#[derive(Debug)]
pub(crate) struct LineFormat {
    pub(crate) template: Template,
    /// The columns after the first.
    later_columns: Vec<Column>,
    families_share_endings: bool,
    /// None are kept if an ending depends on more than the counts.
    endings: Endings<Counts>,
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
            endings: Endings::new(if follows_counts { ENDING_SLOTS } else { 0 }),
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

    #[inline(always)]
    fn known_ending(&self, pattern: &Pattern<'_>) -> Option<Piece<'_>> {
        let put = |ending: &mut Buffer| self.put_ending(pattern, ending);
        self.endings.known(pattern.counts, pattern.count() as usize, put)
    }

    /// The ending of a pattern, which is made in `spare` unless it is known.
    #[inline(always)]
    fn ending<'a>(&'a self, pattern: &Pattern<'_>, spare: &'a mut Buffer) -> Piece<'a> {
        self.known_ending(pattern).unwrap_or_else(|| {
            spare.rewind(0);
            self.put_ending(pattern, spare);
            spare.whole()
        })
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
    pieces: Box<LatticePieces>,
}

impl Lines {
    pub(crate) fn new(format: Arc<LineFormat>) -> Self {
        let (text, ending, members, pieces) = Default::default();
        Self { format, text, ending, members, pieces }
    }

    fn put_members(&mut self, family: &Family<'_>) {
        let Self { format, text, ending, members, .. } = self;
        members.put(family, &format.template, format.ending(&family.base, ending), text);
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

    fn push_lattice(&mut self, lattice: &Lattice<'_>) {
        if !self.format.families_share_endings || lattice.subsets.count_ones() < FEWEST_FOR_PIECES {
            return lattice.for_each(|family| self.push(family));
        }
        let Self { format, text, ending, pieces, .. } = self;
        with_simd(
            #[inline(always)]
            || {
                pieces.make(lattice, &format.template);
                for (subset, counts) in lattice.entries() {
                    // An ending that a family shares does not depend on its items.
                    let pattern = Pattern { counts, ..lattice.family.base };
                    pieces.put(subset, format.ending(&pattern, ending), text);
                }
            },
        );
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.text.len()
    }
}
