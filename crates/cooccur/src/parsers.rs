//! Settings of the libraries as the values of command-line options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use serde_json::Value;

/// A default as it would be typed.
pub(crate) fn as_option(default: impl Serialize) -> &'static str {
    fn text(value: Value) -> String {
        match value {
            Value::String(text) => text,
            Value::Array(all) => Vec::from_iter(all.into_iter().map(text)).join(","),
            other => other.to_string(),
        }
    }
    text(serde_json::to_value(default).expect("a plain value")).leak()
}

/// Parses one of the `named` values, and lists them in the help.
pub(crate) fn one_of<T: Copy + Send + Sync>(
    named: &'static [(&str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|&(name, _)| name)).map(|given| {
        let found = named.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        found.expect("one of the possible values").1
    })
}
