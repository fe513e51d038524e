//! The statistics of given queries.

use cooccur_input::Source;
use cooccur_message::{counted, message, setting};
use cooccur_redescribe::{MAX_OVERLAP, NullModel, Scoring, Unknowns, Views};
use cooccur_siren::{Entry, SirenField};
use cooccur_table::Predicate;
use serde::{Deserialize, Serialize};

use super::RedescriptionList;
use crate::error::require;
#[cfg(feature = "clap")]
use crate::parsers::{as_option, one_of};
use crate::{Arrangement, Context, Error, Result};

/// Which redescriptions of a list are given, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "Results"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ListSettings {
    /// Disable each result that overlaps one above it in variables and rows.
    #[cfg_attr(feature = "clap", arg(long))]
    pub non_redundant: bool,
    /// The overlap above which it does so; 0.5 by default.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    pub max_overlap: Option<f64>,
    /// Give disabled results too, with a column that marks them.
    #[cfg_attr(feature = "clap", arg(long = "all"))]
    pub keep_disabled: bool,
    /// Add the rows of each support set.
    #[cfg_attr(feature = "clap", arg(long))]
    pub support: bool,
    /// Write queries with ∧, ∨, ¬ and ≤.
    #[cfg_attr(feature = "clap", arg(long))]
    pub unicode: bool,
    /// The results and the columns to give, such as `acc`, `pval`, `card_Exx` and `supp_Exx`.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub arrangement: Arrangement,
}

impl ListSettings {
    /// The overlap above which a result is disabled, if any is.
    pub(super) fn overlap(&self) -> Option<f64> {
        self.max_overlap.or(self.non_redundant.then_some(MAX_OVERLAP))
    }

    /// The fields that these `names` stand for.
    pub(super) fn fields<'a>(
        names: impl IntoIterator<Item = &'a String>,
    ) -> Result<Vec<SirenField>> {
        let unknown =
            |name: &str, hint: &str| Error::usage(format!("there is no column {name:?}; {hint}"));
        names.into_iter().map(|name| name.parse().map_err(|hint| unknown(name, hint))).collect()
    }
}

/// The settings of `redescribe eval`, which a search has too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Evaluation {
    /// How accuracy counts the rows for which a query is unknown.
    #[cfg_attr(feature = "clap", arg(long, value_name = "HOW", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = one_of(&Unknowns::NAMED)))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().unknowns)))]
    pub unknowns: Unknowns,
    /// Chance, for p-values: independent queries, random sets of their sizes, or independent
    /// literals.
    #[cfg_attr(feature = "clap", arg(long, value_name = "MODEL", ignore_case = true))]
    #[cfg_attr(feature = "clap", arg(value_parser = one_of(&NullModel::NAMED)))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().p_value)))]
    pub p_value: NullModel,
    /// Siren's own statistics and search: p-values count the rows where a query is unknown, and
    /// mining seeks accuracy alone, with no permutations.
    #[cfg_attr(feature = "clap", arg(long))]
    pub siren: bool,
    /// What to give.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub list: ListSettings,
}

impl Evaluation {
    /// Fails on settings that are wrong for any tables.
    pub fn check(&self) -> Result<()> {
        let is_share = self.list.overlap().is_none_or(|most| (0.0..=1.0).contains(&most));
        require(is_share, message!("{} must be from 0 to 1", setting("max_overlap")))?;
        let Arrangement { sort, columns, .. } = &self.list.arrangement;
        ListSettings::fields(sort.iter().chain(columns.iter().flatten()))?;
        self.list.arrangement.check()
    }

    /// How accuracy and p-values are computed.
    pub fn scoring(&self) -> Scoring {
        Scoring { unknowns: self.unknowns, null_model: self.p_value, siren: self.siren }
    }

    /// Reads a file of queries, and computes their statistics.
    pub fn run(
        &self,
        queries: &Source,
        encoding: Option<&str>,
        views: Views,
        context: &Context,
    ) -> Result<RedescriptionList> {
        self.check()?;
        let entries = cooccur_siren::read(queries, encoding, &views, self.scoring())?;
        if entries.is_empty() {
            context.warn(format!("{queries} has no queries below its header"));
        }
        if let Some((entry, column, label)) =
            entries.iter().find_map(|it| absent_category(it, &views))
        {
            context.warn(format!(
                "{entry} names the category {label:?}, which no row of {column:?} has"
            ));
        }
        let disabled = entries.iter().filter(|entry| !entry.enabled).count();
        if disabled > 0 {
            context.inform(message!(
                "{} disables {}; {} lists those too.",
                queries.to_string(),
                counted(disabled, "line"),
                setting("keep_disabled").switch(true)
            ));
        }
        RedescriptionList::new(entries, views, self, context)
    }
}

/// The entry's id, a variable, and a category of it that is not in the data.
fn absent_category<'a>(entry: &'a Entry, views: &'a Views) -> Option<(&'a str, &'a str, &'a str)> {
    let on = |side: usize| {
        entry.redescription.queries()[side].literals().into_iter().find_map(|literal| {
            let column = &views.table(side).columns()[literal.variable];
            let Predicate::OneOf(labels) = &literal.predicate else { return None };
            let levels = column.categories().ok()?.levels();
            let absent = labels.iter().find(|label| !levels.contains(label))?;
            Some((entry.id.as_str(), column.name.as_str(), absent.as_str()))
        })
    };
    on(0).or_else(|| on(1))
}
