//! A message that keeps the error that it came from.

use std::error::Error;
use std::fmt::{self, Display};

use crate::{Explain, Message};

/// Why something was refused: a [`Message`], and the library's own error if there was one.
///
/// It comes from words, from a message, or from any error that implements [`Explain`].
#[derive(Debug)]
pub struct Reason {
    message: Message,
    source: Option<Box<dyn Error + Send + Sync>>,
}

impl Reason {
    /// A message that says more than its `source` does.
    pub fn new(message: impl Into<Message>, source: impl Error + Send + Sync + 'static) -> Self {
        Self { message: message.into(), source: Some(Box::new(source)) }
    }

    /// The cause and its remedies.
    pub fn message(&self) -> &Message {
        &self.message
    }

    /// The error that it came from, which can be downcast.
    pub fn source(&self) -> Option<&(dyn Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}

impl<E: Explain + Error + Send + Sync + 'static> From<E> for Reason {
    fn from(error: E) -> Self {
        Self::new(error.explain(), error)
    }
}

macro_rules! without_source {
    ($($words:ty),*) => {$(
        impl From<$words> for Reason {
            fn from(words: $words) -> Self {
                Self { message: words.into(), source: None }
            }
        }
    )*};
}

without_source!(Message, &str, String, fmt::Arguments<'_>);
