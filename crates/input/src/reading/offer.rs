//! Offering readings: as settings that can be pasted, with what they give.

use cooccur_message::{Choice, Message, Setting, counted, job, listed, message, quoted, setting};

use super::profile::Profile;
use super::{Candidate, Reading, Readings, Trial};
use crate::columns::list::List;
use crate::names::Role;
use crate::tally::NEARLY_ALL;
use crate::{Layout, Loaded, Problem, ReadOptions, Separator};

/// Long readings are many, so only those among the likeliest are tried.
const MOST_TRIED: usize = 10;
/// Past the second, no reading is offered whose score is so much below the best.
const FAR_BEHIND: f64 = 5.0;
/// No choice names more columns than this.
const MOST_NAMED: usize = 12;
pub(super) const MOST_OFFERED: usize = 6;

impl Readings<'_> {
    /// Those of the likeliest candidates that succeed on the first rows and differ in what they give.
    pub(super) fn offers<'c>(
        &self,
        ranked: &'c [Candidate],
        trial: Trial,
    ) -> Vec<(&'c Candidate, Choice)> {
        let mut offers: Vec<(&Candidate, Choice, Loaded)> = Vec::new();
        let is_tried = |&(rank, it): &(usize, &Candidate)| {
            rank < MOST_TRIED || it.reading.layout != Layout::Long
        };
        for (_, candidate) in ranked.iter().enumerate().filter(is_tried) {
            if offers.len() > 1 && candidate.score < offers[0].0.score - FAR_BEHIND {
                break;
            }
            let reading = self.completed(&candidate.reading);
            // What seems not to fit a matrix may be a product all the same.
            let whole = (reading.layout == Layout::Matrix && !reading.misfits.is_empty())
                .then(|| Reading { misfits: Vec::new(), ..reading.clone() });
            for (choice, loaded) in
                [reading].iter().chain(&whole).filter_map(|it| self.offer(it, trial))
            {
                let is_new = |(.., other): &(_, _, Loaded)| {
                    let (one, other) = (&loaded.transactions, &other.transactions);
                    (one.dictionary(), one.rows()) != (other.dictionary(), other.rows())
                };
                if offers.iter().all(is_new) && offers.len() < MOST_OFFERED {
                    offers.push((candidate, choice, loaded));
                }
            }
        }
        offers.into_iter().map(|(candidate, choice, _)| (candidate, choice)).collect()
    }

    /// The choice of `reading` and what it gives, if it succeeds on the first rows as it is pasted.
    pub(super) fn offer(&self, reading: &Reading, trial: Trial) -> Option<(Choice, Loaded)> {
        let is_title = self.has_lone_name() && reading.layout != Layout::Baskets;
        let has_header = self.sample.header.is_some() && !is_title;
        // The settings of a choice change what is expected of the header.
        [None, Some(has_header)].into_iter().find_map(|header| {
            let (options, settings) = self.told(reading, header);
            let loaded = trial(&options).filter(|it| it.summary.header == has_header)?;
            Some((Choice::new(settings, self.preview(&loaded)), loaded))
        })
    }

    /// The options that select `reading`, and the settings that they add to those given.
    fn told(&self, reading: &Reading, header: Option<bool>) -> (ReadOptions, Vec<Setting>) {
        let (mut options, mut settings, finder) =
            (self.options.clone(), Vec::new(), self.sample.finder());
        if options.layout.replace(reading.layout).is_none() {
            settings.push(setting("layout").text(reading.layout));
        }
        let is_long = reading.layout == Layout::Long;
        let argument = |column: usize| {
            if self.has_lone_name() { (column + 1).to_string() } else { finder.argument(column) }
        };
        let (items, misfits): (&[usize], &[usize]) = match (&reading.items, &reading.misfits) {
            (items, misfits) if is_long => (items, misfits),
            (_, misfits) if misfits.len() <= MOST_NAMED => (&[], misfits),
            (items, _) if items.len() <= MOST_NAMED => (items, &[]),
            _ => (&[], &[]),
        };
        let lists = [
            ("basket_col", &mut options.basket_col, &reading.key[..], &self.given.key),
            ("item_col", &mut options.item_col, items, &self.given.items),
            ("ignore_col", &mut options.ignore_col, misfits, &self.given.ignored),
        ];
        for (name, own, columns, given) in lists {
            let new = columns.iter().filter(|column| !given.contains(column));
            let new = Vec::from_iter(new.map(|&column| argument(column)));
            settings.extend((!new.is_empty()).then(|| setting(name).texts(&new)));
            own.extend(new);
        }
        let singles = [
            ("quantity_col", &mut options.quantity_col, reading.quantity),
            ("weight_col", &mut options.file.weight_col, reading.weight),
        ];
        for (name, own, column) in singles.into_iter().filter(|(_, own, _)| own.is_none()) {
            *own = column.map(argument);
            settings.extend(own.iter().map(|column| setting(name).text(column)));
        }
        if options.list_sep.is_none() && is_long && self.lists_in(reading).len() > 1 {
            let separator =
                if let Some(List::Joined(it)) = reading.list { it } else { Separator::NONE };
            settings.push(setting("list_sep").text(options.list_sep.insert(separator)));
        }
        if let Some(header) = header.filter(|_| options.file.header.is_none()) {
            settings.push(setting("header").switch(*options.file.header.insert(header)));
        }
        (options, settings)
    }

    /// Such as `12 baskets, such as {tea, jam}`.
    fn preview(&self, loaded: &Loaded) -> String {
        const ITEMS_SHOWN: usize = 4;
        let baskets = &loaded.transactions;
        let example = baskets.rows().iter().find(|basket| basket.len() > 1);
        let example =
            example.or_else(|| baskets.rows().iter().find(|it| !it.is_empty())).unwrap_or_default();
        let shown = |&item: &u32| quoted(baskets.dictionary().label(item)).replace('"', "");
        let mut items = Vec::from_iter(example.iter().take(ITEMS_SHOWN).map(shown));
        items.extend((example.len() > ITEMS_SHOWN).then(|| "…".to_owned()));
        let part = if self.sample.top.has_all_rows() { "" } else { " in the first rows" };
        format!("{}{part}, such as {{{}}}", counted(baskets.len(), "basket"), items.join(", "))
    }

    /// Why the `offered` readings need a choice. A table of measurements may hold no baskets at all.
    pub(super) fn doubt(&self, offered: &[&Candidate]) -> Message {
        let is_of_sales = |role: Role| role.names_item() || role == Role::Basket;
        let is_measured = |it: &Profile| {
            it.numbers >= NEARLY_ALL && !it.has_few_values() && !it.counts_up() && it.role.is_none()
        };
        let holds_cases = self.sample.header.is_some()
            && !self.columns.iter().filter_map(|column| column.role).any(is_of_sales)
            && self.columns.iter().filter(|column| is_measured(column)).count() >= 2
            && self.columns.len() > 3;
        if !holds_cases {
            return self.cause_of_doubt(offered).into();
        }
        message!(
            "{}. If its rows are cases and no baskets, use {} with {}, or {}, which cut numbers into ranges",
            self.cause_of_doubt(offered),
            job("mine"),
            setting("target").placeholder("COLUMN"),
            job("dig rules"),
        )
    }

    fn cause_of_doubt(&self, offered: &[&Candidate]) -> String {
        let names = |columns: &[usize]| {
            listed(&Vec::from_iter(columns.iter().map(|&at| self.sample.name(at))), MOST_NAMED)
        };
        match (offered.first().map(|best| &best.reading), &self.sample.header) {
            (Some(best), _)
                if let Some(weight) = best.weight.filter(|_| self.given.weight.is_none()) =>
            {
                format!("column {} could say for how many baskets a row stands", names(&[weight]))
            }
            (Some(best), _) if !best.misfits.is_empty() => {
                format!("some columns do not fit the others: {}", names(&best.misfits))
            }
            (_, Some(header)) => {
                format!(
                    "the table with the columns {} can be read in several ways",
                    listed(&header.cells, 12)
                )
            }
            (_, None) => "there is no header, and the rows can be read in several ways".to_owned(),
        }
    }

    pub(super) fn no_reading(&self) -> Problem {
        let columns = Vec::from_iter((0..self.columns.len()).map(|at| self.sample.name(at)));
        message!("no layout makes baskets of the columns {}", listed(&columns, 12))
            .remedy(message!(
                "name them with {} and {}",
                setting("basket_col"),
                setting("item_col")
            ))
            .remedy(message!("check {}", setting("sep")))
            .into()
    }
}
