//! A data frame, as Arrow arrays.

use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::{FieldRef, Schema};

use super::{Feed, Input, Origin, Task, Wanted, arrow};
use crate::columns::{Grid, Records, Typed};
use crate::error::Fault;
use crate::{Problem, ReadError};

/// Few enough for the columns of a batch to stay in a core's own cache.
const ROWS_PER_BATCH: usize = 1 << 14;

/// Named columns of Arrow arrays, which are read in place. Clones share them.
///
/// ```
/// use std::sync::Arc;
///
/// use arrow_array::{ArrayRef, Int64Array, RecordBatch, StringArray};
/// use cooccur_input::{Control, Frame, ReadOptions, Source};
///
/// let orders: ArrayRef = Arc::new(Int64Array::from(vec![7, 7, 8]));
/// let items: ArrayRef = Arc::new(StringArray::from(vec!["tea", "jam", "tea"]));
/// let sales = RecordBatch::try_from_iter([("order", orders), ("item", items)])?;
///
/// let source = Source::Frame(Frame::of_batches("sales", &sales.schema(), &[sales])?);
/// let loaded = cooccur_input::baskets(&source, &ReadOptions::default(), &Control::new())?;
/// assert_eq!(loaded.transactions.item_counts(), [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    name: String,
    columns: Arc<[(FieldRef, Vec<ArrayRef>)]>,
    rows: usize,
    index: usize,
}

impl Frame {
    /// A frame that messages call `name`, from each column's field and its chunks. A first column
    /// without a name is the index. Fails unless the columns are equally long.
    pub fn new(name: &str, columns: Vec<(FieldRef, Vec<ArrayRef>)>) -> Result<Self, ReadError> {
        let mut lengths = columns.iter().map(|(_, chunks)| chunks.iter().map(|it| it.len()).sum());
        let rows = lengths.next().unwrap_or(0);
        if lengths.any(|other: usize| other != rows) {
            let problem = Problem::malformed("the columns differ in length");
            return Err(ReadError::new(name, None, problem));
        }
        Ok(Self { name: name.to_owned(), columns: columns.into(), rows, index: 0 })
    }

    /// A frame of record batches that have this `schema`.
    pub fn of_batches(
        name: &str,
        schema: &Schema,
        batches: &[RecordBatch],
    ) -> Result<Self, ReadError> {
        let chunks = |at: usize| batches.iter().map(|batch| Arc::clone(batch.column(at))).collect();
        let fields = schema.fields().iter().enumerate();
        Self::new(name, fields.map(|(at, field)| (Arc::clone(field), chunks(at))).collect())
    }

    /// Says that its first `columns` together name the rows, as the index of pandas does.
    #[must_use]
    pub fn with_index(self, columns: usize) -> Self {
        Self { index: columns, ..self }
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn open(&self) -> Input {
        let names = Vec::from_iter(self.columns.iter().map(|(field, _)| field.name().clone()));
        let types = self.columns.iter().map(|(field, chunks)| arrow::type_of(field, chunks));
        let index = (0..self.index).collect();
        let origin =
            Origin { types: Some(types.collect()), index, lines_above: 1, ..Origin::default() };
        let feed = Slices { frame: self.clone(), row: 0, cursors: vec![Some((0, 0)); names.len()] };

        let (mut sample, mut head) = (feed.clone(), Records::from_iter([&names]));
        let wanted = Typed::sample_rows(names.len());
        while !sample.is_done() && sample.row < wanted {
            sample.slice(wanted - sample.row)().push_to(&mut head);
        }
        Input { head, origin, feed: Box::new(feed) }
    }
}

#[derive(Clone)]
struct Slices {
    frame: Frame,
    row: usize,
    /// For each wanted column, its current chunk and the row at which that starts.
    cursors: Vec<Option<(usize, usize)>>,
}

impl Slices {
    /// At most `rows` further rows, which lie within one chunk of each column.
    fn slice(&mut self, rows: usize) -> impl FnOnce() -> Typed + use<> {
        let (start, mut end) = (self.row, self.frame.rows.min(self.row + rows));
        for (cursor, (_, chunks)) in self.cursors.iter_mut().zip(&*self.frame.columns) {
            let Some((chunk, first)) = cursor else { continue };
            while *first + chunks[*chunk].len() <= start {
                (*chunk, *first) = (*chunk + 1, *first + chunks[*chunk].len());
            }
            end = end.min(*first + chunks[*chunk].len());
        }
        self.row = end;
        let Self { frame, cursors, .. } = self.clone();
        move || {
            let column = |(cursor, (_, chunks)): (Option<(usize, usize)>, &(_, Vec<ArrayRef>))| {
                let (chunk, first) = cursor?;
                Some(arrow::cells(&chunks[chunk].slice(start - first, end - start)))
            };
            let columns = cursors.into_iter().zip(&*frame.columns).map(column).collect();
            Typed { rows: end - start, columns, lines: Vec::new() }
        }
    }
}

impl Feed for Slices {
    fn project(&mut self, wanted: &Wanted) {
        self.cursors = wanted.columns.iter().map(|is_wanted| is_wanted.then_some((0, 0))).collect();
    }

    fn is_done(&self) -> bool {
        self.row == self.frame.rows
    }

    fn next(&mut self, _: &mut Vec<u8>) -> Result<Task, Fault> {
        let slice = self.slice(ROWS_PER_BATCH);
        Ok(Task::Decode(Box::new(|| Ok(Grid::Typed(slice())))))
    }
}
