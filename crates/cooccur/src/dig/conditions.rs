//! The conditions that a search of a table visits.

use std::convert::Infallible;
use std::str::FromStr;

use cooccur_dig::{CheckedDig, Conditions, Dig, Disjoint, TNorm};
use cooccur_message::{message, setting};
use cooccur_table::{Method, Partition, Select, Table};
use serde::{Deserialize, Serialize};

use super::{Cuts, chosen, partition};
use crate::error::require;
#[cfg(feature = "clap")]
use crate::parsers::as_option;
use crate::{Context, Result};

/// Predicates of which the last follows from the others. As text, it is `a=1 & b=2 => c=3`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Implication(pub Vec<String>);

impl FromStr for Implication {
    type Err = Infallible;

    fn from_str(rule: &str) -> Result<Self, Infallible> {
        let (premises, conclusion) = rule.rsplit_once("=> ").unwrap_or(("", rule));
        let names = premises.split(" & ").chain([conclusion]).map(str::trim);
        Ok(Self(names.filter(|name| !name.is_empty()).map(Into::into).collect()))
    }
}

/// What all searches over conditions have in common.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ConditionSettings {
    /// The columns are predicates already: true or false, or degrees from 0 to 1.
    #[cfg_attr(feature = "clap", arg(long))]
    pub partitioned: bool,
    /// The least share of the rows in which a result holds.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    pub min_support: Option<f64>,
    /// The fewest predicates in a condition, which is the left side of a rule.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_len))]
    pub min_len: usize,
    /// The most predicates in a condition.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_len: Option<usize>,
    /// The conjunction of fuzzy predicates: goguen (product), goedel (minimum) or lukas.
    #[cfg_attr(feature = "clap", arg(long, value_name = "T"))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().t_norm)))]
    pub t_norm: TNorm,
    /// Skip what known implications make trivial, such as 'a=1 & b=2 => c=3'.
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE"))]
    pub known: Vec<Implication>,
    /// Whether predicates of the same column are kept apart.
    #[cfg_attr(feature = "clap", arg(long = "no-disjoint", action = clap::ArgAction::SetFalse))]
    pub disjoint: bool,
    /// Stop after so many rules or conditions, in search order.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub first: Option<u64>,
    /// How columns become predicates.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub cuts: Cuts,
}

impl Default for ConditionSettings {
    fn default() -> Self {
        let Conditions { min_len, t_norm, .. } = Conditions::default();
        let (partitioned, min_support, max_len, known, first, cuts) = Default::default();
        Self {
            partitioned,
            min_support,
            min_len,
            max_len,
            t_norm,
            known,
            disjoint: true,
            first,
            cuts,
        }
    }
}

impl ConditionSettings {
    /// The conditions made of these `predicates`.
    pub(super) fn of(&self, predicates: Select) -> Conditions {
        let conditions = Conditions::of(predicates)
            .min_support(self.min_support.unwrap_or(0.0))
            .min_len(self.min_len)
            .max_len(self.max_len.unwrap_or(usize::MAX))
            .t_norm(self.t_norm)
            .disjoint(if self.disjoint { Disjoint::ByName } else { Disjoint::None })
            .max_results(self.first);
        self.known.iter().fold(conditions, |conditions, known| conditions.exclude(&known.0))
    }

    /// The checked partition, unless the table needs none.
    pub(super) fn partition(&self, method: Method) -> Result<Option<Partition>> {
        let partition = self.cuts.partition(method);
        let reason = message!(
            "{} cannot be used with settings for partitioning, such as {}",
            setting("partitioned").switch(true),
            setting("breaks")
        );
        require(!self.partitioned || partition == Partition::default(), reason)?;
        partition.check()?;
        Ok((!self.partitioned).then_some(partition))
    }
}

/// The settings of a search that calls a closure for each condition of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableConditions {
    /// The columns or predicates that conditions are made of; all by default.
    pub condition: Option<Vec<String>>,
    /// Those to count within each condition; none by default.
    pub focus: Vec<String>,
    /// The greatest share of the rows in which a condition holds.
    pub max_support: Option<f64>,
    /// See [`Dig::min_focus_support`](field@Dig::min_focus_support).
    pub min_focus_support: f64,
    /// The same as a share of the condition's rows.
    pub min_conditional_focus_support: f64,
    /// Skip the conditions that are left without a focus.
    pub filter_empty_foci: bool,
    /// What numbers become.
    pub method: Method,
    /// The other bounds on conditions.
    pub conditions: ConditionSettings,
}

impl TableConditions {
    /// The search, unless a setting is wrong for any table.
    pub fn check(&self) -> Result<CheckedDig> {
        self.conditions.partition(self.method)?;
        let conditions = self.conditions.of(chosen(&self.condition));
        let dig = Dig::new(conditions.max_support(self.max_support.unwrap_or(1.0)))
            .focus(Select::of(&self.focus))
            .min_focus_support(self.min_focus_support)
            .min_conditional_focus_support(self.min_conditional_focus_support)
            .filter_empty_foci(self.filter_empty_foci);
        Ok(dig.check()?)
    }

    /// The predicates of `table`, on which the search runs.
    pub fn predicates(&self, table: Table, context: &Context) -> Result<Table> {
        partition::predicates(table, self.conditions.partition(self.method)?.as_ref(), context)
    }
}
