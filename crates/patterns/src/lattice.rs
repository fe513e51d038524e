//! Itemsets that differ only in a few items.

use cooccur_stats::Counts;
use cooccur_transactions::Item;

use crate::{Family, Pattern};

/// The families made by adding subsets of a few `items` to the base of one family of itemsets.
///
/// A subset is a number, whose bit `i` says whether it has `items[i]`. Near the leaves of a search,
/// a lattice is found, counted and written in less time than its families one by one.
///
/// ```
/// use cooccur_patterns::{Lattice, Pattern};
///
/// let (family, mut counts) = (Pattern::itemset(&[0], 7, 10).into(), [0; 64]);
/// (counts[0b01], counts[0b11]) = (5, 4);
/// let lattice = Lattice { family, items: &[1, 2], counts: &counts, subsets: 1 << 0b01 | 1 << 0b11 };
/// let mut listed = Vec::new();
/// lattice.for_each(|family| listed.push((family.base.lhs.to_vec(), family.base.count())));
/// assert_eq!(listed, [(vec![0, 1], 5), (vec![0, 2, 1], 4)]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Lattice<'a> {
    /// What the subsets are added to. It takes every choice of its optional items.
    pub family: Family<'a>,
    /// Up to six items.
    pub items: &'a [Item],
    /// The count of the family that each subset gives.
    pub counts: &'a [u32; 64],
    /// One bit for each subset, set if it belongs.
    pub subsets: u64,
}

impl Lattice<'_> {
    /// The number of itemsets, or `u128::MAX` if there are more.
    #[inline]
    pub fn size(&self) -> u128 {
        self.family.size().saturating_mul(self.subsets.count_ones().into())
    }

    /// The subsets that belong, ascending, each with the counts of its family.
    #[inline]
    pub fn entries(&self) -> impl Iterator<Item = (usize, Counts)> {
        let (mut left, rows) = (self.subsets, self.family.base.counts.rows);
        std::iter::from_fn(move || {
            let subset = (left != 0).then(|| left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some((subset, Counts::of_itemset(self.counts[subset], rows)))
        })
    }

    /// Visits the families in the lattice's order. Later items are added first.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(&Family<'_>)) {
        let base = self.family.base;
        let mut lhs = [base.lhs, self.items].concat();
        for (subset, counts) in self.entries() {
            let mut len = base.lhs.len();
            for (bit, &item) in self.items.iter().enumerate().rev() {
                lhs[len] = item;
                len += subset >> bit & 1;
            }
            visit(&Family { base: Pattern { lhs: &lhs[..len], counts, ..base }, ..self.family });
        }
    }
}
