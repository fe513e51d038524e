//! Ruling out a count without computing its Poisson tail.
//!
//! A tail grows with its mean. So a table may round the mean down and the limit up, and still
//! rule out no count that would pass.

use cooccur_stats::tails;

/// Means are rounded down to their leading bits, which makes 16 steps for each doubling.
const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - 1 - 4;
const FIRST_STEP: u64 = (1.0 / (1_u64 << 32) as f64).to_bits() >> DROPPED_BITS;
const STEPS: usize = 1 << 10;
/// Limits are rounded up to a power of 4, down to 2⁻⁵¹².
const BITS_PER_LIMIT: u64 = 2;
const LAST_LIMIT: u64 = 256;

/// For each rounded limit that was asked for, the least count by step, or 0 if not yet known.
#[derive(Default)]
pub(super) struct Screen(Vec<Option<Box<[u32; STEPS]>>>);

/// The screen for one limit on p-values.
pub(super) struct ScreenAt<'a> {
    limit: f64,
    least: &'a mut [u32; STEPS],
}

impl Screen {
    #[inline]
    pub(super) fn at(&mut self, limit: f64) -> ScreenAt<'_> {
        const MANTISSA: u32 = f64::MANTISSA_DIGITS - 1;
        let halvings = 1_f64.to_bits().saturating_sub(limit.to_bits()) >> MANTISSA;
        let place = (halvings / BITS_PER_LIMIT).min(LAST_LIMIT);
        if self.0.len() <= place as usize {
            self.0.resize(place as usize + 1, None);
        }
        ScreenAt {
            limit: f64::from_bits(1_f64.to_bits() - ((place * BITS_PER_LIMIT) << MANTISSA)),
            least: self.0[place as usize].get_or_insert_with(|| Box::new([0; STEPS])),
        }
    }
}

impl ScreenAt<'_> {
    /// No smaller count is within the limit, if its mean is at least `mean`.
    #[inline]
    pub(super) fn least(&mut self, mean: f64) -> u32 {
        let Some(step) = (mean.to_bits() >> DROPPED_BITS).checked_sub(FIRST_STEP) else { return 1 };
        let step = (step as usize).min(STEPS - 1);
        if self.least[step] == 0 {
            self.least[step] =
                self.bisect(f64::from_bits((FIRST_STEP + step as u64) << DROPPED_BITS));
        }
        self.least[step]
    }

    /// The least count above `mean` that is within the limit.
    #[cold]
    fn bisect(&self, mean: f64) -> u32 {
        let fails = |count: u32| count < u32::MAX && tails::poisson(count, mean) > self.limit;
        let (mut failing, mut step) = (mean as u32, 1 + mean.sqrt() as u32 * 4);
        while fails(failing.saturating_add(step)) {
            (failing, step) = (failing + step, step.saturating_mul(2));
        }
        let mut passing = failing.saturating_add(step);
        while passing - failing > 1 {
            let middle = failing.midpoint(passing);
            *(if fails(middle) { &mut failing } else { &mut passing }) = middle;
        }
        passing
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_count_under_the_least_passes_and_one_soon_after_does() {
        let mut screen = Screen::default();
        for limit in [0.3, 0.25, 1e-5, 3e-17, 1e-140] {
            for mean in (-60..40).map(|step| 1.37_f64.powi(step)) {
                let least = screen.at(limit).least(mean);
                let passes =
                    |count| f64::from(count) > mean && tails::poisson(count, mean) <= limit;
                assert!(!passes(least - 1) && passes(least + least / 8 + 2), "{limit} {mean}");
            }
        }
    }
}
