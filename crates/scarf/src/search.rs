//! A search that is ready to run, and its division among threads.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use cooccur_patterns::{Control, Stopped};
use cooccur_table::{Column, Table, TableError, Values};
use rayon::prelude::*;

use crate::best::{Best, ClauseId, Found};
use crate::clauses::Variable;
use crate::job::Job;
use crate::lift::Tolerance;
use crate::prefix::Prefix;
use crate::shape::Shape;
use crate::space::{Space, left_of};
use crate::walk::Walk;
use crate::{AttributeError, CombinatorialRule, Place, Scarf, ScarfError};

/// The most bits that the rows of all clauses may take. A few copies are held, and one a thread.
const MOST_BITS: usize = 1 << 33;
/// Fewer rows than this cost no less time or memory.
const FEWEST_ROWS: usize = 1 << 10;
/// The steps of a search's progress.
const STEPS: f64 = 1e12;

/// Settings that suit their table.
#[derive(Clone, Debug)]
pub struct ScarfPlan {
    settings: Scarf,
    /// In table order. All have clauses.
    variables: Vec<Variable>,
    idle: Vec<String>,
    shapes: Vec<Shape>,
    rows: usize,
    rules: f64,
}

/// A [`Scarf`] that has passed its check, and can run.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedScarf(Scarf);

impl Scarf {
    /// Fails on a setting that is out of range whatever the table.
    pub fn check(self) -> Result<CheckedScarf, ScarfError> {
        self.check_ranges().map(|()| CheckedScarf(self))
    }
}

impl CheckedScarf {
    /// Finds the best rules of `table`; see [`ScarfPlan::mine`].
    pub fn mine(
        &self,
        table: &Table,
        control: &Control,
    ) -> Result<Vec<CombinatorialRule>, ScarfError> {
        Ok(self.plan(table)?.mine(control)?)
    }

    /// Checks the settings against `table`, and sizes up the search without running it.
    ///
    /// Booleans and numbers are taken as labels, so group numbers first.
    pub fn plan(&self, table: &Table) -> Result<ScarfPlan, ScarfError> {
        let Self(settings) = self;
        let positions: HashMap<&str, usize> = table.names().zip(0..).collect();
        let mut by_position = BTreeMap::new();
        for (index, attribute) in settings.attributes.iter().enumerate() {
            let failed = |error| ScarfError::Attribute { index, error };
            let at = match positions.get(attribute.column.as_str()) {
                Some(&at) => at,
                None => {
                    let unknown = TableError::unknown_column(&attribute.column, table.names());
                    return Err(failed(AttributeError::Unknown(unknown)));
                }
            };
            let variable = Variable::new(attribute, &table.columns()[at].values).map_err(failed)?;
            if by_position.insert(at, variable).is_some() {
                return Err(failed(AttributeError::Repeated(attribute.column.clone())));
            }
        }
        let (idle, variables): (Vec<_>, _) =
            by_position.into_values().partition(|it| it.clauses.is_empty());
        let mut search = ScarfPlan {
            settings: settings.clone(),
            variables,
            idle: idle.into_iter().map(|it| it.name).collect(),
            shapes: Shape::all(&settings.pattern),
            rows: table.rows(),
            rules: 0.0,
        };
        let by_shape = |rhs| search.shapes.iter().map(|it| search.rules_of(rhs, it)).sum::<f64>();
        search.rules = search.right_sides().map(by_shape).sum();

        let (rules, rows) = (search.rules, search.rows);
        let max_p_value = &mut search.settings.thresholds.max_p_value;
        *max_p_value = max_p_value.min(settings.max_evalue.unwrap_or(f64::INFINITY) / rules);
        let clauses: usize = search.variables.iter().map(|it| it.clauses.len()).sum();
        if rules == 0.0 {
            Err(ScarfError::NoRules)
        } else if clauses.saturating_mul(rows.max(FEWEST_ROWS)) > MOST_BITS {
            Err(ScarfError::TooManyClauses { clauses, rows })
        } else if settings.max_work.is_some_and(|most| search.work() > most) {
            Err(ScarfError::TooLarge { rules, rows })
        } else {
            Ok(search)
        }
    }
}

impl ScarfPlan {
    /// The number of distinct rules that the pattern and the attributes allow, pruned or not.
    pub fn rules(&self) -> f64 {
        self.rules
    }

    /// The rules times the rows, to which the time is proportional unless the bounds cut it short.
    /// A short table counts as 1,024 rows.
    pub fn work(&self) -> f64 {
        self.rules * self.rows.max(FEWEST_ROWS) as f64
    }

    /// The columns that give no clause, as they have fewer than two values.
    pub fn idle_columns(&self) -> &[String] {
        &self.idle
    }

    /// The columns that give clauses, each with its values in the order that its clauses use.
    pub fn orders(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.variables.iter().map(|it| (it.name.as_str(), it.values.levels()))
    }

    /// Finds the best rules, on all threads of the current rayon pool.
    ///
    /// They are in descending order of lift and then of support; ties go to the rule with fewer
    /// clauses, and then to the lesser text.
    pub fn mine(&self, control: &Control) -> Result<Vec<CombinatorialRule>, Stopped> {
        let Scarf { thresholds, rule_count, simplify, prune, .. } = &self.settings;
        let best = Best::new(*rule_count, thresholds.min_lift);
        control.begin("searching rules", STEPS as u64);
        for rhs in self.right_sides() {
            control.check()?;
            let space = Space::new(rhs, &self.variables);
            let root = Prefix::empty(space.rows);
            let lone_lifts = simplify.filter(|_| *prune).map(|_| space.lone_lifts(thresholds));
            for shape in self.shapes.iter().filter(|it| it.slots.len() <= space.columns.len()) {
                let job = Job {
                    variables: &self.variables,
                    space: &space,
                    root: &root,
                    shape,
                    thresholds,
                    tolerance: simplify.map(Tolerance::keeping),
                    lone_lifts: lone_lifts.as_deref().unwrap_or_default(),
                    prunes: *prune,
                    best: &best,
                    control,
                };
                run(&job, STEPS * self.rules_of(rhs, shape) / self.rules)?;
            }
        }
        Ok(best.into_rules().into_iter().map(|found| self.rule(found)).collect())
    }

    /// The number of rules with at least this lift that the same search lists after each column
    /// is shuffled, when all of them are chance.
    pub fn count_by_chance(
        &self,
        seed: u64,
        min_lift: f64,
        control: &Control,
    ) -> Result<usize, Stopped> {
        let column = |(at, it): (usize, &Variable)| {
            Column::new(at.to_string(), Values::Categorical(it.values.clone()))
        };
        let table = Table::new(self.variables.iter().enumerate().map(column).collect());
        let mut copy = self.clone();
        let shuffled = table.expect("the columns of one table").shuffled(seed).into_columns();
        for (variable, column) in copy.variables.iter_mut().zip(shuffled) {
            variable.values = column.values.as_categories();
        }
        copy.settings.thresholds.min_lift = min_lift.max(self.settings.thresholds.min_lift);
        Ok(copy.mine(control)?.len())
    }

    fn right_sides(&self) -> impl Iterator<Item = usize> {
        (0..self.variables.len()).filter(|&at| self.variables[at].place != Place::Lhs)
    }

    fn rules_of(&self, rhs: usize, shape: &Shape) -> f64 {
        let clauses = left_of(rhs, &self.variables).map(|(_, it)| it.clauses.len());
        shape.fillings(clauses) * self.variables[rhs].clauses.len() as f64
    }

    fn rule(&self, Found { lhs, rhs, counts, text }: Found) -> CombinatorialRule {
        let clause = |&(variable, clause): &ClauseId| self.variables[variable].clause(clause);
        let lhs = lhs.iter().map(|group| group.iter().map(clause).collect()).collect();
        let p_value = counts.chi_square_p();
        CombinatorialRule {
            text,
            lhs,
            rhs: clause(&rhs),
            counts,
            p_value,
            e_value: p_value * self.rules,
        }
    }
}

/// Runs a job on all threads, which take its tasks in turn. It is worth so many `steps`.
fn run(job: &Job<'_>, steps: f64) -> Result<(), Stopped> {
    let (tasks, next) = (tasks(job), AtomicUsize::new(0));
    (0..rayon::current_num_threads().min(tasks.len())).into_par_iter().try_for_each(|_| {
        let mut walk = Walk::new(job);
        while let Some(task) = tasks.get(next.fetch_add(1, Relaxed)) {
            walk.search(task.clone())?;
            job.control.advance((steps / tasks.len() as f64).ceil() as u64);
        }
        Ok(())
    })
}

/// The first clauses of each task.
fn tasks(job: &Job<'_>) -> Vec<Range<usize>> {
    /// Each task of a shape with two clauses prepares all pairs anew, so it needs many of its own.
    const FOR_PAIRS: usize = 256;
    /// The clauses of a column share their universes.
    const OF_A_COLUMN: usize = 4;
    let pieces = |all: Range<usize>, len: usize| {
        all.clone().step_by(len).map(move |start| start..all.end.min(start + len))
    };
    match job.shape.slots.len() {
        2 => pieces(0..job.space.clauses.len(), FOR_PAIRS).collect(),
        _ => job
            .space
            .columns
            .iter()
            .flat_map(|it| pieces(it.clauses.clone(), OF_A_COLUMN))
            .collect(),
    }
}
