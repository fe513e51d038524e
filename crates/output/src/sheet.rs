//! Any result as typed, named columns.

use std::borrow::Cow;

use cooccur_patterns::{Value, ValueType};
use cooccur_transactions::Dictionary;

/// The name and the type of a column of a [`Sheet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heading<'a> {
    /// The name, which may be any text.
    pub name: &'a str,
    /// The type of its [`Cell::Value`]s, or `None` if it holds [`Cell::Text`].
    pub value_type: Option<ValueType>,
}

/// One cell of a [`Sheet`].
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    /// An id or a label.
    Text(Cow<'a, str>),
    /// A number, or items of [`Sheet::labels`].
    Value(Value<'a>),
}

/// Rows under typed, named columns: what the writers and the terminal need of any stored result.
pub trait Sheet: Sync {
    /// The columns in order.
    fn headings(&self) -> Vec<Heading<'_>>;

    /// The labels of the items in the cells, if any cell lists items.
    fn labels(&self) -> Option<&Dictionary> {
        None
    }

    /// Whether the order of the items in a cell means something. If not, a table for people and a
    /// [`Grid`](crate::Grid) sort them by label.
    fn has_ordered_items(&self) -> bool {
        false
    }

    /// The first of the last columns whose cells repeat in many rows, if there are such.
    fn repeating_from(&self) -> Option<usize> {
        None
    }

    /// A small number that rows share only if their [repeating](Sheet::repeating_from) cells are equal.
    fn repeat_key(&self, row: usize) -> usize {
        row
    }

    /// The number of rows.
    fn rows(&self) -> usize;

    /// A cell, of its heading's type.
    fn cell_at(&self, row: usize, column: usize) -> Cell<'_>;
}
