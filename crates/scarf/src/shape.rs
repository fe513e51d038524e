//! The forms of left side that a pattern allows, and how many rules they have.

use std::collections::BTreeSet;

/// The sizes of the OR groups of a left side, ascending.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    sizes: Vec<usize>,
    /// One for each clause.
    pub slots: Vec<Slot>,
}

/// A place for a clause in a [`Shape`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    /// The number of its group.
    pub group: usize,
    /// Whether it is the first of its group.
    pub opens: bool,
    /// The slot whose column must come earlier in the table, so that no rule is met twice.
    pub after: Option<usize>,
}

impl Shape {
    /// Those that `pattern` allows, the ones with the fewest clauses first.
    pub(crate) fn all(pattern: &[usize]) -> Vec<Self> {
        let mut found = BTreeSet::from([Vec::new()]);
        for &most in pattern {
            for sizes in found.clone() {
                found.extend((1..=most).map(|size| {
                    let mut grown = [&sizes[..], &[size]].concat();
                    grown.sort_unstable();
                    grown
                }));
            }
        }
        let mut shapes = Vec::from_iter(found.into_iter().skip(1).map(Self::new));
        shapes.sort_by_key(|shape| shape.slots.len());
        shapes
    }

    fn new(sizes: Vec<usize>) -> Self {
        let mut slots = Vec::new();
        for (group, &size) in sizes.iter().enumerate() {
            let start = slots.len();
            let has_twin = group > 0 && sizes[group - 1] == size;
            slots.push(Slot { group, opens: true, after: has_twin.then(|| start - size) });
            let later = start..start + size - 1;
            slots.extend(later.map(|before| Slot { group, opens: false, after: Some(before) }));
        }
        Self { sizes, slots }
    }

    /// The number of left sides of this shape, over columns with so many `clauses` each.
    pub(crate) fn fillings(&self, clauses: impl Iterator<Item = usize>) -> f64 {
        // The ways to pick so many clauses from different columns.
        let mut picks = vec![0.0; self.slots.len() + 1];
        picks[0] = 1.0;
        for clauses in clauses {
            (1..picks.len()).rev().for_each(|k| picks[k] += picks[k - 1] * clauses as f64);
        }
        let factorial = |n: usize| (1..=n as u64).product::<u64>();
        let twins = self.sizes.chunk_by(usize::eq).map(<[_]>::len);
        let reorderings: u64 = self.sizes.iter().copied().chain(twins).map(factorial).product();
        picks[self.slots.len()] * (factorial(self.slots.len()) / reorderings) as f64
    }
}
