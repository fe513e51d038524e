//! The command, run as users run it.

mod bundles;
mod chance;
mod compare;
mod docs;
mod failing;
mod input_cases;
mod making;
mod products;
mod public_data;
mod redescribe;
mod related;
#[cfg(unix)]
mod running;
mod saved;
mod scarf;
mod searching;
mod stored;
mod support;
mod tables;
mod target;
