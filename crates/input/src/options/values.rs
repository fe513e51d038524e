//! The values of the settings that have words of their own.

use std::fmt;
use std::str::FromStr;

use cooccur_message::serde_as_text;

/// How a file's rows make baskets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    /// Its name as the value of a setting.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            None => write!(f, "{}", char::from(self.0)),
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

/// Which comes first in a date such as `03/04/2025`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DateOrder {
    /// The day.
    Dmy,
    /// The month.
    Mdy,
}

impl fmt::Display for DateOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Dmy { "dmy" } else { "mdy" })
    }
}

impl FromStr for DateOrder {
    type Err = &'static str;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let found =
            [Self::Dmy, Self::Mdy].into_iter().find(|it| it.to_string().eq_ignore_ascii_case(name));
        found.ok_or("the orders are dmy and mdy")
    }
}

serde_as_text!(Layout, Separator, DateOrder);
