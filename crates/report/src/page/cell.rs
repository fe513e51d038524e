//! The columns of a list, and their values.

use cooccur_message::{grouped, percent, significant, two_digits};
use cooccur_transactions::Item;
use serde::{Serialize, Serializer};

/// How a column's values are shown. `cells.js` has the same formats.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Format {
    Items,
    Text,
    /// Rounded to a whole number.
    Whole,
    /// A percentage, with a bar.
    Share,
    /// Such as "2.5×".
    Times,
    Number,
}

impl Format {
    pub(super) fn is_number(self) -> bool {
        !matches!(self, Self::Items | Self::Text)
    }

    pub(super) fn show(self, number: f64) -> String {
        if !number.is_finite() {
            return "–".into();
        }
        let (sign, size) = (if number < 0.0 { "−" } else { "" }, number.abs());
        match self {
            Self::Share => percent(number),
            Self::Times => format!("{}×", two_digits(number)),
            Self::Number if size < 1000.0 => format!("{sign}{}", significant(size, 3)),
            _ => format!("{sign}{}", grouped(size.round() as u128)),
        }
    }
}

/// A column.
#[derive(Serialize)]
pub(super) struct Heading {
    /// Its name in the page's address and in the script.
    pub key: &'static str,
    pub title: String,
    /// A few words that explain the title.
    #[serde(skip)]
    pub hint: String,
    pub format: Format,
    /// If not, only the download has it.
    pub shown: bool,
}

/// One value.
pub(super) enum Cell {
    Items(Vec<Item>),
    Text(String),
    Number(f64),
}

impl Cell {
    /// A measure, with no more digits than a reader can use.
    pub(super) fn rounded(number: f64) -> Self {
        if number.abs() >= 100.0 {
            return Self::Number((100.0 * number).round() / 100.0);
        }
        Self::Number(significant(number, 5).parse().unwrap_or(f64::NAN))
    }

    pub(super) fn items(&self) -> &[Item] {
        if let Self::Items(items) = self { items } else { &[] }
    }
}

impl From<u32> for Cell {
    fn from(count: u32) -> Self {
        Self::Number(count.into())
    }
}

/// An undefined or infinite number is `null`.
impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Items(items) => items.serialize(to),
            Self::Text(text) => text.serialize(to),
            &Self::Number(whole) if whole == f64::from(whole as u32) => {
                (whole as u32).serialize(to)
            }
            Self::Number(number) => number.serialize(to),
        }
    }
}
