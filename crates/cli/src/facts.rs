//! Results that are one record, such as a description or a fit.

use anyhow::Result;
use cooccur::write::Format;
use serde::Serialize;

use crate::destination::{Destination, Style};
use crate::session::usage;

/// A record in its three forms. Its serialisation is the JSON one.
pub(crate) trait Facts: Serialize {
    /// For people.
    fn text(&self) -> String;

    /// For CSV: names, which start with a word of ours, and their values.
    fn pairs(&self) -> Vec<(String, String)>;
}

impl Destination<'_> {
    /// Fails unless the style can hold [`Facts`].
    pub(crate) fn check_for_facts(&self) -> Result<()> {
        match self.style {
            Style::Table
            | Style::File(Format::Csv | Format::Tsv | Format::Json | Format::Jsonl) => Ok(()),
            Style::File(other) => Err(usage(format!(
                "{other} cannot hold this; choose table, csv, tsv, json or jsonl"
            ))),
        }
    }

    pub(crate) fn facts(&mut self, facts: &impl Facts) -> Result<()> {
        let text = match self.style {
            Style::Table => facts.text(),
            Style::File(Format::Json) => serde_json::to_string_pretty(facts)? + "\n",
            Style::File(Format::Jsonl) => serde_json::to_string(facts)? + "\n",
            Style::File(format) => {
                let separator = if format == Format::Tsv { b'\t' } else { b',' };
                let mut rows = csv::WriterBuilder::new().delimiter(separator).from_writer(vec![]);
                rows.write_record(["name", "value"])?;
                facts.pairs().into_iter().try_for_each(|pair| rows.serialize(pair))?;
                String::from_utf8(rows.into_inner()?)?
            }
        };
        self.text(&text)
    }
}

/// One of [`Facts::pairs`].
pub(crate) fn pair(name: impl Into<String>, value: impl ToString) -> (String, String) {
    (name.into(), value.to_string())
}
