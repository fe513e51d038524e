//! Tests of the public interface.

mod fitting;
mod real_data;
mod storing;
