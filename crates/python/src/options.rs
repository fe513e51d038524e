//! Keyword arguments, on their way to the facade's settings.

use std::fmt::Display;
use std::str::FromStr;

use cooccur::Columns;
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::error::usage;

/// Keyword arguments, each of which is taken once. One that is `None` counts as absent, so that
/// the defaults are the facade's alone.
pub(crate) struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    /// What `take` makes of `given`. An argument that it leaves is an error.
    pub(crate) fn read<T>(
        given: &Bound<'py, PyDict>,
        take: impl FnOnce(&Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let options = Self(given.copy()?);
        let settings = take(&options)?;
        match options.0.keys().iter().next() {
            Some(name) => {
                Err(PyTypeError::new_err(format!("unexpected keyword argument {name:?}")))
            }
            None => Ok(settings),
        }
    }

    pub(crate) fn object(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.get_item(name)?;
        if value.is_some() {
            self.0.del_item(name)?;
        }
        Ok(value.filter(|value| !value.is_none()))
    }

    pub(crate) fn get<T: FromPyObjectOwned<'py>>(&self, name: &str) -> PyResult<Option<T>> {
        self.object(name)?.map(|value| convert(name, &value)).transpose()
    }

    pub(crate) fn or<T: FromPyObjectOwned<'py>>(&self, name: &str, default: T) -> PyResult<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    pub(crate) fn flag(&self, name: &str) -> PyResult<bool> {
        self.or(name, false)
    }

    /// A value that the command line would read from the same text.
    pub(crate) fn parsed<T: FromStr<Err: Display>>(&self, name: &str) -> PyResult<Option<T>> {
        self.object(name)?.map(|value| parse(name, value.str()?.to_str()?)).transpose()
    }

    /// One label or several, as text.
    pub(crate) fn labels(&self, name: &str) -> PyResult<Option<Vec<String>>> {
        let Some(value) = self.object(name)? else { return Ok(None) };
        let values = match value.try_iter() {
            Ok(values) if !value.is_instance_of::<PyString>() => values.collect(),
            _ => Ok(vec![value]),
        };
        let label = crate::lists::labeller(self.0.py())?;
        values?
            .iter()
            .map(|value| label.call1((value,))?.extract())
            .collect::<PyResult<_>>()
            .map(Some)
    }

    /// The same, with none for an absent argument.
    pub(crate) fn list(&self, name: &str) -> PyResult<Vec<String>> {
        Ok(self.labels(name)?.unwrap_or_default())
    }

    /// The argument `columns`: their names, or `"all"`.
    pub(crate) fn columns(&self) -> PyResult<Columns> {
        Ok(match self.labels("columns")? {
            None => Columns::Usual,
            Some(names) if names == ["all"] => Columns::All,
            Some(names) => {
                let columns = names.iter().map(|name| parse("columns", name));
                Columns::Chosen(columns.collect::<PyResult<_>>()?)
            }
        })
    }
}

/// The value of the argument `name`, with errors that say which argument it is.
pub(crate) fn convert<'py, T: FromPyObjectOwned<'py>>(
    name: &str,
    value: &Bound<'py, PyAny>,
) -> PyResult<T> {
    value.extract().map_err(|error: T::Error| {
        let (error, py): (PyErr, _) = (error.into(), value.py());
        match error.is_instance_of::<PyOverflowError>(py) {
            true => usage(format_args!("{name}={value} is out of range")),
            false => PyTypeError::new_err(format!("argument '{name}': {}", error.value(py))),
        }
    })
}

pub(crate) fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|error| usage(format_args!("{name}={text:?}: {error}")))
}
