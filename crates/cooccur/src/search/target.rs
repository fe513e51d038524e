//! `mine` with a target: what goes with an outcome in a table.

use std::fmt;
use std::sync::Arc;

use cooccur_dig::{CheckedTarget, Effect, Subgroup, Subgroups, Target, TargetError};
use cooccur_input::{Frequencies, ReadOptions, TableOptions};
use cooccur_message::{Message, counted, grouped, listed, message, quoted, setting};
use cooccur_output::{Listing, aligned};
use cooccur_patterns::{Column, Evidence, Kind, Pattern, Patterns, Schema, View};
use cooccur_table::{Select, Table, group_of};
use cooccur_transactions::Dictionary;
use serde::{Deserialize, Serialize};

use super::Search;
use super::means::Means;
use crate::error::require;
use crate::{Arranged, Arrangement, Context, Error, Result, Selection, ShuffleCounts, Subject};

/// The results that are chosen before a selection sorts or filters them.
const MOST_CHOSEN: usize = 1000;

/// The settings of a search for what goes with an outcome.
///
/// ```
/// use cooccur::dig::{Column, Table};
/// use cooccur::{Context, Search};
///
/// let table = Table::new(vec![
///     Column::of_numbers("age", (20..90).map(f64::from)),
///     Column::of_booleans("retired", (20..90).map(|age| age > 65)),
/// ])?;
/// let found = Search::target("retired=T").run(&table, &Context::default())?;
/// assert!(found.to_string().contains("age>65"));
/// # Ok::<(), cooccur::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = "An outcome in a table"))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Targeting {
    /// Read the file as a table, and find the conditions that go with this column, or with one of
    /// its values.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN[=VALUE]"))]
    pub target: Option<String>,
    /// With a target: the largest p-value of a result, corrected for the whole search.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().max_p))]
    pub max_p: f64,
    /// With a target: also list the conditions that add nothing to those above them.
    #[cfg_attr(feature = "clap", arg(long))]
    pub keep_similar: bool,
    /// With a target: use only these columns, by names or patterns such as 'leaf*', or all but
    /// '!id'.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
    pub select: Vec<String>,
    /// With a target: columns that hold labels although they look like numbers.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
    pub categorical: Vec<String>,
}

impl Default for Targeting {
    fn default() -> Self {
        let Target { max_p, keep_similar, .. } = Target::default();
        Self { target: None, max_p, keep_similar, select: Vec::new(), categorical: Vec::new() }
    }
}

/// What goes with an outcome. It prints as the table that the command shows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Targeted {
    /// The search that found it.
    pub settings: Search<Targeting>,
    /// The significant conditions, listed or not. Those that differ only in cuts count as one.
    pub significant: usize,
    /// What copies with a shuffled outcome gave, if the settings ask for a check.
    pub chance: Option<ShuffleCounts>,
    /// The conditions that are listed.
    pub results: TargetResults,
    /// Whether the list is as long as `top` allows.
    pub(crate) is_cut: bool,
    /// The rows whose outcome is known.
    pub(crate) rows: usize,
}

/// The results for either kind of target.
#[derive(Clone, Debug)]
pub enum TargetResults {
    /// Rules that predict a value, and the columns that the settings ask for.
    Rules(Patterns, View),
    /// Conditions under which the mean differs.
    Means(Arranged<Means>),
}

impl Targeted {
    /// How many conditions there are and why not all are listed, unless there is none.
    pub fn summary(&self) -> Option<Message> {
        let listed = match &self.results {
            TargetResults::Rules(patterns, _) => patterns.len(),
            TargetResults::Means(means) => cooccur_output::Sheet::rows(means),
        };
        let found = message!("Found {}", counted(self.significant, "significant condition"));
        let (more, similar) = (self.significant.saturating_sub(listed), setting("keep_similar"));
        let others = match more {
            _ if listed == 0 => return None,
            0 => return Some(found),
            _ if self.is_cut => message!("a larger {} may list more", setting("top")),
            _ if self.settings.method.keep_similar => "they miss a bound".into(),
            _ => message!("{} lists those that add nothing new", similar.switch(true)),
        };
        Some(message!(
            "{}: these {} and {} more; {}",
            found,
            grouped(listed),
            grouped(more),
            others
        ))
    }
}

impl fmt::Display for Targeted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.results {
            TargetResults::Rules(rules, view) => {
                f.write_str(&aligned::text(&Listing::patterns(rules, view)))
            }
            TargetResults::Means(means) => means.fmt(f),
        }
    }
}

impl<M: Default> Search<M> {
    /// The same selection and check, for a search of a table with this `method`.
    pub fn targeted(self, method: Targeting) -> Search<Targeting> {
        let Self { check, shuffles, selection, columns, .. } = self;
        Search { check, shuffles, selection, columns, method, ..Search::default() }
    }
}

impl Search<Targeting> {
    /// A search for what goes with `COLUMN` or with `COLUMN=VALUE`.
    pub fn target(target: impl Into<String>) -> Self {
        Self {
            method: Targeting { target: Some(target.into()), ..Targeting::default() },
            ..Self::default()
        }
    }

    /// The search itself, unless a setting is wrong whatever the table.
    pub fn check(&self) -> Result<CheckedTarget> {
        let Self { method, selection, .. } = self;
        let needed = || Error::usage(message!("these settings need {}", setting("target")));
        let target = Target::new(method.target.as_ref().ok_or_else(needed)?);
        let any_rules = schema(Dictionary::default());
        selection.check(&any_rules)?;
        self.columns.view(View::new(&any_rules))?;
        self.shuffles.check()?;
        let most = match self.after_search() == Selection::default() {
            true => self.top(),
            false if method.keep_similar => usize::MAX,
            false => self.top().max(MOST_CHOSEN),
        };
        let search = (target.max_p(method.max_p).keep_similar(method.keep_similar).top(most))
            .max_len(selection.max_len)
            .min_count(selection.min_count.unwrap_or(1))
            .min_support(selection.min_support.unwrap_or(0.0))
            .min_confidence(selection.min_confidence.unwrap_or(0.0));
        Ok(search.check()?)
    }

    /// How to read the table, given the options of `mine` for reading.
    pub fn reading(&self, read: &ReadOptions) -> Result<TableOptions> {
        let Targeting { target, select, categorical, .. } = &self.method;
        let mut patterns = select.clone();
        if !select.is_empty() && !Select::of(select).starts_from_all() {
            patterns.extend(target.as_deref().map(|target| group_of(target).to_owned()));
        }
        let mut options = crate::dig::table_options(read, setting("target"), patterns)?;
        options.categorical = categorical.clone();
        Ok(options)
    }

    /// Finds the conditions, with the check against chance if it is asked for.
    pub fn run(&self, table: &Table, context: &Context) -> Result<Targeted> {
        let (search, control) = (self.check()?, context.control());
        let subgroups = search.mine(table, control)?;
        explain(&subgroups, table, context);
        let counting = (*search).clone().keep_similar(true).top(1).check()?;
        let count = |seed| {
            let mut columns = table.columns().to_vec();
            let outcome = &mut columns[table.position(&subgroups.target)?];
            *outcome = Table::new(vec![outcome.clone()])?.shuffled(seed).into_columns().remove(0);
            Ok(counting.mine(&Table::new(columns)?, control)?.significant)
        };
        let chance = self.check.then(|| {
            ShuffleCounts::of(Subject::Table, subgroups.significant, self.shuffles, count)
        });
        let chance = chance.transpose()?;

        let selection = self.after_search();
        let is_plain = selection == Selection::default();
        let (results, is_cut) = if subgroups.is_numeric {
            let arrangement = self.arrangement_of_means(&selection)?;
            let is_cut = subgroups.found.len() >= self.top();
            (TargetResults::Means(arrangement.apply(Means::new(&subgroups.found))?), is_cut)
        } else {
            let all = rules(&subgroups.found);
            let kept =
                if is_plain || all.is_empty() { all } else { selection.apply(&all, context)? };
            let first = kept.select(&Vec::from_iter(0..kept.len().min(self.top())));
            let usual = View::new(first.schema()).with(self.selection.columns());
            (TargetResults::Rules(first, self.columns.view(usual)?), kept.len() >= self.top())
        };
        Ok(Targeted {
            settings: self.clone(),
            significant: subgroups.significant,
            chance,
            results,
            is_cut,
            rows: subgroups.rows,
        })
    }

    fn top(&self) -> usize {
        self.selection.top.unwrap_or(Target::default().top)
    }

    /// What is left of the selection once the search has obeyed what it can, but for `top`.
    fn after_search(&self) -> Selection {
        let (max_len, min_count, min_support, min_confidence, top) = Default::default();
        Selection { max_len, min_count, min_support, min_confidence, top, ..self.selection.clone() }
    }

    /// A rule's lift stands for the mean. Nothing else that needs rules applies.
    fn arrangement_of_means(&self, rest: &Selection) -> Result<Arrangement> {
        let only_order =
            Selection { sort: rest.sort, reverse: rest.reverse, ..Selection::default() };
        let reason = message!(
            "a numeric target gives means and no rules, so of the bounds only {}, {} and {} apply, \
             and its columns are fixed",
            setting("min_count"),
            setting("min_support"),
            setting("max_len"),
        );
        let needs_rules = self.selection.min_confidence.is_some() || self.columns.columns.is_some();
        require(*rest == only_order && !needs_rules, reason)?;
        let sort =
            rest.sort.map(|it| if it.column == Column::LIFT { "mean" } else { it.column.name() });
        Ok(Arrangement {
            sort: sort.map(Into::into),
            reverse: rest.reverse,
            top: Some(self.top()),
            columns: None,
        })
    }
}

fn schema(dictionary: Dictionary) -> Schema {
    Schema { has_evidence: true, ..Schema::new(Kind::Rules, Arc::new(dictionary)) }
}

/// The expected count is that of independent sides, and the precision is 1 less the p-value.
fn rules(found: &[Subgroup]) -> Patterns {
    let (mut dictionary, mut rules) = (Dictionary::default(), Vec::new());
    for Subgroup { lhs, effect, p_value, .. } in found {
        if let Effect::Rule { rhs, counts } = effect {
            let lhs = Vec::from_iter(lhs.iter().map(|label| dictionary.intern(label)));
            let expected = f64::from(counts.lhs) * f64::from(counts.rhs) / f64::from(counts.rows);
            let evidence = Evidence { precision: 1.0 - p_value, expected, ..Evidence::default() };
            rules.push((lhs, [dictionary.intern(rhs)], *counts, Some(evidence)));
        }
    }
    let mut patterns = Patterns::new(schema(dictionary));
    for (lhs, rhs, counts, evidence) in &rules {
        patterns.push(Pattern { lhs, rhs, counts: *counts, evidence: *evidence });
    }
    patterns
}

/// Says what was left out, and why there is no result if there is none.
fn explain(found: &Subgroups, table: &Table, context: &Context) {
    let target = quoted(&found.target);
    if found.unknown > 0 {
        context.inform(message!(
            "Left out {} where {} is missing",
            counted(found.unknown, "row"),
            &target
        ));
    }
    if !found.skipped.is_empty() {
        let columns = listed(&found.skipped, 8);
        context.inform(message!("Skipped as constant, empty or too varied: {}", columns));
    }
    if found.is_shortened {
        context.warn(message!(
            "the table is large, so conditions have at most {}; {} takes longer and finds more",
            counted(found.max_len, "column"),
            setting("max_len").number(found.max_len + 1),
        ));
    }
    if found.significant == 0 {
        let frequencies = Frequencies::of(table).filter(|it| it.name != found.target);
        let advice = frequencies.map(|it| message!(". {}", it.advice()));
        context.warn(message!(
            "no condition on up to {} goes with {} more than chance explains in {}, at a corrected \
             p-value of {} ({}){}",
            counted(found.max_len, "column"),
            target,
            counted(found.rows, "row"),
            found.settings.max_p,
            setting("max_p"),
            advice.unwrap_or_default(),
        ));
    }
}

impl From<TargetError> for Error {
    fn from(error: TargetError) -> Self {
        match error {
            TargetError::Stopped(stopped) => stopped.into(),
            other => Self::table(other),
        }
    }
}
