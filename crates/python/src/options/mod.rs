//! Keyword arguments, on their way to the facade's settings.

mod counterparts;
mod deserialize;

use std::sync::LazyLock;

use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use self::deserialize::{Group, is_group};
use crate::error::usage;

/// The settings of a job, or a group of them.
pub(crate) trait Settings: Default + Serialize + DeserializeOwned {}

impl<S: Default + Serialize + DeserializeOwned> Settings for S {}

/// The settings that the keywords give. One that names no setting is an error.
pub(crate) fn settings<S: Settings>(given: &Bound<'_, PyDict>) -> PyResult<S> {
    Options::read(given, Options::take)
}

/// The keywords that give these settings again, as JSON.
pub(crate) fn keywords_of<S: Settings>(settings: &S) -> String {
    fn gather(settings: Value, default: &Value, keywords: &mut Map<String, Value>) {
        let Value::Object(fields) = settings else { return };
        for (name, value) in fields {
            match is_group(&default[&name]) {
                true => gather(value, &default[&name], keywords),
                false => drop(keywords.insert(name, value)),
            }
        }
    }
    let mut keywords = Map::new();
    gather(value_of(settings), &value_of(&S::default()), &mut keywords);
    Value::Object(keywords).to_string()
}

fn value_of(settings: &impl Serialize) -> Value {
    serde_json::to_value(settings).expect("no map has keys other than text")
}

/// The name, the help and the default of each option of a command, such as `dig rules`.
#[pyfunction]
pub(crate) fn options_of(name: &str) -> Vec<(String, String, Option<String>)> {
    static DEFINITION: LazyLock<cooccur_cli::Command> = LazyLock::new(cooccur_cli::definition);
    let command = name.split(' ').try_fold(&*DEFINITION, |it, word| it.find_subcommand(word));
    let options = command.into_iter().chain([&*DEFINITION]).flat_map(|it| it.get_arguments());
    let described = options.filter(|option| !option.is_positional()).map(|option| {
        let help = option.get_help().map(ToString::to_string).unwrap_or_default();
        let default = option.get_default_values().first().map(|it| it.display().to_string());
        (option.get_id().to_string(), help, default)
    });
    described.collect()
}

/// Keyword arguments, each of which is taken once. One that is `None` counts as absent, so that
/// the defaults are the facade's alone.
pub(crate) struct Options<'py>(Bound<'py, PyDict>);

impl<'py> Options<'py> {
    pub(crate) fn of(given: &Bound<'py, PyDict>) -> PyResult<Self> {
        given.copy().map(Self)
    }

    /// What `take` makes of `given`. An argument that it leaves is an error.
    pub(crate) fn read<T>(
        given: &Bound<'py, PyDict>,
        take: impl FnOnce(&Self) -> PyResult<T>,
    ) -> PyResult<T> {
        let options = Self::of(given)?;
        if given
            .get_item("columns")?
            .is_some_and(|it| it.extract().is_ok_and(|it: String| it == "all"))
        {
            options.0.del_item("columns")?;
            options.0.set_item("all_columns", true)?;
        }
        let settings = take(&options)?;
        match options.0.keys().iter().next() {
            Some(name) => Err(counterparts::unexpected(&name.to_string())),
            None => Ok(settings),
        }
    }

    /// Takes the keywords that name the fields of `S` and of its groups.
    pub(crate) fn take<S: Settings>(&self) -> PyResult<S> {
        Ok(S::deserialize(Group(self, &value_of(&S::default())))?)
    }

    /// Takes the value for the setting called `name`, which its opposite may give too.
    pub(crate) fn object(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let own = self.remove(name)?;
        let Some(opposite) = counterparts::opposite(name) else { return Ok(own) };
        match self.remove(opposite)?.map(|it| convert(opposite, &it)).transpose()? {
            Some(true) if own.is_some() => {
                Err(usage(format_args!("give {name} or {opposite}, not both")))
            }
            Some(true) => Ok(Some(PyBool::new(self.0.py(), false).to_owned().into_any())),
            _ => Ok(own),
        }
    }

    fn remove(&self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let value = self.0.get_item(name)?;
        if value.is_some() {
            self.0.del_item(name)?;
        }
        Ok(value.filter(|value| !value.is_none()))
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
