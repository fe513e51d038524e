//! Named columns of one type.

use cooccur_transactions::Dictionary;

use crate::{ColumnKind, RowSet, TableError, TruthValues};

/// Labels, stored as positions in a list of levels.
///
/// ```
/// use cooccur_table::Categories;
///
/// let sizes = Categories::from_iter([Some("S"), None, Some("L"), Some("S")]);
/// assert_eq!(sizes.levels(), ["L", "S"]);
/// assert_eq!(sizes.codes(), [1, Categories::MISSING, 0, 1]);
/// assert_eq!(sizes.in_order(&["S", "M", "L"]).unwrap().codes(), [0, Categories::MISSING, 2, 0]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Categories {
    levels: Vec<String>,
    codes: Vec<u32>,
    ordered: bool,
}

impl Categories {
    /// The code of a missing value.
    pub const MISSING: u32 = u32::MAX;

    /// Labels from distinct `levels`, which are on a scale if `ordered`.
    ///
    /// Panics on a code that is neither a level's position nor [`Categories::MISSING`].
    pub fn new(levels: Vec<String>, codes: Vec<u32>, ordered: bool) -> Self {
        let valid = |&code: &u32| code == Self::MISSING || (code as usize) < levels.len();
        assert!(codes.iter().all(valid), "a code without a level");
        Self { levels, codes, ordered }
    }

    /// The levels. Some may be in no row.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// Each row's position in the levels, or [`Categories::MISSING`].
    pub fn codes(&self) -> &[u32] {
        &self.codes
    }

    /// Whether the levels are a scale, such as low, middle and high.
    pub fn is_ordered(&self) -> bool {
        self.ordered
    }

    /// The label in one row.
    pub fn get(&self, row: usize) -> Option<&str> {
        self.levels.get(self.codes[row] as usize).map(String::as_str)
    }

    /// The number of rows of each level.
    pub fn sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.levels.len()];
        let known = self.codes.iter().filter(|&&code| code != Self::MISSING);
        known.for_each(|&code| sizes[code as usize] += 1);
        sizes
    }

    /// The rows of each level.
    pub fn rows_by_level(&self) -> Vec<RowSet> {
        let mut sets = vec![RowSet::empty(self.codes.len()); self.levels.len()];
        for (row, &code) in self.codes.iter().enumerate() {
            if let Some(set) = sets.get_mut(code as usize) {
                set.insert(row);
            }
        }
        sets
    }

    /// The same labels on the scale `levels`. The error is the first row whose label is not on it.
    pub fn in_order(&self, levels: &[impl AsRef<str>]) -> Result<Self, usize> {
        let scale = Dictionary::from_iter(levels);
        let places: Vec<Option<u32>> = self.levels.iter().map(|level| scale.item(level)).collect();
        let recode = |(row, &code): (usize, &u32)| {
            places.get(code as usize).map_or(Ok(Self::MISSING), |place| place.ok_or(row))
        };
        let codes = self.codes.iter().enumerate().map(recode).collect::<Result<_, _>>()?;
        Ok(Self { levels: scale.labels().iter().map(Into::into).collect(), codes, ordered: true })
    }
}

/// The levels are the labels that occur, sorted bytewise.
impl<S: AsRef<str>> FromIterator<Option<S>> for Categories {
    fn from_iter<I: IntoIterator<Item = Option<S>>>(labels: I) -> Self {
        let mut seen = Dictionary::default();
        let intern = |label: Option<S>| label.map_or(Self::MISSING, |l| seen.intern(l.as_ref()));
        let mut codes = Vec::new();
        // This runs nested iterators as nested loops, which `collect` does not.
        labels.into_iter().map(intern).for_each(|code| codes.push(code));
        let mut sorted: Vec<u32> = (0..seen.len() as u32).collect();
        sorted.sort_unstable_by_key(|&code| seen.label(code));
        let mut places = vec![0; sorted.len()];
        (0..).zip(&sorted).for_each(|(place, &code)| places[code as usize] = place);
        for code in &mut codes {
            *code = places.get(*code as usize).copied().unwrap_or(Self::MISSING);
        }
        let levels = sorted.into_iter().map(|code| seen.label(code).to_owned()).collect();
        Self { levels, codes, ordered: false }
    }
}

/// The values of a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    /// True or false; a missing value is unknown.
    Boolean(TruthValues),
    /// Numbers; a missing value is NaN.
    Numeric(Vec<f64>),
    /// Labels.
    Categorical(Categories),
}

impl Values {
    /// Their type.
    pub fn kind(&self) -> ColumnKind {
        match self {
            Self::Boolean(_) => ColumnKind::Boolean,
            Self::Numeric(_) => ColumnKind::Numeric,
            Self::Categorical(_) => ColumnKind::Categorical,
        }
    }

    /// The number of rows, with or without a value.
    pub fn rows(&self) -> usize {
        match self {
            Self::Boolean(truth) => truth.rows(),
            Self::Numeric(numbers) => numbers.len(),
            Self::Categorical(categories) => categories.codes.len(),
        }
    }

    /// The rows that have a value.
    pub fn known(&self) -> RowSet {
        match self {
            Self::Boolean(truth) => truth.known(),
            Self::Numeric(numbers) => RowSet::from_values(numbers, |number| !number.is_nan()),
            Self::Categorical(categories) => {
                RowSet::from_values(&categories.codes, |&code| code != Categories::MISSING)
            }
        }
    }

    /// The values of these `rows`, in their order. Panics on a row past the end.
    #[must_use]
    pub fn take(&self, rows: &[usize]) -> Self {
        let rows = rows.iter().inspect(|&&row| assert!(row < self.rows(), "no row {row}"));
        match self {
            Self::Boolean(truth) => Self::Boolean(rows.map(|&row| truth.get(row)).collect()),
            Self::Numeric(numbers) => Self::Numeric(rows.map(|&row| numbers[row]).collect()),
            Self::Categorical(Categories { levels, codes, ordered }) => {
                let codes = rows.map(|&row| codes[row]).collect();
                Self::Categorical(Categories { levels: levels.clone(), codes, ordered: *ordered })
            }
        }
    }
}

/// Values with a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// The name.
    pub name: String,
    /// The values.
    pub values: Values,
}

impl Column {
    /// A column of this name.
    pub fn new(name: impl Into<String>, values: Values) -> Self {
        Self { name: name.into(), values }
    }

    /// A numeric column, in which NaN is missing.
    pub fn of_numbers(name: impl Into<String>, numbers: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, Values::Numeric(Vec::from_iter(numbers)))
    }

    /// A Boolean column without missing values.
    pub fn of_booleans(name: impl Into<String>, values: impl IntoIterator<Item = bool>) -> Self {
        Self::new(name, Values::Boolean(values.into_iter().map(Some).collect()))
    }

    /// A categorical column, in which an empty label is missing.
    pub fn of_labels(name: impl Into<String>, labels: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let known = labels.into_iter().map(|it| Some(it).filter(|it| !it.as_ref().is_empty()));
        Self::new(name, Values::Categorical(known.collect()))
    }

    /// The values of a Boolean column.
    pub fn booleans(&self) -> Result<&TruthValues, TableError> {
        match &self.values {
            Values::Boolean(truth) => Ok(truth),
            _ => Err(self.is_not(ColumnKind::Boolean)),
        }
    }

    /// The values of a numeric column.
    pub fn numbers(&self) -> Result<&[f64], TableError> {
        match &self.values {
            Values::Numeric(numbers) => Ok(numbers),
            _ => Err(self.is_not(ColumnKind::Numeric)),
        }
    }

    /// The values of a categorical column.
    pub fn categories(&self) -> Result<&Categories, TableError> {
        match &self.values {
            Values::Categorical(categories) => Ok(categories),
            _ => Err(self.is_not(ColumnKind::Categorical)),
        }
    }

    fn is_not(&self, wanted: ColumnKind) -> TableError {
        TableError::WrongKind { column: self.name.clone(), found: self.values.kind(), wanted }
    }
}
