//! What to search for.

use cooccur_stats::Counts;
use serde::{Deserialize, Serialize};

use crate::ScarfError;

/// Which sets of a column's values make clauses.
///
/// A set that holds all the values that occur, or none, is left out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ValueSets {
    /// Every set of the values that occur.
    All,
    /// Each value alone.
    Single,
    /// Every start and every end of this ordering, which must have all values that occur.
    Range(Vec<String>),
    /// A range in the column's own order, if it has one. Else numbers are in order of size, and
    /// other values in that of their bytes.
    Scaled,
}

/// The sides of a rule on which a column may stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Place {
    /// The left.
    Lhs,
    /// The right.
    Rhs,
    /// Either, though not both in one rule.
    Either,
}

/// A column that rules may use.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScarfColumn {
    /// The column's name.
    pub column: String,
    /// Its clauses.
    pub sets: ValueSets,
    /// Its sides.
    pub place: Place,
}

impl ScarfColumn {
    /// The column of this name.
    pub fn new(column: impl Into<String>, sets: ValueSets, place: Place) -> Self {
        Self { column: column.into(), sets, place }
    }
}

/// What a rule must reach on its own universe. All are inclusive, and the defaults ask nothing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    /// The fewest rows with a value in every column of the rule.
    pub min_universe: u32,
    /// The fewest of them that hold the left side.
    pub min_lhs_support: u32,
    /// The fewest of them that hold the right side.
    pub min_rhs_support: u32,
    /// The fewest of them that hold both sides. A rule always needs one.
    pub min_support: u32,
    /// The least confidence.
    pub min_confidence: f64,
    /// The least lift.
    pub min_lift: f64,
    /// The least leverage.
    pub min_leverage: f64,
    /// The greatest p-value of Pearson's χ² test.
    #[serde(rename = "max_pvalue")]
    pub max_p_value: f64,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self {
            min_universe: 0,
            min_lhs_support: 0,
            min_rhs_support: 0,
            min_support: 1,
            min_confidence: 0.0,
            min_lift: 0.0,
            min_leverage: -0.25,
            max_p_value: 1.0,
        }
    }
}

impl Thresholds {
    /// Whether a rule with these counts reaches them all.
    #[inline]
    pub fn admit(&self, counts: Counts) -> bool {
        self.admit_sizes(counts)
            && counts.confidence() >= self.min_confidence
            && counts.lift() >= self.min_lift
            && counts.leverage() >= self.min_leverage
            && (self.max_p_value >= 1.0 || counts.chi_square_p() <= self.max_p_value)
    }

    /// Whether the four counts are large enough.
    #[inline]
    pub(crate) fn admit_sizes(&self, counts: Counts) -> bool {
        counts.both >= self.least_support()
            && counts.lhs >= self.min_lhs_support
            && counts.rhs >= self.min_rhs_support
            && counts.rows >= self.min_universe
    }

    #[inline]
    pub(crate) fn least_support(&self) -> u32 {
        self.min_support.max(1)
    }
}

/// The settings of a search. [`Scarf::check`] makes them one that can run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Scarf {
    /// The most clauses in each OR group of the left side: `[1, 2]` allows `a & (b or c)`, and all
    /// that is simpler.
    pub pattern: Vec<usize>,
    /// The columns that rules may use.
    pub attributes: Vec<ScarfColumn>,
    /// What a rule must reach.
    pub thresholds: Thresholds,
    /// The greatest E-value of a rule. Of the rules below 1, chance gives less than one on average.
    pub max_evalue: Option<f64>,
    /// The most rules to return.
    #[serde(rename = "rulecount")]
    pub rule_count: usize,
    /// The share of its lift that a rule must keep to lose a clause: with 0.98, dropping one may
    /// cost 2%, and dropping two 4%. It is read to nine decimals.
    #[serde(rename = "simpl_param")]
    pub simplify: Option<f64>,
    /// The greatest [`ScarfPlan::work`](crate::ScarfPlan::work) to take on.
    pub max_work: Option<f64>,
    /// Without pruning, every rule is counted in full. The result is the same, so this only serves
    /// to test and to measure the pruning.
    pub prune: bool,
}

impl Scarf {
    /// The most clauses in a pattern.
    pub const MAX_CLAUSES: usize = 12;
    /// The default of [`Scarf::max_work`], which is days of computing unless most is pruned.
    pub const DEFAULT_MAX_WORK: f64 = 1e18;

    /// A search for the best 1,000 rules, with no thresholds and no simplification.
    pub fn new(
        pattern: impl IntoIterator<Item = usize>,
        attributes: impl IntoIterator<Item = ScarfColumn>,
    ) -> Self {
        Self {
            pattern: Vec::from_iter(pattern),
            attributes: Vec::from_iter(attributes),
            thresholds: Thresholds::default(),
            max_evalue: None,
            rule_count: 1000,
            simplify: None,
            max_work: Some(Self::DEFAULT_MAX_WORK),
            prune: true,
        }
    }

    /// Fails on a setting that is out of range whatever the table.
    pub fn check_ranges(&self) -> Result<(), ScarfError> {
        let Thresholds { min_confidence, min_lift, min_leverage, max_p_value, .. } =
            self.thresholds;
        let is_share = |share: f64| (0.0..=1.0).contains(&share);
        let clauses = self.pattern.iter().fold(0_usize, |sum, &size| sum.saturating_add(size));
        let fits = (1..=Self::MAX_CLAUSES).contains(&clauses) && !self.pattern.contains(&0);
        let checks = [
            ("pattern", fits, "numbers of at least 1 that add up to at most 12"),
            ("rulecount", self.rule_count > 0, "at least 1"),
            ("min_confidence", is_share(min_confidence), "from 0 to 1"),
            ("min_lift", (0.0..f64::INFINITY).contains(&min_lift), "finite, and not negative"),
            (
                "min_leverage",
                (-1.0..=0.25).contains(&min_leverage),
                "from -1 to 0.25, the most that a rule can have",
            ),
            ("max_pvalue", is_share(max_p_value), "from 0 to 1"),
            ("max_evalue", self.max_evalue.is_none_or(|most| most > 0.0), "above 0"),
            ("simpl_param", self.simplify.is_none_or(is_share), "from 0 to 1"),
        ];
        let failed = checks.into_iter().find(|&(_, holds, _)| !holds);
        failed.map_or(Ok(()), |(name, _, range)| Err(ScarfError::OutOfRange { name, range }))
    }
}

/// The pattern `1`, and no attribute yet.
impl Default for Scarf {
    fn default() -> Self {
        Self::new([1], [])
    }
}
