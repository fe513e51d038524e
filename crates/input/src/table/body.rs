//! Sorting a table's cells into columns.

use cooccur_patterns::Control;
use cooccur_table::{Cells, Select};
use rayon::prelude::*;

use super::OpenTable;
use crate::clean::{Cleaning, Top};
use crate::columns::{Cell, Conventions, Grid, Type};
use crate::error::Fault;
use crate::names::{Role, names_index};
use crate::source::Wanted;
use crate::stream::Batch;
use crate::tally::distinct;
use crate::{Dropped, FileOptions, Problem, Separator, TableOptions, weights};

/// Larger whole numbers would be rounded, which would merge codes.
const LARGEST_EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// All rows of a table.
pub(super) struct Body {
    /// The name of each column. It is empty for an index, and a position if there is no header.
    pub(super) names: Vec<String>,
    pub(super) types: Vec<Type>,
    pub(super) columns: Vec<Content>,
    /// For each row, the number of lines above it.
    pub(super) lines: Vec<u64>,
    /// The first column, if it names the rows.
    pub(super) id_column: Option<usize>,
    pub(super) options: FileOptions,
    pub(super) separator: Option<Separator>,
    pub(super) dropped: Dropped,
}

/// The cells of one column in consecutive rows.
pub(super) enum Content {
    Text(Cells),
    /// Those of a column that has its own type. A missing one is NaN.
    Numbers(Vec<f64>),
}

impl Content {
    fn of(
        grid: &Grid,
        rows: &[u32],
        column: usize,
        is_numeric: bool,
        conventions: &Conventions,
    ) -> Self {
        let cells = rows.iter().map(|&row| grid.cell(row as usize, column));
        if is_numeric {
            let mut numbers = Vec::with_capacity(rows.len());
            grid.column(column).push_numbers(rows, conventions, &mut numbers);
            let is_code = |(number, cell): (&f64, Cell)| {
                number.abs() >= LARGEST_EXACT && !matches!(cell, Cell::Real(_) | Cell::Single(_))
            };
            if numbers.iter().all(|it| it.is_nan() || it.abs() < LARGEST_EXACT)
                || !numbers.iter().zip(cells.clone()).any(is_code)
            {
                return Self::Numbers(numbers);
            }
        }
        let (mut texts, mut buffer) = (Cells::default(), String::new());
        cells.for_each(|cell| texts.push(conventions.text(cell, &mut buffer)));
        Self::Text(texts)
    }

    fn join(parts: Vec<Self>) -> Self {
        if parts.iter().all(|part| matches!(part, Self::Numbers(_))) {
            let numbers = parts
                .iter()
                .flat_map(|part| if let Self::Numbers(it) = part { &it[..] } else { &[] });
            return Self::Numbers(numbers.copied().collect());
        }
        let mut all = Cells::default();
        parts.into_iter().for_each(|part| all.append(part.into_text()));
        Self::Text(all)
    }

    pub(super) fn into_text(self) -> Cells {
        match self {
            Self::Text(cells) => cells,
            Self::Numbers(numbers) => {
                numbers.into_iter().map(|it| Cell::Real(it).to_string()).collect()
            }
        }
    }

    /// The cells of these `rows`.
    fn take(&self, rows: &[usize]) -> Self {
        match self {
            Self::Text(cells) => {
                let cells = Vec::from_iter(cells.iter());
                Self::Text(rows.iter().map(|&row| cells[row]).collect())
            }
            Self::Numbers(numbers) => Self::Numbers(rows.iter().map(|&row| numbers[row]).collect()),
        }
    }
}

/// The rows of one batch.
struct Part {
    batch: usize,
    columns: Vec<Content>,
    lines: Vec<u64>,
    weights: Vec<u64>,
}

/// Reads all rows of `open`. Typed columns stay typed if there are `table` options, and else all are text.
pub(super) fn read(
    open: OpenTable,
    table: Option<&TableOptions>,
    control: &Control,
) -> Result<Body, Fault> {
    let (top, options) = (Top::of(&open.stream.first), &open.options);
    let sample = open.sample(&top)?;
    let mut finder = sample.finder();
    let weight = options.weight_col.as_ref().map(|name| finder.column("weight_col", name));
    let mut filters = sample.filters(&mut finder, options)?;
    finder.finish()?;
    sample.settle_dates(
        filters.iter_mut().map(|filter| &mut filter.field),
        open.source,
        options,
        control,
    )?;

    let is_index =
        |column: usize| top.origin.index.contains(&column) || names_index(sample.names[column]);
    let name = |column: usize| match sample.header {
        _ if is_index(column) => String::new(),
        Some(_) => sample.names[column].to_owned(),
        None => sample.name(column),
    };
    let mut names = Vec::from_iter((0..sample.names.len()).map(name));
    let mut types = top.origin.types.clone().unwrap_or_else(|| vec![Type::Unknown; names.len()]);
    let select = |select: &Select| {
        select.positions(&Vec::from_iter(names.iter().map(String::as_str))).unwrap_or_default()
    };
    let (used, labels) = table
        .map(|it| (select(&it.used), select(&Select::of(&it.categorical))))
        .unwrap_or_default();
    let is_wanted =
        |column: usize| !matches!(types[column], Type::Unreadable(_)) || used.contains(&column);
    let wanted = Wanted { columns: (0..names.len()).map(is_wanted).collect(), others: true };
    let is_numeric = |column: usize| {
        table.is_some()
            && matches!(types[column], Type::Boolean | Type::Number)
            && !labels.contains(&column)
    };

    let has_ids = names[0].is_empty() || Role::of(&names[0]).is_some_and(Role::names_basket);
    let id_column = (has_ids && distinct(sample.values(0)) == sample.lines.len()).then_some(0);
    let cleaning = Cleaning {
        has_comments: open.has_comments,
        keeps_empty_rows: id_column.is_none(),
        totals: sample.totals(0, false),
        filters,
        ..sample.cleaning(options)
    };
    let step = |parts: &mut Vec<Part>, Batch { index, grid, rows }: Batch| {
        let column = |column: usize| {
            Content::of(grid, rows, column, is_numeric(column), &cleaning.conventions)
        };
        let each = || rows.iter().map(|&row| row as usize);
        let weigh = |column: usize| {
            let weight =
                |row| weights::read(grid.cell(row, column), &names[column], &cleaning.conventions);
            each().map(|row| weight(row).map_err(|problem| (row, problem))).collect()
        };
        parts.push(Part {
            batch: index,
            columns: (0..names.len()).map(column).collect(),
            lines: each().map(|row| grid.lines_above(row)).collect(),
            weights: weight.map_or(Ok(Vec::new()), weigh)?,
        });
        Ok(())
    };
    let folded = open.stream.fold(&cleaning, &wanted, control, |_| Vec::new(), step)?;

    let mut parts = Vec::from_iter(folded.states.into_iter().flatten());
    parts.sort_unstable_by_key(|part| part.batch);
    let (mut columns, mut lines, mut weights) =
        (Vec::from_iter(names.iter().map(|_| Vec::new())), Vec::new(), Vec::new());
    for part in parts {
        columns.iter_mut().zip(part.columns).for_each(|(all, more)| all.push(more));
        lines.extend(part.lines.iter().map(|line| folded.lines_above[part.batch] + line));
        weights.extend(part.weights);
    }
    let mut columns: Vec<Content> = columns.into_par_iter().map(Content::join).collect();
    let mut dropped = Dropped { titles: sample.titles as u64, ..folded.seen.dropped };
    if let Some(weight) = weight {
        drop((names.remove(weight), types.remove(weight), columns.remove(weight)));
        dropped.weightless_rows += weights.iter().filter(|&&weight| weight == 0).count() as u64;
        let rows = weights::repeated(&weights, |_| columns.len())?;
        columns = columns.par_iter().map(|column| column.take(&rows)).collect();
        lines = rows.iter().map(|&row| lines[row]).collect();
    }
    if lines.is_empty() {
        return Err(
            Problem::malformed(format!("the table has a header but no rows{dropped}")).into()
        );
    }
    Ok(Body {
        names,
        types,
        columns,
        lines,
        id_column,
        options: options.clone(),
        separator: top.origin.separator,
        dropped,
    })
}
