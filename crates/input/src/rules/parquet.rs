//! Saved patterns in Parquet.

use std::io::Read;
use std::panic::{AssertUnwindSafe, catch_unwind};

use bytes::Bytes;
use cooccur_patterns::{Column, Control, Kind};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::{ByteArray, DataType};
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, RowGroupReader, SerializedFileReader};
use rayon::prelude::*;

use super::numbers::{Numbers, STORED, TELLING, among};
use super::part::{Fault, ONLY_FOR_EXPORT, Part, Wanted};
use crate::Problem;
use cooccur_message::quoted;
use cooccur_patterns::saved::{VERSION, VERSION_KEY};

const ROWS_PER_STEP: usize = 1 << 12;

pub(super) fn read(
    mut input: impl Read,
    wanted: Wanted,
    control: &Control,
) -> Result<Vec<Part>, Fault> {
    let mut bytes = Vec::new();
    input.read_to_end(&mut bytes).map_err(Problem::Io)?;
    // The `parquet` crate panics at some damaged files.
    let decoded = catch_unwind(AssertUnwindSafe(|| decode(bytes.into(), wanted, control)));
    decoded.map_err(|_| Problem::damaged("it cannot be decoded"))?
}

fn decode(bytes: Bytes, wanted: Wanted, control: &Control) -> Result<Vec<Part>, Fault> {
    let file = SerializedFileReader::new(bytes)?;
    let layout = Layout::of(&file, wanted)?;

    let mut announcement = Part::new(wanted);
    announcement.announced = Some((layout.kind, among(&layout.numbers)));
    let read_group = |group: usize| {
        let above = file.metadata().row_groups()[..group].iter();
        let rows_above = above.fold(0, |rows: u64, it| rows.saturating_add_signed(it.num_rows()));
        layout.read(&*file.get_row_group(group)?, rows_above, wanted, control)
    };
    let parts: Vec<_> = (0..file.num_row_groups()).into_par_iter().map(read_group).collect();
    parts.into_iter().chain([Ok(announcement)]).collect()
}

impl From<ParquetError> for Fault {
    fn from(error: ParquetError) -> Self {
        crate::parquet::problem(error).into()
    }
}

/// Where a file has the columns that are needed.
struct Layout {
    kind: Kind,
    sides: Vec<(Column, usize)>,
    numbers: Vec<(Column, usize)>,
}

impl Layout {
    fn of(file: &impl FileReader, wanted: Wanted) -> Result<Self, Fault> {
        let metadata = file.metadata().file_metadata();
        let mut pairs = metadata.key_value_metadata().into_iter().flatten();
        let version = pairs.find(|pair| pair.key == VERSION_KEY).and_then(|it| it.value.as_deref());
        if let Some(version) = version.filter(|&version| version != VERSION) {
            let message = format!("format version {} needs a newer cooccur", quoted(version));
            return Err(Fault::new(None, message));
        }
        let find = |column: Column| {
            let mut leaves = metadata.schema_descr().columns().iter();
            Some((column, leaves.position(|leaf| leaf.path().parts()[0].parse() == Ok(column))?))
        };
        let (kind, sides) = match [Column::Lhs, Column::Rhs, Column::Items].map(find) {
            [Some(lhs), Some(rhs), _] => (Kind::Rules, vec![lhs, rhs]),
            [_, _, Some(items)] => (Kind::Itemsets, vec![items]),
            _ => return Err(Fault::new(None, ONLY_FOR_EXPORT)),
        };
        let needed = STORED.into_iter().chain(TELLING).filter(|_| wanted == Wanted::Everything);
        Ok(Self { kind, sides, numbers: needed.filter_map(find).collect() })
    }

    fn read(
        &self,
        group: &dyn RowGroupReader,
        mut rows_above: u64,
        wanted: Wanted,
        control: &Control,
    ) -> Result<Part, Fault> {
        let open = |&(column, at): &(Column, usize)| Leaf::open(group, column, at);
        let mut sides: Vec<Leaf> = self.sides.iter().map(open).collect::<Result<_, _>>()?;
        let mut numbers: Vec<Leaf> = self.numbers.iter().map(open).collect::<Result<_, _>>()?;
        let mut part = Part::new(wanted);
        part.first_line = Some(rows_above.saturating_add(1));
        loop {
            control.check().map_err(|_| Problem::Cancelled)?;
            let rows = sides[0].refill()?;
            for leaf in sides[1..].iter_mut().chain(&mut numbers) {
                if leaf.refill()? != rows {
                    return Err(Fault::new(None, "the columns differ in length"));
                }
            }
            if rows == 0 {
                return Ok(part);
            }
            for _ in 0..rows {
                rows_above = rows_above.saturating_add(1);
                let row = self.read_row(&mut sides, &mut numbers, &mut part);
                row.map_err(|message| Fault::new(Some(rows_above), message))?;
            }
        }
    }

    fn read_row(
        &self,
        sides: &mut [Leaf],
        leaves: &mut [Leaf],
        part: &mut Part,
    ) -> Result<(), String> {
        for side in sides {
            let values = side.next_row();
            for text in &side.texts[values] {
                let text = text.as_utf8().map_err(|_| "a label is not UTF-8 text")?;
                // A table that came by way of CSV has each list in one string.
                if side.is_list { part.push_label(text) } else { part.push_cell(text)? }
            }
            part.end_side();
        }
        let mut numbers = Numbers::default();
        for leaf in leaves {
            let value = leaf.next_row().next().map(|at| leaf.numbers[at]);
            numbers.slot(leaf.column).into_iter().for_each(|slot| *slot = value);
        }
        part.end_row(self.kind, &numbers)
    }
}

/// One column of a row group, some rows at a time. Other programs make every level optional.
struct Leaf {
    column: Column,
    reader: ColumnReader,
    is_list: bool,
    /// The definition level of an entry that has a value.
    defined: i16,
    levels: Levels,
    texts: Vec<ByteArray>,
    numbers: Vec<f64>,
    next_level: usize,
    next_value: usize,
}

/// Either is empty if the column has no use for it.
#[derive(Default)]
struct Levels {
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl Leaf {
    fn open(group: &dyn RowGroupReader, column: Column, at: usize) -> Result<Self, ParquetError> {
        let descriptor = group.metadata().column(at).column_descr();
        let (levels, texts, numbers, next_level, next_value) = Default::default();
        let (is_list, defined) = (descriptor.max_rep_level() > 0, descriptor.max_def_level());
        let reader = group.get_column_reader(at)?;
        Ok(Self {
            column,
            reader,
            is_list,
            defined,
            levels,
            texts,
            numbers,
            next_level,
            next_value,
        })
    }

    /// Replaces the rows with the next ones, and gives their number.
    fn refill(&mut self) -> Result<usize, Fault> {
        let Self { column, reader, levels, texts, numbers, .. } = self;
        (self.next_level, self.next_value) = (0, 0);
        let holds_items = matches!(column, Column::Items | Column::Lhs | Column::Rhs);
        Ok(match (reader, holds_items) {
            (ColumnReader::ByteArrayColumnReader(it), true) => levels.read(it, texts, |text| text),
            (ColumnReader::BoolColumnReader(it), false) => levels.read(it, numbers, f64::from),
            (ColumnReader::Int32ColumnReader(it), false) => levels.read(it, numbers, f64::from),
            (ColumnReader::Int64ColumnReader(it), false) => levels.read(it, numbers, |n| n as f64),
            (ColumnReader::FloatColumnReader(it), false) => levels.read(it, numbers, f64::from),
            (ColumnReader::DoubleColumnReader(it), false) => levels.read(it, numbers, |real| real),
            (_, true) => return Err(Fault::new(None, format!("`{column}` does not hold text"))),
            (_, false) => {
                return Err(Fault::new(None, format!("`{column}` does not hold numbers")));
            }
        }?)
    }

    /// The positions of the next row's values.
    fn next_row(&mut self) -> std::ops::Range<usize> {
        let Levels { definitions, repetitions } = &self.levels;
        let first = self.next_value;
        loop {
            let has_value = definitions.get(self.next_level).is_none_or(|&it| it == self.defined);
            self.next_value += usize::from(has_value);
            self.next_level += 1;
            if repetitions.get(self.next_level).is_none_or(|&level| level == 0) {
                // Damaged levels can promise more values than there are.
                let read = self.texts.len() + self.numbers.len();
                return first.min(read)..self.next_value.min(read);
            }
        }
    }
}

impl Levels {
    fn read<T: DataType, V>(
        &mut self,
        reader: &mut ColumnReaderImpl<T>,
        values: &mut Vec<V>,
        convert: impl Fn(T::T) -> V,
    ) -> Result<usize, ParquetError> {
        let Self { definitions, repetitions } = self;
        definitions.clear();
        repetitions.clear();
        let mut stored = Vec::new();
        let (rows, ..) = reader.read_records(
            ROWS_PER_STEP,
            Some(definitions),
            Some(repetitions),
            &mut stored,
        )?;
        *values = stored.into_iter().map(convert).collect();
        Ok(rows)
    }
}
