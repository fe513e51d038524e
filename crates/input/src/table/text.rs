//! A table as columns of text, for formats that give them types by rules of their own.

use cooccur_patterns::Control;
use cooccur_table::{Cells, Typing};

use super::body::{self, Content};
use super::typed;
use crate::clean::{Expected, Hints, Sample, Top};
use crate::columns::Type;
use crate::error::Fault;
use crate::stream::Stream;
use crate::{Dropped, FileOptions, Problem, ReadError, Source};

/// A table whose first rows have been read.
///
/// ```
/// use cooccur_input::{Control, FileOptions, OpenTable, Source};
///
/// let source = Source::memory("plots.csv", "Survey of May\n\nplot;cover\n007;0,5\n");
/// let table = OpenTable::new(&source, &FileOptions::default(), &["plot"])?.read(&Control::new())?;
/// assert_eq!(table.names, ["plot", "cover"]);
/// assert!(table.columns[0].iter().eq(["007"]));
/// # Ok::<(), cooccur_input::ReadError>(())
/// ```
pub struct OpenTable<'a> {
    /// How its rows are read. What tells the format and the separator no longer counts.
    pub options: FileOptions,
    /// Whether a row that starts with `#` is a comment.
    pub has_comments: bool,
    pub(super) source: &'a Source,
    pub(super) stream: Stream,
    expected: Vec<&'a str>,
}

/// A table as columns of text. A list is a JSON array, and a missing value is empty.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextTable {
    /// The name of each column. It is empty for an index, and a position if there is no header.
    pub names: Vec<String>,
    /// The cells of each column.
    pub columns: Vec<Cells>,
    /// For each row, the number of lines above it.
    pub lines: Vec<u64>,
    /// The names of the columns that the source knows to be categories.
    pub categorical: Vec<String>,
    /// How the file writes numbers and missing values.
    pub typing: Typing,
    /// The rows that were left out.
    pub dropped: Dropped,
}

impl<'a> OpenTable<'a> {
    /// Opens `source`. If a row has some of the `expected` names, the one with the most is the header.
    pub fn new(
        source: &'a Source,
        options: &FileOptions,
        expected: &[&'a str],
    ) -> Result<Self, ReadError> {
        let stream =
            Stream::open(source, options, expected).map_err(|fault| fault.in_file(source))?;
        Ok(Self {
            options: options.clone(),
            has_comments: false,
            source,
            stream,
            expected: expected.into(),
        })
    }

    /// Whether the source names its columns itself, as a data frame does.
    pub fn has_own_names(&self) -> bool {
        self.stream.first.origin.types.is_some()
    }

    /// The first rows, titles and header included, each with the number of lines above it.
    pub fn first_rows(&self) -> impl Iterator<Item = (u64, Vec<&str>)> {
        let (head, above) = (&self.stream.first.head, self.stream.first.origin.lines_above);
        (0..head.len())
            .map(move |row| (above + head.lines_above(row), head.row(row).cells().collect()))
    }

    /// Takes cells out of the first rows, each by its row and its column, and closes the gaps.
    pub fn remove_cells(&mut self, cells: &[[usize; 2]]) {
        let head = &mut self.stream.first.head;
        *head = head.filtered(|row, column, _| !cells.contains(&[row, column]));
    }

    /// The cells of the header, which are empty if it has none.
    pub fn names(&self) -> Result<Vec<String>, ReadError> {
        let top = Top::of(&self.stream.first);
        let sample = self.sample(&top).map_err(|fault| fault.in_file(self.source))?;
        Ok(sample.names.into_iter().map(Into::into).collect())
    }

    /// Reads all rows, of which there must be one.
    pub fn read(self, control: &Control) -> Result<TextTable, ReadError> {
        let source = self.source;
        let body = body::read(self, None, control).map_err(|fault| fault.in_file(source))?;
        let typing = typed::typing(&body).0;
        let is_labels = |(_, kind): &(&String, &Type)| matches!(kind, Type::Labels(_));
        let categorical = body
            .names
            .iter()
            .zip(&body.types)
            .filter(is_labels)
            .map(|(name, _)| name.clone())
            .collect();
        let columns = body.columns.into_iter().map(Content::into_text).collect();
        Ok(TextTable {
            names: body.names,
            columns,
            lines: body.lines,
            categorical,
            typing,
            dropped: body.dropped,
        })
    }

    pub(super) fn sample<'t>(&self, top: &'t Top) -> Result<Sample<'t>, Fault> {
        let hints =
            Hints { expected: Expected::Table, names: self.expected.clone(), are_given: false };
        match top.is_blank() {
            true => Err(Problem::malformed("the table is empty").into()),
            false => Sample::new(top, &self.options, &hints),
        }
    }
}

impl TextTable {
    /// Takes out the columns with their names. A nameless one goes by its position, unless it is
    /// empty or is the index.
    pub fn take_named(&mut self) -> Vec<(String, Cells)> {
        let named = |(position, cells): (usize, Cells)| {
            Some((
                typed::own_name(&self.names, position, || cells.iter().all(str::is_empty))?,
                cells,
            ))
        };
        std::mem::take(&mut self.columns).into_iter().enumerate().filter_map(named).collect()
    }
}
