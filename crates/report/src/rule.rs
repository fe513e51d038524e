//! A rule in words.

use std::fmt;

use cooccur_patterns::{Counts, Pattern, Patterns};

use crate::text::{counted, grouped, percent, printable, times};

/// The labels on one side of a rule, in text order and safe to show.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Side(pub Vec<String>);

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.join(" + "))
    }
}

/// A rule with its labels looked up.
pub(crate) struct Rule {
    pub lhs: Side,
    pub rhs: Side,
    pub counts: Counts,
}

/// A number in the table: as it sorts and as it is shown.
pub(crate) struct Figure {
    pub value: f64,
    pub text: String,
}

impl Rule {
    pub(crate) fn new(rules: &Patterns, rule: Pattern<'_>) -> Self {
        let side = |items| {
            Side(rules.labels(items).into_iter().map(|label| printable(label).into()).collect())
        };
        Self { lhs: side(rule.lhs), rhs: side(rule.rhs), counts: rule.counts }
    }

    /// The share of all baskets that hold the right side.
    pub(crate) fn usual_share(&self) -> f64 {
        f64::from(self.counts.rhs) / f64::from(self.counts.rows)
    }

    pub(crate) fn sentence(&self) -> String {
        format!(
            "{} of the {} with {} also hold {}, against {} of all baskets.",
            percent(self.counts.confidence()),
            counted(self.counts.lhs, "basket"),
            self.lhs,
            self.rhs,
            percent(self.usual_share()),
        )
    }

    /// Baskets, confidence, lift and extra baskets.
    pub(crate) fn figures(&self) -> [Figure; 4] {
        let counts = self.counts;
        let extra = (counts.leverage() * f64::from(counts.rows)).round();
        let sign = if extra < 0.0 { '−' } else { '+' };
        [
            Figure { value: counts.both.into(), text: grouped(counts.both) },
            Figure { value: counts.confidence(), text: percent(counts.confidence()) },
            Figure { value: counts.lift(), text: times(counts.lift()) },
            Figure { value: extra, text: format!("{sign}{}", grouped(extra.abs() as u32)) },
        ]
    }
}
