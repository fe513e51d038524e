//! Any text as a query, which must read back as it is printed.
#![no_main]

use std::sync::LazyLock;

use cooccur_input::{Control, Source, Table, TableOptions};
use cooccur_redescribe::Query;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let source = Source::memory("t.csv", "age,old,kind\n1.5,true,oak\n7,false,elm\n,,a b\n");
    cooccur_input::table(&source, &TableOptions::default(), &Control::new()).unwrap().table
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(query) = Query::parse(text, &TABLE) {
        let printed = query.named(&TABLE);
        let again = Query::parse(&printed, &TABLE).unwrap_or_else(|it| panic!("{printed}: {it}"));
        assert_eq!(again.named(&TABLE), printed);
    }
});
