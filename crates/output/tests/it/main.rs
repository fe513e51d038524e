//! Writing results, and reading them back.

mod edited;
mod models;
mod output;
mod peers;
mod round_trip;
mod tables;
mod text;

use std::sync::Arc;

use cooccur_input::rules;
use cooccur_input::{ReadError, Source};
use cooccur_output::{self as write, Format};
use cooccur_patterns::{Control, Counts, Evidence, Kind, Pattern, Patterns, Schema, View};
use cooccur_transactions::Dictionary;

/// A pattern by its labels, with the bits of its evidence, so that NaN equals itself.
type Plain = (Vec<String>, Vec<String>, Counts, Option<[u64; 4]>);

fn plain(patterns: &Patterns) -> Vec<Plain> {
    let dictionary = &patterns.schema().dictionary;
    let labels = |side: &[u32]| side.iter().map(|&item| dictionary.label(item).into()).collect();
    let bits = |found: Evidence| {
        [found.precision, found.expected, found.customers.into(), found.holds.into()]
            .map(f64::to_bits)
    };
    (patterns.iter())
        .map(|it| (labels(it.lhs), labels(it.rhs), it.counts, it.evidence.map(bits)))
        .collect()
}

/// Rules in 10 baskets, from their sides and the counts of both, the left and the right side.
fn rules_of(rules: &[(&[&str], &[&str], [u32; 3])]) -> Patterns {
    let labels = rules.iter().flat_map(|(lhs, rhs, _)| lhs.iter().chain(*rhs));
    let dictionary = Arc::new(labels.collect::<Dictionary>());
    let items = |side: &[&str]| side.iter().flat_map(|it| dictionary.item(it)).collect::<Vec<_>>();
    let schema = Schema::new(Kind::Rules, dictionary.clone());
    let mut patterns = Patterns::new(schema);
    for &(left, right, [both, lhs, rhs]) in rules {
        let counts = Counts { both, lhs, rhs, rows: 10 };
        patterns.push(Pattern { lhs: &items(left), rhs: &items(right), counts, evidence: None });
    }
    patterns
}

fn bytes(patterns: &Patterns, view: &View, format: Format) -> Vec<u8> {
    write::patterns(patterns, view, format, Vec::new(), &Control::new()).unwrap()
}

fn text(patterns: &Patterns, format: Format) -> String {
    String::from_utf8(bytes(patterns, &View::new(patterns.schema()), format)).unwrap()
}

fn read(content: impl AsRef<[u8]>) -> Result<Patterns, ReadError> {
    rules::read(&Source::memory("saved", content), None, &Control::new())
}

fn readable_formats() -> impl Iterator<Item = Format> {
    let text = [Format::Csv, Format::Tsv, Format::Json, Format::Jsonl];
    text.into_iter().chain(cfg!(feature = "parquet").then_some(Format::Parquet))
}
