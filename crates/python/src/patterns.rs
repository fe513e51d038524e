//! Itemsets or rules that were found before.

use std::path::PathBuf;
use std::sync::Arc;

use cooccur::read::Source;
use cooccur::write::Listing;
use cooccur::{
    Catalogue, Column, Columns, Counts, Dictionary, Evidence, Kind, Pattern, Recommend, Rows,
    Schema, Selection, Split, Texts, View,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, Serialize};

use crate::baskets::Baskets;
use crate::call::{Call, NoSettings, TableCall, unchecked};
use crate::error::{bad_data, exception};
use crate::grid::{Grid, Joined};
use crate::job::Job;
use crate::options::{Options, settings};
use crate::output::Target;
use crate::stored;

/// Patterns, and the columns in which they are shown.
#[pyclass(frozen, module = "cooccur._core")]
pub(crate) struct Patterns {
    pub(crate) patterns: cooccur::Patterns,
    pub(crate) view: View,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    are_rules: bool,
    unit: u32,
    columns: Vec<String>,
    #[serde(with = "stored::texts")]
    labels: Texts,
    /// The left side and then the right of each pattern.
    #[serde(with = "stored::rows")]
    sides: Rows,
    counts: Vec<[u32; 4]>,
    evidence: Option<Vec<[f64; 2]>>,
}

/// What only some results have, which is pickled apart.
#[derive(Default, Serialize, Deserialize)]
struct Further {
    customers: Option<Vec<u32>>,
    holds: Option<Vec<bool>>,
    values: Option<Vec<f64>>,
    catalogue: Catalogue,
}

#[pymethods]
impl Patterns {
    #[staticmethod]
    fn of_file(
        py: Python<'_>,
        job: &Job,
        path: PathBuf,
        on: Option<&Baskets>,
        encoding: Option<&str>,
        content: Option<&str>,
    ) -> PyResult<Self> {
        let source = content.map_or(Source::File(path), |it| Source::memory("the frame", it));
        let on = on.map(Baskets::transactions);
        let patterns = job.run(py, |it| cooccur::load_patterns(&source, encoding, on, it))?;
        Ok(Self { view: View::new(patterns.schema()), patterns })
    }

    #[new]
    #[pyo3(signature = (state, further = None))]
    fn unpickle(state: &[u8], further: Option<&[u8]>) -> PyResult<Self> {
        let Further { customers, holds, values, catalogue } =
            further.map(stored::from_bytes).transpose()?.unwrap_or_default();
        let Stored { are_rules, unit, columns, labels, sides, counts, evidence } =
            stored::from_bytes(state)?;
        let kind = if are_rules { Kind::Rules } else { Kind::Itemsets };
        let dictionary = Arc::new(Dictionary::from_iter(labels.iter()).described(catalogue));
        let schema = Schema {
            has_evidence: evidence.is_some(),
            has_customers: customers.is_some(),
            has_value: values.is_some(),
            is_held_out: holds.is_some(),
            unit,
            ..Schema::new(kind, dictionary)
        };
        let columns = columns.iter().map(|name| name.parse().map_err(bad_data));
        let columns: Vec<Column> = columns.collect::<PyResult<_>>()?;
        let view = View::showing(&schema, columns).map_err(bad_data)?;
        let mut patterns = cooccur::Patterns::new(schema);
        for (at, [both, lhs, rhs, rows]) in counts.into_iter().enumerate() {
            let evidence = evidence.as_ref().map(|all| all[at]);
            patterns.push(Pattern {
                lhs: &sides[2 * at],
                rhs: &sides[2 * at + 1],
                counts: Counts { both, lhs, rhs, rows },
                evidence: evidence.map(|[precision, expected]| Evidence {
                    precision,
                    expected,
                    customers: customers.as_ref().map_or(0, |all| all[at]),
                    holds: holds.as_ref().is_some_and(|all| all[at]),
                    value: values.as_ref().map_or(0.0, |all| all[at]),
                }),
            });
        }
        Ok(Self { patterns, view })
    }

    fn __getnewargs__(&self) -> (Vec<u8>, Vec<u8>) {
        let (schema, all) = (self.patterns.schema(), self.patterns.iter());
        let counts = |Counts { both, lhs, rhs, rows }| [both, lhs, rhs, rows];
        let evidence = all.clone().flat_map(|it| it.evidence);
        let further = Further {
            customers: schema
                .has_customers
                .then(|| evidence.clone().map(|it| it.customers).collect()),
            holds: schema.is_held_out.then(|| evidence.clone().map(|it| it.holds).collect()),
            values: schema.has_value.then(|| evidence.clone().map(|it| it.value).collect()),
            catalogue: schema.dictionary.catalogue().clone(),
        };
        let evidence = evidence.map(|it| [it.precision, it.expected]);
        let sides = all.clone().flat_map(|it| [it.lhs, it.rhs]).map(|side| side.iter().copied());
        let state = stored::to_bytes(&Stored {
            are_rules: self.are_rules(),
            unit: schema.unit,
            columns: self.names().into_iter().map(Into::into).collect(),
            labels: schema.dictionary.labels().clone(),
            sides: sides.collect(),
            counts: all.map(|pattern| counts(pattern.counts)).collect(),
            evidence: schema.has_evidence.then(|| evidence.collect()),
        });
        (state, stored::to_bytes(&further))
    }

    fn __len__(&self) -> usize {
        self.patterns.len()
    }

    fn are_rules(&self) -> bool {
        self.patterns.schema().kind == Kind::Rules
    }

    fn names(&self) -> Vec<&'static str> {
        self.view.columns().iter().map(|column| column.name()).collect()
    }

    fn grid(&self, job: &Job, given: &Bound<'_, PyDict>) -> PyResult<Grid> {
        let view = settings::<Columns>(given)?.view(self.view.clone()).map_err(exception)?;
        job.run(given.py(), |_| Ok(Grid::of_sheet(&Listing::patterns(&self.patterns, &view))))
    }

    fn take(&self, py: Python<'_>, job: &Job, rows: Vec<usize>) -> PyResult<Self> {
        job.run(py, |_| Ok(self.sibling(self.patterns.select(&rows))))
    }

    fn narrow(&self, job: &Job, given: &Bound<'_, PyDict>) -> PyResult<Self> {
        let (selection, columns): (Selection, Columns) =
            Options::read(given, |it| Ok((it.take()?, it.take()?)))?;
        job.run(given.py(), |context| {
            let view = columns.view(self.view.clone().with(selection.columns()))?;
            Ok(Self { patterns: selection.apply(&self.patterns, context)?, view })
        })
    }

    fn are_of_table(&self) -> bool {
        cooccur::dig::are_of_table(&self.patterns)
    }

    /// A raw table as baskets of these patterns' predicates, unless it is to be read as baskets.
    fn baskets_for(&self, call: TableCall<'_>) -> PyResult<Option<Baskets>> {
        let TableCall(job, input, given) = call;
        let options = settings(&given)?;
        job.get().run(job.py(), |context| {
            let baskets = cooccur::dig::baskets_for(
                &self.patterns,
                &input.source("the frame")?,
                &options,
                context,
            )?;
            Ok(baskets.map(|it| cooccur::read::Loaded::made("the table", it).into()))
        })
    }

    fn measure_on(&self, call: Call<'_>) -> PyResult<Self> {
        call.run(unchecked::<NoSettings>, |_, data, context| {
            Ok(self.sibling(cooccur::remeasure(&self.patterns, &data.transactions, context)?))
        })
    }

    fn split(&self, call: Call<'_>) -> PyResult<Self> {
        call.run(Split::check, |&split, data, context| {
            let rules = cooccur::rules_from(&self.patterns, &data.transactions, split, context);
            Ok(self.sibling(rules?))
        })
    }

    fn supporting(&self, call: Call<'_>) -> PyResult<Joined> {
        call.run(unchecked::<NoSettings>, |_, data, context| {
            let (patterns, baskets) = (&self.patterns, &data.transactions);
            let found = cooccur::supporting_baskets(patterns, baskets, context)?;
            Ok(Joined(Listing::supporting(&found, baskets, patterns, &self.view).joined()))
        })
    }

    fn recommend(&self, call: Call<'_>) -> PyResult<Joined> {
        call.run(Recommend::check, |recommend, data, context| {
            let (rules, baskets) = (&self.patterns, &data.transactions);
            let view = recommend.view(self.view.clone())?;
            let found = recommend.run(rules, baskets, context)?;
            Ok(Joined(Listing::recommendations(&found, baskets, rules, &view).joined()))
        })
    }

    fn save(&self, py: Python<'_>, job: &Job, target: Target) -> PyResult<()> {
        let format = target.format()?;
        target.write(py, job, |output, context| {
            cooccur::save_patterns(&self.patterns, &self.view, format, output, context)
        })
    }
}

impl Patterns {
    /// Other patterns, with those of its columns that they have.
    fn sibling(&self, patterns: cooccur::Patterns) -> Self {
        let (schema, columns) = (patterns.schema(), self.view.columns().iter().copied());
        let view = match schema.kind == self.patterns.schema().kind {
            true => View::showing(schema, []).expect("no column is asked for"),
            false => View::new(schema),
        };
        let is_newly_tested = schema.is_held_out && !self.patterns.schema().is_held_out;
        let evidence = Column::EVIDENCE.into_iter().filter(|_| is_newly_tested);
        Self { view: view.with(columns).with(evidence), patterns }
    }
}
