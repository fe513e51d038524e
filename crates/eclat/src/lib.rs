//! Frequent, closed, maximal and top-k itemsets and confidence rules.
