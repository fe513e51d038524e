//! Correlations of a table's numeric columns, within conditions on the others.

use cooccur_dig::{Conditions, Correlation, CorrelationTest, Correlations};
use cooccur_output::{Cell, Heading, Sheet};
use cooccur_patterns::{Value, ValueType};
use cooccur_table::{Column, Partition, Select, Table, Values};
use cooccur_transactions::{Dictionary, Rows};

use crate::{Context, Result};

/// A search for the correlations of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct TableCorrelations {
    /// How the columns of the conditions become predicates, or `None` if they are predicates
    /// already. The columns that it does not choose are left out.
    pub partition: Option<Partition>,
    /// What to test. Its selections name columns of the table as it is before partitioning.
    /// Unless they name others, conditions are made of the columns that are not numeric, or of the
    /// crisp predicates if there is no partition; and the variables are the other numeric columns.
    pub correlations: Correlations,
}

impl Default for TableCorrelations {
    fn default() -> Self {
        let correlations = Correlations::new(Conditions::default());
        Self { partition: Some(Partition::default()), correlations }
    }
}

impl TableCorrelations {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<()> {
        self.partition.as_ref().map_or(Ok(()), Partition::check)?;
        Ok(self.correlations.clone().check().map(drop)?)
    }

    /// Tests each pair of variables within each condition.
    pub fn run(&self, table: Table, context: &Context) -> Result<CorrelationSheet> {
        self.check()?;
        let mut search = self.correlations.clone();
        let table = match &self.partition {
            Some(partition) => table.keep(&partition.columns)?,
            None => table,
        };
        let usual_condition = |column: &Column| match (&column.values, &self.partition) {
            (Values::Numeric(_), Some(_)) | (Values::Categorical(_), None) => false,
            (Values::Numeric(numbers), None) => numbers.iter().all(|&it| it == 0.0 || it == 1.0),
            _ => true,
        };
        let conditions = resolve(&search.conditions.predicates, &table, usual_condition)?;
        let usual_variable = |it: &Column| it.numbers().is_ok() && !conditions.contains(&it.name);
        for variables in [&mut search.x, &mut search.y] {
            *variables = Select::Exactly(resolve(variables, &table, usual_variable)?);
        }
        let table = match &self.partition {
            Some(partition) => {
                let columns = Select::Exactly(conditions);
                let made = super::predicates(&table, &Partition { columns, ..partition.clone() })?;
                search.conditions.predicates =
                    Select::Exactly(made.names().map(Into::into).collect());
                Table::new(table.into_columns().into_iter().chain(made.into_columns()).collect())?
            }
            None => {
                search.conditions.predicates = Select::Exactly(conditions);
                table
            }
        };
        let found = search.check()?.mine(&table, context.control())?.found;
        if found.is_empty() {
            context.warn("no condition meets the limits. Lower --min-support or --min-len");
        }
        let mut conditions = Rows::default();
        for correlation in &found {
            correlation.condition.iter().for_each(|&column| conditions.push_value(column as u32));
            conditions.end_row();
        }
        let (names, test) = (table.names().collect(), self.correlations.test);
        Ok(CorrelationSheet { found, conditions, names, test })
    }
}

/// The names of the chosen columns. A choice that starts from all has only the `usual` ones.
fn resolve(select: &Select, table: &Table, usual: impl Fn(&Column) -> bool) -> Result<Vec<String>> {
    let chosen = table.select(select)?.into_iter().map(|position| &table.columns()[position]);
    let chosen = chosen.filter(|column| !select.starts_from_all() || usual(column));
    Ok(chosen.map(|column| column.name.clone()).collect())
}

/// Correlations, ready to be written or shown.
#[derive(Clone, Debug)]
pub struct CorrelationSheet {
    found: Vec<Correlation>,
    conditions: Rows,
    names: Dictionary,
    test: CorrelationTest,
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
            6 => return Cell::Text(self.test.coefficient.name().into()),
            7 => return Cell::Text(self.test.alternative.name().into()),
            8 => Value::Integer(tested.n as u32),
            _ => Value::Integer(condition.len() as u32),
        })
    }
}
