//! Rules and correlations by the names of their columns, to print and to serialise.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{Association, Associations, Correlation, Correlations, Dug};

/// An [`Association`] by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelledAssociation<'a> {
    /// The predicates of the antecedent, in text order.
    pub lhs: Vec<&'a str>,
    /// The consequent.
    pub rhs: &'a str,
    /// The rows in which both hold, or the sum of their degrees.
    pub count: f64,
    /// [`Association::support`].
    pub support: f64,
    /// [`Association::confidence`].
    pub confidence: f64,
    /// [`Association::lift`].
    pub lift: f64,
}

/// A [`Correlation`] by name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LabelledCorrelation<'a> {
    /// The predicates of the condition, in text order.
    pub condition: Vec<&'a str>,
    /// The share of all rows in which it holds.
    pub support: f64,
    /// The first variable.
    pub xvar: &'a str,
    /// The second variable.
    pub yvar: &'a str,
    /// The coefficient.
    pub estimate: f64,
    /// Its p-value.
    pub p_value: f64,
    /// The rows of the condition that have both values.
    pub n: usize,
}

impl<T, S> Dug<T, S> {
    fn names(&self, positions: &[usize]) -> Vec<&str> {
        let mut names = Vec::from_iter(positions.iter().map(|&at| self.columns[at].as_str()));
        names.sort_unstable();
        names
    }
}

impl Dug<Vec<Association>, Associations> {
    /// The rules by name, in search order.
    pub fn labelled(&self) -> impl ExactSizeIterator<Item = LabelledAssociation<'_>> {
        self.found.iter().map(|rule| LabelledAssociation {
            lhs: self.names(&rule.antecedent),
            rhs: &self.columns[rule.consequent],
            count: rule.counts.pp,
            support: rule.support(),
            confidence: rule.confidence(),
            lift: rule.lift(),
        })
    }
}

impl Dug<Vec<Correlation>, Correlations> {
    /// The correlations by name, in search order.
    pub fn labelled(&self) -> impl ExactSizeIterator<Item = LabelledCorrelation<'_>> {
        self.found.iter().map(|found| LabelledCorrelation {
            condition: self.names(&found.condition),
            support: found.support,
            xvar: &self.columns[found.x],
            yvar: &self.columns[found.y],
            estimate: found.tested.estimate,
            p_value: found.tested.p_value,
            n: found.tested.n,
        })
    }
}

impl fmt::Display for LabelledAssociation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rhs, support, confidence, lift, .. } = self;
        write!(f, "{{{}}} => {{{rhs}}}", self.lhs.join(", "))?;
        write!(f, "  support {support:.3}, confidence {confidence:.3}, lift {lift:.2}")
    }
}

impl fmt::Display for LabelledCorrelation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { xvar, yvar, estimate, p_value, n, .. } = self;
        write!(f, "{xvar} ~ {yvar} | {{{}}}", self.condition.join(", "))?;
        write!(f, "  estimate {estimate:.3}, p_value {p_value:.1e}, n {n}")
    }
}

/// A result prints as a line for each of its members, and serialises as a list of them.
macro_rules! listed {
    ($($result:ty),*) => {$(
        impl fmt::Display for $result {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.labelled().try_for_each(|member| writeln!(f, "{member}"))
            }
        }

        impl Serialize for $result {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.labelled())
            }
        }
    )*};
}

listed!(Dug<Vec<Association>, Associations>, Dug<Vec<Correlation>, Correlations>);
