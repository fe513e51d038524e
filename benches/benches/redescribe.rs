//! Reading two views, mining redescriptions, and evaluating them, on the sample island.

use cooccur::Context;
use cooccur::read::Source;
use cooccur::redescribe::{self, Export, Kind, Redescribe, Scoring};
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
    let negate = [vec![Kind::Boolean], vec![Kind::Numeric, Kind::Categorical]];
    let mine = |search: &Redescribe| {
        redescribe::mine(&views, &search.clone().check().unwrap(), &context).unwrap()
    };
    for (name, search) in [
        ("mine", Redescribe::default()),
        ("mine, not refined", changed(Redescribe::default(), |it| it.refine = false)),
        (
            "mine, negate and sets",
            changed(Redescribe::default(), |it| {
                it.negate = negate;
                it.category_sets = true;
            }),
        ),
    ] {
        group.bench_function(name, |b| b.iter(|| mine(&search)));
    }

    let text = Export::default().select(&mine(&Redescribe::default()), &views).queries_file();
    let queries = Source::memory("found.queries", text);
    let evaluate =
        || redescribe::evaluate(&queries, None, &views, Scoring::default(), &context).unwrap();
    group.bench_function("eval", |b| b.iter(evaluate));
}

criterion_group!(benches, redescriptions);
criterion_main!(benches);

fn changed<T>(mut settings: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut settings);
    settings
}
