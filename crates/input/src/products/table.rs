//! A table with a row for each product.

use std::cmp::Reverse;
use std::path::Path;

use cooccur_message::{
    Choice, Message, counted, grouped, listed, message, percent, quoted, setting,
};
use cooccur_patterns::Control;
use cooccur_table::{Cells, words};
use cooccur_transactions::{Dictionary, Factor, Item, Transactions};
use rayon::prelude::*;

use super::ids;
use crate::clean::Finder;
use crate::names::{Role, same_name};
use crate::{Dropped, FileOptions, OpenTable, Problem, ReadError, ReadOptions, Source, Summary};

/// So many ids are named in a notice.
const NAMED: usize = 5;

pub(super) struct ProductTable {
    /// Without its folders, as it goes into results that are handed on.
    pub(super) file: String,
    pub(super) names: Vec<String>,
    /// The place of each of [`ReadOptions::product_columns`] that it has.
    pub(super) chosen: [Option<usize>; 3],
    /// The column of ids, if a setting names it.
    key: Option<usize>,
    columns: Vec<Cells>,
    dropped: Dropped,
}

/// One column taken for the ids.
struct Keyed {
    column: usize,
    ids: Dictionary,
    /// For each row, its id.
    of_row: Vec<Option<Item>>,
    /// For each item of the sales, its id.
    of_item: Vec<Option<Item>>,
}

impl ProductTable {
    pub(super) fn read(
        source: &Source,
        options: &ReadOptions,
        control: &Control,
    ) -> Result<Self, ReadError> {
        let given = options.product_columns().map(|(_, name)| name);
        let given =
            Vec::from_iter(given.into_iter().chain([options.product_col.as_deref()]).flatten());
        let (positions, expected): (Vec<&str>, Vec<&str>) =
            given.into_iter().partition(|name| name.parse::<usize>().is_ok());
        let file_options = FileOptions {
            header: (positions.is_empty() || !expected.is_empty()).then_some(true),
            encoding: options.file.encoding.clone().filter(|_| source.extension().is_some()),
            missing: options.file.missing.clone(),
            ..FileOptions::default()
        };
        let open = OpenTable::new(source, &file_options, &expected)?;
        // The table has no name for a column that is an index of pandas, as its ids often are.
        let header = open.names()?;
        let table = open.read(control)?;
        let name =
            |(at, name): (usize, String)| if name.is_empty() { (at + 1).to_string() } else { name };
        let names = Vec::from_iter(header.into_iter().enumerate().map(name));

        let known = Vec::from_iter(names.iter().map(String::as_str));
        let mut finder = Finder::new(&known);
        let key = options.product_col.as_ref().map(|name| finder.column("product_col", name));
        let chosen = options.product_columns().map(|(option, name)| {
            name.filter(|name| finder.knows(name)).map(|name| finder.column(option, name))
        });
        finder.finish().map_err(|problem| ReadError::new(source, None, problem))?;
        let file = source.to_string();
        let file =
            Path::new(&file).file_name().map_or(file.clone(), |it| it.to_string_lossy().into());
        Ok(Self { file, names, chosen, key, columns: table.columns, dropped: table.dropped })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        Finder::new(&Vec::from_iter(self.names.iter().map(String::as_str))).knows(name)
    }

    /// Each column, with a value for each item of `baskets`. The `summary` is told what did not fit.
    pub(super) fn join(
        &self,
        baskets: &Transactions,
        summary: &mut Summary,
    ) -> Result<Vec<Factor>, Problem> {
        let sold = Vec::from_iter(baskets.dictionary().labels().iter());
        let keyed = self.keyed(&sold, summary.item_columns.first())?;
        let column = |(name, cells): (&String, &Cells)| {
            let (values, disputed) = keyed.values(cells);
            let of_item = keyed.of_item.iter().map(|&id| values[id? as usize]);
            (Factor::from_labels(name, of_item), disputed)
        };
        let (columns, disputed): (Vec<_>, Vec<_>) =
            self.names.par_iter().zip(&self.columns).map(column).unzip();
        let notices = [
            self.unmatched(&keyed, baskets),
            self.respelled(&keyed, &sold),
            self.repeated(&keyed, disputed.concat()),
            self.left_out(&keyed),
        ];
        summary.notices.extend(notices.into_iter().flatten());
        Ok(columns)
    }

    /// The column of ids: the given one, or the one called as the `item_column` of the sales, or
    /// else the one that has the most of the `sold` items.
    fn keyed(&self, sold: &[&str], item_column: Option<&String>) -> Result<Keyed, Problem> {
        let keyed = |column: usize| Keyed::new(column, &self.columns[column], sold);
        let namesake =
            item_column.and_then(|it| self.names.iter().position(|own| same_name(own, it)));
        let first =
            self.key.or(namesake).map(keyed).filter(|it| self.key.is_some() || it.found() > 0);
        let mut all = match first {
            Some(first) => vec![first],
            None => (0..self.columns.len()).into_par_iter().map(keyed).collect(),
        };
        // Small ids are found among row numbers and quantities too, so a fitting name comes first.
        let is_named = |it: &Keyed| {
            let role = Role::of(&self.names[it.column]);
            role.is_some_and(|role| role.names_item() || role == Role::RowId)
        };
        let most = all.iter().map(Keyed::found).max().unwrap_or(0);
        let standing = |it: &Keyed| Reverse((is_named(it) && 2 * it.found() > most, it.found()));
        all.sort_by_key(standing);
        let rivals = Vec::from_iter(all.iter().filter(|it| standing(it) == standing(&all[0])));
        if most == 0 {
            let place = self.key.map_or("any column".to_owned(), |key| quoted(&self.names[key]));
            let cause = message!(
                "no item, such as {}, is in {} of {}",
                listed(&sold[..sold.len().min(3)], 3),
                place,
                &self.file
            );
            let remedy = message!(
                "name the columns of ids with {} and {}",
                setting("item_col"),
                setting("product_col")
            );
            return Err(cause.remedy(remedy).into());
        }
        if rivals
            .iter()
            .any(|it| !self.columns[it.column].iter().eq(self.columns[all[0].column].iter()))
        {
            let choice = |it: &&Keyed| {
                let effect = format!("has {}", counted(it.found(), "item"));
                Choice::new([setting("product_col").text(&self.names[it.column])], effect)
            };
            let doubt = format!("several columns of {} could hold the ids of the items", self.file);
            return Err(Problem::ambiguous(doubt, rivals.iter().map(choice)));
        }
        Ok(all.swap_remove(0))
    }

    fn unmatched(&self, keyed: &Keyed, baskets: &Transactions) -> Option<Message> {
        let (labels, counts) = (baskets.dictionary().labels(), baskets.item_counts());
        let is_product = |&item: &usize| {
            baskets.facts().columns.as_ref().is_none_or(|it| it.get(item).is_none())
        };
        let products = || (0..labels.len()).filter(is_product);
        let items = Vec::from_iter(products().filter(|&item| keyed.of_item[item].is_none()));
        let sales = |item: usize| f64::from(counts[item]);
        let share =
            items.iter().copied().map(sales).sum::<f64>() / products().map(sales).sum::<f64>();
        (!items.is_empty()).then(|| {
            message!(
                "{} has no row for {}, with {} of all sold items: {}. Such an item is kept under its id, in no category.",
                &self.file,
                counted(items.len(), "id"),
                percent(share),
                listed(&Vec::from_iter(items.iter().map(|&item| &labels[item])), NAMED)
            )
        })
    }

    fn respelled(&self, keyed: &Keyed, sold: &[&str]) -> Option<Message> {
        let pairs = sold
            .iter()
            .zip(&keyed.of_item)
            .filter_map(|(&it, &id)| Some((it, keyed.ids.label(id?))));
        let mut pairs = pairs.filter(|(ours, theirs)| ours != theirs);
        let (ours, theirs) = pairs.next()?;
        Some(message!(
            "{} spells {} otherwise, such as {} for {}; they were joined all the same.",
            &self.file,
            counted(1 + pairs.count(), "id"),
            quoted(theirs),
            quoted(ours)
        ))
    }

    /// The notice of ids with several rows, of which the `disputed` ones differ.
    fn repeated(&self, keyed: &Keyed, mut disputed: Vec<Item>) -> Option<Message> {
        let mut rows = vec![0_u32; keyed.ids.len()];
        keyed.of_row.iter().flatten().for_each(|&id| rows[id as usize] += 1);
        disputed.sort_unstable();
        disputed.dedup();
        let mut ids =
            Vec::from_iter((0..).zip(rows).filter(|&(_, rows)| rows > 1).map(|(id, _)| id));
        ids.sort_by_key(|id| disputed.binary_search(id).is_err());
        let outcome = match disputed.len() {
            0 => "Their rows agree".to_owned(),
            count => format!("The rows of {} differ, and the first value counts", grouped(count)),
        };
        (!ids.is_empty()).then(|| {
            let named = listed(&Vec::from_iter(ids.iter().map(|&id| keyed.ids.label(id))), NAMED);
            message!(
                "{} has {}: {}. {}.",
                &self.file,
                counted(ids.len(), "duplicate id"),
                named,
                outcome
            )
        })
    }

    fn left_out(&self, keyed: &Keyed) -> Option<Message> {
        let empty = self.dropped.kept_empty_rows;
        let without_item = keyed.of_row.iter().filter(|id| id.is_none()).count() as u64;
        let Dropped { totals, remarks, .. } = self.dropped;
        let dropped = Dropped {
            totals,
            remarks,
            without_item: without_item.saturating_sub(empty),
            ..Dropped::default()
        };
        (dropped != Dropped::default())
            .then(|| message!("Read {}{}.", &self.file, dropped.to_string()))
    }
}

impl Keyed {
    fn new(column: usize, cells: &Cells, sold: &[&str]) -> Self {
        let mut ids = Dictionary::default();
        let of_row = cells.iter().map(|id| (!id.is_empty()).then(|| ids.intern(id))).collect();
        Self { column, of_item: ids::places(sold, &ids), ids, of_row }
    }

    fn found(&self) -> usize {
        self.of_item.iter().flatten().count()
    }

    /// For each id, its first value among `cells`; and the ids that have another one too.
    fn values<'a>(&self, cells: &'a Cells) -> (Vec<Option<&'a str>>, Vec<Item>) {
        let (mut values, mut disputed) = (vec![None; self.ids.len()], Vec::new());
        for (&id, cell) in self.of_row.iter().zip(cells.iter()) {
            if let Some(id) = id.filter(|_| !words::is_missing(cell))
                && *values[id as usize].get_or_insert(cell) != cell
            {
                disputed.push(id);
            }
        }
        (values, disputed)
    }
}
