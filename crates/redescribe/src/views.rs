//! Two tables about the same entities.

use std::collections::BTreeMap;

use cooccur_table::Table;

/// One side's variables, and what tells its entities apart.
#[derive(Clone, Debug, PartialEq)]
pub struct SideView {
    /// The variables. A query calls the first one `v0`.
    pub table: Table,
    /// For each variable, whether mining may use it.
    pub enabled: Vec<bool>,
    /// Each row's id.
    pub ids: Option<Vec<String>>,
    /// Each row's longitude and latitude; NaN where they are missing.
    pub coordinates: Option<Vec<[f64; 2]>>,
}

impl SideView {
    /// All variables of `table`, with neither ids nor coordinates.
    pub fn new(table: Table) -> Self {
        Self { enabled: vec![true; table.columns().len()], table, ids: None, coordinates: None }
    }

    fn take(self, rows: &[usize]) -> Self {
        Self {
            table: self.table.take(rows),
            enabled: self.enabled,
            ids: self.ids.map(|ids| rows.iter().map(|&row| ids[row].clone()).collect()),
            coordinates: self.coordinates.map(|all| rows.iter().map(|&row| all[row]).collect()),
        }
    }

    fn is_consistent(&self) -> bool {
        let lengths = [self.ids.as_ref().map(Vec::len), self.coordinates.as_ref().map(Vec::len)];
        self.enabled.len() == self.table.columns().len()
            && lengths.into_iter().flatten().all(|len| len == self.table.rows())
    }
}

/// How the rows of the two sides were matched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matching {
    /// By id. The entities are sorted by id, as text.
    Ids,
    /// By longitude and latitude. The entities are in the left side's order.
    Coordinates,
    /// First with first, second with second, and so on.
    Order,
}

const SIDES: [&str; 2] = ["left", "right"];
/// The search adds up signed counts in 32 bits.
const MOST_ENTITIES: usize = 1_000_000_000;

/// Why two views cannot be paired.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PairError {
    /// Rows are matched in order, and the sides differ in length.
    #[error(
        "the left side has {0} rows and the right side has {1}; give both the same rows in the \
         same order, or give both a column named id"
    )]
    UnequalLengths(usize, usize),
    /// What tells the entities apart is the same for two of them.
    #[error("two rows of the {} side have the {what}; each entity needs its own id", SIDES[*side])]
    Duplicate {
        /// 0 for the left side, 1 for the right.
        side: usize,
        /// The second of the two rows, from 0.
        row: usize,
        /// The id or the coordinates, in words.
        what: String,
    },
    /// No id, or no pair of coordinates, is on both sides.
    #[error("the two sides have no {0} in common; check that both write them alike")]
    Disjoint(&'static str),
    /// A side has no variable or no row.
    #[error("the {} side has no data", SIDES[*.0])]
    Empty(usize),
    /// There are more entities than the limit.
    #[error("there are more than {MOST_ENTITIES} entities")]
    TooLong,
}

/// Two views whose rows are the same entities in the same order.
#[derive(Clone, Debug, PartialEq)]
pub struct Views {
    sides: [SideView; 2],
    matching: Matching,
    unmatched: [usize; 2],
    is_one_table: bool,
}

impl Views {
    /// Matches rows by id if both sides have ids, else by coordinates if both have those, and else
    /// in order. An entity that only one side has is left out.
    ///
    /// Panics if a view's ids, coordinates or `enabled` do not fit its table.
    pub fn pair(left: SideView, right: SideView) -> Result<Self, PairError> {
        let mut sides = [left, right];
        assert!(sides.iter().all(SideView::is_consistent), "a view's parts differ in length");
        let lengths = sides.each_ref().map(|view| view.table.rows());
        if let Some(side) = lengths.iter().position(|&rows| rows == 0) {
            return Err(PairError::Empty(side));
        }
        let (matching, matches) = match_rows(&sides)?;
        if let Some(matches) = matches {
            let rows = |side: usize| Vec::from_iter(matches.iter().map(|pair| pair[side]));
            let [left, right] = sides;
            sides = [left.take(&rows(0)), right.take(&rows(1))];
        }
        let [left, right] = sides.each_ref().map(|view| &view.table);
        match (left.rows(), right.rows()) {
            (0, _) if matching == Matching::Ids => Err(PairError::Disjoint("id")),
            (0, _) => Err(PairError::Disjoint("coordinates")),
            (left, right) if left != right => Err(PairError::UnequalLengths(left, right)),
            (rows, _) if rows > MOST_ENTITIES => Err(PairError::TooLong),
            (rows, _) => Ok(Self {
                is_one_table: is_same(left, right),
                unmatched: lengths.map(|length| length - rows),
                matching,
                sides,
            }),
        }
    }

    /// The number of entities.
    pub fn rows(&self) -> usize {
        self.table(0).rows()
    }

    /// The variables of side 0, the left, or of side 1.
    pub fn table(&self, side: usize) -> &Table {
        &self.sides[side].table
    }

    /// For each variable of a side, whether mining may use it.
    pub fn enabled(&self, side: usize) -> &[bool] {
        &self.sides[side].enabled
    }

    /// Keeps mining from using a variable. It keeps its number, and queries can still name it.
    pub fn disable(&mut self, side: usize, variable: usize) {
        self.sides[side].enabled[variable] = false;
    }

    /// The entities' ids, if either side has them.
    pub fn ids(&self) -> Option<&[String]> {
        self.sides.iter().find_map(|view| view.ids.as_deref())
    }

    /// The entities' longitudes and latitudes, if either side has them.
    pub fn coordinates(&self) -> Option<&[[f64; 2]]> {
        self.sides.iter().find_map(|view| view.coordinates.as_deref())
    }

    /// How the rows were matched.
    pub fn matching(&self) -> Matching {
        self.matching
    }

    /// The number of each side's rows that the other side lacks, and that were left out.
    pub fn unmatched(&self) -> [usize; 2] {
        self.unmatched
    }

    /// Whether both sides are one table. Mining then uses a variable on either side, never on both.
    pub fn is_one_table(&self) -> bool {
        self.is_one_table
    }

    /// The same, but for the values of the right side.
    pub(crate) fn with_right(&self, table: Table) -> Self {
        let view = |side: usize, table| SideView {
            enabled: self.enabled(side).into(),
            ..SideView::new(table)
        };
        Self { sides: [view(0, self.table(0).clone()), view(1, table)], ..*self }
    }

    /// Equal for two sides just if they have the same variables.
    pub(crate) fn table_of(&self, side: usize) -> usize {
        if self.is_one_table { 0 } else { side }
    }

    /// Whether any value is missing.
    pub fn has_missing(&self) -> bool {
        let mut columns = self.sides.iter().flat_map(|view| view.table.columns());
        columns.any(|column| column.values.known().count() < self.rows())
    }
}

/// Pairs of a left and a right row.
type Matches = Vec<[usize; 2]>;

/// The rows that belong together, unless they are in order already.
fn match_rows(sides: &[SideView; 2]) -> Result<(Matching, Option<Matches>), PairError> {
    let by_id = |side: usize| {
        let ids = sides[side].ids.as_ref();
        ids.map(|ids| index(side, ids.iter(), |row| format!("id {:?}", ids[row]))).transpose()
    };
    if let (Some(left), Some(right)) = (by_id(0)?, by_id(1)?) {
        return Ok((Matching::Ids, Some(join(&left, &right))));
    }
    let [Some(left), Some(right)] = sides.each_ref().map(|view| view.coordinates.as_ref()) else {
        return Ok((Matching::Order, None));
    };
    // Adding zero makes -0 and 0 one place.
    let key = |place: &[f64; 2]| place.map(|degrees| (degrees + 0.0).to_bits());
    if left.iter().map(key).eq(right.iter().map(key)) {
        return Ok((Matching::Coordinates, None));
    }
    let by_place = |side, places: &[[f64; 2]]| {
        index(side, places.iter().map(key), |row| format!("coordinates {:?}", places[row]))
    };
    let mut matches = join(&by_place(0, left)?, &by_place(1, right)?);
    matches.retain(|&[row, _]| !left[row].iter().any(|degrees| degrees.is_nan()));
    matches.sort_unstable();
    Ok((Matching::Coordinates, Some(matches)))
}

fn index<K: Ord>(
    side: usize,
    keys: impl Iterator<Item = K>,
    describe: impl Fn(usize) -> String,
) -> Result<BTreeMap<K, usize>, PairError> {
    let mut rows = BTreeMap::new();
    for (row, key) in keys.enumerate() {
        if rows.insert(key, row).is_some() {
            return Err(PairError::Duplicate { side, row, what: describe(row) });
        }
    }
    Ok(rows)
}

fn join<K: Ord>(left: &BTreeMap<K, usize>, right: &BTreeMap<K, usize>) -> Matches {
    left.iter().filter_map(|(key, &row)| Some([row, *right.get(key)?])).collect()
}

/// Equality under which a missing number equals another.
fn is_same(left: &Table, right: &Table) -> bool {
    left.names().eq(right.names())
        && left.columns().iter().zip(right.columns()).all(|(a, b)| {
            match (a.numbers(), b.numbers()) {
                (Ok(a), Ok(b)) => {
                    a.iter().zip(b).all(|(a, b)| a == b || (a.is_nan() && b.is_nan()))
                }
                _ => a == b,
            }
        })
}
