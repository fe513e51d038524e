//! Association rules of a table, crisp or fuzzy.

use cooccur_dig::{Associations, CheckedAssociations, Conditions};
use cooccur_patterns::{CheckedNarrowing, Count, Kind, Narrowing, Patterns, Schema, Sink};
use cooccur_table::{Partition, Table};

use crate::error::require;
use crate::{Context, Error, Result};

/// A search for the rules of a table.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRules {
    /// How columns become predicates, or `None` if they are predicates already. The columns that it
    /// does not choose are left out.
    pub partition: Option<Partition>,
    /// Which rules to find.
    pub associations: Associations,
    /// Which of them to keep, and in what order.
    pub narrowing: Narrowing,
}

impl Default for TableRules {
    fn default() -> Self {
        Self {
            partition: Some(Partition::default()),
            associations: Conditions::default().rules(),
            narrowing: Narrowing::default(),
        }
    }
}

/// A [`TableRules`] that is ready to run on a table of predicates.
#[derive(Debug)]
pub struct RulesPlan<'a> {
    predicates: Table,
    search: CheckedAssociations,
    narrowing: CheckedNarrowing,
    schema: Schema,
    context: &'a Context,
}

impl TableRules {
    /// Fails on settings that are wrong for any table.
    pub fn check(&self) -> Result<()> {
        self.partition.as_ref().map_or(Ok(()), Partition::check)?;
        self.associations.clone().check()?;
        require(self.narrowing.top != Some(0), "--top must be at least 1")?;
        let any_rules = Schema::new(Kind::Rules, Default::default());
        self.narrowing.clone().check(&any_rules).map(drop).map_err(Error::usage)
    }

    /// Partitions `table`, and checks the settings against its predicates.
    pub fn plan<'a>(&self, table: Table, context: &'a Context) -> Result<RulesPlan<'a>> {
        self.check()?;
        let predicates = super::as_predicates(table, self.partition.as_ref(), context)?;
        let search = self.associations.clone().check()?;
        let schema = search.schema(&predicates)?;
        let narrowing = self.narrowing.clone().check(&schema).map_err(Error::usage)?;
        Ok(RulesPlan { predicates, search, narrowing, schema, context })
    }
}

impl RulesPlan<'_> {
    /// What a writer must know of the rules.
    pub fn schema(&self) -> &Schema {
        &self.schema
    }

    /// The rules in memory.
    pub fn collect(&self) -> Result<Patterns> {
        let mut collector = self.narrowing.collector();
        let found = self.search(&mut collector)?;
        let kept = collector.finish();
        if found > 0 && kept.is_empty() {
            self.context.warn(crate::explain::none_passes(found as usize, Kind::Rules));
        }
        Ok(kept)
    }

    /// Hands the rules to `sink`, and returns their number. Without a narrowing, that takes
    /// bounded memory.
    pub fn stream<S: Sink<Error: Into<Error>>>(&self, sink: &mut S) -> Result<u64> {
        if self.narrowing.keeps_all() {
            return self.search(sink);
        }
        let rules = self.collect()?;
        rules.send_to(sink, self.context.control())?;
        Ok(rules.len() as u64)
    }

    /// The number of rules.
    pub fn count(&self) -> Result<u64> {
        self.stream(&mut Count::default())
    }

    fn search<S: Sink<Error: Into<Error>>>(&self, sink: &mut S) -> Result<u64> {
        let dug = self.search.mine_into(&self.predicates, sink, self.context.control())?;
        if dug.found == 0 {
            self.context.warn(match dug.statistics.visited {
                0 => "no consequent is frequent enough, even alone. Lower --min-support",
                _ => {
                    "no rule meets the limits. Lower --min-confidence or --min-support, or allow \
                      other lengths"
                }
            });
        }
        Ok(dug.found)
    }
}
