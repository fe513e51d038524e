//! The lines of a family whose members share their ending.
//!
//! Each member extends an earlier one's text. Reading text back right after writing it stalls the
//! processor, though, so most lines are put together from pieces that have stood for a while.

use cooccur_bits::with_simd;
use cooccur_patterns::Family;

use super::buffer::{Buffer, Piece};
use super::template::Template;

/// The most optional items that go into the tails.
const MOST_IN_TAILS: usize = 6;

/// One thread's memory for writing families.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    /// The beginning of the current member's line, with a separator after each label.
    beginning: Buffer,
    /// The rest of a line for each choice from the last optional items, and where each ends.
    tails: Buffer,
    ends: Vec<usize>,
}

impl Members {
    pub(crate) fn put(
        &mut self,
        family: &Family<'_>,
        template: &Template,
        ending: Piece<'_>,
        text: &mut Buffer,
    ) {
        let optional = family.optional;
        let has_all =
            family.fewest == 0 && family.most >= optional.len() && !family.base.lhs.is_empty();
        let is_large = has_all && optional.len() > 3;
        let in_tails = if is_large { optional.len().div_ceil(2).min(MOST_IN_TAILS) } else { 0 };
        let (leading, last) = optional.split_at(optional.len() - in_tails);
        if is_large {
            self.make_tails(&Family { optional: last, fewest: 1, ..*family }, template, ending);
        }

        let Self { beginning, tails, ends } = self;
        template.start_line(family.base.lhs, beginning);
        let without_items = template.row_start().len();
        let (base, with_base) = (beginning.whole(), beginning.len());
        let label = |item| template.label(item);
        match *optional {
            [a] if has_all => put_choices(base, [a].map(label), [0, 1], ending, text),
            [a, b] if has_all => put_choices(base, [a, b].map(label), [0, 1, 3, 2], ending, text),
            [a, b, c] if has_all => {
                put_choices(base, [a, b, c].map(label), [0, 1, 3, 7, 5, 2, 6, 4], ending, text);
            }
            _ => Family { optional: leading, ..*family }.walk_around(
                &mut (beginning, text),
                with_base,
                |(beginning, _), len, item| template.extend_line(beginning, len, item),
                |(beginning, text), len| {
                    text.put::<64>(beginning.piece(0, len - usize::from(len > without_items)));
                    text.put::<48>(ending);
                },
                |(beginning, text), len| {
                    if is_large {
                        put_tails(beginning.piece(0, len), tails, ends, text);
                    }
                },
            ),
        }
    }

    fn make_tails(&mut self, last: &Family<'_>, template: &Template, ending: Piece<'_>) {
        let Self { beginning, tails, ends } = self;
        tails.rewind(0);
        ends.clear();
        let add = |labels: &mut Buffer, len: usize| {
            tails.put::<32>(labels.piece(0, len - 1));
            tails.put::<48>(ending);
            ends.push(tails.len());
        };
        last.walk(beginning, 0, |labels, len, item| template.extend_line(labels, len, item), add);
    }
}

/// Writes a line for each of `choices`, whose bits say which of the `labels` it has.
#[inline(always)]
fn put_choices<const LABELS: usize, const LINES: usize>(
    base: Piece<'_>,
    labels: [Piece<'_>; LABELS],
    choices: [u8; LINES],
    ending: Piece<'_>,
    text: &mut Buffer,
) {
    let of_labels: usize = labels.iter().map(|label| label.len()).sum();
    let mut room = text.extend(LINES * (base.len() - 1 + ending.len()) + LINES / 2 * of_labels);
    for choice in choices {
        room.put::<64>(base);
        (0..LABELS).filter(|at| choice >> at & 1 != 0).for_each(|at| room.put::<16>(labels[at]));
        room.take_back(1);
        room.put::<32>(ending);
    }
}

/// Writes each of the `tails` after a copy of `beginning`.
#[inline(never)]
fn put_tails(beginning: Piece<'_>, tails: &Buffer, ends: &[usize], text: &mut Buffer) {
    with_simd(
        #[inline(always)]
        || {
            let mut room = text.extend(beginning.len() * ends.len() + tails.len());
            let mut start = 0;
            for &end in ends {
                room.put::<64>(beginning);
                room.put::<32>(tails.piece(start, end));
                start = end;
            }
        },
    );
}
