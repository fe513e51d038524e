//! Choosing what to write of a list, and writing it as a `.queries` file.

use std::path::Path;

use cooccur_message::{Message, message, quoted};
use cooccur_patterns::{Value, ValueType};
use cooccur_redescribe::{Predicate, Query, Symbols, Views};

use super::{Entry, Set, SirenField};
use cooccur_output::{Cell, Heading, Sheet};

/// What no category can hold in Siren's language.
const RESERVED: &str = "<>=![](){}&|,\n\t∧∨≤≥∈∉≠¬";

/// What to write of a list of redescriptions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Export {
    /// Queries have the names of variables, and not their numbers.
    pub named: bool,
    /// Queries have `∧`, `∨`, `¬` and `≤`.
    pub unicode: bool,
    /// The members of the support sets follow the other fields.
    pub support: bool,
    /// Members go by their ids, where the data has ids, and not by their rows from 0.
    pub entity_ids: bool,
    /// Disabled redescriptions are written too.
    pub all: bool,
    /// The fields; by default Siren's.
    pub fields: Option<Vec<SirenField>>,
}

impl Export {
    /// What a file's name asks for with the words `named`, `support`, `suppids` and `all`.
    ///
    /// ```
    /// use cooccur_siren::Export;
    ///
    /// let export = Export::of_path("all/small_named.queries");
    /// assert!(export.named && !export.all);
    /// ```
    pub fn of_path(path: impl AsRef<Path>) -> Self {
        let words = name_words(path.as_ref());
        let has = |word: &str| words.iter().any(|it| it == word);
        Self {
            named: has("named"),
            support: has("support") || has("suppids"),
            entity_ids: has("suppids"),
            all: has("all"),
            ..Self::default()
        }
    }

    /// The rows and columns to write of `entries`, which were evaluated on `views`.
    pub fn select<'a>(&'a self, entries: &'a [Entry], views: &'a Views) -> Selected<'a> {
        let entries = Vec::from_iter(entries.iter().filter(|entry| entry.enabled || self.all));
        let with_unknown = views.has_missing();
        let mut fields = self.fields.clone().unwrap_or_else(|| {
            let status = entries.iter().any(|entry| !entry.enabled).then_some(SirenField::Enabled);
            let sizes = Set::parts(with_unknown).map(SirenField::Size);
            SirenField::BASIC.into_iter().chain(sizes).chain(status).collect()
        });
        fields.extend(Set::all(with_unknown).map(SirenField::Members).filter(|_| self.support));
        let is_first = |&(at, field): &(usize, &SirenField)| !fields[..at].contains(field);
        let fields = fields.iter().enumerate().filter(is_first);
        let fields = fields.map(|(_, &field)| (field, field.to_string())).collect();
        Selected { export: self, entries, views, fields }
    }
}

/// The runs of ASCII letters and digits in a file's name.
pub(crate) fn name_words(path: &Path) -> Vec<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split(|c: char| !c.is_ascii_alphanumeric()).map(Into::into).collect()
}

/// Redescriptions under the chosen fields. As a [`Sheet`], it has its numbers at full precision.
#[derive(Clone, Debug)]
pub struct Selected<'a> {
    export: &'a Export,
    pub(crate) entries: Vec<&'a Entry>,
    pub(crate) views: &'a Views,
    pub(crate) fields: Vec<(SirenField, String)>,
}

impl Selected<'_> {
    /// The text of a `.queries` file, which has three decimals, as Siren's do.
    pub fn queries_file(&self) -> String {
        let names: Vec<&str> = self.fields.iter().map(|(_, name)| name.as_str()).collect();
        let line = |entry: &&Entry| {
            let cells =
                self.fields.iter().map(|&(field, _)| match (field, self.cell(entry, field)) {
                    (SirenField::Query(_), Cell::Text(query)) => query.into_owned(),
                    (_, Cell::Text(text)) => inert(&text),
                    (_, Cell::Value(value)) => number_text(value),
                });
            cells.collect::<Vec<_>>().join("\t") + "\n"
        };
        names.join("\t") + "\n" + &self.entries.iter().map(line).collect::<String>()
    }

    /// A warning of the first category in the queries that Siren would not read as it is meant.
    /// Its language has no quotes, and ends a category that starts with a digit after the number.
    pub fn misread_category(&self) -> Option<Message> {
        let queries = self.entries.iter().flat_map(|entry| entry.redescription.queries());
        let mut labels = queries.flat_map(Query::literals).flat_map(|it| match &it.predicate {
            Predicate::OneOf(labels) => labels.as_slice(),
            _ => &[],
        });
        labels.find_map(|label| {
            let after_digits = |text| str::trim_start_matches(text, |c: char| c.is_ascii_digit());
            let rest = after_digits(label);
            let number =
                &label[..label.len() - after_digits(rest.strip_prefix('.').unwrap_or(rest)).len()];
            let fault = match label {
                _ if rest.len() < label.len() && number != label => {
                    message!("Siren reads the category {} as {}", quoted(label), quoted(number))
                }
                _ if label.starts_with('?') || label.contains(|c| RESERVED.contains(c)) => {
                    message!("Siren cannot read the category {}", quoted(label))
                }
                _ => return None,
            };
            Some(fault.remedy("before opening this file there, rename it in the data"))
        })
    }

    pub(crate) fn cell<'e>(&self, entry: &'e Entry, field: SirenField) -> Cell<'e> {
        let found = &entry.redescription;
        match field {
            SirenField::Id => Cell::Text(entry.id.as_str().into()),
            SirenField::Query(side) => {
                let symbols = if self.export.unicode { Symbols::UNICODE } else { Symbols::ASCII };
                let names = self.export.named.then(|| self.views.table(side));
                Cell::Text(found.queries()[side].text(&symbols, names).into())
            }
            SirenField::Accuracy => Cell::Value(Value::Real(found.accuracy())),
            SirenField::PValue => Cell::Value(Value::Real(found.p_value())),
            SirenField::Size(set) => Cell::Value(Value::Integer(set.of(found).count() as u32)),
            SirenField::Members(set) => {
                let ids = self.views.ids().filter(|_| self.export.entity_ids);
                let name = |row: usize| ids.map_or_else(|| row.to_string(), |ids| ids[row].clone());
                Cell::Text(set.of(found).iter().map(name).collect::<Vec<_>>().join(", ").into())
            }
            SirenField::Enabled => Cell::Value(Value::Integer(entry.enabled.into())),
        }
    }
}

pub(crate) fn number_text(value: Value<'_>) -> String {
    match value {
        Value::Boolean(truth) => truth.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Real(number) => format!("{number:.3}"),
        Value::Items(_) | Value::Ids(_) => unreachable!("no field lists items"),
    }
}

/// Ids as one cell of a file that has no quoting, and that a spreadsheet will not compute.
fn inert(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '"', '#', '\'']) { "'" } else { "" };
    format!("{guard}{}", text.replace(['\t', '\r', '\n'], " "))
}

impl Sheet for Selected<'_> {
    fn headings(&self) -> Vec<Heading<'_>> {
        let value_type = |field| match field {
            SirenField::Id | SirenField::Query(_) | SirenField::Members(_) => None,
            SirenField::Accuracy | SirenField::PValue => Some(ValueType::Real),
            SirenField::Size(_) | SirenField::Enabled => Some(ValueType::Integer),
        };
        self.fields
            .iter()
            .map(|(field, name)| Heading { name, value_type: value_type(*field) })
            .collect()
    }

    fn rows(&self) -> usize {
        self.entries.len()
    }

    fn cell_at(&self, row: usize, column: usize) -> Cell<'_> {
        self.cell(self.entries[row], self.fields[column].0)
    }
}
