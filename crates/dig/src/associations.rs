//! Association rules, as a use of the search.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use cooccur_patterns::{CheckedNarrowing, Column, Control, Counts, Kind, Pattern, Patterns};
use cooccur_patterns::{Schema, Sink, Sort, TopBar};
use cooccur_table::{Select, Table};
use serde::{Deserialize, Serialize};

use crate::collect::collect;
use crate::plan::Plan;
use crate::settings::{checked, setters};
use crate::{Condition, Conditions, Contingency, Dig, DigError, Dug, Focus};
use crate::{DigInputError, DigSettingError, walk};

/// A search for rules `antecedent => consequent`, where the consequent is one predicate.
///
/// Each method sets the field of its name.
///
/// ```
/// use cooccur_dig::{Conditions, Control, TNorm};
/// use cooccur_table::{Column, Table, Values};
///
/// let table = Table::new(vec![
///     Column::new("warm", Values::Numeric(vec![1.0, 0.5, 0.0, 0.5])),
///     Column::new("busy", Values::Numeric(vec![1.0, 0.75, 0.75, 0.25])),
/// ])?;
/// let search = Conditions::default().t_norm(TNorm::Goedel).rules();
/// let rules = search.min_confidence(0.8).check()?.mine(&table, &Control::new())?.found;
/// assert_eq!((rules.len(), &*rules[0].antecedent, rules[0].consequent), (1, &[0][..], 1));
/// assert_eq!(rules[0].confidence(), 0.875);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Associations {
    /// The antecedents. Their support is a rule's coverage, and their `max_results` counts rules.
    pub antecedents: Conditions,
    /// The predicates that may be consequents; all by default.
    pub consequent: Select,
    /// The least share of all rows in which both sides hold.
    pub min_support: f64,
    /// The least share of the antecedent's rows in which the consequent holds.
    pub min_confidence: f64,
}

/// An association rule between the columns of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Association {
    /// The positions of the predicates on the left, in search order.
    pub antecedent: Arc<[usize]>,
    /// The position of the predicate on the right.
    pub consequent: usize,
    /// How the two sides occur together.
    pub counts: Contingency,
    rows: f64,
}

impl Association {
    /// The share of all rows in which both sides hold.
    pub fn support(&self) -> f64 {
        self.counts.pp / self.rows
    }

    /// The share of all rows in which the antecedent holds.
    pub fn coverage(&self) -> f64 {
        (self.counts.pp + self.counts.pn) / self.rows
    }

    /// The share of all rows in which the consequent holds.
    pub fn consequent_support(&self) -> f64 {
        (self.counts.pp + self.counts.np) / self.rows
    }

    /// The share of the antecedent's rows in which the consequent holds; 0 if there are none.
    pub fn confidence(&self) -> f64 {
        let Contingency { pp, pn, .. } = self.counts;
        if pp > 0.0 { pp / (pp + pn) } else { 0.0 }
    }

    /// The confidence as a multiple of the consequent's support.
    pub fn lift(&self) -> f64 {
        self.confidence() / self.consequent_support()
    }
}

impl Conditions {
    /// A search for all rules that have these conditions as their antecedents.
    pub fn rules(self) -> Associations {
        let consequent = Select::All;
        Associations { antecedents: self, consequent, min_support: 0.0, min_confidence: 0.0 }
    }
}

impl Associations {
    setters! { consequent: Select, min_support: f64, min_confidence: f64 }

    /// Fails on settings that are wrong for any table.
    pub fn check(self) -> Result<CheckedAssociations, DigSettingError> {
        DigSettingError::check_share("min_support", self.min_support)?;
        DigSettingError::check_share("min_confidence", self.min_confidence)?;
        DigSettingError::check_share("min_coverage", self.antecedents.min_support)?;
        self.antecedents.check()?;
        Ok(CheckedAssociations(self))
    }

    fn dig(&self) -> Dig {
        Dig::new(self.antecedents.clone())
            .focus(self.consequent.clone())
            .min_focus_support(self.min_support)
            .min_conditional_focus_support(self.min_confidence)
            .filter_empty_foci(true)
    }

    /// The first `wanted` consequents of a condition. One that never holds has no confidence.
    fn consequents<'a>(&self, condition: &Condition<'a>, wanted: u64) -> &'a [Focus<'a>] {
        let is_vacuous = condition.sum() == 0.0 && self.min_confidence > 0.0;
        let len = if is_vacuous { 0 } else { wanted.min(condition.foci().len() as u64) };
        &condition.foci()[..len as usize]
    }
}

checked!(CheckedAssociations(Associations));

impl CheckedAssociations {
    /// Lists the rules of a table of predicates, in search order.
    pub fn mine(
        &self,
        table: &Table,
        control: &Control,
    ) -> Result<Dug<Vec<Association>, Associations>, DigError> {
        let (dig, rows) = (self.dig(), table.rows() as f64);
        let dug = collect(&Plan::new(&dig, table)?, control, |condition, wanted, rules| {
            let antecedent: Arc<[usize]> = condition.columns().collect();
            let consequents = self.consequents(condition, wanted);
            rules.extend(consequents.iter().map(|&Focus { column, counts, .. }| Association {
                antecedent: Arc::clone(&antecedent),
                consequent: column,
                counts,
                rows,
            }));
            Ok::<_, Infallible>(consequents.len() as u64)
        })?;
        Ok(dug.with(self.0.clone(), |rules| rules))
    }

    /// What a sink must know of the rules of `table`. Their items are its columns.
    pub fn schema(&self, table: &Table) -> Result<Schema, DigInputError> {
        let unit = Plan::new(&self.dig(), table)?.unit();
        let dictionary = Arc::new(table.names().collect());
        Ok(Schema { unit, ..Schema::new(Kind::Rules, dictionary) })
    }

    /// Streams the rules to a sink, such as a writer, and returns their number.
    pub fn mine_into<S: Sink>(
        &self,
        table: &Table,
        sink: &mut S,
        control: &Control,
    ) -> Result<Dug<u64, Associations>, DigError<S::Error>> {
        self.stream(table, None, sink, control)
    }

    /// The rules that a `narrowing` keeps.
    ///
    /// If that is only the top ones, memory follows their number and no limit on results applies.
    /// Where the strongest by a measure come first, the search also skips all that cannot rank.
    pub fn mine_narrowed(
        &self,
        table: &Table,
        narrowing: &CheckedNarrowing,
        control: &Control,
    ) -> Result<Dug<Patterns, Associations>, DigError> {
        let (mut collector, is_bounded) = (narrowing.collector(), narrowing.is_bounded());
        let is_by_strength = |sort: Sort| {
            sort == Sort::by(sort.column)
                && matches!(sort.column, Column::Count | Column::Measure(_))
        };
        // Skipping would change which rules are the first ones.
        let may_skip =
            narrowing.sort().is_none_or(is_by_strength) && self.antecedents.max_results.is_none();
        let bar = (is_bounded && may_skip).then(|| collector.bar());
        let control = control.clone().max_results(control.limit().filter(|_| !is_bounded));
        let dug = self.stream(table, bar, &mut collector, &control)?;
        Ok(dug.with(self.0.clone(), |_| collector.finish()))
    }

    fn stream<S: Sink>(
        &self,
        table: &Table,
        bar: Option<TopBar>,
        sink: &mut S,
        control: &Control,
    ) -> Result<Dug<u64, Associations>, DigError<S::Error>> {
        let dig = self.dig();
        let plan = Plan { bar, ..Plan::new(&dig, table)? };
        let (unit, sent) = (plan.unit(), AtomicU64::new(0));
        let dug = walk::run(&plan, sink, control, |condition, wanted, emitter| {
            let lhs = Vec::from_iter(condition.columns().map(|column| column as u32));
            let consequents = self.consequents(condition, wanted);
            for &Focus { column, counts: Contingency { pp, np, .. }, .. } in consequents {
                let counts =
                    Counts::of_sums([pp, condition.sum(), pp + np], plan.rows as u32, unit);
                let rule = Pattern { lhs: &lhs, rhs: &[column as u32], counts, evidence: None };
                emitter.push(&rule.into())?;
            }
            sent.fetch_add(consequents.len() as u64, Relaxed);
            Ok(consequents.len() as u64)
        })?;
        Ok(dug.with(self.0.clone(), |()| sent.into_inner()))
    }
}
