//! The parameters of the generator.

use serde::{Deserialize, Serialize};

use crate::error::{GenerateError, within};

/// A basket takes the memory of several items, so even the smallest ones have a limit.
const MAX_BASKETS: u32 = 200_000_000;
const MAX_ITEMS: u32 = 10_000_000;
pub(crate) const MAX_INCIDENCES: f64 = 2e9;

/// The parameters of the generator. Each [`BasketModel`] ignores those of the other.
///
/// The defaults are those of the example data in the R package arulesNBMiner. A stored recipe needs
/// only the keys that differ from them.
///
/// ```
/// use cooccur_synth::{Recipe, Sizes};
///
/// let recipe: Recipe = toml::from_str("zipf = 0.9\nsizes = 'exponential'")?;
/// assert_eq!(recipe, Recipe { zipf: Some(0.9), sizes: Sizes::Exponential, ..Recipe::default() });
/// # Ok::<(), toml::de::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = "Parameters"))]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// How the baskets are made.
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = Self::default().model))]
    pub model: BasketModel,
    /// The number of baskets. It does not affect the patterns, or the baskets that come earlier.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().baskets))]
    pub baskets: u32,
    /// The mean number of items that a basket aims for. Kits come on top of it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MEAN"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().basket_size))]
    pub basket_size: f64,
    /// How the baskets' sizes vary.
    #[cfg_attr(feature = "clap", arg(long, value_enum, default_value_t = Self::default().sizes))]
    pub sizes: Sizes,
    /// For lognormal sizes, the standard deviation of the logarithm.
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().size_sigma))]
    pub size_sigma: f64,
    /// The number of items to choose from. Some may never occur.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().items))]
    pub items: u32,
    /// Gives item `i` the weight `1 / i^zipf`. Without it, weights are drawn from an exponential,
    /// and for kits the exponent is 1.
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub zipf: Option<f64>,
    /// The number of planted patterns.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().patterns))]
    pub patterns: u32,
    /// The mean number of items in a pattern.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MEAN"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().pattern_length))]
    pub pattern_length: f64,
    /// About what share of its items a pattern takes from the one before it.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().correlation))]
    pub correlation: f64,
    /// The mean of a pattern's corruption: its chance of losing one more item on entering a basket.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().corruption_mean))]
    pub corruption_mean: f64,
    /// The variance of corruption among the patterns.
    #[cfg_attr(feature = "clap", arg(long, value_name = "V"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().corruption_variance))]
    pub corruption_variance: f64,
    /// The share of draws that add one item, by its weight, in place of a pattern.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().noise))]
    pub noise: f64,
    /// The number of planted kits.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().kits))]
    pub kits: u32,
    /// The mean number of items in a kit.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MEAN"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().kit_length))]
    pub kit_length: f64,
    /// Each item of a kit comes with a chance of its own, from this up to 1.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().kit_chance))]
    pub kit_chance: f64,
    /// The mean number of kits in a basket.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MEAN"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().kits_per_basket))]
    pub kits_per_basket: f64,
}

/// How baskets are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum BasketModel {
    /// Filled with corrupted copies of patterns, after Agrawal and Srikant (1994).
    #[default]
    Agrawal,
    /// Unrelated items with Zipf weights, plus kits whose items each have a chance of their own.
    Kits,
}

/// The distribution of a basket's size beyond its first item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Sizes {
    /// Close to the mean.
    #[default]
    Poisson,
    /// Mostly small, and up to about ten times the mean.
    Exponential,
    /// Heavy-tailed: a few baskets are huge.
    Lognormal,
}

impl Default for Recipe {
    fn default() -> Self {
        Self {
            model: BasketModel::Agrawal,
            baskets: 20_000,
            basket_size: 10.0,
            sizes: Sizes::Poisson,
            size_sigma: 1.0,
            items: 1000,
            zipf: None,
            patterns: 2000,
            pattern_length: 2.0,
            correlation: 0.5,
            corruption_mean: 0.5,
            corruption_variance: 0.1,
            noise: 0.0,
            kits: 200,
            kit_length: 6.0,
            kit_chance: 0.3,
            kits_per_basket: 1.0,
        }
    }
}

impl Recipe {
    pub(crate) fn check_kits(&self) -> Result<(), GenerateError> {
        within("kits", self.kits, 1..=10_000_000)?;
        within("kit_length", self.kit_length, 2.0..=1000.0)?;
        self.check_length("kit_length", self.kit_length, 1000)?;
        within("kits times kit_length", f64::from(self.kits) * self.kit_length, 1.0..=1e8)?;
        within("kit_chance", self.kit_chance, 0.0..=1.0)?;
        within("kits_per_basket", self.kits_per_basket, 0.0..=1000.0)?;
        let added = f64::from(self.baskets) * self.kits_per_basket * self.kit_length;
        within("baskets times kits_per_basket times kit_length", added, 0.0..=MAX_INCIDENCES)
    }

    pub(crate) fn check_patterns(&self) -> Result<(), GenerateError> {
        within("patterns", self.patterns, 1..=10_000_000)?;
        self.check_length("pattern_length", self.pattern_length, 1000)?;
        let planted = f64::from(self.patterns) * self.pattern_length;
        within("patterns times pattern_length", planted, 1.0..=1e8)?;
        within("correlation", self.correlation, 0.0..=1.0)?;
        within("corruption_mean", self.corruption_mean, 0.0..=1.0)?;
        within("corruption_variance", self.corruption_variance, 0.0..=1.0)?;
        within("noise", self.noise, 0.0..=1.0)
    }

    /// Checks all that does not concern patterns.
    pub(crate) fn check_baskets(&self) -> Result<(), GenerateError> {
        within("baskets", self.baskets, 1..=MAX_BASKETS)?;
        within("items", self.items, 1..=MAX_ITEMS)?;
        within("zipf", self.zipf.unwrap_or(0.0), 0.0..=3.0)?;
        self.check_length("basket_size", self.basket_size, MAX_ITEMS)?;
        within("size_sigma", self.size_sigma, 0.0..=3.0)?;
        let incidences = f64::from(self.baskets) * self.basket_size;
        within("baskets times basket_size", incidences, 1.0..=MAX_INCIDENCES)
    }

    fn check_length(&self, name: &'static str, mean: f64, most: u32) -> Result<(), GenerateError> {
        within(name, mean, 1.0..=most.into())?;
        let items = self.items;
        if mean <= items.into() { Ok(()) } else { Err(GenerateError::TooFewItems { name, items }) }
    }
}
