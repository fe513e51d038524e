//! Tests of the readers and writers.

mod read;
mod results;
mod scarf;
