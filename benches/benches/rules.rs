//! Working with many rules.

use std::io::sink;

use cooccur::write::{self, Format};
use cooccur::{Control, Measure, Patterns, View};
use cooccur_benches::{generate, recipe, sparse};
use cooccur_eclat::{Eclat, Support};
use cooccur_patterns::{Narrowing, Recommender};
use criterion::{Criterion, criterion_group, criterion_main};

fn most_frequent(rules: usize) -> Patterns {
    let search = Eclat::new(Support::Top(rules)).rules().min_confidence(0.1).check().unwrap();
    search.mine(&sparse(), &Control::new()).unwrap()
}

fn rules(criterion: &mut Criterion) {
    let (some, many) = (most_frequent(300_000), most_frequent(1_000_000));
    let baskets = generate(recipe(20_000, 4.0));
    let mut group = criterion.benchmark_group("rules");
    group.sample_size(10);
    group.bench_function("recommend from 300,000 for 20,000 baskets", |b| {
        let by = Measure::Confidence.into();
        b.iter(|| Recommender::new(&some, by).unwrap().recommend(&baskets, 5));
    });
    let narrowing = Narrowing { drop_redundant: true, ..Narrowing::default() };
    let narrowing = narrowing.check(many.schema()).unwrap();
    group.bench_function("drop the redundant of 1,000,000", |b| b.iter(|| narrowing.apply(&many)));
    let view = View::new(many.schema());
    group.bench_function("write 1,000,000 as CSV", |b| {
        b.iter(|| write::patterns(&many, &view, Format::Csv, sink(), &Control::new()).unwrap());
    });
}

criterion_group!(benches, rules);
criterion_main!(benches);
