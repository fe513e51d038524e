//! Models of chance co-occurrence: the negative binomial fit and the per-item model.
