//! Any bytes as a parameter file of SCARF, on a small table.
#![no_main]

use cooccur_scarf_files::{Control, Parameters, Source};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let loaded = Parameters::read(&Source::memory("p.txt", bytes), None).and_then(|mut read| {
        read.table = Source::memory("t.csv", "a,b,c\nx,1,y\nz,2,n\n,3,n\n");
        read.load(None, &Control::new())
    });
    match loaded {
        Ok(loaded) => assert_eq!(loaded.rows, 3),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
