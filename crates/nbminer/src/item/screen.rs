//! Ruling out a count without computing its tail.

use cooccur_stats::tails;

/// Up to this chance, a negative binomial's upper tail is at least that of a Poisson distribution
/// with the same mean.
const FAR_TAIL: f64 = 0.1;
/// Means are rounded down to their leading bits, which makes 16 steps per doubling.
const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 1 - 4;
const STEPS: usize = 1 << 10;
const FIRST_STEP: u64 = (1.0 / (1_u64 << 32) as f64).to_bits() >> DROPPED_BITS;

/// The least count that can have a p-value of at most some cutoff, by its mean.
pub(super) struct Screen {
    cutoff: f64,
    /// By step, or 0 if not yet known.
    least: Box<[u32; STEPS]>,
}

impl Screen {
    /// A count of 1 is never tested.
    pub(super) const FLOOR: u32 = 2;

    pub(super) fn new(cutoff: f64) -> Self {
        let mut least = Box::new([if cutoff <= FAR_TAIL { 0 } else { Self::FLOOR }; STEPS]);
        // This step also takes all smaller means.
        least[0] = Self::FLOOR;
        Self { cutoff, least }
    }

    /// No smaller count passes if its mean is at least `mean`.
    #[inline]
    pub(super) fn least(&mut self, mean: f64) -> u32 {
        let step = (mean.to_bits() >> DROPPED_BITS).saturating_sub(FIRST_STEP) as usize;
        let step = step.min(STEPS - 1);
        if self.least[step] == 0 {
            self.least[step] =
                self.bisect(f64::from_bits((FIRST_STEP + step as u64) << DROPPED_BITS));
        }
        self.least[step]
    }

    #[cold]
    fn bisect(&self, mean: f64) -> u32 {
        let fails = |count: u32| count < u32::MAX && tails::poisson(count, mean) > self.cutoff;
        let (mut failing, mut gap) = ((mean as u32).max(Self::FLOOR - 1), 1);
        while fails(failing.saturating_add(gap)) {
            failing += gap;
            gap *= 2;
        }
        while gap > 1 {
            gap /= 2;
            if fails(failing.saturating_add(gap)) {
                failing += gap;
            }
        }
        failing.saturating_add(1)
    }
}
