//! A list of findings, which the reader can filter, sort and download.

use askama::Template;
use cooccur_message::{counted, grouped};
use serde::Serialize;

use super::cell::{Cell, Format, Heading};
use super::room::Room;
use super::words::Words;

/// What a reader without scripts gets of each list.
const PLAIN_CARDS: usize = 24;
const PLAIN_ROWS: usize = 100;
const PLAIN_BYTES: usize = 80_000;

/// The first results of a search, or all of them.
#[derive(Debug)]
pub struct Kept<'a, T: ?Sized> {
    /// The results, best first.
    pub results: &'a T,
    /// The number that the search found, if it was asked to keep fewer and knows.
    pub found: Option<u128>,
    /// Why there is no result if there is none, a sentence each.
    pub why_none: &'a [String],
}

impl<'a, T: ?Sized> From<&'a T> for Kept<'a, T> {
    fn from(results: &'a T) -> Self {
        Self { results, found: None, why_none: &[] }
    }
}

impl<T: ?Sized> Clone for Kept<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Kept<'_, T> {}

/// One finding.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Row {
    /// Its position among all results.
    #[serde(skip)]
    pub place: usize,
    pub cells: Vec<Cell>,
    /// Its HTML, if the list shows cards in place of a table.
    #[serde(skip)]
    pub card: String,
}

type Value<'a, T> = Box<dyn Fn(&T) -> Cell + 'a>;

/// The columns of a list of `T`s, each with the way to its value.
pub(super) struct Columns<'a, T> {
    words: Words,
    headings: Vec<Heading>,
    values: Vec<Value<'a, T>>,
}

impl<'a, T> Columns<'a, T> {
    pub(super) fn new(words: Words) -> Self {
        Self { words, headings: Vec::new(), values: Vec::new() }
    }

    /// Adds a column, given its key, its title and its hint.
    pub(super) fn add(
        &mut self,
        [key, title, hint]: [&'static str; 3],
        format: Format,
        value: impl Fn(&T) -> Cell + 'a,
    ) -> &mut Heading {
        let [title, hint] = [title, hint].map(|text| self.words.say(text));
        self.values.push(Box::new(value));
        self.headings.push_mut(Heading { key, title, hint, format, shown: true })
    }

    /// Adds a column of numbers that only the download has.
    pub(super) fn add_unseen(
        &mut self,
        [key, title]: [&'static str; 2],
        of: impl Fn(&T) -> f64 + 'a,
    ) {
        self.add([key, title, ""], Format::Number, move |it| Cell::rounded(of(it))).shown = false;
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.headings.iter().any(|heading| heading.key == key)
    }

    pub(super) fn row(&self, place: usize, finding: &T) -> Row {
        let cells = self.values.iter().map(|value| value(finding)).collect();
        Row { place, cells, card: String::new() }
    }

    /// The list of these `rows`, which still lacks its texts.
    pub(super) fn list(self, [id, noun]: [&'static str; 2], rows: Vec<Row>) -> List {
        List { id, noun: self.words.say(noun), headings: self.headings, rows, ..List::default() }
    }
}

#[derive(Default, Serialize)]
pub(super) struct List {
    /// Its name in the page's address and in the script.
    pub id: &'static str,
    /// What one row is.
    pub noun: String,
    #[serde(skip)]
    pub tab: String,
    pub title: String,
    #[serde(skip)]
    pub intro: String,
    /// What the list leaves out, or why it is empty, a sentence each.
    #[serde(skip)]
    pub remarks: Vec<String>,
    /// The number of results, whether the page holds them or not.
    pub total: u128,
    pub headings: Vec<Heading>,
    pub rows: Vec<Row>,
}

impl List {
    /// Says how its rows stand to the `kept` results, and those to all that were found. `choice`
    /// tells which results the page holds if it has no room for all.
    pub(super) fn accounting_for<T: ?Sized>(
        mut self,
        (results, kept): (Kept<'_, T>, usize),
        choice: &str,
    ) -> Self {
        let (noun, held) = (&self.noun, self.rows.len());
        self.total = kept as u128;
        if let Some(found) = results.found.filter(|&found| found > self.total) {
            let share = format!("{} of {}", grouped(kept), counted(found, noun));
            self.remarks.push(format!("This report was limited to the first {share}."));
        }
        if held < kept {
            let share = format!("{} of {}", grouped(held), counted(kept, noun));
            self.remarks.push(format!("To stay small, this page holds {share}: {choice}."));
        }
        if kept == 0 {
            self.remarks.extend(super::about::sentences(results.why_none));
        }
        self
    }

    pub(super) fn has_cards(&self) -> bool {
        self.rows.first().is_some_and(|row| !row.card.is_empty())
    }

    pub(super) fn shown_headings(&self) -> impl Iterator<Item = &Heading> {
        self.headings.iter().filter(|heading| heading.shown)
    }

    /// The cards that a reader without scripts sees, and the others.
    pub(super) fn cards(&self) -> (&[Row], &[Row]) {
        self.rows.split_at(self.rows.len().min(PLAIN_CARDS))
    }

    /// The HTML of the rows that a reader without scripts sees.
    pub(super) fn plain_rows(&self, room: &Room<'_>) -> Vec<String> {
        let render = |row: &Row| {
            let cells = self.headings.iter().zip(&row.cells).filter(|(heading, _)| heading.shown);
            PlainRow { cells: cells.collect(), room }.to_string()
        };
        let mut bytes = 0;
        let fits = |html: &String| {
            bytes += html.len();
            bytes <= PLAIN_BYTES
        };
        self.rows.iter().take(PLAIN_ROWS).map(render).take_while(fits).collect()
    }
}

#[derive(Template)]
#[template(path = "row.html")]
struct PlainRow<'a> {
    cells: Vec<(&'a Heading, &'a Cell)>,
    room: &'a Room<'a>,
}
