//! The lines of a lattice, put together from a few pieces that are each made once.

use cooccur_patterns::{Family, Lattice};

use super::buffer::{Buffer, Piece};
use super::template::Template;

/// The items of a lattice are taken in two halves, each with this many subsets.
const SUBSETS: usize = 8;

/// One thread's memory for writing lattices. Every label has its separator after it.
#[derive(Clone, Debug, Default)]
pub(crate) struct LatticePieces {
    /// The start of a line with the base's labels, or those of a choice while it is being made.
    labels: Buffer,
    /// That start, followed by each subset of the later items.
    later: Subsets,
    earlier: Subsets,
    /// Each choice of the optional items but the empty one, and where each ends.
    choices: Buffer,
    ends: Vec<usize>,
}

impl LatticePieces {
    #[inline(always)]
    pub(crate) fn make(&mut self, lattice: &Lattice<'_>, template: &Template) {
        let Self { labels, later, earlier, choices, ends } = self;
        template.start_line(lattice.family.base.lhs, labels);
        // The last item stands in for missing ones, whose subsets are never asked for.
        let label = |bit: usize| template.label(lattice.items[bit.min(lattice.items.len() - 1)]);
        earlier.make(labels.piece(0, 0), [0, 1, 2].map(label));
        later.make(labels.whole(), [3, 4, 5].map(label));

        choices.rewind(0);
        ends.clear();
        let add = |labels: &mut Buffer, len: usize| {
            choices.put::<32>(labels.piece(0, len));
            ends.push(choices.len());
        };
        let extend = |labels: &mut Buffer, len, item| template.extend_line(labels, len, item);
        Family { fewest: 1, ..lattice.family }.walk(labels, 0, extend, add);
    }

    /// Writes the family of one subset.
    #[inline(always)]
    pub(crate) fn put(&self, subset: usize, ending: Piece<'_>, text: &mut Buffer) {
        let (later, earlier) = (self.later.get(subset / SUBSETS), self.earlier.get(subset));
        let line = later.len() + earlier.len() - 1 + ending.len();
        let mut room = text.extend(line * (1 + self.ends.len()) + self.choices.len());
        room.put::<64>(later);
        room.put::<32>(earlier);
        room.take_back(1);
        room.put::<32>(ending);
        let mut start = 0;
        for &end in &self.ends {
            room.put::<64>(later);
            room.put::<32>(earlier);
            room.put::<32>(self.choices.piece(start, end));
            room.take_back(1);
            room.put::<32>(ending);
            start = end;
        }
    }
}

/// Some text followed by each subset of three labels, the last label first.
#[derive(Clone, Debug, Default)]
struct Subsets {
    text: Buffer,
    bounds: [usize; SUBSETS + 1],
}

impl Subsets {
    #[inline(always)]
    fn make(&mut self, start: Piece<'_>, labels: [Piece<'_>; 3]) {
        let of_labels: usize = labels.iter().map(|label| label.len()).sum();
        self.text.rewind(0);
        let mut room = self.text.extend(SUBSETS * start.len() + SUBSETS / 2 * of_labels);
        for subset in 0..SUBSETS {
            if start.len() > 0 {
                room.put::<64>(start);
            }
            for bit in [2, 1, 0] {
                if subset >> bit & 1 != 0 {
                    room.put::<32>(labels[bit]);
                }
            }
            self.bounds[subset + 1] = room.filled();
        }
    }

    #[inline(always)]
    fn get(&self, subset: usize) -> Piece<'_> {
        self.text.piece(self.bounds[subset % SUBSETS], self.bounds[subset % SUBSETS + 1])
    }
}
