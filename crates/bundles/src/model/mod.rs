//! The model of one bundle, and how much of the data it explains.
//!
//! A bundle is *purchased* now and then, in a basket chosen by its size. A purchase leaves `k` of
//! the members in the basket, at a rate of its own for each `k` from 2. Which `k` they are goes by
//! the product of their *pulls*. A *hit*, a basket with two or more members, is either a purchase
//! or the work of chance and of other bundles, and EM weighs the two.
//!
//! A bundle's *gain* is the log likelihood ratio of the data with and without it, less what it
//! costs to state. The search looks for bundles whose gain is positive, given all others.

mod claims;
mod fit;
mod hits;
mod parameters;
mod rivals;
mod sample;
mod symmetric;
#[cfg(test)]
mod tests;

pub(crate) use claims::{Claim, Claims, Id, ItemClaims, NOBODY};
pub(crate) use fit::{Fit, Fitter, HitFit};
pub(crate) use hits::{Hit, HitFinder, Hits};

use self::claims::ln_add;
use self::rivals::Rivals;
use crate::evidence::Evidence;

/// What the bundles of the data are like. The search learns it from the first ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Prior {
    /// The standard deviation of the log pulls within a bundle. Near 0, all members are alike, and
    /// an excess of some of them shows a smaller bundle inside the larger one.
    pub(crate) spread: f64,
    /// Whether many significant pairs lie in no bundle, as in a shop with seasons and kinds of
    /// customers. Beating chance then means little, and a bundle must meet stricter conditions.
    pub(crate) is_diffuse: bool,
}

/// All that one bundle is judged by.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) evidence: &'a Evidence<'a>,
    pub(crate) claims: &'a Claims,
    /// The bundles that it would replace, whose claims do not count against it.
    pub(crate) replaced: [Id; 2],
    pub(crate) prior: Prior,
}
