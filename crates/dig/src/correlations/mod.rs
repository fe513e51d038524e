//! Correlations within conditions, as a use of the search.

mod kendall;
mod spearman;
mod test;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Arc;

use cooccur_patterns::Control;
use cooccur_table::{ColumnKind, Select, Table};

pub use test::{Alternative, Coefficient, CorrelationTest, Tested};

use serde::{Deserialize, Serialize};

use crate::collect::collect;
use crate::plan::{Plan, Truths};
use crate::settings::{checked, setters};
use crate::{Conditions, Dig, DigError, DigInputError, DigSettingError, Dug};

/// A search that tests the correlation of pairs of numeric columns within each condition.
///
/// Each method sets the field of its name.
///
/// ```
/// use cooccur_dig::{Conditions, Control, Correlations};
/// use cooccur_table::{Column, Table, Values};
///
/// let late = [false, false, false, true, true, true].map(Some);
/// let table = Table::new(vec![
///     Column::new("late", Values::Boolean(late.into_iter().collect())),
///     Column::new("x", Values::Numeric(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0])),
///     Column::new("y", Values::Numeric(vec![1.0, 2.0, 3.0, 3.0, 2.0, 1.0])),
/// ])?;
/// let dug = Correlations::new(Conditions::default()).check()?.mine(&table, &Control::new())?;
/// assert!(dug.found.iter().map(|found| found.tested.estimate).eq([0.0, -1.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Correlations {
    /// The conditions, which must be crisp. [`Select::All`] stands for the Boolean columns, and
    /// `max_results` counts conditions.
    pub conditions: Conditions,
    /// The first variables. [`Select::All`], the default, stands for the numeric columns that
    /// are not predicates of the conditions.
    pub x: Select,
    /// The second variables, likewise. Pairs within a disjoint group, and mirror images of earlier
    /// pairs, are left out.
    pub y: Select,
    /// The test.
    pub test: CorrelationTest,
}

/// The correlation of two columns within a condition.
#[derive(Clone, Debug, PartialEq)]
pub struct Correlation {
    /// The positions of the condition's predicates, in search order.
    pub condition: Arc<[usize]>,
    /// The share of all rows in which the condition holds.
    pub support: f64,
    /// The position of the first variable.
    pub x: usize,
    /// The position of the second variable.
    pub y: usize,
    /// The test, on those rows of the condition that have both values.
    pub tested: Tested,
}

impl Correlations {
    /// A search for Pearson correlations between all numeric columns.
    pub fn new(conditions: Conditions) -> Self {
        Self { conditions, x: Select::All, y: Select::All, test: CorrelationTest::default() }
    }

    setters! { x: Select, y: Select, test: CorrelationTest }

    /// Fails on settings that are wrong for any table.
    pub fn check(self) -> Result<CheckedCorrelations, DigSettingError> {
        self.conditions.check()?;
        Ok(CheckedCorrelations(self))
    }

    fn pairs(&self, table: &Table, plan: &Plan<'_>) -> Result<Vec<[usize; 2]>, DigInputError> {
        let variables = |select: &Select| -> Result<Vec<usize>, DigInputError> {
            let mut chosen = table.select(select)?;
            if select.starts_from_all() {
                let is_predicate = |at| plan.predicates.iter().any(|it| it.column == at);
                chosen.retain(|&at| table.columns()[at].numbers().is_ok() && !is_predicate(at));
            }
            for column in chosen.iter().map(|&at| &table.columns()[at]) {
                if column.numbers()?.iter().any(|number| number.is_infinite()) {
                    return Err(DigInputError::Infinite(column.name.clone()));
                }
            }
            Ok(chosen)
        };
        let (xs, ys) = (variables(&self.x)?, variables(&self.y)?);
        let (groups, mut seen) = (self.conditions.disjoint.of(table)?, HashSet::new());
        let pairs: Vec<[usize; 2]> = (xs.iter().flat_map(|&x| ys.iter().map(move |&y| [x, y])))
            .filter(|&[x, y]| groups[x] != groups[y] && seen.insert([x.min(y), x.max(y)]))
            .collect();
        if pairs.is_empty() { Err(DigInputError::NoPairs) } else { Ok(pairs) }
    }
}

checked!(CheckedCorrelations(Correlations));

impl CheckedCorrelations {
    /// Lists the correlations, by condition in search order, then by `x`, then by `y`.
    pub fn mine(
        &self,
        table: &Table,
        control: &Control,
    ) -> Result<Dug<Vec<Correlation>, Correlations>, DigError> {
        let mut dig = Dig::new(self.conditions.clone());
        let predicates = &mut dig.conditions.predicates;
        if predicates.starts_from_all() {
            let chosen = table.select(predicates).map_err(DigInputError::from)?;
            let columns = chosen.into_iter().map(|at| &table.columns()[at]);
            let booleans = columns.filter(|column| column.values.kind() == ColumnKind::Boolean);
            *predicates = Select::Exactly(booleans.map(|column| column.name.clone()).collect());
        }
        let plan = Plan::new(&dig, table)?;
        if let Some(fuzzy) = plan.predicates.iter().find(|it| matches!(it.truths, Truths::Fuzzy(_)))
        {
            return Err(DigInputError::Fuzzy(fuzzy.name.to_owned()).into());
        }
        let pairs = self.pairs(table, &plan)?;
        let numbers = Vec::from_iter(table.columns().iter().map(|it| it.numbers().unwrap_or(&[])));

        let dug = collect(&plan, control, |condition, _, found| {
            let rows = Vec::from_iter(condition.rows().iter());
            let values =
                |column: usize| Vec::from_iter(rows.iter().map(|&row| numbers[column][row]));
            // A variable without gaps is centred or ranked once for all its pairs.
            let whole = vec![OnceCell::new(); numbers.len()];
            let whole =
                |column: usize| whole[column].get_or_init(|| self.test.prepare(values(column)));
            let (support, condition) = (condition.support(), Arc::from_iter(condition.columns()));
            // The search reports a cancellation as soon as this returns.
            for &[x, y] in pairs.iter().take_while(|_| control.check().is_ok()) {
                let tested = match (whole(x), whole(y)) {
                    (Some(x), Some(y)) => self.test.compare(x, y),
                    _ => self.test.of(values(x).into_iter().zip(values(y))),
                };
                found.push(Correlation {
                    condition: Arc::clone(&condition),
                    support,
                    x,
                    y,
                    tested,
                });
            }
            Ok::<_, Infallible>(1)
        })?;
        Ok(dug.with(self.0.clone(), |found| found))
    }
}
