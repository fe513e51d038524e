//! Tests of the public interface.

mod fitting;
mod storing;
