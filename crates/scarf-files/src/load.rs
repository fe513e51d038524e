//! From parameters to a search, with each error traced to its line.

use cooccur_input::{Dropped, Problem, ReadError, TextTable};
use cooccur_message::quoted;
use cooccur_patterns::Control;
use cooccur_scarf::{AttributeError, Scarf, ScarfError, ScarfPlan};
use cooccur_table::{Column, Table, TableError};

use crate::Parameters;
use crate::table::ScarfTable;

/// The search that a parameter file describes.
#[derive(Debug)]
pub struct LoadedScarf {
    /// The search, ready to run.
    pub search: ScarfPlan,
    /// Its settings, with the columns named as the table names them.
    pub settings: Scarf,
    /// The number of rows in the table.
    pub rows: usize,
    /// The rows that were left out.
    pub dropped: Dropped,
}

impl Parameters {
    /// Reads the described columns of the table, and checks the settings against them.
    pub fn load(
        &self,
        encoding: Option<&str>,
        control: &Control,
    ) -> Result<LoadedScarf, ReadError> {
        let given = Vec::from_iter(self.settings.attributes.iter().map(|it| it.column.as_str()));
        let file = ScarfTable::open(&self.table, encoding, &given).map_err(|error| {
            let is_unreadable = matches!(error.problem, Problem::Io(_));
            if is_unreadable { self.error(self.lines_of("table").next(), error) } else { error }
        })?;
        let line_of = |attribute: usize| self.lines_of("column").nth(attribute);
        let (mut settings, mut wanted) = (self.settings.clone(), Vec::new());
        for (index, attribute) in settings.attributes.iter_mut().enumerate() {
            let at = position(&attribute.column, &file.names);
            let at = at.map_err(|reason| self.error(line_of(index), reason))?;
            attribute.column = unique_name(at, &file.names);
            wanted.push((at, attribute.column.clone()));
        }
        wanted.sort_unstable();
        wanted.dedup();

        let (positions, names): (Vec<_>, Vec<_>) = wanted.into_iter().unzip();
        let (values, TextTable { lines, dropped, .. }) = file.read(&positions, control)?;
        let in_table =
            |line, reason: String| ReadError::new(&self.table, line, Problem::malformed(reason));
        let column = |(name, values)| Column::new(name, values);
        let table = Table::new(names.into_iter().zip(values).map(column).collect());
        let table = table.map_err(|error| in_table(None, error.to_string()))?;
        let search = settings.clone().check().and_then(|checked| checked.plan(&table));
        let search = search.map_err(|error| match error {
            ScarfError::Attribute {
                index,
                error: error @ AttributeError::OutsideRange { row, .. },
            } => {
                let range = self.error(line_of(index), "add it there, or empty the cell");
                in_table(Some(lines[row] + 1), format!("{error} ({range})"))
            }
            ScarfError::Attribute { index, error } => self.error(line_of(index), error),
            ScarfError::TooLarge { .. } => self.error(self.lines_of("pattern").next(), error),
            _ => self.error(None, error),
        })?;
        Ok(LoadedScarf { search, settings, rows: lines.len(), dropped })
    }
}

/// The column that has this name, if need be in another letter case, or that `#2` points to.
fn position(given: &str, names: &[String]) -> Result<usize, String> {
    let all = |is_meant: &dyn Fn(&str) -> bool| {
        Vec::from_iter((0..names.len()).filter(|&at| is_meant(&names[at])))
    };
    let index = given.strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok());
    let mut found = all(&|name| name == given);
    if found.is_empty() {
        found = all(&|name| name.to_lowercase() == given.to_lowercase());
    }
    match (index, found.as_slice()) {
        (Some(index), _) if index < names.len() && found.iter().all(|&at| at == index) => Ok(index),
        (Some(index), [other, ..]) if index < names.len() => Err(format!(
            "{given} is the position of column {}, but also the name of column #{other}; rename that",
            quoted(&names[index])
        )),
        (_, &[at]) => Ok(at),
        (_, [one, other, ..]) => {
            Err(format!("two columns are named {}; say #{one} or #{other}", quoted(given)))
        }
        (Some(_), []) => {
            Err(format!("there is no column {given}; they run from #0 to #{}", names.len() - 1))
        }
        (None, []) => {
            Err(TableError::unknown_column(given, names.iter().map(String::as_str)).to_string())
        }
    }
}

/// A column without a name of its own goes by its position.
fn unique_name(at: usize, names: &[String]) -> String {
    let is_own =
        !names[at].is_empty() && names.iter().filter(|&name| *name == names[at]).count() == 1;
    if is_own { names[at].clone() } else { format!("{}#{at}", names[at]) }
}
