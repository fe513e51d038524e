//! Reading the two sides of a redescription task, in Siren's formats.

mod full;
mod sparse;
mod spread;
mod text;
mod variables;

use cooccur_input::{Fault, OpenTable, Problem, ReadError, Source, TableOptions};
use cooccur_message::{Explain, Message, quoted};
use cooccur_patterns::Control;
use cooccur_redescribe::{PairError, SideView, Views};
use cooccur_table::Select;

use self::sparse::{Entities, Sparse};
use self::text::Text;

/// A side, before its rows are matched with the other's.
#[derive(Clone)]
struct Side {
    view: SideView,
    /// The number of lines above each row, if each row is a line.
    lines: Vec<u64>,
    notices: Vec<Message>,
}

enum Opened {
    Full(Side),
    Sparse(Box<Sparse>),
}

/// Reads the left side and the right, each full or sparse, and matches their rows. They may be
/// one file. Also gives what the user should know of how they were read.
///
/// ```
/// use cooccur_siren::{Control, Source, TableOptions};
///
/// let seen = Source::memory("seen.csv", "id;cid\nmoor;owl\nlake;swan\nmoor;hare\n");
/// let sites = Source::memory("sites.csv", "id,height\nlake,12\nmoor,340\n");
/// let (views, _) = cooccur_siren::views([&seen, &sites], &TableOptions::default(), &Control::new())?;
/// assert_eq!((views.rows(), views.table(0).columns().len()), (2, 3));
/// # Ok::<(), cooccur_siren::ReadError>(())
/// ```
pub fn views(
    sources: [&Source; 2],
    options: &TableOptions,
    control: &Control,
) -> Result<(Views, Vec<Message>), ReadError> {
    let is_one_file = sources[0] == sources[1];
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
        notices
            .extend(side.notices.iter().map(|notice| notice.clone().after(format!("{source}: "))));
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
    categorical.map_err(|error| ReadError::new(&both, None, error.explain().into()))?;
    let views = Views::pair(left.view, right.view).map_err(|error| match error {
        PairError::Duplicate { side, row, .. } => {
            let line = [&left.lines, &right.lines][side].get(row).map(|above| above + 1);
            ReadError::new(sources[side], line, Problem::malformed(error.to_string()))
        }
        _ => ReadError::new(both, None, Problem::malformed(error.to_string())),
    })?;
    Ok((views, notices))
}

fn open(source: &Source, options: &TableOptions, control: &Control) -> Result<Opened, ReadError> {
    let text = Text::read(OpenTable::new(source, &options.file, &[])?, control)?;
    let opened = if text.position(&text::VARIABLE).is_some() && text.position(&text::ID).is_some() {
        Sparse::new(text).map(Box::new).map(Opened::Sparse)
    } else {
        full::side(text, options).map(Opened::Full)
    };
    opened.map_err(|fault| fault.in_file(source))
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
    Fault::at(
        lines_above,
        Problem::malformed(format!("{} has {}; {advice}", quoted(column), quoted(cell))),
    )
}
