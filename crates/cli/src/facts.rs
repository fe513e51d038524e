//! Results that are one record, such as a description or a fit.

use anyhow::Result;
use cooccur::write::{Cell, Format, Heading, Sheet};
use cooccur::{Value, ValueType};
use serde::Serialize;

use crate::destination::{Destination, Style};

/// A record in its three forms. Its serialisation is the JSON one.
pub(crate) trait Facts: Serialize {
    /// For people.
    fn text(&self) -> String;

    /// For tables: names, which start with a word of ours, and numbers as they are written.
    fn pairs(&self) -> Vec<(String, String)>;
}

impl Destination<'_> {
    pub(crate) fn facts(&mut self, facts: &impl Facts) -> Result<()> {
        let text = match self.style {
            Style::Table => facts.text(),
            Style::File(Format::Json) => serde_json::to_string_pretty(facts)? + "\n",
            Style::File(Format::Jsonl) => serde_json::to_string(facts)? + "\n",
            Style::File(Format::Parquet) => return self.listing(&Pairs(facts.pairs())),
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

/// [`Facts::pairs`] with a column of real numbers.
struct Pairs(Vec<(String, String)>);

impl Sheet for Pairs {
    fn headings(&self) -> Vec<Heading<'_>> {
        let columns = [("name", None), ("value", Some(ValueType::Real))];
        columns.map(|(name, value_type)| Heading { name, value_type }).into()
    }

    fn rows(&self) -> usize {
        self.0.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        let (name, value) = &self.0[row];
        match column {
            0 => Cell::Text(name.into()),
            _ => Cell::Value(Value::Real(value.parse().expect("every fact is a number"))),
        }
    }
}
