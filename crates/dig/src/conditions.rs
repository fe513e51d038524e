//! Which conditions a search visits.

use std::str::FromStr;

use cooccur_table::{Select, Table, group_of};
use serde::{Deserialize, Serialize};

use crate::settings::setters;
use crate::{DigInputError, DigSettingError};

/// The conjunction of fuzzy predicates. On crisp ones all three are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TNorm {
    /// The product `a * b`.
    #[default]
    Goguen,
    /// The minimum.
    Goedel,
    /// Łukasiewicz's `max(0, a + b - 1)`.
    Lukas,
}

impl FromStr for TNorm {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name.to_lowercase().as_str() {
            "goguen" => Ok(Self::Goguen),
            "goedel" => Ok(Self::Goedel),
            "lukas" => Ok(Self::Lukas),
            _ => Err("the t-norms are goguen, goedel and lukas"),
        }
    }
}

/// Groups of predicates, of which a condition and its focus together use at most one each.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Disjoint {
    /// Predicates whose names agree up to the first `=`.
    #[default]
    ByName,
    /// Each predicate is alone in its group.
    None,
    /// The name of each column's group.
    Groups(Vec<String>),
}

impl Disjoint {
    /// The name of each column's group.
    pub(crate) fn of<'a>(&'a self, table: &'a Table) -> Result<Vec<&'a str>, DigInputError> {
        let columns = table.columns().len();
        match self {
            Self::ByName => Ok(table.names().map(group_of).collect()),
            Self::None => Ok(table.names().collect()),
            Self::Groups(groups) if groups.len() == columns => {
                Ok(groups.iter().map(String::as_str).collect())
            }
            Self::Groups(groups) => Err(DigInputError::Groups { groups: groups.len(), columns }),
        }
    }
}

/// Which conditions a search visits. A condition is a set of predicates, perhaps the empty one.
///
/// The default is every condition, however rare. Each method sets the field of its name, and all
/// limits are inclusive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Conditions {
    /// The columns that conditions are made of: Boolean ones, and numeric ones from 0 to 1.
    pub predicates: Select,
    /// The fewest predicates in a condition.
    pub min_len: usize,
    /// The most predicates in a condition.
    pub max_len: usize,
    /// The least share of the rows that a condition holds for.
    pub min_support: f64,
    /// The greatest such share. Extensions of more frequent conditions are still visited.
    pub max_support: f64,
    /// The predicates that do not combine.
    pub disjoint: Disjoint,
    /// Known implications, by predicate name: the last of each follows from all before it.
    #[serde(rename = "known")]
    pub excluded: Vec<Vec<String>>,
    /// The conjunction of fuzzy predicates.
    pub t_norm: TNorm,
    /// The number of results after which the search succeeds. It then uses one thread, so that it
    /// does no more than that.
    #[serde(rename = "first")]
    pub max_results: Option<u64>,
}

impl Default for Conditions {
    fn default() -> Self {
        Self::of(Select::All)
    }
}

impl Conditions {
    /// All conditions made of these predicates.
    pub fn of(predicates: Select) -> Self {
        Self {
            predicates,
            min_len: 0,
            max_len: usize::MAX,
            min_support: 0.0,
            max_support: 1.0,
            disjoint: Disjoint::ByName,
            excluded: Vec::new(),
            t_norm: TNorm::Goguen,
            max_results: None,
        }
    }

    setters! {
        min_len: usize,
        max_len: usize,
        min_support: f64,
        max_support: f64,
        disjoint: Disjoint,
        t_norm: TNorm,
        max_results: Option<u64>,
    }

    /// Declares that the last of these predicates follows from the others, or always holds if it is
    /// alone. Implications chain.
    ///
    /// A condition is then skipped if one of its predicates follows from the rest, and a focus is
    /// dropped if it follows from the condition.
    #[must_use]
    pub fn exclude(mut self, implication: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.excluded.push(implication.into_iter().map(Into::into).collect());
        self
    }

    pub(crate) fn check(&self) -> Result<(), DigSettingError> {
        DigSettingError::check_share("min_support", self.min_support)?;
        DigSettingError::check_share("max_support", self.max_support)?;
        let faults = [
            (self.min_len > self.max_len, DigSettingError::Crossed("min_len", "max_len")),
            (
                self.min_support > self.max_support,
                DigSettingError::Crossed("min_support", "max_support"),
            ),
            (self.max_results == Some(0), DigSettingError::NoResults("first")),
            (self.excluded.iter().any(Vec::is_empty), DigSettingError::EmptyExclusion),
        ];
        faults.into_iter().find(|(holds, _)| *holds).map_or(Ok(()), |(_, fault)| Err(fault))
    }
}
