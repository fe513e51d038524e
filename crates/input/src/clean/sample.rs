//! The first rows of a source, sorted into titles, the header and data.

use std::ops::RangeInclusive;

use cooccur_message::{Choice, counted, listed, message, setting};
use cooccur_table::{number, words};

use super::fields::Finder;
use super::filter::Filter;
use super::footer::{self, is_decoration};
use super::header::{self, Expected, Hints};
use super::line::Line;
use super::rows::{Cleaning, Totals};
use super::titles;
use crate::columns::{Conventions, Grid, Records, Typed};
use crate::error::Fault;
use crate::source::{Input, Origin, Parsed};
use crate::tally::{HALF, share};
use crate::{FileOptions, Problem, Separator};

const SAMPLE_ROWS: usize = 500;
/// The sample ends with the row that passes this many cells, once it has a few rows.
const SAMPLE_CELLS: usize = 20_000;
const FEWEST_ROWS: usize = 9;
const MOST_COLUMNS: usize = 250_000;

/// A copy of the first rows of a source, which outlives their reading.
pub(crate) struct Top {
    head: Grid,
    pub(crate) origin: Origin,
    /// No row follows.
    is_whole: bool,
}

impl Top {
    pub(crate) fn of(input: &Input) -> Self {
        let is_whole = match &input.origin.types {
            Some(types) => input.head.len() <= Typed::sample_rows(types.len()),
            None => input.feed.is_done(),
        };
        Self { head: Grid::Text(input.head.clone()), origin: input.origin.clone(), is_whole }
    }

    pub(crate) fn is_blank(&self) -> bool {
        (0..self.head().len()).all(|row| self.head().row(row).is_blank())
    }

    pub(crate) fn has_all_rows(&self) -> bool {
        self.is_whole
    }

    /// An input of just these rows, on which a reading can be tried.
    pub(crate) fn input(&self) -> Input {
        let head = self.head().clone();
        let below_names = || (1..head.len()).map(|row| head.row(row).cells()).collect();
        let rows = self.origin.types.as_ref().map(|_| Ok(Grid::Text(below_names())));
        Input { head, origin: self.origin.clone(), feed: Parsed::feed(rows.into_iter()) }
    }

    pub(crate) fn head(&self) -> &Records {
        let Grid::Text(head) = &self.head else { unreachable!("it was made of text") };
        head
    }
}

/// The first rows of a source.
pub(crate) struct Sample<'a> {
    pub(crate) top: &'a Top,
    pub(crate) header: Option<Line<'a>>,
    /// The rows of data that are not blank.
    pub(crate) lines: Vec<Line<'a>>,
    /// The name of each column, which may be empty.
    pub(crate) names: Vec<&'a str>,
    pub(crate) first_row: usize,
    /// The number of rows that are not blank above the header or the data.
    pub(crate) titles: usize,
    /// How many cells a row of a table has.
    pub(crate) width: RangeInclusive<usize>,
    /// The word with which short rows are filled up, as R does with `NA`.
    padding: Option<&'a str>,
}

impl<'a> Sample<'a> {
    pub(crate) fn new(top: &'a Top, options: &FileOptions, hints: &Hints) -> Result<Self, Fault> {
        Self::within_head(top, options, hints).map_err(|fault| fault.below(top.origin.lines_above))
    }

    fn within_head(top: &'a Top, options: &FileOptions, hints: &Hints) -> Result<Self, Fault> {
        let (head, origin, is_typed) = (top.head(), &top.origin, top.origin.types.is_some());
        let hint_rows = usize::from(origin.is_hinted);
        let skip = options.skip.unwrap_or(0).saturating_sub(origin.lines_above as usize);
        let skip = if is_typed { 0 } else { skip.max(hint_rows) };
        let mut lines = lines(top, skip, options, hints.expected)?;

        let padding = take_padding(&mut lines);
        let is_placed = options.skip.is_some();
        let is_plain_fimi =
            origin.is_fimi && hints.expected == Expected::Anything && hints.names.is_empty();
        let exists = options.header.or(is_plain_fimi.then_some(false));
        let found = match exists {
            _ if is_typed => (lines[0].row == 0).then_some(0),
            Some(false) => None,
            _ => {
                if header::lacks_corner(&lines[0], &lines[1..], hints) {
                    lines[0].cells.insert(0, "");
                }
                if hints.expected == Expected::Table && hints.names.is_empty() && !is_placed {
                    check_last_title(head, &lines)?;
                }
                header::find(&lines, hints, is_placed, exists)?
            }
        };
        let is_table = matches!(hints.expected, Expected::Columns | Expected::Table);
        let start = match found {
            Some(at) => at,
            None if is_table && !is_placed => lines
                .iter()
                .take(header::first_full(&lines, &lines))
                .take_while(|it| it.values().count() == 1)
                .count(),
            None => 0,
        };
        if found.is_none() && !is_placed && options.header.is_none() {
            titles::check_for_title(&lines[start..], origin.lines_above)?;
        }
        let width = width(top, &lines[start], &lines);

        let first_row = lines[start].row + usize::from(found.is_some());
        let titles = (hint_rows..lines[start].row).filter(|&row| !head.row(row).is_blank()).count();
        let mut lines = lines.split_off(start);
        let header = found.map(|_| lines.remove(0));
        if let Some(header) = &header {
            let end = footer::start(&top.head, first_row, *width.start(), Some(0), !is_typed);
            let is_echoed = header::is_echoed(header, &lines);
            lines.retain(|line| {
                (line.row < end || !top.is_whole)
                    && (line.cells != header.cells || is_echoed || is_typed)
            });
        }
        let widest = lines.iter().chain(&header).map(|line| line.cells.len()).max().unwrap_or(0);
        let name = |column: usize| header.as_ref().map_or("", |header| header.cell(column));
        let names = (0..origin.types.as_ref().map_or(widest, Vec::len)).map(name).collect();

        let mut sample = Self { top, header, lines, names, first_row, titles, width, padding };
        if sample.header.is_some() && !is_typed && hints.expected != Expected::Baskets {
            sample.check_for_units(options)?;
        }
        Ok(sample)
    }

    fn check_for_units(&mut self, options: &FileOptions) -> Result<(), Fault> {
        let Some(column) = titles::units(&self.lines) else { return Ok(()) };
        let line = &self.lines[0];
        let unit = format!("!={}", line.cell(column));
        if options.r#where.iter().any(|condition| condition.ends_with(&unit)) {
            self.lines.remove(0);
        } else if options.header.is_none() {
            let without = setting("where").text(self.finder().argument(column) + &unit);
            let doubt =
                format!("the row {} could give units", listed(&Vec::from_iter(line.values()), 6));
            let choices = [
                Choice::new([without], "it is left out"),
                Choice::new([setting("header").switch(true)], "it is data"),
            ];
            return Err(Fault::at(
                self.top.head.lines_above(line.row),
                Problem::ambiguous(doubt, choices),
            ));
        }
        Ok(())
    }

    /// Whether the rows are so wide that it has only a few of them.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.names.len() * 4 * FEWEST_ROWS > SAMPLE_CELLS
    }

    pub(crate) fn finder(&self) -> Finder<'_> {
        Finder::new(&self.names)
    }

    /// The name of a column, or else its position from 1.
    pub(crate) fn name(&self, column: usize) -> String {
        match self.names[column] {
            "" => (column + 1).to_string(),
            name => name.to_owned(),
        }
    }

    /// The cells of a column that are not empty.
    pub(crate) fn values(&self, column: usize) -> impl Iterator<Item = &'a str> + Clone {
        self.lines.iter().map(move |line| line.cell(column)).filter(|cell| !cell.is_empty())
    }

    /// How to clean the rows of a table, before a reading says more about them.
    pub(crate) fn cleaning(&self, options: &FileOptions) -> Cleaning {
        let shown = || self.lines.iter().flat_map(Line::values).find_map(number::decimal_mark);
        let header = self.header.as_ref().map(|_| self.names.iter().map(|&it| it.into()).collect());
        // Names of one letter could as well be values.
        let is_distinctive = |line: &Line| {
            line.values().any(|name| name.chars().count() > 1)
                && !header::is_echoed(line, &self.lines)
        };
        let mut conventions = Conventions::new(options, self.top.origin.separator, shown);
        conventions.missing.extend(self.padding.map(Into::into));
        Cleaning {
            header,
            drops_copies: self.header.as_ref().is_some_and(is_distinctive),
            first_row: self.first_row,
            width: Some(self.width.clone()),
            is_plain: false,
            has_footer: true,
            has_comments: false,
            keeps_empty_rows: false,
            totals: None,
            filters: Vec::new(),
            conventions,
        }
    }

    /// How rows of totals show in `column`, unless the first rows have such a word as a value.
    pub(crate) fn totals(&self, column: usize, holds_codes: bool) -> Option<Totals> {
        let is_value = !holds_codes && self.values(column).any(footer::is_total);
        (!is_value).then(|| Totals { column, name: self.finder().argument(column), holds_codes })
    }

    /// The conditions of `options` on the rows. `finder` notes the columns that are not there.
    pub(crate) fn filters(
        &self,
        finder: &mut Finder,
        options: &FileOptions,
    ) -> Result<Vec<Filter>, Problem> {
        options.r#where.iter().map(|condition| Filter::parse(condition, finder)).collect()
    }
}

/// The first rows from `skip` on that are not blank; at least one.
fn lines<'a>(
    top: &'a Top,
    skip: usize,
    options: &FileOptions,
    expected: Expected,
) -> Result<Vec<Line<'a>>, Fault> {
    let (head, squeeze) = (top.head(), top.origin.separator == Some(Separator::SPACE));
    let is_baskets =
        expected == Expected::Baskets || (expected == Expected::Anything && top.origin.is_fimi);
    let (mut lines, mut seen) = (Vec::new(), 0);
    for row in skip..head.len() {
        if lines.len() == SAMPLE_ROWS || (seen > SAMPLE_CELLS && lines.len() >= FEWEST_ROWS) {
            break;
        }
        let cells = head.row(row).cells().filter(|cell| !squeeze || !cell.is_empty());
        let mut cells: Vec<&str> = cells.take(MOST_COLUMNS + 1).collect();
        if cells.len() > MOST_COLUMNS && !is_baskets {
            let cause = message!("a table has at most {}", counted(MOST_COLUMNS, "column"));
            let remedy =
                message!("if this row is a basket, give {}", setting("layout").text("baskets"));
            return Err(Fault::at(head.lines_above(row), cause.remedy(remedy)));
        }
        // The names of a header stay as they are, and it cannot be known yet which row that is.
        let is_missing =
            |cell: &&mut &str| !lines.is_empty() && options.missing.iter().any(|it| it == **cell);
        cells.iter_mut().filter(is_missing).for_each(|cell| *cell = "");
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        if cells
            .first()
            .is_some_and(|first| lines.is_empty() || !is_decoration(head.row(row), first))
        {
            seen += cells.len();
            lines.push(Line { row, cells });
        }
    }
    if lines.is_empty() { Err(Problem::NoBaskets(Box::default()).into()) } else { Ok(lines) }
}

/// Removes the word for a missing value that fills up most rows, to differing extents, and stands
/// nowhere else.
fn take_padding<'a>(lines: &mut [Line<'a>]) -> Option<&'a str> {
    let ends_twice = |line: &Line<'a>| {
        line.cells.last_chunk().filter(|[one, last]| one == last).map(|&[_, last]| last)
    };
    let word = lines.iter().filter_map(ends_twice).find(|word| words::is_missing(word))?;
    let len =
        |line: &Line| line.cells.iter().rposition(|&cell| cell != word).map_or(0, |last| last + 1);
    let is_padding = share(&*lines, |line| len(line) < line.cells.len()) > HALF
        && lines.iter().all(|line| len(line) > 0 && !line.cells[..len(line)].contains(&word));
    is_padding.then(|| lines.iter_mut().for_each(|line| line.cells.truncate(len(line))))?;
    Some(word)
}

/// How many cells a row may have, in a table whose `first` line is its header or its first row.
fn width(top: &Top, first: &Line, lines: &[Line]) -> RangeInclusive<usize> {
    let named = first.cells.len();
    match top.origin.separator {
        Some(Separator::SPACE) => named..=named,
        Some(_) => named..=top.head().row(first.row).len().max(named),
        None => 0..=lines.iter().map(|line| line.cells.len()).fold(named, usize::max),
    }
}

/// Stops if the last title of a table is nearly as wide as it, and so may be its header.
fn check_last_title(head: &Records, lines: &[Line]) -> Result<(), Fault> {
    let start = header::first_full(lines, lines);
    let width = lines[start].cells.len();
    let is_wide = |title: &&Line| title.values().count() >= width.max(3) - 1 && !title.is_comment();
    lines[..start].last().filter(is_wide).map_or(Ok(()), |title| {
        let cause = message!(
            "this row has {} and those below have {}",
            counted(title.cells.len(), "cell"),
            width
        )
        .remedy("name every column")
        .remedy("put quotes around cells that hold the separator")
        .remedy(message!("give {} if this is a title", setting("skip").number(title.row + 1)));
        Err(Fault::at(head.lines_above(title.row), cause))
    })
}
