//! Basket generators with planted patterns, shuffling and recovery scoring.
