//! Reading two views, mining redescriptions, and evaluating them, on the sample island.

use cooccur::Context;
use cooccur::read::Source;
use cooccur::redescribe::{self, Negated, RedescribeSettings};
use criterion::{Criterion, criterion_group, criterion_main};

fn redescriptions(criterion: &mut Criterion) {
    let wildlife =
        Source::memory("left.csv", include_bytes!("../../bench-data/island-wildlife.csv"));
    let climate =
        Source::memory("right.csv", include_bytes!("../../bench-data/island-climate.csv"));
    let load = || {
        redescribe::load([&wildlife, &climate], &Default::default(), &Context::default()).unwrap()
    };
    let mut group = criterion.benchmark_group("redescribe");
    group.sample_size(20);
    group.bench_function("read", |b| b.iter(load));

    let (views, context) = (load(), Context::default());
    let mine = |search: &RedescribeSettings| search.run(views.clone(), &context).unwrap();
    let [usual, mut siren, mut unrefined, mut negating] =
        [(); 4].map(|()| RedescribeSettings::default());
    (siren.evaluation.siren, unrefined.refine) = (true, false);
    (negating.negate, negating.category_sets) = (vec![Negated::All], true);
    for (name, search) in [
        ("mine", &usual),
        ("mine, as Siren", &siren),
        ("mine, not refined", &unrefined),
        ("mine, negations and sets", &negating),
    ] {
        group.bench_function(name, |b| b.iter(|| mine(search)));
    }

    let queries = Source::memory("found.queries", mine(&usual).sheet().queries_file());
    let evaluate = || usual.evaluation.run(&queries, None, views.clone(), &context).unwrap();
    group.bench_function("eval", |b| b.iter(evaluate));
}

criterion_group!(benches, redescriptions);
criterion_main!(benches);
