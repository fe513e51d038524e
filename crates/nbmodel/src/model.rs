//! The fitted model, and the baseline that the miner takes from it.

use serde::{Deserialize, Serialize};

use crate::NbModelError;
use crate::distribution::ZeroTruncated;

/// How the mean count of an item becomes its rate per incidence, `a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// `a = mean / (k × incidences)`, as in the paper.
    Paper,
    /// `a = mean × k / incidences`, as the R package arulesNBMiner computes it. Its expected
    /// counts are off by `k²`, so it serves only to reproduce that package's results.
    Arules,
}

/// One distribution of chance counts for all items.
///
/// Among `r` incidences, each of `n` items has a negative binomial count with shape `k` and mean
/// `k × a × r`.
///
/// ```
/// use cooccur_nbmodel::Pooled;
///
/// assert_eq!(Pooled::new(0.99, 0.0014, 719)?.n(), 719);
/// assert!(Pooled::new(f64::NAN, 0.0014, 719).is_err());
/// # Ok::<(), cooccur_nbmodel::NbModelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Parameters")]
pub struct Pooled {
    k: f64,
    a: f64,
    n: u32,
}

/// A [`Pooled`] that is not checked yet.
#[derive(Deserialize)]
struct Parameters {
    k: f64,
    a: f64,
    n: u32,
}

impl TryFrom<Parameters> for Pooled {
    type Error = NbModelError;

    fn try_from(Parameters { k, a, n }: Parameters) -> Result<Self, NbModelError> {
        Self::new(k, a, n)
    }
}

impl Pooled {
    /// Fails unless all three are positive and finite.
    pub fn new(k: f64, a: f64, n: u32) -> Result<Self, NbModelError> {
        positive("k", k)?;
        positive("a", a)?;
        positive("n", n.into())?;
        Ok(Self { k, a, n })
    }

    /// The shape.
    pub fn k(self) -> f64 {
        self.k
    }

    /// The scale per incidence.
    pub fn a(self) -> f64 {
        self.a
    }

    /// The number of items, unseen ones included.
    pub fn n(self) -> u32 {
        self.n
    }
}

/// A negative binomial distribution of item counts.
///
/// It is stored with a format version and checked on loading. Unknown keys are ignored, so a saved
/// [`Fit`](crate::Fit) loads as its model.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct NbModel {
    k: f64,
    mean: f64,
    n: u32,
    incidences: u64,
}

impl NbModel {
    /// Fails unless all four are positive and finite, and give a usable scale.
    pub fn new(k: f64, mean: f64, n: u32, incidences: u64) -> Result<Self, NbModelError> {
        positive("mean", mean)?;
        positive("incidences", incidences as f64)?;
        let model = Self { k, mean, n, incidences };
        for scale in [Scale::Paper, Scale::Arules] {
            Pooled::new(k, model.pooled(scale).a, n)?;
        }
        Ok(model)
    }

    /// The shape: the smaller, the more the items differ in popularity.
    pub fn k(&self) -> f64 {
        self.k
    }

    /// The mean count of an item, unseen ones included.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The number of items: those fitted and those never seen, but not those trimmed.
    pub fn n(&self) -> u32 {
        self.n
    }

    /// The sum of the item counts, trimmed ones included.
    pub fn incidences(&self) -> u64 {
        self.incidences
    }

    /// The baseline for mining.
    pub fn pooled(&self, scale: Scale) -> Pooled {
        let a = self.distribution(scale).mean / (self.k * self.incidences as f64);
        Pooled { k: self.k, a, n: self.n }
    }

    /// The item counts that `scale` implies.
    pub(crate) fn distribution(&self, scale: Scale) -> ZeroTruncated {
        let mean = match scale {
            Scale::Paper => self.mean,
            Scale::Arules => self.mean * self.k * self.k,
        };
        ZeroTruncated { k: self.k, mean }
    }
}

fn positive(name: &'static str, value: f64) -> Result<(), NbModelError> {
    let good = value > 0.0 && value.is_finite();
    if good { Ok(()) } else { Err(NbModelError::new(name, "a positive number", value)) }
}

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a fitted model")]
struct Stored {
    format_version: u32,
    k: f64,
    mean: f64,
    n: u32,
    incidences: u64,
}

impl From<NbModel> for Stored {
    fn from(NbModel { k, mean, n, incidences }: NbModel) -> Self {
        Self { format_version: FORMAT_VERSION, k, mean, n, incidences }
    }
}

impl TryFrom<Stored> for NbModel {
    type Error = NbModelError;

    fn try_from(stored: Stored) -> Result<Self, NbModelError> {
        if stored.format_version != FORMAT_VERSION {
            let range = "1 (a later one needs a later release)";
            return Err(NbModelError::new("format_version", range, stored.format_version));
        }
        Self::new(stored.k, stored.mean, stored.n, stored.incidences)
    }
}
