//! Control of the false discovery rate.

/// The outcome of the Benjamini-Hochberg procedure on a family of tests.
///
/// ```
/// let found = cooccur_stats::Discoveries::new(&[0.001, 0.004, 0.3], 10.0, 0.05).unwrap();
/// assert_eq!(found.threshold(), 0.01);
/// assert_eq!(found.q_value(0.001), 0.01);
/// ```
#[derive(Clone, Debug)]
pub struct Discoveries {
    /// The passing p-values, ascending.
    p_values: Vec<f64>,
    /// For each of them, the least false discovery rate at which it passes.
    q_values: Vec<f64>,
    tests: f64,
    level: f64,
}

impl Discoveries {
    /// Runs the procedure at `level` on a family of `tests` tests, or gives `None` if none passes.
    ///
    /// `ascending` holds the family's smallest p-values; the others are taken to be 1.
    pub fn new(ascending: &[f64], tests: f64, level: f64) -> Option<Self> {
        let rate = |rank: usize| tests * ascending[rank] / (rank + 1) as f64;
        let last = (0..ascending.len()).rfind(|&rank| rate(rank) <= level)?;
        let mut q_values: Vec<f64> = (0..=last).map(rate).collect();
        for rank in (0..last).rev() {
            q_values[rank] = q_values[rank].min(q_values[rank + 1]);
        }
        Some(Self { p_values: ascending[..=last].to_vec(), q_values, tests, level })
    }

    /// The largest p-value that would pass beside those that did.
    pub fn threshold(&self) -> f64 {
        let passed = self.p_values.len();
        (self.level * passed as f64 / self.tests).max(self.p_values[passed - 1])
    }

    /// The least false discovery rate of any cut at or above `p`, for `p` up to the threshold.
    pub fn q_value(&self, p: f64) -> f64 {
        let passed = self.p_values.partition_point(|&other| other <= p);
        let at_p = if passed == 0 { f64::INFINITY } else { self.tests * p / passed as f64 };
        self.q_values.get(passed).map_or(at_p, |&above| above.min(at_p))
    }
}
