//! Tests against brute force, on a few items.

mod baskets;
mod contract;
mod narrowing;
mod sample;
mod scoring;
