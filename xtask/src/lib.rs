//! Project tasks: reproduce, study and bench.
