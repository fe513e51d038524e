//! The files of a search for combinatorial rules: its parameter file, its table and its results.
//!
//! ```
//! use cooccur_input::Source;
//! use cooccur_scarf_files::{Parameters, Results};
//! use cooccur_patterns::Control;
//!
//! let file = "table\nwet.csv\npattern\n1\ncolumn\nrain single lhs\ncolumn\n#1 single rhs\n";
//! let mut parameters = Parameters::read(&Source::memory("wet.txt", file), None)?;
//! parameters.table = Source::memory("wet.csv", "rain;road\nyes;wet\nno;dry\nno;wet\n");
//!
//! let control = Control::new();
//! let search = parameters.load(None, &control)?.search;
//! let results = Results { rules: search.mine(&control)?, examined: search.rules() };
//! assert_eq!(results.rules[0].text, "rain=no ---> road=dry");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod column;
mod load;
mod parameters;
mod results;

pub use load::Loaded;
pub use parameters::Parameters;
pub use results::Results;
