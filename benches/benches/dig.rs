//! Searching the conditions of a table.

use cooccur::Control;
use cooccur::dig::{Conditions, Dig, Partition, Style};
use cooccur_benches::tables::Workload;
use criterion::{Criterion, criterion_group, criterion_main};

fn dig(criterion: &mut Criterion) {
    let control = Control::new();
    let mut group = criterion.benchmark_group("dig");
    group.sample_size(10);
    for workload in Workload::ALL {
        let (predicates, search) = (workload.predicates(), workload.search().check().unwrap());
        group.bench_function(format!("rules, {workload:?}"), |b| {
            b.iter(|| search.mine(&predicates, &control).unwrap());
        });
    }
    let predicates = Workload::Crisp.predicates();
    let search = Dig::new(Conditions::default().max_len(2)).check().unwrap();
    group.bench_function("a closure that asks for rows", |b| {
        b.iter(|| search.mine(&predicates, &control, |it| it.rows().iter().next()).unwrap());
    });
    let table = Workload::Goedel.table();
    let partition = Partition { style: Style::Fisher, ..Partition::default() };
    group.bench_function("partition, fisher", |b| b.iter(|| partition.apply(&table).unwrap()));
}

criterion_group!(benches, dig);
criterion_main!(benches);
