//! Consecutive cells of a column, wherever they are stored.

use std::borrow::Cow;
use std::ops::Range;

use cooccur::read::{Marks, Records};

/// One value of a data frame.
pub(super) enum Cell<'a> {
    Missing,
    Boolean(bool),
    Integer(i64),
    /// Too large to be an `Integer`.
    Unsigned(u64),
    /// Kept apart, as 0.1 in single precision is 0.10000000149 in double.
    Single(f32),
    Real(f64),
    Text(Cow<'a, str>),
}

impl<'a> Cell<'a> {
    /// The number, or NaN if it is missing or is text.
    #[inline]
    pub(super) fn number(&self) -> f64 {
        match *self {
            Self::Missing | Self::Text(_) => f64::NAN,
            Self::Boolean(value) => u8::from(value).into(),
            Self::Integer(value) => value as f64,
            Self::Unsigned(value) => value as f64,
            Self::Single(value) => value.into(),
            Self::Real(value) => value,
        }
    }

    /// Whether it is a whole number that [`Cell::number`] may round.
    pub(super) fn is_long_code(&self) -> bool {
        matches!(*self, Self::Unsigned(_) | Self::Integer(0x20_0000_0000_0001..))
    }

    /// What a file would hold. Ids with gaps are often stored as floats, so 17850.0 is `17850`.
    pub(super) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text,
            _ if self.number().is_nan() => "".into(),
            Self::Missing => "".into(),
            Self::Boolean(value) => if value { "true" } else { "false" }.into(),
            Self::Integer(value) => value.to_string().into(),
            Self::Unsigned(value) => value.to_string().into(),
            Self::Single(value) => value.to_string().into(),
            Self::Real(value) => value.to_string().into(),
        }
    }

    #[inline]
    fn push_to(self, records: &mut Records) {
        let mut digits = itoa::Buffer::new();
        match self {
            Self::Text(text) => records.push_text(&text),
            Self::Integer(value) => records.push_text(digits.format(value)),
            Self::Real(value) if f64::from(value as i32) == value => {
                records.push_text(digits.format(value as i32));
            }
            other => records.push_text(&other.text()),
        }
    }

    /// Adds it to `marks`, as the cell of this `row`.
    #[inline]
    pub(super) fn mark(self, row: usize, marks: &mut Marks) {
        let is_present = match self {
            Self::Boolean(value) => value,
            Self::Integer(value) => value > 0,
            _ => {
                marks.missing += usize::from(self.number().is_nan());
                self.number() > 0.0
            }
        };
        if is_present {
            marks.present.push(row as u32);
        }
    }
}

/// Consecutive cells of a column. Each type gets its own copy of the provided loops.
pub(super) trait Part: Send + Sync {
    fn len(&self) -> usize;

    fn cell(&self, at: usize) -> Cell<'_>;

    fn push(&self, at: usize, records: &mut Records) {
        self.cell(at).push_to(records);
    }

    /// Adds some of its cells to `marks`. Its own first cell is in the row `start`.
    fn mark(&self, cells: Range<usize>, start: usize, marks: &mut Marks) {
        cells.for_each(|at| self.cell(at).mark(start + at, marks));
    }
}

/// The part whose `len` cells `read` takes from `source`.
pub(super) fn part<S: Send + Sync + 'static>(
    len: usize,
    source: S,
    read: impl Fn(&S, usize) -> Cell<'_> + Send + Sync + 'static,
) -> Box<dyn Part> {
    struct Reader<S, R>(usize, S, R);

    impl<S: Send + Sync, R: Fn(&S, usize) -> Cell<'_> + Send + Sync> Part for Reader<S, R> {
        fn len(&self) -> usize {
            self.0
        }

        #[inline]
        fn cell(&self, at: usize) -> Cell<'_> {
            (self.2)(&self.1, at)
        }
    }

    Box::new(Reader(len, source, read))
}

/// Positions in a list of `levels`. A negative one is a missing value.
pub(super) fn coded(codes: Box<dyn Part>, levels: Box<dyn Part>) -> Box<dyn Part> {
    part(codes.len(), (codes, levels), |(codes, levels), at| match codes.cell(at) {
        Cell::Integer(code @ 0..) => levels.cell(code as usize),
        _ => Cell::Missing,
    })
}

/// A type of number that a column can hold.
pub(super) trait Number: Copy + Default + PartialEq + 'static {
    fn cell(self) -> Cell<'static>;
}

macro_rules! numbers {
    ($($type:ty),+ => $cell:expr) => {$(
        impl Number for $type {
            #[inline]
            fn cell(self) -> Cell<'static> {
                $cell(self.into())
            }
        }
    )+};
}

numbers!(i8, i16, i32, i64, u8, u16, u32 => Cell::Integer);
numbers!(f32 => Cell::Single);
numbers!(f64 => Cell::Real);

impl Number for u64 {
    #[inline]
    fn cell(self) -> Cell<'static> {
        self.try_into().map_or(Cell::Unsigned(self), Cell::Integer)
    }
}
