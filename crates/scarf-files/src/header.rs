//! Finding the columns that a parameter file names.

use std::collections::HashMap;

use cooccur_message::quoted;
use cooccur_table::TableError;

/// The names of a table's columns, which may repeat or be empty.
pub(crate) struct Header<'a> {
    names: &'a [String],
    by_name: HashMap<&'a str, Vec<usize>>,
    by_lower_case: HashMap<String, Vec<usize>>,
}

impl<'a> Header<'a> {
    pub(crate) fn new(names: &'a [String]) -> Self {
        let mut header = Self { names, by_name: HashMap::new(), by_lower_case: HashMap::new() };
        for (at, name) in names.iter().enumerate() {
            header.by_name.entry(name).or_default().push(at);
            header.by_lower_case.entry(name.to_lowercase()).or_default().push(at);
        }
        header
    }

    /// The column that has this name, if need be in another letter case, or that `#2` points to.
    pub(crate) fn position(&self, given: &str) -> Result<usize, String> {
        let names = self.names;
        let index = given.strip_prefix('#').and_then(|digits| digits.parse::<usize>().ok());
        let found =
            self.by_name.get(given).or_else(|| self.by_lower_case.get(&given.to_lowercase()));
        let found = found.map_or(&[][..], Vec::as_slice);
        match (index, found) {
            (Some(index), _) if index < names.len() && found.iter().all(|&at| at == index) => {
                Ok(index)
            }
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
    pub(crate) fn unique_name(&self, at: usize) -> String {
        let name = self.names[at].as_str();
        let is_own = !name.is_empty() && self.by_name[name].len() == 1;
        if is_own { name.into() } else { format!("{name}#{at}") }
    }
}
