//! Tests of the public interface.

mod edges;
mod oracle;
