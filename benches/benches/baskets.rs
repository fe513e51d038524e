//! Making, reading, indexing and fitting baskets.

use cooccur::read::{self, Layout, ReadOptions, Source};
use cooccur::write::{self, Format};
use cooccur::{Control, Estimator, NbFit, Trim, synth};
use cooccur_benches::{generate, recipe, sparse};
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};

fn generating(criterion: &mut Criterion) {
    let baskets = sparse();
    let mut group = criterion.benchmark_group("generating");
    group.sample_size(20).throughput(Throughput::Elements(baskets.incidences() as u64));
    group.bench_function("agrawal", |b| b.iter(|| generate(recipe(100_000, 4.0))));
    group.bench_function("shuffle", |b| b.iter(|| synth::shuffle(&baskets, 1, &Control::new())));
}

fn reading(criterion: &mut Criterion) {
    let (baskets, control) = (sparse(), Control::new());
    let mut group = criterion.benchmark_group("reading");
    let saved = |format| write::baskets(&baskets, format, Vec::new(), &control).unwrap();
    let first = &baskets.rows().iter().take(20_000).collect::<Vec<_>>();
    let table = |cell: fn(u32, &[u32]) -> &'static str| {
        let row = |basket: &&[u32]| {
            (0..100).map(|item| cell(item, basket)).collect::<Vec<_>>().join(",") + "\n"
        };
        let header = (0..100).map(|item| format!("c{item}")).collect::<Vec<_>>().join(",") + "\n";
        (header + &first.iter().map(row).collect::<String>()).into_bytes()
    };
    // Item by item, so that the rows of a basket lie far apart.
    let by_item = baskets.rows().transpose(baskets.dictionary().len());
    let sales = by_item
        .iter()
        .enumerate()
        .flat_map(|(item, orders)| orders.iter().map(move |order| format!("{order},item{item}\n")));
    let long = "order,item\n".to_owned() + &sales.collect::<String>();
    for (name, layout, text) in [
        ("baskets.csv", Layout::Baskets, saved(Format::Csv)),
        ("baskets.dat", Layout::Baskets, saved(Format::Fimi)),
        ("long.csv", Layout::Long, long.into_bytes()),
        (
            "matrix.csv",
            Layout::Matrix,
            table(|item, basket| if basket.contains(&item) { "1" } else { "0" }),
        ),
        (
            "categorical.csv",
            Layout::Categorical,
            table(|item, basket| if basket.contains(&item) { "sold" } else { "unsold" }),
        ),
    ] {
        let mut options = ReadOptions::default();
        options.layout = Some(layout);
        let source = Source::memory(name, &text);
        group.throughput(Throughput::Bytes(text.len() as u64)).bench_function(name, |b| {
            b.iter(|| read::baskets(&source, &options, &control).unwrap());
        });
    }
}

fn indexing(criterion: &mut Criterion) {
    let baskets = sparse();
    let mut group = criterion.benchmark_group("indexing");
    group.bench_function("build", |b| {
        b.iter_batched_ref(|| baskets.clone(), |new| new.index().count(&[]), BatchSize::LargeInput);
    });
}

fn fitting(criterion: &mut Criterion) {
    let baskets = sparse();
    let mut group = criterion.benchmark_group("fitting");
    for (name, fit) in [
        ("em", NbFit::new()),
        ("mle", NbFit::new().estimator(Estimator::Mle)),
        ("auto trim", NbFit::new().trim(Trim::Auto)),
    ] {
        let fit = fit.check().unwrap();
        group.bench_function(name, |b| b.iter(|| fit.fit(baskets.item_counts()).unwrap()));
    }
}

criterion_group!(benches, generating, reading, indexing, fitting);
criterion_main!(benches);
