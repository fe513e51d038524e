//! What the page says about the data, the search and chance.

use cooccur_message::{counted, grouped, percent};
use cooccur_transactions::Item;

use super::words::clipped;
use super::{OutcomeReport, Report, Room};
use crate::ModelFit;

const TOP_ITEMS: usize = 10;
const MOST_COPIES: usize = 10;
const MOST_SENTENCES: usize = 12;
const LONGEST_SENTENCE: usize = 500;

/// What a page says in words, a sentence each.
#[derive(Clone, Copy, Debug, Default)]
pub struct Notes<'a> {
    /// What was left out or asked for. It stands at the top.
    pub conditions: &'a [String],
    /// Why the results may mislead. It stands at the top.
    pub warnings: &'a [String],
    /// How the results were found and ordered.
    pub method: &'a [String],
    /// How the data was read.
    pub reading: &'a [String],
}

/// The number of results of one search in the real data and in shuffled copies.
#[derive(Clone, Copy, Debug)]
pub struct ChanceCounts<'a> {
    /// In the real data.
    pub real: u128,
    /// In each copy.
    pub shuffled: &'a [u128],
}

pub(super) struct About {
    pub conditions: Vec<String>,
    pub warnings: Vec<String>,
    pub method: Vec<String>,
    pub reading: Vec<String>,
    pub check: Option<Check>,
    /// The title and the bars of each chart of the data.
    pub charts: Vec<(String, Vec<Bar>)>,
    /// SVG documents.
    pub fit: Vec<String>,
}

/// The check against chance.
pub(super) struct Check {
    pub how: String,
    pub bars: Vec<Bar>,
    pub verdict: Option<String>,
    pub is_doubtful: bool,
}

pub(super) struct Bar {
    pub label: String,
    /// As a share of the longest.
    pub length: f64,
    pub value: String,
}

impl About {
    pub(super) fn of_baskets(report: &Report<'_>, room: &Room<'_>) -> Self {
        let (baskets, words) = (report.baskets, report.words());
        let how = words.say(
            "The same products were dealt out again at random, keeping how common each is and how \
             large each basket is. Any rule that the search finds in such a copy is coincidence.",
        );
        let share = |count: f64| percent(count / baskets.len() as f64);
        let counts = (0..).zip(baskets.item_counts()).take(TOP_ITEMS);
        let top = counts.map(|(item, &count): (Item, _)| (room.name(item), count.into()));
        let sizes = size_classes(&baskets.size_counts());
        Self {
            check: report.chance.map(|chance| chance.check(how, "rule")),
            charts: vec![
                (words.say("The most common products, by share of baskets"), bars(top, share)),
                (words.say("Different products in a basket"), bars(sizes.into_iter(), share)),
            ],
            fit: report.fit.map(ModelFit::to_svgs).unwrap_or_default(),
            ..Self::of_notes(report.notes)
        }
    }

    pub(super) fn of_outcome(report: &OutcomeReport<'_>) -> Self {
        let how = "The outcomes were dealt out again among the rows at random. Any group that the \
                   search finds in such a copy is coincidence.";
        let check = report.chance.map(|chance| chance.check(how.into(), "group"));
        Self { check, ..Self::of_notes(report.notes) }
    }

    fn of_notes(Notes { conditions, warnings, method, reading }: Notes<'_>) -> Self {
        let [conditions, warnings, method, reading] =
            [conditions, warnings, method, reading].map(sentences);
        let (check, charts, fit) = Default::default();
        Self { conditions, warnings, method, reading, check, charts, fit }
    }

    /// The warnings, with the verdict of the check if it is one.
    pub(super) fn doubts(&self) -> impl Iterator<Item = &String> {
        let doubtful = self.check.iter().filter(|check| check.is_doubtful);
        doubtful.flat_map(|check| &check.verdict).chain(&self.warnings)
    }
}

/// Sentences that may hold users' text, safe to show and of a bounded size.
pub(super) fn sentences(all: &[String]) -> Vec<String> {
    let shown = all.iter().take(MOST_SENTENCES).map(|text| clipped(text, LONGEST_SENTENCE));
    let more = all.len().checked_sub(MOST_SENTENCES).filter(|&more| more > 0);
    shown.chain(more.map(|more| format!("And {}.", counted(more, "more note")))).collect()
}

impl ChanceCounts<'_> {
    fn check(&self, how: String, noun: &str) -> Check {
        let sum: f64 = self.shuffled.iter().map(|&found| found as f64).sum();
        let share = sum / self.shuffled.len().max(1) as f64 / self.real.max(1) as f64;
        let is_doubtful = self.real > 0 && share > 0.05;
        let as_many = if share < 1.0 { percent(share) } else { "at least".into() };
        let verdict = if sum == 0.0 {
            format!(
                "Chance alone gave no {noun} at all, so coincidence is an unlikely explanation."
            )
        } else if is_doubtful {
            format!(
                "Chance alone gave {as_many} as many {noun}s, so many of yours may be \
                 coincidence. Confirm one on other data before you act on it."
            )
        } else {
            format!("Chance alone gave {as_many} as many {noun}s, so few of yours are coincidence.")
        };
        let copies = (1..).zip(self.shuffled).take(MOST_COPIES);
        let copies = copies.map(|(copy, &found)| (format!("Shuffled copy {copy}"), found as f64));
        let counts = [("Your data".into(), self.real as f64)].into_iter().chain(copies);
        let bars = bars(counts, |found| counted(found as u128, noun));
        Check { how, bars, verdict: (self.real > 0).then_some(verdict), is_doubtful }
    }
}

fn bars(counts: impl Iterator<Item = (String, f64)>, show: impl Fn(f64) -> String) -> Vec<Bar> {
    let counts = Vec::from_iter(counts);
    let most = counts.iter().map(|it| it.1).fold(1.0, f64::max);
    let bar = |(label, count)| Bar { label, length: count / most, value: show(count) };
    counts.into_iter().map(bar).collect()
}

/// The baskets in classes of size, from the first class that has any to the last.
fn size_classes(size_counts: &[u32]) -> Vec<(String, f64)> {
    const STARTS: [usize; 11] = [0, 1, 2, 3, 4, 6, 11, 21, 51, 101, usize::MAX];
    let class = |&[from, next]: &[usize; 2]| {
        let label = match next - from {
            1 => grouped(from),
            _ if next == usize::MAX => format!("over {}", from - 1),
            _ => format!("{from} to {}", next - 1),
        };
        (label, size_counts.iter().take(next).skip(from).copied().map(f64::from).sum::<f64>())
    };
    let reached = STARTS.array_windows().take_while(|[from, _]| *from < size_counts.len());
    reached.map(class).skip_while(|class| class.1 == 0.0).collect()
}
