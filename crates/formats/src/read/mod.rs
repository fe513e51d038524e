//! Reading baskets.
