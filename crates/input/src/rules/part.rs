//! Consecutive patterns of a file, as one thread reads them.

use std::sync::Arc;

use cooccur_message::quoted;
use cooccur_patterns::{Counts, Evidence, Kind, Pattern, Patterns, Schema, Sink};
use cooccur_transactions::{Dictionary, Item, Rows};
use rayon::prelude::*;

use super::list;
use super::names::Names;
use super::numbers::{Numbers, Present, STORED};
use crate::Problem;
use crate::columns::Cell;
use crate::error::Fault;

/// What the caller needs of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wanted {
    Everything,
    Items,
}

/// What all patterns of a file must agree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Shape {
    kind: Kind,
    baskets: u32,
}

impl Shape {
    fn admit(self, later: Self) -> Result<(), String> {
        if self.kind != later.kind {
            return Err("rules and itemsets cannot share a file".to_owned());
        }
        if self.baskets != later.baskets {
            return Err(format!(
                "this was counted in {} baskets and the rows above in {}; the file was cut short, \
                 or it joins two results, which must be measured on the same baskets again",
                later.baskets, self.baskets
            ));
        }
        Ok(())
    }
}

/// Patterns with a dictionary of their own. A reader adds each side, and then ends the row.
#[derive(Debug)]
pub(super) struct Part {
    wanted: Wanted,
    /// What the file's header promises, which matters if it has no rows.
    pub(super) announced: Option<(Kind, Present)>,
    /// Whether the header promises names beside the ids.
    pub(super) has_names: bool,
    /// The number of lines above its first pattern.
    pub(super) lines_above: u64,
    shape: Option<Shape>,
    dictionary: Dictionary,
    names: Names,
    /// For each item, the number of the last row that had it, from 1.
    last_rows: Vec<usize>,
    repeated: Option<Item>,
    /// The left and then the right side of each pattern.
    sides: Rows,
    counts: Vec<Counts>,
    evidence: Vec<Evidence>,
    /// The columns that every row has.
    present: Present,
}

impl Part {
    pub(super) fn new(wanted: Wanted) -> Self {
        let (dictionary, last_rows, sides, counts, evidence) = Default::default();
        let (announced, lines_above, shape, repeated, has_names, names) = Default::default();
        Self {
            wanted,
            announced,
            lines_above,
            shape,
            dictionary,
            has_names,
            names,
            last_rows,
            repeated,
            sides,
            counts,
            evidence,
            present: [true; STORED.len()],
        }
    }

    #[inline]
    fn push_label(&mut self, label: &str) {
        let item = self.dictionary.intern(label);
        self.last_rows.resize(self.dictionary.len(), 0);
        let row = self.counts.len() + 1;
        if std::mem::replace(&mut self.last_rows[item as usize], row) == row {
            self.repeated = Some(item);
        }
        self.sides.push_value(item);
    }

    /// Adds a side from a cell such as `{tea,milk}`.
    #[inline]
    pub(super) fn push_side(&mut self, cell: Cell<'_>) -> Result<(), String> {
        list::visit(cell, |label| self.push_label(label)).map(|()| self.sides.end_row())
    }

    /// Takes the names of the items of the last side from `cell`.
    pub(super) fn name_side(&mut self, cell: Cell<'_>) {
        self.names.note(&self.sides[self.sides.len() - 1], cell);
    }

    /// Completes a rule after both its sides, or an itemset after its only one.
    #[inline]
    pub(super) fn end_row(&mut self, kind: Kind, numbers: &Numbers) -> Result<(), String> {
        if let Some(item) = self.repeated {
            return Err(format!("the item {} is there twice", quoted(self.dictionary.label(item))));
        }
        let has_items = !self.sides[self.sides.len() - 1].is_empty();
        match kind {
            Kind::Rules if !has_items => return Err("`rhs` is empty".to_owned()),
            Kind::Itemsets if !has_items => return Err("`items` is empty".to_owned()),
            Kind::Itemsets => self.sides.end_row(),
            Kind::Rules => {}
        }
        let (mut counts, mut baskets) = Default::default();
        if self.wanted == Wanted::Everything {
            (counts, baskets) = numbers.counts(kind)?;
            self.evidence.extend(numbers.evidence()?);
        }
        self.present = in_both(self.present, numbers.present());
        self.counts.push(counts);
        let shape = Shape { kind, baskets };
        self.shape.get_or_insert(shape).admit(shape)
    }

    /// The patterns, with each item replaced by the one at its position in `items`.
    fn into_patterns(self, items: &[Item], schema: &Schema) -> Patterns {
        let (bounds, mut values) = self.sides.into_parts();
        values.iter_mut().for_each(|item| *item = items[*item as usize]);
        let sides = Rows::from_parts(bounds, values);
        let mut patterns = Patterns::new(schema.clone());
        let baskets = self.shape.map_or(0, |shape| shape.baskets);
        for (row, &(mut counts)) in self.counts.iter().enumerate() {
            // Some of the rules in a fuzzy file happen to have whole counts.
            if schema.unit > 1 && counts.rows == baskets {
                let sums = [counts.both, counts.lhs, counts.rhs].map(f64::from);
                counts = Counts::of_sums(sums, baskets, schema.unit);
            }
            let evidence = self.evidence.get(row).copied();
            patterns.push(Pattern {
                lhs: &sides[2 * row],
                rhs: &sides[2 * row + 1],
                counts,
                evidence,
            });
        }
        patterns
    }
}

fn in_both(left: Present, right: Present) -> Present {
    std::array::from_fn(|at| left[at] && right[at])
}

/// The patterns of all parts of a file. They have evidence if every one of them does.
pub(super) fn join(parts: Vec<Part>) -> Result<Patterns, Fault> {
    let mut shape = None;
    for (own, line) in parts.iter().filter_map(|part| Some((part.shape?, part.lines_above))) {
        shape
            .get_or_insert(own)
            .admit(own)
            .map_err(|message| Fault::at(line, Problem::malformed(message)))?;
    }
    let (kind, present) = match shape {
        Some(shape) => {
            (shape.kind, parts.iter().map(|it| it.present).fold([true; STORED.len()], in_both))
        }
        None => parts
            .iter()
            .find_map(|part| part.announced)
            .unwrap_or((Kind::Rules, Present::default())),
    };
    let mut dictionary = Dictionary::default();
    let numberings: Vec<Vec<Item>> = (parts.iter())
        .map(|part| part.dictionary.labels().iter().map(|label| dictionary.intern(label)).collect())
        .collect();
    let mut names = Names::default();
    parts.iter().zip(&numberings).for_each(|(part, items)| names.add(&part.names, items));
    let dictionary = names.given_to(dictionary, parts.iter().any(|part| part.has_names));
    let finest = parts.iter().flat_map(|part| &part.counts).map(|counts| counts.rows).max();
    let unit = finest.zip(shape).and_then(|(rows, it)| rows.checked_div(it.baskets)).unwrap_or(1);
    let has = |column| STORED.iter().zip(present).any(|stored| stored == (&column, true));
    let schema = Schema { unit, ..Schema::new(kind, Arc::new(dictionary)) }.with_evidence_of(has);
    let renumbered: Vec<Patterns> = (parts.into_par_iter().zip(numberings))
        .map(|(part, items)| part.into_patterns(&items, &schema))
        .collect();
    let mut all = Patterns::new(schema);
    for mut patterns in renumbered {
        let Ok(()) = all.take(&mut patterns);
    }
    Ok(all)
}
