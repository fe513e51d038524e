//! How a shell writes settings.

use crate::{Setting, SettingValue};

/// How a shell writes the settings that messages name, so that its user can paste them.
pub trait Spelling {
    /// One setting, with its value if it has one.
    fn setting(&self, setting: &Setting) -> String;

    /// Several settings that are given together.
    fn settings(&self, settings: &[Setting]) -> String {
        Vec::from_iter(settings.iter().map(|setting| self.setting(setting))).join(", ")
    }

    /// Whether the user gave the setting called `name`.
    fn is_given(&self, _name: &str) -> bool {
        false
    }

    /// A job, such as `eclat` or `dig rules`.
    fn job(&self, name: &str) -> String {
        format!("`{name}`")
    }

    /// What stands between the settings of a [`Choice`](crate::Choice) and their effect.
    fn before_effect(&self) -> &str {
        "  "
    }
}

/// The spelling of the libraries, and of [`Display`](std::fmt::Display): `min_count=2`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fields;

impl Spelling for Fields {
    fn setting(&self, setting: &Setting) -> String {
        let name = setting.name();
        match setting.value() {
            None => name.to_owned(),
            Some(SettingValue::Switch(on)) => format!("{name}={on}"),
            Some(SettingValue::Number(word) | SettingValue::Placeholder(word)) => {
                format!("{name}={word}")
            }
            Some(SettingValue::Text(text)) => format!("{name}={text:?}"),
            Some(SettingValue::Texts(texts)) => format!("{name}={texts:?}"),
        }
    }
}
