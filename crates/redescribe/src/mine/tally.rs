//! The four counts that the search needs, which add up over entities.

use std::ops::{Add, AddAssign, Mul, Sub};

use crate::Unknowns;
use crate::parts::Ratio;

/// Counts of entities, or changes to them. Adding two is one vector instruction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(16))]
pub(super) struct Tally {
    /// The numerator of the accuracy.
    pub shared: i32,
    /// Its denominator.
    pub union: i32,
    /// Both queries are true.
    pub both: i32,
    /// Both are false.
    pub neither: i32,
}

impl Tally {
    /// One entity for which the two queries have these values, in either order.
    pub(super) fn of(a: Option<bool>, b: Option<bool>, unknowns: Unknowns) -> Self {
        let (shared, union) = unknowns.weigh(a, b);
        let [both, neither] = [true, false].map(|value| (a == Some(value) && b == a).into());
        Self { shared: shared.into(), union: union.into(), both, neither }
    }

    pub(super) fn accuracy(self) -> Ratio {
        Ratio::new(self.shared.into(), self.union.into())
    }

    /// Positive if the accuracy is above `bar`. Unlike the accuracy, it adds up over entities.
    #[inline]
    pub(super) fn surplus(self, bar: Ratio) -> i64 {
        i64::from(self.shared) * bar.under - i64::from(self.union) * bar.over
    }

    #[inline]
    fn zip(self, other: Self, combine: impl Fn(i32, i32) -> i32) -> Self {
        Self {
            shared: combine(self.shared, other.shared),
            union: combine(self.union, other.union),
            both: combine(self.both, other.both),
            neither: combine(self.neither, other.neither),
        }
    }
}

impl Add for Tally {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, i32::add)
    }
}

impl AddAssign for Tally {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Tally {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, i32::sub)
    }
}

impl Mul<usize> for Tally {
    type Output = Self;

    #[inline]
    fn mul(self, times: usize) -> Self {
        self.zip(self, |count, _| count * times as i32)
    }
}

/// What a literal must achieve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// The accuracy must be above this.
    pub bar: Ratio,
    pub min_both: i64,
    pub min_neither: i64,
}

impl Goal {
    pub(super) fn is_met(&self, tally: Tally) -> bool {
        tally.surplus(self.bar) > 0
            && i64::from(tally.both) >= self.min_both
            && i64::from(tally.neither) >= self.min_neither
    }
}
