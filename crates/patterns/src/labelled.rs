//! Patterns by the labels of their items, for printing and serialising.

use std::fmt;

use cooccur_message::{printable, significant};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::{Column, Counts, Evidence, Kind, Pattern, Patterns, Value, View};

/// One itemset or rule with the labels of its items. See [`Patterns::labelled`].
///
/// It prints as `{gin, tonic} => {limes}: count 12, support 0.0048, ...`. It serialises as a row of
/// a JSON file of results does, with the counts from which every measure follows.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Labelled<'a> {
    /// The left side of a rule, or the items of an itemset, as they are shown and in text order.
    pub lhs: Vec<&'a str>,
    /// The right side of a rule, in text order; empty for an itemset.
    pub rhs: Vec<&'a str>,
    /// The counts, from which every measure follows.
    pub counts: Counts,
    /// Present if the miner has a model of chance.
    pub evidence: Option<Evidence>,
    pattern: Pattern<'a>,
    patterns: &'a Patterns,
}

impl Patterns {
    /// The patterns in order, with labels in place of item numbers.
    ///
    /// ```
    /// use cooccur_patterns::{Kind, Pattern, Patterns, Schema};
    ///
    /// let dictionary = std::sync::Arc::new(["tea", "milk"].into_iter().collect());
    /// let mut itemsets = Patterns::new(Schema::new(Kind::Itemsets, dictionary));
    /// itemsets.push(Pattern::itemset(&[0, 1], 2, 8));
    ///
    /// assert_eq!(itemsets.labelled().next().unwrap().lhs, ["milk", "tea"]);
    /// assert_eq!(itemsets.to_string(), "{milk, tea}: count 2, support 0.25\n");
    /// assert_eq!(
    ///     serde_json::to_string(&itemsets)?,
    ///     r#"[{"items":["milk","tea"],"count":2,"support":0.25,"baskets":8}]"#
    /// );
    /// # Ok::<(), serde_json::Error>(())
    /// ```
    pub fn labelled(&self) -> impl ExactSizeIterator<Item = Labelled<'_>> + Clone {
        self.iter().map(|pattern| Labelled {
            lhs: self.shown(pattern.lhs),
            rhs: self.shown(pattern.rhs),
            counts: pattern.counts,
            evidence: pattern.evidence,
            pattern,
            patterns: self,
        })
    }
}

impl<'a> Labelled<'a> {
    /// The ids of the items on the left and on the right, in the order of their names.
    pub fn ids(&self) -> [Vec<&'a str>; 2] {
        let dictionary = &self.patterns.schema().dictionary;
        [self.pattern.lhs, self.pattern.rhs].map(|side| {
            let mut items = side.to_vec();
            items.sort_unstable_by_key(|&item| dictionary.shown(item));
            items.into_iter().map(|item| dictionary.label(item)).collect()
        })
    }

    /// The value of a numeric column, which for fuzzy rules is in rows and not in their units.
    pub fn number(&self, column: impl Into<Column>) -> f64 {
        column.into().for_schema(self.patterns.schema()).number(&self.pattern)
    }
}

impl fmt::Display for Labelled<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let schema = self.patterns.schema();
        write!(f, "{{{}}}", printable(&self.lhs.join(", ")))?;
        if schema.kind == Kind::Rules {
            write!(f, " => {{{}}}", printable(&self.rhs.join(", ")))?;
        }
        let mut joint = ':';
        for column in View::new(schema).columns() {
            match column.of(&self.pattern) {
                Value::Items(_) | Value::Ids(_) => continue,
                Value::Boolean(truth) => write!(f, "{joint} {column} {truth}")?,
                Value::Integer(number) => write!(f, "{joint} {column} {number}")?,
                Value::Real(number) => write!(f, "{joint} {column} {}", significant(number, 4))?,
            }
            joint = ',';
        }
        Ok(())
    }
}

impl Serialize for Labelled<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let view = View::new(self.patterns.schema()).lossless();
        let mut row = to.serialize_map(Some(view.columns().len()))?;
        for column in view.columns() {
            match column.of(&self.pattern) {
                Value::Items(_) if *column == Column::Rhs => row.serialize_entry(column, &self.rhs),
                Value::Items(_) => row.serialize_entry(column, &self.lhs),
                Value::Ids(_) => {
                    row.serialize_entry(column, &self.ids()[usize::from(*column == Column::RhsIds)])
                }
                Value::Boolean(truth) => row.serialize_entry(column, &truth),
                Value::Integer(number) => row.serialize_entry(column, &number),
                Value::Real(number) => row.serialize_entry(column, &number),
            }?;
        }
        row.end()
    }
}

/// One line for each pattern.
impl fmt::Display for Patterns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.labelled().try_for_each(|pattern| writeln!(f, "{pattern}"))
    }
}

/// A sequence of [`Labelled`] patterns. As JSON, the readers of saved rules take it.
impl Serialize for Patterns {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.labelled())
    }
}
