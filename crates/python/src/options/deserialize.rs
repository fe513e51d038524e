//! Keyword arguments as a serde format.
//!
//! Settings nest their groups, and keywords are flat. So a field whose default has fields of its own
//! is filled from the same keywords, and any other field from the keyword of its name.

use std::fmt::{self, Display};

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyMapping, PyString};
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use serde_json::Value;

use super::{Options, convert};
use crate::error::usage;

/// An exception, or serde's words for a wrong value, which still lack the keyword's name.
#[derive(Debug)]
pub(super) enum Fault {
    Raised(PyErr),
    Invalid(String),
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Raised(error) => error.fmt(f),
            Self::Invalid(reason) => reason.fmt(f),
        }
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    fn custom<T: Display>(reason: T) -> Self {
        Self::Invalid(reason.to_string())
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Raised(error) => error,
            Fault::Invalid(reason) => usage(reason),
        }
    }
}

/// Whether a field with this default is a group of settings.
pub(super) fn is_group(default: &Value) -> bool {
    default.as_object().is_some_and(|fields| !fields.is_empty())
}

/// A group of settings, with its default.
pub(super) struct Group<'a, 'py>(pub &'a Options<'py>, pub &'a Value);

impl<'de> de::Deserializer<'de> for Group<'_, '_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let mut fields = Vec::new();
        for (name, default) in self.1.as_object().expect("settings are a struct") {
            let given = if is_group(default) { None } else { self.0.object(name)? };
            if is_group(default) || given.is_some() {
                fields.push((name.as_str(), Group(self.0, default), given));
            }
        }
        visitor.visit_map(Fields(fields))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit enum
        unit_struct newtype_struct seq tuple tuple_struct map struct identifier ignored_any
    }
}

/// The fields that are still to be filled: each from its keyword, or else as a group.
struct Fields<'a, 'py>(Vec<(&'a str, Group<'a, 'py>, Option<Bound<'py, PyAny>>)>);

impl<'de> de::MapAccess<'de> for Fields<'_, '_> {
    type Error = Fault;

    fn next_key_seed<K: de::DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, Fault> {
        self.0.last().map(|(name, ..)| seed.deserialize(name.into_deserializer())).transpose()
    }

    fn next_value_seed<V: de::DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Fault> {
        let (name, group, given) = self.0.pop().expect("a key came first");
        let Some(value) = given else { return seed.deserialize(group) };
        seed.deserialize(Argument(name, value.clone())).map_err(|fault| match fault {
            Fault::Invalid(reason) => usage(format_args!("{name}={value:?}: {reason}")).into(),
            raised => raised,
        })
    }
}

/// The value of a keyword, or a part of it.
struct Argument<'a, 'py>(&'a str, Bound<'py, PyAny>);

impl<'py> Argument<'_, 'py> {
    fn part(&self, value: Bound<'py, PyAny>) -> Self {
        Self(self.0, value)
    }

    fn text(&self) -> PyResult<String> {
        let label = self.1.py().import("cooccur._labels")?.call_method1("label", (&self.1,));
        let named = |error| PyTypeError::new_err(format!("argument '{}': {error}", self.0));
        label.map_err(|error| named(error.value(self.1.py()).to_string()))?.extract()
    }

    fn is_several(&self) -> bool {
        let is_text = self.1.is_instance_of::<PyString>() || self.1.is_instance_of::<PyBytes>();
        !is_text && self.1.try_iter().is_ok()
    }
}

impl<'de> IntoDeserializer<'de, Fault> for Argument<'_, '_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! converted {
    ($($method:ident $visit:ident),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(convert(self.0, &self.1)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Argument<'_, '_> {
    type Error = Fault;

    converted! {
        deserialize_bool visit_bool, deserialize_u8 visit_u8, deserialize_u16 visit_u16,
        deserialize_u32 visit_u32, deserialize_u64 visit_u64, deserialize_i32 visit_i32,
        deserialize_i64 visit_i64, deserialize_f64 visit_f64
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if let Ok(fields) = self.1.cast::<PyDict>() {
            let fields = fields.iter().map(|(key, value)| (self.part(key), self.part(value)));
            return visitor.visit_map(MapDeserializer::new(fields));
        }
        match (self.1.extract(), self.1.extract()) {
            _ if self.1.is_none() => visitor.visit_none(),
            _ if self.1.is_instance_of::<PyBool>() => self.deserialize_bool(visitor),
            _ if self.is_several() => self.deserialize_seq(visitor),
            (Ok(whole), _) => visitor.visit_i64(whole),
            (_, Ok(real)) => visitor.visit_f64(real),
            _ => self.deserialize_str(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        if self.1.is_none() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// A number or a path is taken as its text.
    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_string(self.text()?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        self.deserialize_str(visitor)
    }

    /// One value is a list of one, and a mapping is a list of texts `key=value`.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let values: PyResult<Vec<_>> = if let Ok(pairs) = self.1.cast::<PyMapping>() {
            let joined = |pair: Bound<'_, PyAny>| {
                let [key, value] = pair.extract::<[_; 2]>()?.map(|it| Argument(self.0, it).text());
                Ok(PyString::new(self.1.py(), &format!("{}={}", key?, value?)).into_any())
            };
            pairs.items()?.iter().map(joined).collect()
        } else if self.is_several() {
            self.1.try_iter()?.collect()
        } else {
            Ok(vec![self.1.clone()])
        };
        visitor.visit_seq(SeqDeserializer::new(values?.into_iter().map(|it| self.part(it))))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &'static [&str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        let text = self.text()?;
        let variant = variants.iter().find(|variant| variant.eq_ignore_ascii_case(&text));
        let unknown = || Fault::Invalid(format!("choose from {}", variants.join(", ")));
        visitor.visit_enum(variant.ok_or_else(unknown)?.into_deserializer())
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    forward_to_deserialize_any! {
        i8 i16 f32 char bytes byte_buf unit unit_struct tuple tuple_struct map struct identifier
        ignored_any
    }
}
