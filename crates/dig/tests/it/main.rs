//! Tests of the search over conditions.

mod correlations;
mod edges;
mod oracle;
mod properties;
mod reference;
mod subgroups;
mod top;
