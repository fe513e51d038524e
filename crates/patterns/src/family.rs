//! Patterns that differ only in items that change no count.

use cooccur_transactions::Item;

use crate::Pattern;

/// The patterns made by adding from `fewest` to `most` of the `optional` items to the left side
/// of `base`. All have the counts of `base`.
///
/// Dense data has families of millions, which can be counted without being listed, and written
/// without formatting their common part twice.
///
/// ```
/// use cooccur_patterns::{Family, Pattern};
///
/// let base = Pattern::itemset(&[0], 7, 10);
/// let family = Family { base, optional: &[1, 2], fewest: 0, most: 2 };
/// let mut listed = Vec::new();
/// family.for_each(&mut Vec::new(), |pattern| listed.push(pattern.lhs.to_vec()));
/// assert_eq!(listed, [vec![0], vec![0, 1], vec![0, 1, 2], vec![0, 2]]);
/// assert_eq!(family.size(), 4);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Family<'a> {
    /// What all members share.
    pub base: Pattern<'a>,
    /// The items that may be added.
    pub optional: &'a [Item],
    /// The fewest that a member adds.
    pub fewest: usize,
    /// The most that a member adds.
    pub most: usize,
}

impl<'a> From<Pattern<'a>> for Family<'a> {
    #[inline]
    fn from(base: Pattern<'a>) -> Self {
        Self { base, optional: &[], fewest: 0, most: 0 }
    }
}

impl Family<'_> {
    /// The number of members, or `u128::MAX` if there are more.
    #[inline]
    pub fn size(&self) -> u128 {
        let optional = self.optional.len();
        if self.fewest == 0 && self.most >= optional && optional < 64 {
            return u128::from(1_u64 << optional);
        }
        let mut sizes =
            (self.fewest..=self.most.min(optional)).map(|taken| choose(optional, taken));
        sizes.try_fold(0, u128::checked_add).unwrap_or(u128::MAX)
    }

    /// Visits the members in the family's order. `scratch` is overwritten.
    #[inline]
    pub fn for_each(&self, scratch: &mut Vec<Item>, mut visit: impl FnMut(Pattern<'_>)) {
        scratch.clear();
        scratch.extend_from_slice(self.base.lhs);
        self.walk(
            scratch,
            self.base.lhs.len(),
            |lhs, len, item| {
                lhs.truncate(len);
                lhs.push(item);
                len + 1
            },
            |lhs, _| visit(Pattern { lhs, ..self.base }),
        );
    }

    /// Walks the members depth first, so that a consumer can build each from the one it extends.
    ///
    /// A `mark` says how much of `state` belongs to a member, such as a length of text. The base
    /// has the given one; `extend` adds an item to the member at a mark and returns the new mark;
    /// `visit` is called for each member right after it is built.
    #[inline]
    pub fn walk<S, M: Copy>(
        &self,
        state: &mut S,
        mark: M,
        extend: impl FnMut(&mut S, M, Item) -> M,
        visit: impl FnMut(&mut S, M),
    ) {
        self.walk_around(state, mark, extend, visit, |_, _| ());
    }

    /// [`Family::walk`], which also calls `leave` for the base and for each set that it has built,
    /// after all that extend it.
    #[inline]
    pub fn walk_around<S, M: Copy>(
        &self,
        state: &mut S,
        mark: M,
        extend: impl FnMut(&mut S, M, Item) -> M,
        mut visit: impl FnMut(&mut S, M),
        leave: impl FnMut(&mut S, M),
    ) {
        if self.fewest == 0 {
            visit(state, mark);
        }
        let mut steps = (extend, visit, leave);
        walk_extensions(self.optional, self.fewest, self.most, state, mark, &mut steps);
        steps.2(state, mark);
    }

    /// Each item that can be the first one added, with what may follow it. The caller adds the
    /// item to the base.
    #[inline]
    pub(crate) fn extensions(&self) -> impl Iterator<Item = (Item, Self)> {
        let (fewest, most) = (self.fewest.saturating_sub(1), self.most.saturating_sub(1));
        let firsts = if self.most == 0 { 0 } else { self.optional.len().saturating_sub(fewest) };
        (0..firsts).map(move |first| {
            let optional = &self.optional[first + 1..];
            (self.optional[first], Self { base: self.base, optional, fewest, most })
        })
    }
}

/// Takes a family apart, since copying its base at each step would cost more than the step.
fn walk_extensions<S, M: Copy>(
    mut optional: &[Item],
    fewest: usize,
    most: usize,
    state: &mut S,
    mark: M,
    steps: &mut (impl FnMut(&mut S, M, Item) -> M, impl FnMut(&mut S, M), impl FnMut(&mut S, M)),
) {
    while let [item, rest @ ..] = optional
        && most > 0
        && fewest <= optional.len()
    {
        let (extend, visit, _) = steps;
        let mark = extend(state, mark, *item);
        if fewest <= 1 {
            visit(state, mark);
        }
        if !rest.is_empty() {
            walk_extensions(rest, fewest.saturating_sub(1), most - 1, state, mark, steps);
        }
        let (.., leave) = steps;
        leave(state, mark);
        optional = rest;
    }
}

/// The binomial coefficient, or `u128::MAX` if it is about that large.
fn choose(n: usize, k: usize) -> u128 {
    let step = |ways: u128, i: usize| Some(ways.checked_mul((n - i) as u128)? / (i as u128 + 1));
    (0..k.min(n - k)).try_fold(1, step).unwrap_or(u128::MAX)
}
