//! Association rules of a table, crisp or fuzzy.

use std::fmt;
use std::ops::Deref;

use cooccur_dig::{CheckedAssociations, Statistics};
use cooccur_message::{Message, counted, message, quoted, setting};
use cooccur_output::{Listing, aligned};
use cooccur_patterns::{CheckedNarrowing, Count, Kind, Patterns, Schema, Sink, Sort};
use cooccur_patterns::{Column, Measure, Threshold, View};
use cooccur_table::{Method, Partition, RowSet, Table, group_of};
use serde::{Deserialize, Serialize};

use super::{ConditionSettings, chosen, partition};
#[cfg(feature = "clap")]
use crate::parsers::as_option;
use crate::selection::with_shared_fields;
use crate::{
    Bounds, Columns, Context, Error, Result, Selection, ShuffleCheck, ShuffleCounts, Subject,
};

with_shared_fields! {
    /// The settings of `dig rules`.
    #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
    #[cfg_attr(feature = "clap", derive(clap::Args))]
    #[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
    #[serde(default, deny_unknown_fields)]
    #[non_exhaustive]
    pub struct TableRules {
        /// The columns or predicates for the left side; all by default.
        #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
        pub antecedent: Option<Vec<String>>,
        /// The columns or predicates for the right side; all by default.
        #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
        pub consequent: Option<Vec<String>>,
        /// With one column on the right side, keep the rows where it is missing, as nuggets does.
        #[cfg_attr(feature = "clap", arg(long))]
        pub keep_unknown: bool,
        /// The least confidence of a rule.
        #[cfg_attr(feature = "clap", arg(long, value_name = "C"))]
        #[cfg_attr(feature = "clap", arg(default_value_t = Self::default().min_confidence))]
        pub min_confidence: f64,
        /// The least share of the rows in which the left side holds.
        #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
        pub min_coverage: Option<f64>,
        /// Bounds on any other column.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub bounds: Bounds,
        ..redundancy,
        ..order,
        /// Also search shuffled copies, and say how many results chance alone gives.
        #[cfg_attr(feature = "clap", arg(long))]
        pub check: bool,
        /// The copies of that check.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub shuffles: ShuffleCheck,
        /// What numbers become: crisp (intervals), dummy (each value), or triangle or raisedcos (fuzzy
        /// sets).
        #[cfg_attr(feature = "clap", arg(long, value_name = "M", help_heading = "Partitioning"))]
        #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().method)))]
        pub method: Method,
        /// The bounds on left sides.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub conditions: ConditionSettings,
        /// What is shown of each rule.
        #[cfg_attr(feature = "clap", command(flatten))]
        pub columns: Columns,
    }
}

/// A [`TableRules`] that is ready to run on a table of predicates.
#[derive(Debug)]
pub struct RulesPlan<'a> {
    settings: &'a TableRules,
    predicates: Table,
    search: CheckedAssociations,
    narrowing: CheckedNarrowing,
    view: View,
    context: &'a Context,
}

/// Rules of a table, with the settings `S` that found them. It can be used as its [`Patterns`].
///
/// It prints as the table that the command shows, and serialises with its settings.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FoundRules<S = TableRules> {
    /// The search that found them.
    pub settings: S,
    /// What shuffled copies gave, if the settings ask for a check.
    pub chance: Option<ShuffleCounts>,
    /// The rules.
    pub patterns: Patterns,
    /// The columns that the settings ask for.
    #[serde(skip)]
    pub view: View,
}

impl<S> Deref for FoundRules<S> {
    type Target = Patterns;

    fn deref(&self) -> &Patterns {
        &self.patterns
    }
}

impl<S> fmt::Display for FoundRules<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&aligned::text(&Listing::patterns(&self.patterns, &self.view)))
    }
}

impl TableRules {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<()> {
        let any_rules = Schema::new(Kind::Rules, Default::default());
        self.conditions.partition(self.method)?;
        self.search(None)?;
        self.selection().check(&any_rules)?;
        self.columns.view(View::new(&any_rules))?;
        self.shuffles.check()
    }

    /// Partitions `table`, and checks the settings against its predicates. The plan can collect,
    /// stream or count the rules.
    pub fn plan<'a>(&'a self, mut table: Table, context: &'a Context) -> Result<RulesPlan<'a>> {
        self.check()?;
        let (partition, selection) = (self.conditions.partition(self.method)?, self.selection());
        if let Some((column, known)) = self.known_outcomes(&table, partition.as_ref()) {
            context.inform(message!(
                "Left out {} where {} is missing; {} counts them as false",
                counted(table.rows() - known.count(), "row"),
                quoted(&column),
                setting("keep_unknown").switch(true),
            ));
            table = table.take(&Vec::from_iter(known.iter()));
        }
        let predicates = partition::predicates(table, partition.as_ref(), context)?;
        let search = self.search(self.default_support(predicates.rows(), context))?;
        let schema = search.schema(&predicates)?;
        let narrowing = selection.after_search().check(&schema).map_err(Error::usage)?;
        let view = self.columns.view(View::new(&schema).with(selection.columns()))?;
        Ok(RulesPlan { settings: self, predicates, search, narrowing, view, context })
    }

    /// Plans the search and collects its rules, with the check against chance if it is asked for.
    pub fn run(&self, table: Table, context: &Context) -> Result<FoundRules> {
        self.plan(table, context)?.collect()
    }

    fn search(&self, default_support: Option<f64>) -> Result<CheckedAssociations> {
        let antecedents = self
            .conditions
            .of(chosen(&self.antecedent))
            .min_support(self.min_coverage.unwrap_or(0.0));
        let rules = antecedents.rules().consequent(chosen(&self.consequent));
        Ok(rules
            .min_support(self.conditions.min_support.or(default_support).unwrap_or(0.0))
            .min_confidence(self.min_confidence)
            .check()?)
    }

    /// The least support of the strongest rules, if no setting bounds how often a rule holds.
    /// Without one, they would be those that hold in a row or two.
    fn default_support(&self, rows: usize, context: &Context) -> Option<f64> {
        let is_frequency = |column: Column| {
            matches!(column, Column::Count | Column::LhsCount)
                || [Column::SUPPORT, Measure::Coverage.into()].contains(&column)
        };
        let is_by_strength = |sort: Sort| {
            sort.descending
                && matches!(sort.column, Column::Measure(it) if it != Measure::FisherP)
                && !is_frequency(sort.column)
        };
        let is_bounded = self.conditions.min_support.or(self.min_coverage).is_some()
            || self.bounds.thresholds().iter().any(|it| is_frequency(it.column));
        if is_bounded || self.top.is_none() || !self.selection().order().is_some_and(is_by_strength)
        {
            return None;
        }
        let least = (rows as f64).sqrt().ceil();
        context.inform(message!(
            "Ranking the rules that hold in at least {}, the square root of all; {} sets another \
             bound, or with 0 none",
            counted(least as u64, "row"),
            setting("min_support"),
        ));
        Some(least / rows.max(1) as f64)
    }

    fn selection(&self) -> Selection {
        let Self { drop_redundant, sort, reverse, top, .. } = *self;
        Selection {
            bounds: self.bounds.clone(),
            drop_redundant,
            sort,
            reverse,
            top,
            ..Selection::default()
        }
    }

    /// The one column that all consequents come from, and the rows where it is known, if those are
    /// not all. A fault of the settings is left for the search to report.
    fn known_outcomes(
        &self,
        table: &Table,
        partition: Option<&Partition>,
    ) -> Option<(String, RowSet)> {
        let patterns = self.consequent.as_ref().filter(|_| !self.keep_unknown)?;
        if patterns.iter().any(|it| it.ends_with("=NA") && !it.starts_with('!')) {
            return None;
        }
        let made = partition
            .map(|it| Partition { na: true, ..it.clone() }.apply(table))
            .transpose()
            .ok()?;
        let predicates = made.as_ref().unwrap_or(table);
        let consequents = predicates.select(&chosen(&self.consequent)).ok()?;
        let consequents =
            Vec::from_iter(consequents.into_iter().map(|at| &predicates.columns()[at]));
        let group = group_of(&consequents.first()?.name);
        let known = match predicates.predicate(&format!("{group}=NA")) {
            Ok(missing) => !missing.yes(),
            Err(_) => consequents[0].values.known(),
        };
        let is_one_column = consequents.iter().all(|it| group_of(&it.name) == group);
        (is_one_column && (1..table.rows()).contains(&known.count())).then(|| (group.into(), known))
    }
}

impl RulesPlan<'_> {
    /// The columns that the settings ask for.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The rules in memory, with the check against chance if it is asked for.
    pub fn collect(&self) -> Result<FoundRules> {
        let patterns = self.find()?;
        let chance = self.settings.check.then(|| self.chance(&patterns)).transpose()?;
        Ok(FoundRules {
            settings: self.settings.clone(),
            chance,
            patterns,
            view: self.view.clone(),
        })
    }

    /// Hands the rules to `sink`, and returns their number and the check. Unless the settings sort
    /// or compare rules, that takes bounded memory.
    pub fn stream<S: Sink<Error: Into<Error>>>(
        &self,
        sink: &mut S,
    ) -> Result<(u64, Option<ShuffleCounts>)> {
        let control = self.context.control();
        if !self.narrowing.keeps_all() {
            let found = self.collect()?;
            found.send_to(sink, control)?;
            return Ok((found.len() as u64, found.chance));
        }
        let dug = self.search.mine_into(&self.predicates, sink, control)?;
        self.explain_if_none(dug.found, dug.statistics);
        let count = |seed| {
            let copy = self.predicates.shuffled(seed);
            Ok(self.search.mine_into(&copy, &mut Count::default(), control)?.found as usize)
        };
        let chance =
            || ShuffleCounts::of(Subject::Table, dug.found as usize, self.settings.shuffles, count);
        Ok((dug.found, self.settings.check.then(chance).transpose()?))
    }

    /// The number of rules, and the check.
    pub fn count(&self) -> Result<(u64, Option<ShuffleCounts>)> {
        self.stream(&mut Count::default())
    }

    /// What to say after a run that gave some rules, `found` of them.
    pub fn summary(&self, found: u64) -> Message {
        let is_cut = self.settings.top.is_some_and(|top| top as u64 == found);
        message!(
            "{} {}, untested; {} says how many chance gives",
            if is_cut { "Kept the first" } else { "Found" },
            counted(found, "rule"),
            setting("check").switch(true),
        )
    }

    fn find(&self) -> Result<Patterns> {
        let dug =
            self.search.mine_narrowed(&self.predicates, &self.narrowing, self.context.control())?;
        self.explain_if_none(dug.found.len() as u64, dug.statistics);
        Ok(dug.found)
    }

    /// Searches shuffled copies. Where only the top rules were kept, theirs must be as strong.
    fn chance(&self, found: &Patterns) -> Result<ShuffleCounts> {
        let mut narrowing = self.settings.selection().after_search();
        let last = found.iter().last().filter(|_| narrowing.top == Some(found.len()));
        if let (Some(Sort { column, descending }), Some(last)) = (narrowing.sort, last)
            && !column.value_type().is_list()
            && let value = column.for_schema(found.schema()).number(&last)
            && !value.is_nan()
        {
            let bound = if descending { Threshold::at_least } else { Threshold::at_most };
            narrowing.thresholds.push(bound(column, value));
        }
        let is_as_strong = narrowing.check(found.schema()).map_err(Error::usage)?;
        ShuffleCounts::of(Subject::Table, found.len(), self.settings.shuffles, |seed| {
            let copy = self.predicates.shuffled(seed);
            let top = self.search.mine_narrowed(&copy, &self.narrowing, self.context.control())?;
            Ok(is_as_strong.apply(&top.found).len())
        })
    }

    fn explain_if_none(&self, found: u64, statistics: Statistics) {
        let [support, confidence] = ["min_support", "min_confidence"].map(setting);
        match (found, statistics.visited) {
            (0, 0) => self
                .context
                .warn(message!("no consequent is frequent enough, even alone. Lower {}", support)),
            (0, _) => self.context.warn(message!(
                "no rule meets the limits. Lower {}, {} or another bound, or allow other lengths",
                confidence,
                support
            )),
            _ => {}
        }
    }
}
