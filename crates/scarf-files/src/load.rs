//! From parameters to a search, with each error traced to its line.

use cooccur_input::{Dropped, Problem, ReadError, TextTable};
use cooccur_message::Explain;
use cooccur_patterns::Control;
use cooccur_scarf::{AttributeError, Scarf, ScarfError, ScarfPlan, ValueSets};
use cooccur_table::{Column, Table};

use crate::Parameters;
use crate::header::Header;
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
        let header = Header::new(&file.names);
        for (index, attribute) in settings.attributes.iter_mut().enumerate() {
            let at = header.position(&attribute.column);
            let at = at.map_err(|reason| self.error(line_of(index), reason))?;
            attribute.column = header.unique_name(at);
            let listed = if let ValueSets::Range(order) = &attribute.sets {
                order.clone()
            } else {
                Vec::new()
            };
            wanted.push(((at, listed), attribute.column.clone()));
        }
        wanted.sort_unstable();
        wanted.dedup_by_key(|((at, _), _)| *at);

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
            ScarfError::TooLarge { .. } => {
                let problem = Problem::malformed(error.explain());
                ReadError::new(&self.file, self.lines_of("pattern").next(), problem)
            }
            _ => self.error(None, error),
        })?;
        Ok(LoadedScarf { search, settings, rows: lines.len(), dropped })
    }
}
