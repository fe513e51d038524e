//! Conjunctions of truth degrees, sixteen lanes at a time.

use fearless_simd::{f32x16, prelude::*, u32x16};

/// The fixed-point number for a degree of 1.
const ONE: u32 = 1 << 24;

/// How truth values are stored, and what their conjunction is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Logic {
    /// True or false, in one bit.
    Crisp,
    /// Gödel's `min(a, b)`, in 32-bit fixed point.
    Minimum,
    /// Goguen's `a * b`, in single precision.
    Product,
    /// Łukasiewicz's `max(0, a + b - 1)`, in 32-bit fixed point.
    Bounded,
}

impl Logic {
    /// The most by which one row can be off in the sum of a conjunction of `columns` columns.
    pub fn error(self, columns: usize) -> f64 {
        let half_steps = match self {
            Self::Crisp => 0,
            Self::Minimum => 1,
            Self::Product => 2 * columns + 2,
            Self::Bounded => columns,
        };
        half_steps as f64 / f64::from(2 * ONE)
    }

    pub(super) fn rows_per_word(self) -> usize {
        if self == Self::Crisp { 64 } else { 2 }
    }

    /// The lane for a degree in a fuzzy logic.
    #[inline(always)]
    pub(super) fn encode(self, degree: f64) -> u32 {
        match self {
            Self::Product => (degree.abs() as f32).to_bits(),
            _ => (degree * f64::from(ONE) + 0.5) as u32,
        }
    }
}

/// A [`Logic`] as a type, so that each gets its own inner loop.
///
/// Sums are taken over integers, so they depend neither on the order of the rows nor on the
/// width of the vectors.
pub(super) trait Kernel {
    /// What a row that is wholly true adds to a sum.
    const UNIT: u32;
    /// What [`Kernel::term`] has too much in each lane.
    const BIAS: u32 = 0;

    fn and<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S>;

    /// What the conjunction adds to a sum.
    #[inline(always)]
    fn term<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        Self::and(a, b)
    }
}

pub(super) struct Crisp;

impl Kernel for Crisp {
    const UNIT: u32 = 1;

    #[inline(always)]
    fn and<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        a & b
    }

    #[inline(always)]
    fn term<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        (a & b).count_ones()
    }
}

pub(super) struct Minimum;

impl Kernel for Minimum {
    const UNIT: u32 = ONE;

    #[inline(always)]
    fn and<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        a.min(b)
    }
}

pub(super) struct Product;

impl Kernel for Product {
    const UNIT: u32 = 1 << (f32::MANTISSA_DIGITS - 1);
    const BIAS: u32 = 1_f32.to_bits();

    #[inline(always)]
    fn and<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        (a.bitcast::<f32x16<S>>() * b.bitcast::<f32x16<S>>()).bitcast()
    }

    /// Floats from 1 to 2 are evenly spaced, so adding 1 turns the bits into fixed point.
    #[inline(always)]
    fn term<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        (Self::and(a, b).bitcast::<f32x16<S>>() + 1.0).bitcast()
    }
}

pub(super) struct Bounded;

impl Kernel for Bounded {
    const UNIT: u32 = ONE;
    const BIAS: u32 = ONE;

    #[inline(always)]
    fn and<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        Self::term(a, b) - ONE
    }

    #[inline(always)]
    fn term<S: Simd>(a: u32x16<S>, b: u32x16<S>) -> u32x16<S> {
        (a + b).max(ONE)
    }
}

/// Evaluates `$body` on the best instruction set, with `$K` as the kernel of `$logic`.
macro_rules! with_kernel {
    ($logic:expr, $simd:ident, $K:ident => $body:expr) => {
        with_kernel!($logic, $simd, $K, $body; Crisp Minimum Product Bounded)
    };
    ($logic:expr, $simd:ident, $K:ident, $body:expr; $($name:ident)*) => {
        match $logic {
            $($crate::Logic::$name => {
                type $K = $crate::degrees::logic::$name;
                fearless_simd::dispatch!($crate::level(), $simd => $body)
            })*
        }
    };
}

pub(super) use with_kernel;
