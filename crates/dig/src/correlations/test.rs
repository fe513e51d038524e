//! Tests of correlation, with the p-values of R's `cor.test`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

use super::{kendall, spearman};

/// A measure of correlation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coefficient {
    /// Pearson's r, with a t test.
    #[default]
    Pearson,
    /// Spearman's rho. Without ties and up to 1,290 rows its p-value is that of algorithm AS 89,
    /// and otherwise that of a t test.
    Spearman,
    /// Kendall's tau-b. Without ties and below 50 rows its p-value is exact, and otherwise normal.
    Kendall,
}

impl Coefficient {
    /// Its name in options and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pearson => "pearson",
            Self::Spearman => "spearman",
            Self::Kendall => "kendall",
        }
    }
}

impl FromStr for Coefficient {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::Pearson, Self::Spearman, Self::Kendall].into_iter();
        let found = all.find(|coefficient| coefficient.name().eq_ignore_ascii_case(name));
        found.ok_or("the coefficients are pearson, spearman and kendall")
    }
}

/// The correlations that count against there being none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Alternative {
    /// Either sign.
    #[default]
    TwoSided,
    /// Negative ones.
    Less,
    /// Positive ones.
    Greater,
}

impl Alternative {
    /// Its name in options and files.
    pub fn name(self) -> &'static str {
        match self {
            Self::TwoSided => "two.sided",
            Self::Less => "less",
            Self::Greater => "greater",
        }
    }
}

impl FromStr for Alternative {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.to_lowercase().replace(['-', '_'], ".");
        let found =
            [Self::TwoSided, Self::Less, Self::Greater].into_iter().find(|it| it.name() == name);
        found.ok_or("the alternatives are two-sided, less and greater")
    }
}

/// Takes R's spelling too.
impl<'de> Deserialize<'de> for Alternative {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        cooccur_message::as_text::deserialize(from)
    }
}

/// A test of correlation.
///
/// ```
/// use cooccur_dig::{Coefficient, CorrelationTest};
///
/// let test = CorrelationTest { coefficient: Coefficient::Kendall, ..Default::default() };
/// let tested = test.of([(1.0, 10.0), (2.0, 30.0), (f64::NAN, 0.0), (3.0, 31.0)]);
/// assert_eq!((tested.estimate, tested.p_value, tested.n), (1.0, 1.0 / 3.0, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CorrelationTest {
    /// What is estimated.
    pub coefficient: Coefficient,
    /// What counts against there being no correlation.
    pub alternative: Alternative,
    /// `Some(false)` makes the rank tests approximate at any size, and `Some(true)` keeps
    /// Kendall's exact up to 170 rows.
    pub exact: Option<bool>,
}

/// The outcome of a [`CorrelationTest`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tested {
    /// The coefficient. It is NaN for a constant variable, and for fewer than three rows, or two
    /// with ranks.
    pub estimate: f64,
    /// The p-value; NaN with the estimate.
    pub p_value: f64,
    /// The number of rows that have both values.
    pub n: usize,
}

/// A variable without gaps, made ready for a test.
#[derive(Clone, Debug)]
pub(super) struct Sample {
    /// The values or their mean ranks, centred for all but Kendall's test.
    pub(super) scores: Vec<f64>,
    /// The sizes of the groups of equal values, where ranks matter.
    pub(super) ties: Vec<f64>,
    is_constant: bool,
}

/// The chance of a correlation this low, and that of one this high.
pub(super) type Tails = [f64; 2];

impl CorrelationTest {
    /// Tests `pairs` of finite numbers, but for those in which one is NaN.
    pub fn of(self, pairs: impl IntoIterator<Item = (f64, f64)>) -> Tested {
        let (x, y) = pairs.into_iter().filter(|(x, y)| !x.is_nan() && !y.is_nan()).unzip();
        let [x, y] = [x, y].map(|values| self.prepare(values).expect("the gaps are gone"));
        self.compare(&x, &y)
    }

    /// `None` if a value is missing.
    pub(super) fn prepare(self, mut scores: Vec<f64>) -> Option<Sample> {
        if scores.iter().any(|value| value.is_nan()) {
            return None;
        }
        let is_constant = scores.iter().all(|&value| value == scores[0]);
        let ties =
            if self.coefficient == Coefficient::Pearson { vec![] } else { rank(&mut scores) };
        if self.coefficient != Coefficient::Kendall {
            // A power of two changes no digit, and keeps the squares within the range of floats.
            let largest = scores.iter().fold(f64::MIN_POSITIVE, |most, it| most.max(it.abs()));
            let scale = f64::from_bits(largest.to_bits() >> 52 << 52);
            scores.iter_mut().for_each(|score| *score /= scale);
            let mean = crate::exact::sum(&scores) / scores.len() as f64;
            scores.iter_mut().for_each(|score| *score -= mean);
        }
        Some(Sample { scores, ties, is_constant })
    }

    pub(super) fn compare(self, x: &Sample, y: &Sample) -> Tested {
        let n = x.scores.len();
        if x.is_constant || y.is_constant || (self.coefficient == Coefficient::Pearson && n < 3) {
            return Tested { estimate: f64::NAN, p_value: f64::NAN, n };
        }
        let may_be_exact = x.ties.is_empty() && y.ties.is_empty() && self.exact != Some(false);
        let (estimate, [low, high]) = if self.coefficient == Coefficient::Kendall {
            kendall::test(x, y, may_be_exact && n <= if self.exact.is_some() { 170 } else { 49 })
        } else {
            let r = product_moment(&x.scores, &y.scores);
            let is_exact = self.coefficient == Coefficient::Spearman && may_be_exact && n <= 1290;
            (r, if is_exact { spearman::tails(r, n) } else { t_tails(r, n) })
        };
        let p_value = match self.alternative {
            Alternative::Less => low,
            Alternative::Greater => high,
            Alternative::TwoSided => 2.0 * if estimate < 0.0 { low } else { high },
        };
        Tested { estimate, p_value: p_value.clamp(0.0, 1.0), n }
    }
}

/// Replaces values with their mean ranks, and returns the sizes of the groups of equal ones.
fn rank(values: &mut [f64]) -> Vec<f64> {
    let mut sorted: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut below, mut ties) = (0.0, Vec::new());
    for run in sorted.chunk_by(|a, b| a.0 == b.0) {
        let size = run.len() as f64;
        run.iter().for_each(|&(_, at)| values[at] = below + (size + 1.0) / 2.0);
        ties.extend((size > 1.0).then_some(size));
        below += size;
    }
    ties
}

fn product_moment(x: &[f64], y: &[f64]) -> f64 {
    let add = |[xy, xx, yy]: [f64; 3], (x, y): (&f64, &f64)| [xy + x * y, xx + x * x, yy + y * y];
    let [xy, xx, yy] = x.iter().zip(y).fold([0.0; 3], add);
    // One root keeps a perfect correlation at exactly 1.
    (xy / (xx * yy).sqrt()).clamp(-1.0, 1.0)
}

fn t_tails(r: f64, n: usize) -> Tails {
    /// From here on the expansion is the more accurate.
    const NEARLY_NORMAL: f64 = 4e5;
    let freedom = n as f64 - 2.0;
    let t = r * (freedom / (1.0 - r * r)).sqrt();
    if t.is_infinite() {
        return [f64::from(t > 0.0), f64::from(t < 0.0)];
    }
    if freedom > NEARLY_NORMAL {
        return normal_tails(r.signum() * ((freedom - 0.5) * (t * t / freedom).ln_1p()).sqrt());
    }
    let student = StudentsT::new(0.0, 1.0, freedom).ok().filter(|_| !t.is_nan());
    student.map_or([f64::NAN; 2], |student| [student.sf(-t), student.sf(t)])
}

pub(super) fn normal_tails(z: f64) -> Tails {
    [-z, z].map(|z| Normal::standard().sf(z))
}
