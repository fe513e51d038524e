//! A cause and its remedies.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::{Fields, Setting, Spelling};

/// An error or a warning that can be told as a [`Message`].
pub trait Explain {
    /// Its cause and its remedies.
    fn explain(&self) -> Message;
}

/// A cause, and what helps. [`message!`](crate::message) makes one.
///
/// It reads `cause; remedy, remedy, or remedy`, with a line for each [`Choice`] below.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    cause: Vec<Part>,
    remedies: Vec<Message>,
    choices: Vec<Choice>,
}

/// A piece of a [`Message`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    /// Words, which every shell shows as they are.
    Text(String),
    /// A setting, which each shell spells in its own way.
    Setting(Setting),
    /// A message within another.
    Message(Message),
    /// The name of a job, which is a command in one shell and a function in another.
    Job(String),
    /// A setting, or these words for a user who has given it already.
    UnlessGiven(Setting, String),
}

/// The job called `name`, such as `eclat` or `dig rules`, as a part of a message.
pub fn job(name: &str) -> Part {
    Part::Job(name.to_owned())
}

/// One way to settle a doubt: settings that can be pasted as they are, and what they give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// The settings to add.
    pub settings: Vec<Setting>,
    /// What they mean, or what comes of them.
    pub effect: String,
}

impl Choice {
    /// The choice of these `settings`.
    pub fn new(settings: impl IntoIterator<Item = Setting>, effect: impl Display) -> Self {
        Self { settings: settings.into_iter().collect(), effect: effect.to_string() }
    }
}

/// A [`Message`] from a text in which each `{}` stands for the next argument: a [`Setting`], a
/// [`job`], another message, a text or a number. There are no named arguments and no formats.
#[macro_export]
macro_rules! message {
    ($template:literal $(, $argument:expr)* $(,)?) => {
        $crate::Message::from_template($template, [$($crate::Part::from($argument)),*])
    };
}

impl Message {
    /// What [`message!`](crate::message) expands to. Panics unless each `{}` has one argument.
    pub fn from_template<const N: usize>(template: &str, arguments: [Part; N]) -> Self {
        assert_eq!(template.matches("{}").count(), N, "arguments for {template:?}");
        let (mut cause, mut arguments) = (Vec::new(), arguments.into_iter());
        for words in template.split("{}") {
            cause.extend((!words.is_empty()).then(|| Part::from(words)));
            cause.extend(arguments.next());
        }
        Self { cause, ..Self::default() }
    }

    /// Adds something that helps, as a clause such as "give it a name".
    #[must_use]
    pub fn remedy(mut self, remedy: impl Into<Self>) -> Self {
        self.remedies.push(remedy.into());
        self
    }

    /// Adds ways to settle a doubt, the likeliest first.
    #[must_use]
    pub fn with_choices(mut self, choices: impl IntoIterator<Item = Choice>) -> Self {
        self.choices.extend(choices);
        self
    }

    /// The same message with `words`, such as the place of the fault, before its cause.
    #[must_use]
    pub fn after(mut self, words: impl Into<Part>) -> Self {
        self.cause.insert(0, words.into());
        self
    }

    /// What is wrong, without what helps.
    pub fn cause(&self) -> Self {
        Self { cause: self.cause.clone(), ..Self::default() }
    }

    /// What helps.
    pub fn remedies(&self) -> &[Self] {
        &self.remedies
    }

    /// The ways to settle a doubt, the likeliest first.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// Every setting that it names, in order.
    pub fn settings(&self) -> impl Iterator<Item = &Setting> {
        let mut settings = Vec::new();
        for part in &self.cause {
            match part {
                Part::Text(_) | Part::Job(_) => {}
                Part::Setting(setting) | Part::UnlessGiven(setting, _) => settings.push(setting),
                Part::Message(inner) => settings.extend(inner.settings()),
            }
        }
        settings.extend(self.remedies.iter().flat_map(Self::settings));
        settings.extend(self.choices.iter().flat_map(|choice| &choice.settings));
        settings.into_iter()
    }

    /// The words, with the settings as a shell spells them.
    pub fn spelled(&self, spelling: &dyn Spelling) -> String {
        let mut text = String::new();
        for part in &self.cause {
            match part {
                Part::Text(words) => text += words,
                Part::UnlessGiven(setting, words) if spelling.is_given(setting.name()) => {
                    text += words;
                }
                Part::Setting(setting) | Part::UnlessGiven(setting, _) => {
                    text += &spelling.setting(setting);
                }
                Part::Message(inner) => text += &inner.spelled(spelling),
                Part::Job(name) => text += &spelling.job(name),
            }
        }
        for (place, remedy) in self.remedies.iter().enumerate() {
            text += match place {
                0 => "; ",
                _ if place + 1 == self.remedies.len() => ", or ",
                _ => ", ",
            };
            text += &remedy.spelled(spelling);
        }
        for Choice { settings, effect } in &self.choices {
            text.extend(["\n  ", &spelling.settings(settings), spelling.before_effect(), effect]);
        }
        text
    }
}

impl Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(&Fields))
    }
}

impl From<&Message> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

/// Words alone make a message.
macro_rules! plain_messages {
    ($($words:ty),*) => {$(
        impl From<$words> for Message {
            fn from(words: $words) -> Self {
                Self { cause: vec![words.into()], ..Self::default() }
            }
        }
    )*};
}

plain_messages!(&str, String, &String, fmt::Arguments<'_>, Setting);

impl From<Setting> for Part {
    fn from(setting: Setting) -> Self {
        Self::Setting(setting)
    }
}

impl From<Message> for Part {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

/// A blanket over `Display` would take in a `&Message`, and spell its settings too early.
macro_rules! plain_parts {
    ($($plain:ty),*) => {$(
        impl From<$plain> for Part {
            fn from(plain: $plain) -> Self {
                Self::Text(plain.to_string())
            }
        }
    )*};
}

plain_parts!(&str, String, &String, fmt::Arguments<'_>, char, u32, u64, u128, usize, i32, i64, f64);
