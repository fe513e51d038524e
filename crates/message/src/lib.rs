#![doc = include_str!("../README.md")]

pub mod as_text;
mod message;
mod reason;
mod setting;
mod spelling;
mod words;

pub use message::{Choice, Explain, Message, Part, job};
pub use reason::Reason;
pub use setting::{Setting, SettingValue, setting};
pub use spelling::{Fields, Spelling};
pub use words::{counted, grouped, listed, percent, printable, quoted, significant, two_digits};
