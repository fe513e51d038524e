//! Tests of the public interface.

mod generating;
mod kits;
mod scoring;
mod shuffling;
mod unrelated;

/// The mean and the variance.
fn moments(values: impl Iterator<Item = usize> + Clone) -> (f64, f64) {
    let len = values.clone().count() as f64;
    let mean = values.clone().sum::<usize>() as f64 / len;
    (mean, values.map(|value| (value as f64 - mean).powi(2)).sum::<f64>() / len)
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// Asserts that `count` of `trials` is within 4.5 standard deviations of what `chance` gives.
#[track_caller]
fn assert_chance(count: impl Into<f64>, trials: usize, chance: f64) {
    let expected = trials as f64 * chance;
    assert_near(count.into(), expected, 4.5 * (expected * (1.0 - chance)).sqrt());
}

fn count(baskets: &cooccur_transactions::Transactions, labels: &[&str]) -> u32 {
    let items: Option<Vec<_>> =
        labels.iter().map(|label| baskets.dictionary().item(label)).collect();
    items.map_or(0, |items| baskets.count(&items))
}

fn on_threads<T: Send>(threads: usize, job: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(job)
}
