//! The page about an outcome in a table.

use askama::Template;
use cooccur_transactions::{Dictionary, Item};

use super::about::{About, ChanceCounts, Notes};
use super::cell::{Cell, Format};
use super::list::{Columns, List, Row};
use super::room::{FOR_RULES, Room};
use super::words::{Words, clipped};
use super::{Kept, Page};
use crate::text::{self, grouped};

/// Everything that the page about an outcome shows.
#[derive(Clone, Copy, Debug)]
pub struct OutcomeReport<'a> {
    /// The name of the data, such as its file's.
    pub source: &'a str,
    /// The outcome, in words.
    pub target: &'a str,
    /// The number of rows whose outcome is known.
    pub rows: usize,
    /// The conditions that go with the outcome.
    pub conditions: Kept<'a, [OutcomeGroup]>,
    /// What the page says in words.
    pub notes: Notes<'a>,
    /// How many conditions the same search found by chance.
    pub chance: Option<ChanceCounts<'a>>,
}

/// A group of rows in which the outcome differs from that of the others.
#[derive(Clone, Debug, PartialEq)]
pub struct OutcomeGroup {
    /// What its rows have in common, in words such as "age is over 55".
    pub parts: Vec<String>,
    /// The value that is more frequent there, in words. Without one, the outcome is a number.
    pub value: Option<String>,
    /// The number of its rows.
    pub rows: u32,
    /// The share of them that have the value, or else their mean.
    pub level: f64,
    /// The same for all other rows.
    pub rest_level: f64,
}

/// A condition, with its parts as items.
type Finding<'a> = (&'a OutcomeGroup, Vec<Item>);

impl OutcomeReport<'_> {
    /// One HTML document of at most [`MOST_BYTES`](crate::MOST_BYTES), which needs no network and
    /// no other file.
    pub fn to_html(&self) -> String {
        let mut parts = Dictionary::default();
        let findings = Vec::from_iter(self.conditions.results.iter().map(|condition| {
            (condition, condition.parts.iter().map(|part| parts.intern(part)).collect())
        }));
        let mut room = Room::new(&parts);
        let page = Page {
            title: format!("What goes with “{}”", clipped(self.target, 100)),
            source: clipped(self.source, 200),
            tiles: vec![(grouped(self.rows), "rows with a known outcome".into())],
            lists: vec![self.list(&findings, &parts, &mut room)],
            companions: None,
            about: About::of_outcome(self),
            room,
            words: Words::Table,
        };
        page.to_html()
    }

    fn list(&self, findings: &[Finding<'_>], parts: &Dictionary, room: &mut Room<'_>) -> List {
        let is_of_values = findings.iter().all(|it| it.0.value.is_some());
        let (format, titles) = match is_of_values {
            true => (Format::Share, ["Share in the group", "Share in the rest"]),
            false => (Format::Number, ["Average in the group", "Average in the rest"]),
        };
        let outcome = |it: &OutcomeGroup| clipped(it.value.as_deref().unwrap_or(self.target), 100);
        let mut columns = Columns::<Finding<'_>>::new(Words::Table);
        columns.add(["parts", "Group", ""], Format::Items, |it| Cell::Items(it.1.clone()));
        columns.add(["outcome", "Outcome", ""], Format::Text, |it| Cell::Text(outcome(it.0)));
        columns.add(["count", "Rows", ""], Format::Whole, |it| it.0.rows.into());
        columns.add(["level", titles[0], ""], format, |it| Cell::rounded(it.0.level));
        columns.add_unseen(["rest_level", titles[1]], |it| it.0.rest_level);

        let levels = findings.iter().flat_map(|it| [it.0.level, it.0.rest_level]);
        // Bars would mislead if some pointed the other way.
        let full = (levels.clone().all(|level| level >= 0.0))
            .then(|| if is_of_values { 1.0 } else { levels.fold(f64::MIN_POSITIVE, f64::max) });
        let names = Room::new(parts);
        let rows = findings.iter().enumerate().map(|(place, finding)| {
            let (condition, items) = finding;
            let parts = items.iter().map(|&item| (item, names.name(item))).collect();
            let (outcome, all_rows) = (outcome(condition), self.rows);
            let card = Card { place, parts, condition, outcome, format, full, all_rows };
            Row { card: card.to_string(), ..columns.row(place, finding) }
        });
        let rows = room.admit(rows, FOR_RULES);
        let list = List {
            tab: "Groups".into(),
            title: "Groups that stand out".into(),
            intro: "Each card is a group of rows whose outcome differs from the rest by more than \
                    chance explains. Every part of its description matters. Groups may overlap."
                .into(),
            ..columns.list(["groups", "group"], rows)
        };
        list.accounting_for((self.conditions, findings.len()), "the first")
    }
}

#[derive(Template)]
#[template(path = "condition.html")]
struct Card<'a> {
    place: usize,
    parts: Vec<(Item, String)>,
    condition: &'a OutcomeGroup,
    outcome: String,
    format: Format,
    /// The level of a full bar, if there are bars.
    full: Option<f64>,
    all_rows: usize,
}

impl Card<'_> {
    fn badge(&self) -> String {
        let OutcomeGroup { level, rest_level, .. } = *self.condition;
        match level - rest_level {
            _ if self.format == Format::Share && rest_level == 0.0 => "only here".into(),
            _ if self.format == Format::Share => {
                format!("{} as often", Format::Times.show(level / rest_level))
            }
            gap if gap < 0.0 => format!("{} lower", self.format.show(-gap)),
            gap => format!("{} higher", self.format.show(gap)),
        }
    }
}
