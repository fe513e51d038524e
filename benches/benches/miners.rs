//! The NB search and Eclat.

use cooccur::{Control, NbFit, Scale};
use cooccur_benches::{dense, sparse};
use cooccur_eclat::{Eclat, Support};
use cooccur_nbminer::{Baseline, NbSearch};
use criterion::{Criterion, criterion_group, criterion_main};

fn nb(criterion: &mut Criterion) {
    let (baskets, control) = (sparse(), Control::new());
    let model = NbFit::new().check().unwrap().fit(baskets.item_counts()).unwrap().model;
    let pooled = Baseline::Pooled(model.pooled(Scale::Paper));
    let mut group = criterion.benchmark_group("nb");
    group.sample_size(20);
    for (name, baseline) in [("item", Baseline::Item), ("pooled", pooled)] {
        let search = NbSearch::new().baseline(baseline).check().unwrap();
        group.bench_function(name, |b| b.iter(|| search.mine(&baskets, &control).unwrap()));
    }
}

fn eclat(criterion: &mut Criterion) {
    let control = Control::new();
    for (data, baskets, min_count) in [("sparse", sparse(), 10), ("dense", dense(), 400)] {
        let frequent = Eclat::new(Support::Count(min_count));
        let mut group = criterion.benchmark_group(format!("eclat/{data}"));
        group.sample_size(20);
        for (name, search) in [
            ("frequent", frequent.clone()),
            ("pairs", frequent.clone().max_len(Some(2))),
            ("closed", frequent.clone().closed()),
            ("maximal", frequent.clone().maximal()),
            ("rules", frequent.rules().min_confidence(0.8)),
            ("top 1000", Eclat::new(Support::Top(1000)).min_len(2)),
        ] {
            let search = search.check().unwrap();
            group.bench_function(name, |b| b.iter(|| search.count(&baskets, &control).unwrap()));
        }
    }
}

criterion_group!(benches, nb, eclat);
criterion_main!(benches);
