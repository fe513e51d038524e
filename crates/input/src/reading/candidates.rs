//! Every reading that the settings and the first rows allow.

use cooccur_table::words;
use hashbrown::HashSet;

use super::profile::{Profile, group_alike};
use super::{Candidate, Given, Reading, Readings};
use crate::Layout;
use crate::clean::{is_echoed, lines_up};
use crate::names::{Role, same_name};
use crate::tally::{ENOUGH_ROWS, HALF, NEARLY_ALL, distinct};

/// So many columns are tried as the basket of a long table, and so many as its item.
const MOST_PER_ROLE: usize = 5;

impl<'a> Readings<'a> {
    pub(super) fn candidates(&self) -> Vec<Candidate> {
        let is_open = self.given.key.is_empty() && self.given.items.is_empty();
        let layouts = match self.options.layout {
            Some(layout) => vec![layout],
            None if self.given.imply_long() => vec![Layout::Long],
            None if self.sample.top.origin.is_fimi && is_open && self.sample.header.is_none() => {
                vec![Layout::Baskets]
            }
            None => Layout::ALL.into(),
        };
        let is_fixed = layouts.len() == 1;
        // Only baskets have rows of any length.
        let is_table = is_fixed
            || !self.lacks_names()
            || self.sample.top.origin.types.is_some()
            || lines_up(&self.sample.lines)
            || self.has_only_marks();
        let of_layout = |layout| match layout {
            _ if layout != Layout::Baskets && !is_table => Vec::new(),
            Layout::Long => self.long_readings(is_fixed),
            _ => self.wide_readings(layout, is_fixed),
        };
        let with_lists = |reading: Reading| {
            self.lists_in(&reading).into_iter().map(move |list| Reading { list, ..reading.clone() })
        };
        let weighed = |reading: Reading| {
            // Without names, only the user can say that a column is anything but items.
            let is_usual = match reading.layout {
                Layout::Baskets => self.has_only_items(&reading),
                layout => layout == Layout::Matrix && self.sample.header.is_some(),
            };
            let is_unnamed = is_open && self.lacks_names() && !is_fixed && !is_usual;
            let must_ask = is_unnamed || self.rests_on_a_guess(&reading);
            Candidate { score: self.score(&reading), must_ask, reading }
        };
        layouts.into_iter().flat_map(of_layout).flat_map(with_lists).map(weighed).collect()
    }

    /// The columns that have a name or a value, and that no setting has spoken for.
    pub(super) fn free(&self) -> impl Iterator<Item = &Profile<'a>> + Clone {
        let is_in_use = |column: &&Profile| !column.name.is_empty() || !column.values.is_empty();
        self.columns.iter().filter(is_in_use).filter(|column| !self.given.takes(column.index))
    }

    /// Whether the columns have no names, or just the numbers that a data frame gives them.
    pub(super) fn lacks_names(&self) -> bool {
        let mut names =
            self.columns.iter().filter(|column| !column.is_index).map(|column| column.name);
        self.sample.header.is_none()
            || self.has_lone_name()
            || (self.columns.len() > 1
                && (0..).zip(&mut names).all(|(at, name)| name.parse() == Ok(at)))
    }

    /// Whether the header is one name above several columns, and so may be a title.
    pub(super) fn has_lone_name(&self) -> bool {
        let is_lone = self.sample.header.as_ref().is_some_and(|header| header.cells.len() == 1);
        is_lone && self.columns.len() > 1
    }

    fn has_only_marks(&self) -> bool {
        self.columns
            .iter()
            .all(|column| column.is_index || column.values.is_empty() || column.binary == 1.0)
    }

    /// Whether all cells of a row, but for an index, are items in `reading`.
    pub(super) fn has_only_items(&self, reading: &Reading) -> bool {
        reading.key.iter().all(|&key| self.columns[key].is_index) && reading.misfits.is_empty()
    }

    /// The columns that give the items of `reading`.
    pub(super) fn item_columns(&self, reading: &Reading) -> Vec<&Profile<'a>> {
        let others = [&reading.key, &reading.unused, &reading.misfits].into_iter().flatten();
        let others: HashSet<&usize> = others.chain(&reading.weight).collect();
        match &reading.items[..] {
            [] => self.free().filter(|column| !others.contains(&column.index)).collect(),
            items => items.iter().map(|&column| &self.columns[column]).collect(),
        }
    }

    /// The reading that has only what the settings say.
    fn bare(&self, layout: Layout) -> Reading {
        let Given { key, items, quantity, weight, .. } = self.given;
        let unused = Vec::from_iter((0..self.columns.len()).filter(|&at| self.given.is_fact(at)));
        let (key, items, misfits) = (key.clone(), items.clone(), Vec::new());
        Reading {
            layout,
            key,
            items,
            quantity: *quantity,
            weight: *weight,
            unused,
            misfits,
            list: None,
        }
    }

    fn rests_on_a_guess(&self, reading: &Reading) -> bool {
        !reading.misfits.is_empty()
            || reading.weight != self.given.weight
            || self.picks_blindly(reading)
    }

    /// Whether `reading` takes the item of a long table from among several columns of unknown names.
    pub(super) fn picks_blindly(&self, reading: &Reading) -> bool {
        let is_known =
            |&column: &usize| self.columns[column].role.is_some() || self.given.takes(column);
        let unexplained =
            self.free().filter(|it| it.role.is_none() && !it.is_index && !it.values.is_empty());
        match (reading.layout, &reading.key[..], &reading.items[..]) {
            (Layout::Long, [key, ..], [item, ..]) if !is_known(item) => match is_known(key) {
                true => unexplained.count() > 1 && self.columns[*key].runs() < HALF,
                false => unexplained.count() > 2,
            },
            _ => false,
        }
    }

    fn long_readings(&self, is_fixed: bool) -> Vec<Reading> {
        // A column without values serves only if there are no rows at all.
        let usable = self.free().filter(|it| !it.values.is_empty() || self.sample.lines.is_empty());
        let likeliest = |given: &[usize], score: &dyn Fn(&Profile) -> f64| {
            let mut scored = Vec::from_iter(usable.clone().map(|column| (score(column), column)));
            scored.sort_by(|one, other| other.0.total_cmp(&one.0));
            scored.truncate(MOST_PER_ROLE);
            scored.dedup_by(|(_, other), (_, first)| {
                group_alike(first, other)
                    && other.role == first.role
                    && first.role.is_some_and(Role::names_basket)
            });
            if given.is_empty() {
                scored.iter().map(|(_, it)| vec![it.index]).collect()
            } else {
                vec![given.to_vec()]
            }
        };
        let keys: Vec<Vec<usize>> = likeliest(&self.given.key, &|column| self.as_ids(column));
        let items = likeliest(&self.given.items, &|column| self.as_items(column));
        let is_pair = is_fixed
            && self.columns.len() == 2
            && keys.len() == 2
            && items.len() == 2
            && usable.clone().all(|it| it.role.is_none());

        let mut readings = Vec::new();
        for (key, items) in keys.iter().flat_map(|key| items.iter().map(move |items| (key, items)))
        {
            if key.contains(&items[0]) || (is_pair && key[0] > items[0]) {
                continue;
            }
            let plain =
                Reading { key: key.clone(), items: items.clone(), ..self.bare(Layout::Long) };
            let is_other =
                |column: &&Profile| !key.contains(&column.index) && !items.contains(&column.index);
            let counts =
                Vec::from_iter(usable.clone().filter(is_other).filter(|it| self.may_count(it)));
            let as_quantity = counts
                .iter()
                .filter(|it| it.role == Some(Role::Quantity) && self.given.quantity.is_none());
            let mut own = Vec::from_iter(
                as_quantity.map(|it| Reading { quantity: Some(it.index), ..plain.clone() }),
            );
            // With a whole basket in each row, a count is more likely to be that of such baskets.
            let has_whole_baskets =
                self.columns[key[0]].is_unique() && self.lists_in(&plain) != [None];
            let as_weight =
                counts.iter().filter(|_| has_whole_baskets && self.given.weight.is_none());
            own.splice(
                ..0,
                as_weight.map(|it| Reading { weight: Some(it.index), ..plain.clone() }),
            );
            own.extend(own.iter().all(|it| it.quantity == self.given.quantity).then_some(plain));
            readings.extend(own);
        }
        readings
    }

    /// Whether `column` is named like a quantity or a frequency, and no setting has said which is.
    fn may_count(&self, column: &Profile) -> bool {
        matches!(column.role, Some(Role::Quantity | Role::Frequency))
            && self.given.quantity.is_none()
    }

    /// The readings with one basket a row. With a fixed layout, all columns that can be items are.
    fn wide_readings(&self, layout: Layout, is_fixed: bool) -> Vec<Reading> {
        let mut reading = self.bare(layout);
        let has_header = self.sample.header.is_some();
        if reading.key.is_empty() {
            let levels = &self.sample.top.origin.index;
            reading.key = if levels.len() > 1 {
                levels.clone()
            } else {
                Vec::from_iter(self.id_column(layout))
            };
        }
        let is_unused = |column: &&Profile| {
            let is_remark = !column.holds_marks()
                && column.distinct == 1
                && column.values.len() >= self.sample.lines.len().max(2);
            column.is_index
                || (column.role == Some(Role::Customer)
                    && !column.is_flag()
                    && !self.options.no_customer)
                || (layout == Layout::Matrix && is_remark)
                || (layout == Layout::Baskets
                    && has_header
                    && column.counts_the_rest(&self.sample.lines))
        };
        let others = self.free().filter(|column| !reading.key.contains(&column.index));
        reading.unused.extend(others.filter(is_unused).map(|column| column.index));

        let mut readings = Vec::from_iter(self.without_misfits(&reading));
        let holds_words = self.item_columns(&reading).iter().any(|column| !column.holds_marks());
        if is_fixed && !(layout == Layout::Matrix && holds_words) {
            readings.clear();
        }
        if layout == Layout::Baskets
            && !is_fixed
            && self.lacks_names()
            && self.has_only_items(&reading)
            && let [first, ref others @ ..] = self.item_columns(&reading)[..]
            && !others.is_empty()
        {
            // IBM's generator writes a basket's id twice, and then its size.
            let is_extra = |it: &&&Profile| {
                it.values == first.values || it.counts_the_rest(&self.sample.lines)
            };
            let misfits = others.iter().take_while(is_extra).map(|column| column.index).collect();
            let unused = [&reading.unused[..], &reading.key].concat();
            readings.push(match first.counts_the_rest(&self.sample.lines) {
                true => Reading { misfits: vec![first.index], ..reading.clone() },
                false => Reading { key: vec![first.index], unused, misfits, ..reading.clone() },
            });
        }
        if readings.is_empty() || layout != Layout::Matrix {
            readings.push(reading);
        }
        for reading in readings.iter_mut().filter(|_| layout != Layout::Baskets) {
            reading.items = self.item_columns(reading).iter().map(|column| column.index).collect();
        }
        readings.retain(|reading| (is_fixed && reading.misfits.is_empty()) || self.can_be(reading));
        readings
    }

    /// The column that names the rows of a wide table.
    fn id_column(&self, layout: Layout) -> Option<usize> {
        let (header, lines) = (self.sample.header.as_ref(), &self.sample.lines);
        let free = self.free().filter(|column| !self.given.is_fact(column.index));
        let first =
            free.clone().next().filter(|_| free.clone().count() + self.given.items.len() > 1)?;
        let is_named = |column: &&Profile| {
            let may_repeat = layout != Layout::Categorical && column.role != Some(Role::Customer);
            column.role.is_some_and(Role::names_basket)
                && !column.is_flag()
                && (column.is_unique() || may_repeat)
                && !column.counts_the_rest(lines)
        };
        let is_plain = match layout {
            Layout::Matrix => first.counts_up() || (!first.holds_marks() && first.is_unique()),
            Layout::Categorical => first.counts_up() && header.is_some(),
            _ => {
                header.is_some_and(|it| is_echoed(it, lines))
                    && first.values.iter().any(|cell| !same_name(cell, first.name))
            }
        };
        let has_names = header.is_some_and(|header| header.values().count() > 1);
        let named =
            free.clone().filter(is_named).filter(|_| has_names).min_by_key(|column| column.role);
        named
            .or_else(|| free.clone().find(|it| it.is_index))
            .or(is_plain.then_some(first))
            .map(|it| it.index)
    }

    /// `reading` without the columns that are unlike the others, if there are any.
    fn without_misfits(&self, reading: &Reading) -> Option<Reading> {
        let columns = self.item_columns(reading);
        let is_long = self.sample.lines.len() >= ENOUGH_ROWS;
        let has_quantities =
            |it: &&&Profile| it.holds_marks() && it.numbers > 0.0 && it.binary < it.marks;
        let is_numbered = |it: &Profile| it.filled == 1.0 && it.binary < it.marks.min(NEARLY_ALL);
        let quantities = Vec::from_iter(columns.iter().filter(has_quantities));
        // Most columns of a sparse matrix have nothing in the first rows, and could hold either.
        let unseen = columns.iter().filter(|it| it.present == 0.0).count();
        let telling = columns.len() - if 2 * unseen > columns.len() { unseen } else { 0 };
        let has_few_quantities = 4 * quantities.len() <= telling;
        let has_rare_quantities = quantities.iter().any(|it| !is_numbered(it));
        let is_misfit = |column: &&&Profile| {
            let is_named_otherwise =
                column.role.is_some_and(|role| role != Role::Basket && !role.names_item())
                    && column.binary < 1.0;
            // A few columns of other numbers, such as a store's, among columns of just yes and no.
            let is_stray = is_long
                && has_few_quantities
                && is_numbered(column)
                && (column.present > HALF || !has_rare_quantities);
            // Only a few rows of a very wide table are seen, and a popular product may be in all.
            let may_be_popular =
                self.sample.is_cut_short() && !has_few_quantities && column.shared >= NEARLY_ALL;
            let is_first = reading.key.is_empty() && column.index == 0;
            match reading.layout {
                Layout::Matrix => {
                    !column.holds_marks()
                        || is_named_otherwise
                        || is_stray
                        || (column.is_always_there() && ((is_long && !may_be_popular) || is_first))
                }
                Layout::Categorical => !column.has_few_values() || self.may_count(column),
                _ => self.may_count(column),
            }
        };
        let mut misfits =
            Vec::from_iter(columns.iter().filter(is_misfit).map(|column| column.index));
        if misfits.is_empty() || !self.given.items.is_empty() {
            return None;
        }
        let is_weight =
            |&at: &usize| self.may_count(&self.columns[at]) && self.columns[at].numbers == 1.0;
        let weight = reading
            .weight
            .or_else(|| misfits.iter().position(is_weight).map(|at| misfits.remove(at)));
        Some(Reading { misfits, weight, ..reading.clone() })
    }

    /// Whether the first rows can be read by a wide `reading` at all.
    fn can_be(&self, reading: &Reading) -> bool {
        let columns = self.item_columns(reading);
        let ids_differ = !matches!(reading.key[..], [key] if !self.columns[key].is_unique());
        // Letters for yes, if there are several, are more likely items.
        let letters = || {
            let cells = columns.iter().flat_map(|column| &column.values);
            distinct(
                cells
                    .filter(|it| it.len() == 1 && words::truth(it) == Some(true))
                    .map(|it| it.to_lowercase()),
            )
        };
        let has_own_ids = reading.key.iter().any(|&key| !self.columns[key].is_index);
        ids_differ
            && match reading.layout {
                Layout::Matrix => columns.len() >= 2 && letters() <= 1,
                Layout::Categorical => columns.len() >= 2,
                // An id and one column are a long table.
                _ => columns.len() > usize::from(has_own_ids),
            }
    }
}
