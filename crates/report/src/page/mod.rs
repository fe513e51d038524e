//! The HTML page.
//!
//! A page is some [`List`]s and a section about the data. Their first rows are written as plain
//! HTML, and all rows as JSON, from which the script draws what the reader asks for.

mod about;
mod bundles;
mod cell;
mod list;
mod outcome;
mod pairs;
mod products;
mod report;
mod room;
mod rules;
mod words;

use askama::Template;
pub use cooccur_bundles::Bundles;
pub use cooccur_patterns::{Column, Patterns};
pub use cooccur_transactions::{Item, Transactions};

use self::about::About;
pub use self::about::{ChanceCounts, Notes};
pub use self::list::Kept;
use self::list::List;
pub use self::outcome::{OutcomeGroup, OutcomeReport};
pub use self::pairs::{Comparison, DifferingPair};
pub use self::report::Report;
pub use self::room::MOST_BYTES;
use self::room::Room;
use self::words::Words;

macro_rules! assets {
    ($($file:literal),*) => { concat!($(include_str!(concat!("../../assets/", $file))),*) };
}

const STYLE: &str = assets!(
    "style/base.css",
    "style/header.css",
    "style/cards.css",
    "style/table.css",
    "style/product.css",
    "style/about.css",
    "style/phone.css",
    "style/print.css"
);

/// Each file uses only those before it.
const SCRIPT: &str = assets!(
    "script/data.js",
    "script/address.js",
    "script/search.js",
    "script/cells.js",
    "script/download.js",
    "script/listing.js",
    "script/product.js",
    "script/main.js"
);

#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    title: String,
    /// The name of the data.
    source: String,
    /// A figure and what it counts, for each of a few.
    tiles: Vec<(String, String)>,
    lists: Vec<List>,
    /// The headings of a product's companions, if products have a view of their own.
    companions: Option<List>,
    about: About,
    room: Room<'a>,
    words: Words,
}

impl Page<'_> {
    fn to_html(&self) -> String {
        self.render().expect("rendering into a string cannot fail")
    }

    /// What the script knows. No label can end the element that holds it.
    fn json(&self) -> String {
        #[derive(serde::Serialize)]
        struct Data<'a> {
            names: &'a Room<'a>,
            lists: Vec<&'a List>,
            basket: String,
            product: String,
        }
        let lists = self.lists.iter().chain(&self.companions).collect();
        let [basket, product] = ["basket", "product"].map(|word| self.words.say(word));
        room::json(&Data { names: &self.room, lists, basket, product })
    }
}
