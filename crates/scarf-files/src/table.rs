//! The table of a parameter file: a header, and rows of labels.

use cooccur_input::{
    Control, FileOptions, OpenTable, ReadError, Source, TextTable, Typing, Values,
};

/// A table whose header has been read.
pub(crate) struct ScarfTable<'a> {
    open: OpenTable<'a>,
    pub(crate) names: Vec<String>,
}

impl<'a> ScarfTable<'a> {
    /// The header is the first line with most of the `expected` names. Titles may lie above it.
    pub(crate) fn open(
        source: &'a Source,
        encoding: Option<&str>,
        expected: &[&'a str],
    ) -> Result<Self, ReadError> {
        let mut options = FileOptions::default();
        (options.encoding, options.header) = (encoding.map(Into::into), Some(true));
        let open = OpenTable::new(source, &options, expected)?;
        Ok(Self { names: open.names()?, open })
    }

    /// The labels in these `columns`, and the table that they come from.
    ///
    /// A cell is missing as in any other table, unless it is among the values listed for its column.
    pub(crate) fn read(
        self,
        columns: &[(usize, Vec<String>)],
        control: &Control,
    ) -> Result<(Vec<Values>, TextTable), ReadError> {
        let table = self.open.read(control)?;
        let typing = Typing::default();
        let labels = |(at, listed): &(usize, Vec<String>)| {
            let cells = &table.columns[*at];
            let known = typing.infer(cells).known();
            let is_value = |row, cell| known.contains(row) || listed.iter().any(|it| it == cell);
            let labels = cells.iter().enumerate().map(|(row, it)| is_value(row, it).then_some(it));
            Values::Categorical(labels.collect())
        };
        Ok((columns.iter().map(labels).collect(), table))
    }
}
