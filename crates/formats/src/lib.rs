#![doc = include_str!("../README.md")]

pub mod read;

pub mod redescriptions;
pub mod rules;
pub mod scarf;
pub mod write;
