//! Reading the two sides of a redescription task, in Siren's formats.

mod full;
mod sparse;
mod spread;
mod text;
mod variables;

use cooccur_patterns::Control;
use cooccur_redescribe::{PairError, View, Views};
use cooccur_table::{Select, Values};

use self::sparse::{Entities, Sparse};
use self::text::Text;
use super::{TableData, TableOptions, malformed};
use crate::ReadError;
use crate::error::Fault;
use crate::input::Input;
use cooccur_message::quoted;

/// A side, before its rows are matched with the other's.
#[derive(Clone)]
struct Side {
    view: View,
    /// The number of lines above each row, if each row is a line.
    lines: Vec<u64>,
    notices: Vec<String>,
}

enum Opened {
    Full(Side),
    Sparse(Box<Sparse>),
}

/// Reads the left side and the right, each full or sparse, and matches their rows. They may be
/// one file. Also gives what the user should know of how they were read.
///
/// ```
/// use cooccur_input::{self as read, Source, TableOptions};
/// use cooccur_patterns::Control;
///
/// let seen = Source::memory("seen.csv", "id;cid\nmoor;owl\nlake;swan\nmoor;hare\n");
/// let sites = Source::memory("sites.csv", "id,height\nlake,12\nmoor,340\n");
/// let (views, _) = read::views([&seen, &sites], &TableOptions::default(), &Control::new())?;
/// assert_eq!((views.rows(), views.table(0).columns().len()), (2, 3));
/// # Ok::<(), read::ReadError>(())
/// ```
pub fn views<'a>(
    sources: [impl Into<TableData<'a>>; 2],
    options: &TableOptions,
    control: &Control,
) -> Result<(Views, Vec<String>), ReadError> {
    let sources = sources.map(Into::into);
    let is_one_file =
        matches!(sources, [TableData::File(left), TableData::File(right)] if left == right);
    let distinct = &sources[..if is_one_file { 1 } else { 2 }];
    let opened = distinct.iter().map(|&source| open(source, options, control));
    let opened: Vec<Opened> = opened.collect::<Result<_, _>>()?;
    let entities = [0, 1].map(|side| entities(&opened, side));

    let (mut sides, mut notices) = (Vec::new(), Vec::new());
    for ((opened, entities), source) in opened.into_iter().zip(entities).zip(sources) {
        let side = match opened {
            Opened::Full(side) => side,
            Opened::Sparse(sparse) => {
                sparse.side(entities, options).map_err(|it| it.in_file(source))?
            }
        };
        notices.extend(side.notices.iter().map(|notice| format!("{source}: {notice}")));
        sides.push(side);
    }
    let right = sides.pop().expect("a side was read");
    let left = sides.pop().unwrap_or_else(|| right.clone());

    let both = if is_one_file {
        sources[0].to_string()
    } else {
        format!("{} and {}", sources[0], sources[1])
    };
    let names = Vec::from_iter(left.view.table.names().chain(right.view.table.names()));
    let categorical = Select::of(&options.categorical).positions(&names);
    categorical.map_err(|error| ReadError::new(&both, None, malformed(error)))?;
    let views = Views::pair(left.view, right.view).map_err(|error| match error {
        PairError::Duplicate { side, row, .. } => {
            let line = [&left.lines, &right.lines][side].get(row).map(|above| above + 1);
            ReadError::new(sources[side], line, malformed(error))
        }
        _ => ReadError::new(both, None, malformed(error)),
    })?;
    Ok((views, notices))
}

fn open(data: TableData, options: &TableOptions, control: &Control) -> Result<Opened, ReadError> {
    let read = |input: Input<'_>, options: &TableOptions| {
        let text = Text::read(input, options, control)?;
        if text.position(&text::VARIABLE).is_some() && text.position(&text::ID).is_some() {
            Sparse::new(text).map(Box::new).map(Opened::Sparse)
        } else {
            full::side(text, options).map(Opened::Full)
        }
    };
    match data {
        TableData::File(source) => {
            let TableOptions { separator, encoding, sheet, .. } = options;
            let read = |input: Input<'_>| read(input, options);
            crate::open(source, encoding.as_deref(), *separator, sheet.as_deref(), read)
        }
        TableData::Frame(name, frame) => {
            let mut options = TableOptions { header: Some(true), ..options.clone() };
            for (at, column) in frame.names().iter().enumerate() {
                if let Some(Values::Categorical(_)) = frame.values(at) {
                    options.categorical.push(column.clone());
                }
            }
            read(Input::from_memory(frame), &options).map_err(|fault| fault.in_file(name))
        }
    }
}

/// What the ids of a sparse side stand for, which can depend on the other side.
fn entities(opened: &[Opened], side: usize) -> Entities {
    let Some(Opened::Sparse(sparse)) = opened.get(side) else { return Entities::Named };
    match opened.get(1 - side).unwrap_or(&opened[side]) {
        Opened::Full(other) => sparse.entities_beside_table(&other.view),
        Opened::Sparse(other) => sparse.entities_beside(other),
    }
}

fn bad_cell(lines_above: u64, column: &str, cell: &str, advice: &str) -> Fault {
    Fault::at(lines_above, malformed(format!("{} has {}; {advice}", quoted(column), quoted(cell))))
}
