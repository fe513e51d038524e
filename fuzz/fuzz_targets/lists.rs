//! Any text as a cell that lists items.
#![no_main]

use cooccur_input::{Control, Layout, ReadOptions, Source, Transactions};

libfuzzer_sys::fuzz_target!(|cell: &str| {
    // The first list makes it a column of lists.
    let text = format!("items\n['tea']\n\"{}\"\n", cell.replace('"', "\"\""));
    let (source, control) = (Source::memory("a.csv", text), Control::new());
    let mut options = ReadOptions::default();
    options.layout = Some(Layout::Baskets);
    if let Ok(loaded) = cooccur_input::baskets(&source, &options, &control) {
        assert!(loaded.transactions.dictionary().labels().iter().all(|label| !label.is_empty()));
    }
    let baskets = Transactions::from_labels([["tea"]]);
    if let Ok(itemsets) = cooccur_input::rules::read_on(&source, None, &baskets, &control) {
        assert_eq!(itemsets.get(0).counts.both, 1);
    }
});
