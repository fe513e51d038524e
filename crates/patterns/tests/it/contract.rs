//! Families, the order of results, and stopping a search.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use cooccur_patterns::ordered::{self, Emitter, Halt};
use cooccur_patterns::{
    Batch, Control, Count, Family, Kind, Pattern, Patterns, Progress, Sink, Stopped,
};
use cooccur_transactions::Item;
use proptest::prelude::*;

use crate::sample::*;

fn on_threads<T: Send>(threads: usize, run: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run)
}

fn family(optional: &[Item], fewest: usize, most: usize) -> Family<'_> {
    Family { base: Pattern::itemset(&[], 1, 1), optional, fewest, most }
}

fn send<S: Sink>(
    family: Family<'_>,
    sink: &mut S,
    control: &Control,
) -> Result<(), Stopped<S::Error>> {
    ordered::run(vec![()], sink, control, || (), |(), (), emitter| emitter.push(&family))
}

proptest! {
    #![proptest_config(config(128))]

    /// Those of more than a thousand members reach the sink in pieces.
    #[test]
    fn a_family_lists_its_subsets_in_order(len in 0..14_u32, fewest in 0..6_usize, most in 0..15_usize) {
        let subset = |bits: u32| (0..len).filter(|item| bits >> item & 1 == 1).collect::<Vec<_>>();
        let mut expected: Vec<Vec<Item>> = (0..1 << len).map(subset).collect();
        expected.retain(|subset| (fewest..=most).contains(&subset.len()));
        expected.sort();
        let optional: Vec<Item> = (0..len).collect();
        let (family, mut sent) = (family(&optional, fewest, most), Patterns::new(schema(Kind::Itemsets)));
        prop_assert_eq!(family.size(), expected.len() as u128);
        send(family, &mut sent, &Control::new()).unwrap();
        prop_assert!(sent.iter().map(|member| member.lhs).eq(&expected));
    }
}

#[test]
fn a_huge_family_is_counted_but_never_listed() {
    let optional: Vec<Item> = (0..200).collect();
    for (len, size) in [(63, 1 << 63), (100, 1 << 100), (200, u128::MAX)] {
        let (family, mut count) = (family(&optional[..len], 0, usize::MAX), Count(0));
        send(family, &mut count, &Control::new()).unwrap();
        assert_eq!(count.0, size);
        let listed = send(family, &mut Patterns::new(schema(Kind::Itemsets)), &Control::new());
        assert_eq!(listed, Err(Stopped::TooMany { limit: Control::DEFAULT_MAX_RESULTS }));
    }
}

/// Keeps the counts of results. Each claims to be large, so that batches and the window fill.
#[derive(Clone, Default)]
struct Numbers {
    kept: Vec<u32>,
    /// Fails rather than keep more than this.
    room: Option<usize>,
}

const RESULT_BYTES: usize = 1 << 16;

impl Batch for Numbers {
    fn push(&mut self, family: &Family<'_>) {
        self.kept.push(family.base.count());
    }

    fn bytes(&self) -> usize {
        self.kept.len() * RESULT_BYTES
    }
}

impl Sink for Numbers {
    type Batch = Self;
    type Error = &'static str;

    fn batch(&self) -> Self {
        Self::default()
    }

    fn take(&mut self, batch: &mut Self) -> Result<(), &'static str> {
        self.kept.append(&mut batch.kept);
        if self.room.is_some_and(|room| self.kept.len() > room) { Err("full") } else { Ok(()) }
    }
}

type Span = std::ops::Range<u32>;

/// Reports 0 to 20,000 from an uneven tree of tasks, calling `each` before every result.
fn search(
    sink: &mut Numbers,
    control: &Control,
    each: impl Fn(u32) + Sync,
) -> Result<(), Stopped<&'static str>> {
    let work =
        |span: Span, (): &mut (), emitter: &mut Emitter<'_, Span, Numbers>| -> Result<(), Halt> {
            let own_end = span.end.min(span.start + span.end % 23);
            for number in span.start..if span.len() < 40 { span.end } else { own_end } {
                each(number);
                emitter.push(&Pattern::itemset(&[], number, u32::MAX).into())?;
            }
            if span.len() >= 40 {
                let middle = own_end + (span.end - own_end) / 3;
                emitter.queue(own_end..middle);
                emitter.queue(middle..span.end);
            }
            Ok(())
        };
    ordered::run(vec![0..15_000, 15_000..15_000, 15_000..20_000], sink, control, || (), work)
}

#[test]
fn results_come_in_one_order_on_any_number_of_threads() {
    for threads in [1, 2, 8] {
        let mut sink = Numbers::default();
        on_threads(threads, || search(&mut sink, &Control::new(), |_| ())).unwrap();
        assert!(sink.kept.into_iter().eq(0..20_000));
    }
}

#[test]
fn threads_cannot_run_far_ahead_of_a_slow_one() {
    let (later, ahead) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let each = |number| {
        if number == 0 {
            std::thread::sleep(std::time::Duration::from_millis(100));
            ahead.store(later.load(SeqCst), SeqCst);
        }
        later.fetch_add(1, SeqCst);
    };
    on_threads(4, || search(&mut Numbers::default(), &Control::new(), each)).unwrap();
    assert!(ahead.into_inner() * RESULT_BYTES < 64 << 20);
}

#[test]
fn a_stopped_search_says_why_and_leaves_a_prefix() {
    for threads in [1, 4] {
        let run = |room, limit, cancel_at| {
            let mut sink = Numbers { room, ..Numbers::default() };
            let control = Control::new().max_results(limit);
            let each = |number| {
                if Some(number) == cancel_at {
                    control.cancel();
                }
            };
            let outcome = on_threads(threads, || search(&mut sink, &control, each));
            assert!(sink.kept.iter().copied().eq(0..sink.kept.len() as u32));
            outcome
        };
        assert_eq!(run(None, Some(20_000), None), Ok(()));
        assert_eq!(run(None, Some(19_999), None), Err(Stopped::TooMany { limit: 19_999 }));
        assert_eq!(run(Some(500), None, None), Err(Stopped::Sink("full")));
        assert_eq!(run(None, None, Some(7_000)), Err(Stopped::Cancelled));
    }
}

#[test]
#[should_panic = "a bug in the search"]
fn a_panic_reaches_the_caller_and_hangs_no_thread() {
    let each = |number| assert!(number != 3_000, "a bug in the search");
    let _ = on_threads(4, || search(&mut Numbers::default(), &Control::new(), each));
}

#[test]
fn a_clone_watches_the_progress_of_each_stage() {
    let control = Control::new();
    let watcher = control.clone().max_results(None);
    control.begin("first", 5);
    control.advance(7);
    assert_eq!(watcher.progress(), Progress { stage: "first", done: 5, total: 5 });
    control.begin("second", 9);
    control.advance(2);
    assert_eq!(watcher.progress(), Progress { stage: "second", done: 2, total: 9 });
}
