//! Why a file could not be read.

use std::{fmt, io};

use cooccur_message::{Choice, Explain, Message, message, setting};

use crate::Dropped;

/// Why a file could not be read, and where.
#[derive(Debug)]
pub struct ReadError {
    /// The name of the file.
    pub file: String,
    /// The line or the row, from 1, if the problem has one.
    pub line: Option<u64>,
    /// What is wrong.
    pub problem: Problem,
}

impl ReadError {
    /// An error in `file`.
    pub fn new(file: impl fmt::Display, line: Option<u64>, problem: Problem) -> Self {
        Self { file: file.to_string(), line, problem }
    }
}

impl Explain for ReadError {
    fn explain(&self) -> Message {
        let line = self.line.map_or(String::new(), |line| format!(", line {line}"));
        self.problem.explain().after(format!("{}{line}: ", self.file))
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for ReadError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match &self.problem {
            Problem::Io(error) => Some(error),
            _ => None,
        }
    }
}

/// What is wrong with a file, or with the settings for it.
#[derive(Debug)]
#[non_exhaustive]
pub enum Problem {
    /// The file could not be opened or read.
    Io(io::Error),
    /// Reading was cancelled.
    Cancelled,
    /// The file can be read in more than one way. The message's choices settle it.
    Ambiguous(Box<Message>),
    /// The file is malformed, is past a limit, or does not fit the settings.
    Malformed(Box<Message>),
    /// There is nothing to mine, perhaps as everything was dropped.
    NoBaskets(Box<Dropped>),
}

impl Problem {
    /// The file is malformed for this `reason`.
    pub fn malformed(reason: impl Into<Message>) -> Self {
        Self::Malformed(Box::new(reason.into()))
    }

    /// A `doubt`, and the `choices` that settle it.
    pub fn ambiguous(doubt: impl Into<Message>, choices: impl IntoIterator<Item = Choice>) -> Self {
        let question = message!("{}. Say how to read it:", doubt.into());
        Self::Ambiguous(Box::new(question.with_choices(choices)))
    }

    /// The bytes are not text in the encoding that was given or assumed.
    pub fn not_utf8() -> Self {
        let name = message!(
            "name its encoding with {}: windows-1252 in Western Europe and the Americas, \
             windows-1250 in Central Europe, windows-1251 for Cyrillic, gbk or big5 for Chinese, \
             shift_jis for Japanese, euc-kr for Korean",
            setting("encoding")
        );
        Self::malformed(message!("this is not UTF-8 text").remedy("save it as UTF-8").remedy(name))
    }

    /// A decoder gave up for this `reason`.
    pub(crate) fn damaged(reason: impl fmt::Display) -> Self {
        let reason = reason.to_string().replace(char::is_control, " ");
        let cause =
            message!("the file is damaged, cut short or not what its extension says ({})", reason);
        Self::malformed(cause.remedy("copy or export it again"))
    }
}

impl Explain for Problem {
    fn explain(&self) -> Message {
        match self {
            Self::Io(error) => error.to_string().into(),
            Self::Cancelled => "cancelled".into(),
            Self::Ambiguous(message) | Self::Malformed(message) => (**message).clone(),
            Self::NoBaskets(dropped) => format!("no baskets found{dropped}").into(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Message> for Problem {
    fn from(reason: Message) -> Self {
        Self::malformed(reason)
    }
}

/// A [`Problem`] before it is known in which file it lies.
#[derive(Debug)]
pub struct Fault {
    file: Option<String>,
    lines_above: Option<u64>,
    problem: Problem,
}

impl Fault {
    /// A problem in the line that has so many others above it.
    pub fn at(lines_above: u64, problem: impl Into<Problem>) -> Self {
        Self { file: None, lines_above: Some(lines_above), problem: problem.into() }
    }

    /// The error that it is in `file`.
    pub fn in_file(self, file: impl fmt::Display) -> ReadError {
        let file = self.file.unwrap_or_else(|| file.to_string());
        ReadError { file, line: self.lines_above.map(|above| above + 1), problem: self.problem }
    }

    /// The same fault with `lines` more above it.
    pub(crate) fn below(self, lines: u64) -> Self {
        Self { lines_above: self.lines_above.map(|above| above + lines), ..self }
    }

    /// The same fault, in this one of several files.
    pub(crate) fn in_part(self, file: &str) -> Self {
        Self { file: self.file.or_else(|| Some(file.to_owned())), ..self }
    }
}

impl<P: Into<Problem>> From<P> for Fault {
    fn from(problem: P) -> Self {
        Self { file: None, lines_above: None, problem: problem.into() }
    }
}

/// A problem in the row of a batch that has this number.
pub(crate) type RowFault = (usize, Problem);
