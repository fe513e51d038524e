//! Any bytes as a file. The first two choose its name and the options.
#![no_main]

use cooccur_input::{Control, Layout, ReadOptions, Source, TableOptions};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [name, choice, bytes @ ..] = data else { return };
    let names = ["a.csv", "a.txt", "a.dat", "a.json", "a.arff"];
    let (source, control) = (Source::memory(names[usize::from(name % 5)], bytes), Control::new());
    let mut options = ReadOptions::default();
    options.layout = Layout::ALL.get(usize::from(choice % 8)).copied();
    match choice / 8 % 12 {
        0 => options.file.header = Some(true),
        1 => options.file.header = Some(false),
        2 => options.file.skip = Some(1),
        3 => options.within = vec!["2:week".into()],
        4 => options.file.r#where = vec!["1:hour>3".into(), "2!=1".into()],
        5 => options.item_col = vec!["2".into(), "3".into()],
        6 => options.price_col = Some("3".into()),
        7 => options.basket_col = vec!["1".into()],
        _ => {}
    }
    let outcome = match name / 5 % 4 {
        0 => {
            let mut table = TableOptions::default();
            table.file = options.file;
            cooccur_input::table(&source, &table, &control).map(|it| assert!(it.table.rows() > 0))
        }
        1 => cooccur_input::rules::read(&source, None, &control).map(drop),
        _ => cooccur_input::baskets(&source, &options, &control)
            .map(|it| assert!(it.transactions.incidences() > 0)),
    };
    if let Err(error) = outcome {
        assert!(error.line <= Some(bytes.len() as u64 + 1), "{error}");
    }
});
