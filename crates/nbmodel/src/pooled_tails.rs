//! The chance counts that the pooled baseline expects beside an itemset.

use statrs::distribution::{Discrete, DiscreteCDF, NegativeBinomial};

use crate::Pooled;

impl Pooled {
    /// The mean count of an item among this many incidences.
    pub fn mean(self, incidences: u64) -> f64 {
        self.k() * self.a() * incidences as f64
    }

    /// Replaces `tails` with an item's chance of at least each count among this many incidences.
    ///
    /// The list starts at count 0. It ends where counts become impossible, or so unlikely that
    /// all `n` items together would not show it in a precision.
    ///
    /// ```
    /// let mut tails = Vec::new();
    /// cooccur_nbmodel::Pooled::new(1.0, 0.01, 100)?.tails(100, &mut tails);
    /// assert!((tails[3] - 0.125).abs() < 1e-12);
    /// # Ok::<(), cooccur_nbmodel::NbModelError>(())
    /// ```
    pub fn tails(self, incidences: u64, tails: &mut Vec<f64>) {
        let (k, scale) = (self.k(), (self.a() * incidences as f64).clamp(1e-15, 1e15));
        let chance = NegativeBinomial::new(k, 1.0 / (1.0 + scale)).expect("a positive shape");
        let decay = scale / (1.0 + scale);
        let ratio = |count: usize| decay * (count as f64 + k) / (count as f64 + 1.0);
        let negligible = f64::EPSILON / f64::from(self.n()) / (1.0 + scale);

        // Masses come from their neighbours', starting at the mode, where they cannot underflow.
        let mode = ((k - 1.0) * scale).clamp(0.0, incidences as f64) as usize;
        let mut mass = chance.ln_pmf(mode as u64).exp();
        tails.clear();
        tails.resize(mode + 1, mass);
        for count in (0..mode).rev() {
            tails[count] = tails[count + 1] / ratio(count);
        }
        let mut sum = loop {
            let last = tails.len() - 1;
            if last as u64 == incidences {
                break chance.sf(incidences);
            }
            mass *= ratio(last);
            if mass < negligible {
                break 0.0;
            }
            tails.push(mass);
        };
        for tail in tails.iter_mut().rev() {
            sum += *tail;
            *tail = sum;
        }
    }
}
