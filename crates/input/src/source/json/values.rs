//! Parsing JSON values straight into columns.

use std::fmt;
use std::sync::Arc;

use cooccur_message::quoted;
use cooccur_transactions::Dictionary;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::columns::{Cell, Entry, Stored};
use crate::source::Wanted;

type Outcome = Result<(), serde_json::Error>;

/// The keys of the objects, which name the columns. The first block may add to them.
#[derive(Clone, Default)]
pub(super) struct Keys {
    known: Arc<(Vec<String>, Dictionary)>,
    wanted: Option<Arc<Wanted>>,
}

impl Keys {
    pub(super) fn of(names: &[&str]) -> Self {
        let known = (names.iter().map(|&name| name.into()).collect(), names.iter().collect());
        Self { known: Arc::new(known), wanted: None }
    }

    pub(super) fn names(&self) -> &[String] {
        &self.known.0
    }

    pub(super) fn settle(&mut self, wanted: Arc<Wanted>) {
        self.wanted = Some(wanted);
    }
}

/// Parses `text` into the `row` of `column`.
pub(super) fn value(text: &str, row: usize, column: &mut Stored) -> Outcome {
    let mut parser = serde_json::Deserializer::from_str(text);
    Value { row, column }.deserialize(&mut parser)?;
    parser.end()
}

/// Parses `"key": value` into the `row` of two columns.
pub(super) fn entry(text: &str, row: usize, columns: &mut [Stored]) -> Outcome {
    let mut keys = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let key = keys.next().unwrap_or_else(|| Err(de::Error::custom("a key is missing")))?;
    let entry = columns[0].text(&key);
    columns[0].set(row, entry);
    let rest = text[keys.byte_offset()..].trim_start();
    value(rest.strip_prefix(':').unwrap_or(""), row, &mut columns[1])
}

/// Parses an object into the `row` of the columns that its keys name.
pub(super) fn object(
    text: &str,
    row: usize,
    keys: &mut Keys,
    columns: &mut Vec<Stored>,
) -> Outcome {
    let mut parser = serde_json::Deserializer::from_str(text);
    parser.deserialize_map(Object { row, keys, columns })?;
    parser.end()
}

struct Object<'a> {
    row: usize,
    keys: &'a mut Keys,
    columns: &'a mut Vec<Stored>,
}

impl<'de> Visitor<'de> for Object<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object, as in the rows above")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(place) = map.next_key_seed(Key(self.keys))? {
            self.columns.resize_with(self.keys.names().len(), Stored::default);
            match place {
                Some(at) => {
                    map.next_value_seed(Value { row: self.row, column: &mut self.columns[at] })
                }
                None => map.next_value().map(|IgnoredAny| ()),
            }?;
        }
        Ok(())
    }
}

/// Gives the column of a key, if it is wanted.
struct Key<'a>(&'a mut Keys);

impl<'de> DeserializeSeed<'de> for Key<'_> {
    type Value = Option<usize>;

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<Self::Value, D::Error> {
        parser.deserialize_str(self)
    }
}

impl Visitor<'_> for Key<'_> {
    type Value = Option<usize>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: de::Error>(self, key: &str) -> Result<Self::Value, E> {
        let Keys { known, wanted } = self.0;
        match (known.1.item(key).map(|at| at as usize), wanted) {
            (Some(at), wanted) => Ok(wanted.as_ref().is_none_or(|it| it.columns[at]).then_some(at)),
            (None, None) => {
                let (names, places) = Arc::make_mut(known);
                names.push(key.to_owned());
                Ok(Some(places.intern(key) as usize))
            }
            (None, Some(wanted)) if wanted.others => Err(E::custom(format_args!(
                "the first rows lack the key {}; give the first object every key",
                quoted(key)
            ))),
            (None, Some(_)) => Ok(None),
        }
    }
}

struct Value<'a> {
    row: usize,
    column: &'a mut Stored,
}

impl Value<'_> {
    fn plain<E>(self, cell: Cell<'static>) -> Result<(), E> {
        self.column.set(self.row, Entry::Plain(cell));
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Value<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Value<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        // Undefined, which saved rules tell from a key that is not there.
        self.plain(Cell::Real(f64::NAN))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.plain(Cell::Boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.plain(Cell::Integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        match i64::try_from(value) {
            Ok(value) => self.visit_i64(value),
            Err(_) => self.visit_str(&value.to_string()),
        }
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.plain(Cell::Real(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        let entry = self.column.text(text);
        self.column.set(self.row, entry);
        Ok(())
    }

    fn visit_seq<S: SeqAccess<'de>>(self, mut list: S) -> Result<(), S::Error> {
        let column = self.column.elements();
        let start = column.len() as u32;
        while list.next_element_seed(Value { row: column.len(), column })?.is_some() {}
        let entry = Entry::List(start, column.len() as u32);
        self.column.set(self.row, entry);
        Ok(())
    }

    fn visit_map<M: MapAccess<'de>>(self, object: M) -> Result<(), M::Error> {
        IgnoredAny.visit_map(object)?;
        self.plain(Cell::Unreadable)
    }
}
