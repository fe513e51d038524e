//! Reading baskets.

mod ambiguous;
mod errors;
mod large;
mod layouts;
mod options;
mod shapes;
mod shared;
mod sources;

use cooccur_input::{self as read, Loaded, ReadError, ReadOptions, Source};
use cooccur_patterns::Control;

fn read_with(source: &Source, options: &ReadOptions) -> Result<Loaded, ReadError> {
    read::baskets(source, options, &Control::new())
}

/// Reads `text` as a CSV file, with the options that `set` sets.
fn csv_with(
    text: impl AsRef<[u8]>,
    set: impl FnOnce(&mut ReadOptions),
) -> Result<Loaded, ReadError> {
    let mut options = ReadOptions::default();
    set(&mut options);
    read_with(&Source::memory("data.csv", text), &options)
}

fn csv(text: impl AsRef<[u8]>) -> Result<Loaded, ReadError> {
    csv_with(text, |_| {})
}

/// Each basket's labels, sorted.
fn labels(loaded: &Loaded) -> Vec<Vec<&str>> {
    let dictionary = loaded.transactions.dictionary();
    let sorted = |basket: &[u32]| {
        let mut labels: Vec<&str> = basket.iter().map(|&item| dictionary.label(item)).collect();
        labels.sort_unstable();
        labels
    };
    loaded.transactions.rows().iter().map(sorted).collect()
}

/// The baskets as `a+b / a`, or the error's message.
fn shown(outcome: Result<Loaded, ReadError>) -> String {
    let join = |loaded| labels(&loaded).iter().map(|b| b.join("+")).collect::<Vec<_>>().join(" / ");
    outcome.map_or_else(|error| error.to_string(), join)
}

fn ids(loaded: &Loaded) -> Vec<String> {
    (0..loaded.transactions.len()).map(|row| loaded.transactions.id(row).into()).collect()
}

fn strings<const N: usize>(texts: [&str; N]) -> Vec<String> {
    texts.map(String::from).into()
}

/// `count` lines, each made from its number.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// A number below `limit` that looks random.
fn scatter(seed: usize, limit: usize) -> usize {
    let mixed = (seed as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    ((mixed ^ mixed >> 31).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 33) as usize % limit
}
