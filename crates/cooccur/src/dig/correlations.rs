//! Correlations of a table's numeric columns, within conditions on the others.

use cooccur_dig::{Alternative, Coefficient, Correlation, CorrelationTest, Correlations};
use cooccur_message::{listed, message, setting};
use cooccur_output::{Cell, Heading, Sheet};
use cooccur_patterns::{Value, ValueType};
use cooccur_table::{Column, Method, Partition, Select, Table, Values};
use cooccur_transactions::{Dictionary, Rows};
use serde::{Deserialize, Serialize};

use super::{ConditionSettings, chosen, partition};
#[cfg(feature = "clap")]
use crate::parsers::as_option;
use crate::{Arranged, Arrangement, Context, Result};

/// The settings of `dig correlations`. Columns are named as they are before partitioning.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(next_help_heading = None::<&str>))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TableCorrelations {
    /// The columns for the conditions; by default those that are not numeric.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
    pub condition: Option<Vec<String>>,
    /// The first variables; by default the other numeric columns.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
    pub x: Option<Vec<String>>,
    /// The second variables; by default the other numeric columns.
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMNS"))]
    pub y: Option<Vec<String>>,
    /// The coefficient: pearson, spearman or kendall.
    #[cfg_attr(feature = "clap", arg(long, value_name = "M"))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().method)))]
    pub method: Coefficient,
    /// The correlations to test for: two-sided, less or greater.
    #[cfg_attr(feature = "clap", arg(long, value_name = "A"))]
    #[cfg_attr(feature = "clap", arg(default_value = as_option(Self::default().alternative)))]
    pub alternative: Alternative,
    /// Whether rank tests without ties are exact; by default that depends on the rows.
    #[cfg_attr(feature = "clap", arg(long, value_name = "true|false"))]
    pub exact: Option<bool>,
    /// The greatest share of the rows in which a condition holds.
    #[cfg_attr(feature = "clap", arg(long, value_name = "F"))]
    pub max_support: Option<f64>,
    /// The other bounds on conditions.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub conditions: ConditionSettings,
    /// The rows and columns to give.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub arrangement: Arrangement,
}

impl TableCorrelations {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<()> {
        self.conditions.partition(Method::Crisp)?;
        self.arrangement.check_against(&CorrelationSheet::default())?;
        Ok(self.search().check().map(drop)?)
    }

    fn search(&self) -> Correlations {
        let conditions = self.conditions.of(chosen(&self.condition));
        let (coefficient, alternative, exact) = (self.method, self.alternative, self.exact);
        Correlations::new(conditions.max_support(self.max_support.unwrap_or(1.0)))
            .x(chosen(&self.x))
            .y(chosen(&self.y))
            .test(CorrelationTest { coefficient, alternative, exact })
    }

    /// Tests each pair of variables within each condition.
    pub fn run(&self, table: Table, context: &Context) -> Result<Arranged<CorrelationSheet>> {
        self.check()?;
        let (mut search, partition) = (self.search(), self.conditions.partition(Method::Crisp)?);
        let usual_condition = |column: &Column| match (&column.values, &partition) {
            (Values::Numeric(_), Some(_)) | (Values::Categorical(_), None) => false,
            (Values::Numeric(numbers), None) => numbers.iter().all(|&it| it == 0.0 || it == 1.0),
            _ => true,
        };
        let conditions = resolve(&search.conditions.predicates, &table, usual_condition)?;
        let usual_variable = |it: &Column| it.numbers().is_ok() && !conditions.contains(&it.name);
        let is_constant = |column: &&Column| {
            let mut known = column.numbers().into_iter().flatten().filter(|it| !it.is_nan());
            let first = known.next();
            usual_variable(column) && known.all(|number| Some(number) == first)
        };
        let constant =
            Vec::from_iter(table.columns().iter().filter(is_constant).map(|it| &it.name));
        if !constant.is_empty() && (search.x.starts_from_all() || search.y.starts_from_all()) {
            context.inform(message!("Skipped as constant or empty: {}", listed(&constant, 8)));
        }
        for variables in [&mut search.x, &mut search.y] {
            let is_usual = |it: &Column| usual_variable(it) && !constant.contains(&&it.name);
            *variables = Select::Exactly(resolve(variables, &table, is_usual)?);
        }
        let table = match partition {
            Some(partition) => {
                // The predicates follow all the columns.
                let (columns, width) = (Select::Exactly(conditions), table.columns().len());
                let all = partition::apply(
                    &Partition { columns, keep: true, ..partition },
                    &table,
                    context,
                )?;
                search.conditions.predicates =
                    Select::Exactly(all.names().skip(width).map(Into::into).collect());
                all
            }
            None => {
                search.conditions.predicates = Select::Exactly(conditions);
                table
            }
        };
        let found = search.check()?.mine(&table, context.control())?.found;
        if found.is_empty() {
            let [support, len] = ["min_support", "min_len"].map(setting);
            context.warn(message!("no condition meets the limits. Lower {} or {}", support, len));
        }
        let mut conditions = Rows::default();
        for correlation in &found {
            correlation.condition.iter().for_each(|&column| conditions.push_value(column as u32));
            conditions.end_row();
        }
        let names = table.names().collect();
        self.arrangement.apply(CorrelationSheet {
            settings: self.clone(),
            found,
            conditions,
            names,
        })
    }
}

/// The names of the chosen columns. A choice that starts from all has only the `usual` ones.
fn resolve(select: &Select, table: &Table, usual: impl Fn(&Column) -> bool) -> Result<Vec<String>> {
    let chosen = table.select(select)?.into_iter().map(|position| &table.columns()[position]);
    let chosen = chosen.filter(|column| !select.starts_from_all() || usual(column));
    Ok(chosen.map(|column| column.name.clone()).collect())
}

/// Correlations, ready to be written or shown.
#[derive(Clone, Debug, Default)]
pub struct CorrelationSheet {
    /// The search that found them.
    pub settings: TableCorrelations,
    found: Vec<Correlation>,
    conditions: Rows,
    names: Dictionary,
}

const HEADINGS: [(&str, Option<ValueType>); 10] = [
    ("condition", Some(ValueType::Items)),
    ("support", Some(ValueType::Real)),
    ("xvar", None),
    ("yvar", None),
    ("estimate", Some(ValueType::Real)),
    ("p_value", Some(ValueType::Real)),
    ("method", None),
    ("alternative", None),
    ("n", Some(ValueType::Integer)),
    ("condition_length", Some(ValueType::Integer)),
];

impl Sheet for CorrelationSheet {
    fn headings(&self) -> Vec<Heading<'_>> {
        HEADINGS.map(|(name, value_type)| Heading { name, value_type }).into()
    }

    fn labels(&self) -> Option<&Dictionary> {
        Some(&self.names)
    }

    fn rows(&self) -> usize {
        self.found.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let Correlation { condition, support, x, y, tested } = &self.found[row];
        let name = |column: usize| Cell::Text(self.names.label(column as u32).into());
        Cell::Value(match column {
            0 => Value::Items(&self.conditions[row]),
            1 => Value::Real(*support),
            2 => return name(*x),
            3 => return name(*y),
            4 => Value::Real(tested.estimate),
            5 => Value::Real(tested.p_value),
            6 => return Cell::Text(self.settings.method.name().into()),
            7 => return Cell::Text(self.settings.alternative.name().into()),
            8 => Value::Integer(tested.n as u32),
            _ => Value::Integer(condition.len() as u32),
        })
    }
}
