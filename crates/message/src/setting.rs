//! A setting, as a message names it.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::Part;

/// A setting that a message names, perhaps with a value for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setting {
    name: String,
    value: Option<SettingValue>,
}

/// The value that a message suggests for a [`Setting`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SettingValue {
    /// On or off.
    Switch(bool),
    /// A number, as it is written.
    Number(String),
    /// A text, which may be the user's own.
    Text(String),
    /// Several texts, for a setting that takes a list.
    Texts(Vec<String>),
    /// A word such as `COLUMN`, for which the user puts in a value.
    Placeholder(String),
}

/// The setting called `name`, without a value.
pub fn setting(name: &str) -> Setting {
    Setting { name: name.to_owned(), value: None }
}

impl Setting {
    /// Its name, such as `min_count`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value that is suggested for it.
    pub fn value(&self) -> Option<&SettingValue> {
        self.value.as_ref()
    }

    /// Switched on or off.
    #[must_use]
    pub fn switch(self, on: bool) -> Self {
        self.with(SettingValue::Switch(on))
    }

    /// Set to a number.
    #[must_use]
    pub fn number(self, number: impl Display) -> Self {
        self.with(SettingValue::Number(number.to_string()))
    }

    /// Set to a text.
    #[must_use]
    pub fn text(self, text: impl Display) -> Self {
        self.with(SettingValue::Text(text.to_string()))
    }

    /// Set to a list of texts, or to its only one.
    #[must_use]
    pub fn texts(self, texts: impl IntoIterator<Item: Display>) -> Self {
        match Vec::from_iter(texts.into_iter().map(|text| text.to_string())) {
            only if only.len() == 1 => self.text(&only[0]),
            several => self.with(SettingValue::Texts(several)),
        }
    }

    /// Set to whatever the user puts in for `word`.
    #[must_use]
    pub fn placeholder(self, word: &str) -> Self {
        self.with(SettingValue::Placeholder(word.to_owned()))
    }

    /// For advice, which must not offer what the user has given: it then has these `words`.
    pub fn unless_given(self, words: &str) -> Part {
        Part::UnlessGiven(self, words.to_owned())
    }

    fn with(self, value: SettingValue) -> Self {
        Self { value: Some(value), ..self }
    }
}
