//! Finds what really occurs together in baskets, without asking for a minimum support.
