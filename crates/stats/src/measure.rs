//! The measures by name.

use crate::Counts;

/// An interest measure of a rule. [`Counts`] documents each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each variant is the method of `Counts` with its name")]
pub enum Measure {
    Support,
    Confidence,
    Coverage,
    Lift,
    Leverage,
    Conviction,
    Jaccard,
    Kulczynski,
    Zhang,
    Certainty,
    OddsRatio,
    Phi,
    FisherP,
}

impl Measure {
    /// Every measure.
    pub const ALL: [Self; 13] = [
        Self::Support,
        Self::Confidence,
        Self::Coverage,
        Self::Lift,
        Self::Leverage,
        Self::Conviction,
        Self::Jaccard,
        Self::Kulczynski,
        Self::Zhang,
        Self::Certainty,
        Self::OddsRatio,
        Self::Phi,
        Self::FisherP,
    ];

    /// The measure's name in files and options.
    pub fn name(self) -> &'static str {
        match self {
            Self::Support => "support",
            Self::Confidence => "confidence",
            Self::Coverage => "coverage",
            Self::Lift => "lift",
            Self::Leverage => "leverage",
            Self::Conviction => "conviction",
            Self::Jaccard => "jaccard",
            Self::Kulczynski => "kulczynski",
            Self::Zhang => "zhang",
            Self::Certainty => "certainty",
            Self::OddsRatio => "odds_ratio",
            Self::Phi => "phi",
            Self::FisherP => "fisher_p",
        }
    }

    /// The measure's value for a rule.
    #[inline]
    pub fn of(self, counts: Counts) -> f64 {
        match self {
            Self::Support => counts.support(),
            Self::Confidence => counts.confidence(),
            Self::Coverage => counts.coverage(),
            Self::Lift => counts.lift(),
            Self::Leverage => counts.leverage(),
            Self::Conviction => counts.conviction(),
            Self::Jaccard => counts.jaccard(),
            Self::Kulczynski => counts.kulczynski(),
            Self::Zhang => counts.zhang(),
            Self::Certainty => counts.certainty(),
            Self::OddsRatio => counts.odds_ratio(),
            Self::Phi => counts.phi(),
            Self::FisherP => counts.fisher_p(),
        }
    }
}
