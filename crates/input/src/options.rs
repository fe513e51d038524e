//! What the user can say about a file.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// How a file's rows make baskets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// One basket a line; each cell is an item.
    Baskets,
    /// One row per sold item, with a column that names its basket.
    Long,
    /// One row per basket and one column per item, holding 0/1, true/false or a quantity.
    Matrix,
    /// One row per basket; each cell makes the item `column=value`.
    Categorical,
}

impl Layout {
    /// Every layout.
    pub const ALL: [Self; 4] = [Self::Baskets, Self::Long, Self::Matrix, Self::Categorical];

    /// Its name as a value of `--layout`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Baskets => "baskets",
            Self::Long => "long",
            Self::Matrix => "matrix",
            Self::Categorical => "categorical",
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Layout {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|layout| layout.name().eq_ignore_ascii_case(name));
        found.ok_or("the layouts are baskets, long, matrix and categorical")
    }
}

/// The character between cells, or between the items of a list.
///
/// ```
/// use cooccur_input::Separator;
///
/// assert_eq!("tab".parse(), Ok(Separator::TAB));
/// assert_eq!(";".parse(), Ok(Separator::SEMICOLON));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Separator(pub(crate) u8);

impl Separator {
    /// `,`
    pub const COMMA: Self = Self(b',');
    /// `;`
    pub const SEMICOLON: Self = Self(b';');
    /// A tab.
    pub const TAB: Self = Self(b'\t');
    /// `|`
    pub const PIPE: Self = Self(b'|');
    /// Any run of spaces and tabs.
    pub const SPACE: Self = Self(b' ');
    /// No separator: the whole text is one cell. It is the control character "unit separator".
    pub const NONE: Self = Self(0x1f);

    const NAMED: [(&str, Self); 6] = [
        ("comma", Self::COMMA),
        ("semicolon", Self::SEMICOLON),
        ("tab", Self::TAB),
        ("pipe", Self::PIPE),
        ("space", Self::SPACE),
        ("none", Self::NONE),
    ];

    /// The bytes that it stands for.
    pub(crate) fn bytes(self) -> [u8; 2] {
        if self == Self::SPACE { *b" \t" } else { [self.0; 2] }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, named)| named == self) {
            Some((name, _)) => f.write_str(name),
            None => write!(f, "{:?}", char::from(self.0)),
        }
    }
}

impl FromStr for Separator {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [b'\\', b't'] => Ok(Self::TAB),
            [byte] if !b"\"\r\n\0".contains(&byte) => Ok(Self(byte)),
            _ => (Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)))
                .map(|&(_, named)| named)
                .ok_or("give one ASCII character, or comma, semicolon, tab, pipe, space or none"),
        }
    }
}

/// How to read baskets. Whatever is left at its default is worked out from the file.
///
/// Each field names the command-line option by which messages refer to it. A column is given by
/// its name, in any letter case, or by its position from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ReadOptions {
    /// `--layout`
    pub layout: Option<Layout>,
    /// `--basket-col`, repeated: the columns that together name a row's basket.
    pub basket_columns: Vec<String>,
    /// `--item-col`, repeated: the columns that give items. In a long table the first gives plain
    /// labels, and any further one gives `column=value`.
    pub item_columns: Vec<String>,
    /// `--quantity-col`: the column of a long table that is summed per basket and item.
    pub quantity_column: Option<String>,
    /// `--ignore-col`, repeated: columns to leave out.
    pub ignored_columns: Vec<String>,
    /// `--sep`
    pub separator: Option<Separator>,
    /// `--encoding`: a label such as `windows-1252`. The default is UTF-8.
    pub encoding: Option<String>,
    /// `--header` or `--no-header`: whether the first row names the columns.
    pub header: Option<bool>,
    /// `--skip`: the number of rows above the header or the first basket.
    pub skip: Option<usize>,
    /// `--sheet`: a workbook's sheet, by name or by position from 1.
    pub sheet: Option<String>,
    /// `--list-sep`: the separator of the items within one cell; [`Separator::NONE`] if cells hold
    /// no lists.
    pub list_separator: Option<Separator>,
    /// `--missing`, repeated: cells that count as empty.
    pub missing: Vec<String>,
    /// `--exclude`, repeated: items to leave out.
    pub exclude: Vec<String>,
    /// `--max-basket-size`: baskets with more items are dropped.
    pub max_basket_size: Option<usize>,
}
