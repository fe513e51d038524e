//! The cooccur command.
