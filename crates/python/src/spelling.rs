//! Settings as Python spells them.

use cooccur::message::{Message, Setting, SettingValue, Spelling};
use pyo3::prelude::*;
use pyo3::types::PyString;

/// The words of a message, with its settings as keyword arguments that can be pasted.
pub(crate) fn in_python(message: &Message, given: &[String]) -> String {
    message.spelled(&Arguments { given })
}

struct Arguments<'a> {
    given: &'a [String],
}

impl Spelling for Arguments<'_> {
    fn setting(&self, setting: &Setting) -> String {
        let literal = |text: &String| Python::attach(|py| format!("{:?}", PyString::new(py, text)));
        let value = match (setting.name(), setting.value()) {
            ("count", _) => return self.job("count"),
            (name, None) => return name.into(),
            (_, Some(SettingValue::Switch(on))) => if *on { "True" } else { "False" }.into(),
            (_, Some(SettingValue::Number(word) | SettingValue::Placeholder(word))) => word.clone(),
            (_, Some(SettingValue::Text(text))) => literal(text),
            (_, Some(SettingValue::Texts(all))) => {
                format!("[{}]", Vec::from_iter(all.iter().map(literal)).join(", "))
            }
        };
        let name = if setting.name() == "to" { "format" } else { setting.name() };
        format!("{name}={value}")
    }

    fn is_given(&self, name: &str) -> bool {
        self.given.iter().any(|it| it == name)
    }

    fn job(&self, name: &str) -> String {
        format!("cooccur.{}()", name.replace(' ', "_"))
    }

    fn before_effect(&self) -> &str {
        "  # "
    }
}
