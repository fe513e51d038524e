//! From the facade's errors to Python's exceptions, which `cooccur._errors` defines.

use std::fmt::Display;
use std::io;

use cooccur::Error;
use cooccur::message::Explain;
use cooccur::read::{Problem, ReadError};
use cooccur::write::WriteError;
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::import_exception;
use pyo3::prelude::*;

use crate::spelling::in_python;

import_exception!(cooccur._errors, UsageError);
import_exception!(cooccur._errors, DataError);
import_exception!(cooccur._errors, TooManyResultsError);

pub(crate) fn exception(error: impl Into<Error>) -> PyErr {
    exception_of_call(error.into(), &[])
}

/// The same, for a call that was `given` these keywords.
pub(crate) fn exception_of_call(error: Error, given: &[String]) -> PyErr {
    let message = in_python(&error.explain(), given);
    match error {
        Error::Usage(_) => UsageError::new_err(message),
        Error::TooMany { .. } => TooManyResultsError::new_err(message),
        Error::Cancelled => PyKeyboardInterrupt::new_err(()),
        Error::Read(ReadError { problem: Problem::Io(cause), .. })
        | Error::Write(WriteError::Io(cause)) => io::Error::new(cause.kind(), message).into(),
        _ => DataError::new_err(message),
    }
}

pub(crate) fn usage(reason: impl Display) -> PyErr {
    UsageError::new_err(reason.to_string())
}

pub(crate) fn bad_data(reason: impl Display) -> PyErr {
    DataError::new_err(reason.to_string())
}
