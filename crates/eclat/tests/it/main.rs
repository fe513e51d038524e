//! Eclat against brute force.

mod edges;
mod oracle;
mod properties;
mod published;
