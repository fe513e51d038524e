#![doc = include_str!("../README.md")]

mod message;
mod setting;
mod spelling;
mod words;

pub use message::{Choice, Explain, Message, Part};
pub use setting::{Setting, SettingValue, setting};
pub use spelling::{Fields, Spelling};
pub use words::{counted, grouped, listed, quoted};
