//! NB-frequent itemsets and NB-precise rules: mining by precision instead of support.
