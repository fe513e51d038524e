//! The sparse format: a line for each entry, under `id`, `cid` and perhaps `value`.

use std::collections::HashSet;

use cooccur_input::{Fault, Problem, TableOptions};
use cooccur_redescribe::SideView;
use cooccur_table::words::is_one_of;
use cooccur_table::{Cells, Column};
use cooccur_transactions::Dictionary;
use rayon::prelude::*;

use super::spread::Spread;
use super::text::{COORDINATES, ENABLED, ID, Text, VALUE, VARIABLE};
use super::variables::{self, Rules};
use super::{Side, bad_cell};
use cooccur_message::quoted;

/// As an id, it makes the value a variable's name; as a variable, an entity's.
const NAMING: &str = "-1";

/// What a sparse side's ids stand for.
#[derive(Clone, Copy)]
pub(super) enum Entities {
    /// They name the entities, or stand for names.
    Named,
    /// They count `rows` rows from `first`, which is 0 or 1.
    Rows { first: usize, rows: usize },
    /// They number the rows of a table that has this many, but do not fit it.
    Misfit { rows: usize },
}

#[derive(Default)]
struct Variable {
    name: Option<String>,
    /// The cell of `enabled_col`, and the lines above it.
    switch: Option<(String, u64)>,
    /// For each entry, its entity, its value and the lines above it.
    entities: Vec<u32>,
    values: Cells,
    lines: Vec<u64>,
}

pub(super) struct Sparse {
    text: Text,
    ids: Dictionary,
    /// For each id, the name that it stands for, and where it is.
    names: Vec<Option<String>>,
    places: Option<Vec<[f64; 2]>>,
    /// The ids as numbers, if all are numbers and none stands for a name.
    numbers: Option<Vec<usize>>,
    variables: Vec<(String, Variable)>,
}

impl Sparse {
    pub(super) fn new(mut text: Text) -> Result<Self, Fault> {
        let [id_cells, cids] =
            [&ID[..], &VARIABLE].map(|names| text.take(names).expect("sparse").1);
        let values = text.take(&VALUE).map(|(_, values)| values);
        let at = text.take_coordinates()?;
        if let Some((other, _)) = text.columns.first() {
            let other = quoted(other);
            return Err(Problem::malformed(format!(
                "a file with the columns id and cid is sparse, and {other} has no place in it; \
                 name that column value, or rename cid if this is a full table"
            ))
            .into());
        }
        let is_pairs = values.is_none();
        let values = values.unwrap_or_else(|| text.lines.iter().map(|_| "1").collect());

        let (mut ids, mut keys) = (Dictionary::default(), Dictionary::default());
        let (mut names, mut places, mut variables) =
            (Vec::new(), Vec::new(), Vec::<Variable>::new());
        for (row, ((id, cid), value)) in
            id_cells.iter().zip(cids.iter()).zip(values.iter()).enumerate()
        {
            let (line, is_naming) = (text.lines[row], id == NAMING || cid == NAMING);
            if id.is_empty()
                || cid.is_empty()
                || (is_naming && (is_pairs || value.is_empty() || id == cid))
            {
                let reason =
                    "an entry needs an id and a cid, and a name as its value if one of them is -1";
                return Err(Fault::at(line, Problem::malformed(reason)));
            }
            let variable = (cid != NAMING).then(|| keys.intern(cid) as usize);
            let entity = (id != NAMING && !is_one_of(id, &ENABLED)).then(|| ids.intern(id));
            variables.resize_with(keys.len(), Variable::default);
            names.resize(ids.len(), None);
            places.resize(ids.len(), [f64::NAN; 2]);
            if let (Some(entity), Some(at)) = (entity, &at)
                && !at[row][0].is_nan()
            {
                places[entity as usize] = at[row];
            }
            let name = |slot: &mut Option<String>, key: &str| match slot
                .get_or_insert_with(|| value.into())
                == value
            {
                true => Ok(()),
                false => Err(bad_cell(line, key, value, "it already has another name")),
            };
            match (entity, variable.map(|at| &mut variables[at])) {
                (Some(entity), Some(variable)) => {
                    variable.entities.push(entity);
                    variable.values.push(value);
                    variable.lines.push(line);
                }
                (Some(entity), None) => name(&mut names[entity as usize], id)?,
                (None, Some(variable)) if id == NAMING => name(&mut variable.name, cid)?,
                (None, Some(variable)) => variable.switch = Some((value.into(), line)),
                (None, None) => {}
            }
        }

        // As in Siren, those named by -1 come first, by number, and the others as they appear.
        let mut variables = Vec::from_iter(keys.labels().iter().map(String::from).zip(variables));
        variables
            .sort_by_key(|(key, it)| it.name.as_ref().and(key.parse().ok()).unwrap_or(u64::MAX));
        variables.iter_mut().for_each(|(key, it)| *key = it.name.take().unwrap_or(key.clone()));
        let number = |id: &str| id.parse().ok().filter(|number: &u32| number.to_string() == id);
        let numbers =
            ids.labels().iter().map(|id| number(id).map(|it| it as usize)).collect::<Option<_>>();
        let numbers = numbers.filter(|_| names.iter().all(Option::is_none));
        Ok(Self { text, ids, names, places: at.map(|_| places), numbers, variables })
    }

    /// The lowest and the highest id, if the ids could be row numbers.
    fn range(&self) -> Option<(usize, usize)> {
        let numbers = self.numbers.as_ref()?;
        Some((*numbers.iter().min()?, *numbers.iter().max()?))
    }

    /// Numbers are those of the rows of a full table, unless they are among its ids.
    pub(super) fn entities_beside_table(&self, other: &SideView) -> Entities {
        let shares_ids = other.ids.iter().flatten().any(|id| self.ids.item(id).is_some());
        let rows = other.table.rows();
        match self.range().filter(|_| !shares_ids) {
            None => Entities::Named,
            Some((low, high)) if high + 1 == rows || (low == 0 && high < rows) => {
                Entities::Rows { first: 0, rows }
            }
            Some((1.., high)) if high == rows => Entities::Rows { first: 1, rows },
            Some(_) if other.ids.is_some() || other.coordinates.is_some() => Entities::Named,
            Some(_) => Entities::Misfit { rows },
        }
    }

    /// Between two sparse sides, numbers are those of rows unless they are far apart.
    pub(super) fn entities_beside(&self, other: &Self) -> Entities {
        let Some((own, others)) = self.range().zip(other.range()) else { return Entities::Named };
        let (first, last) = (own.0.min(others.0), own.1.max(others.1));
        let is_dense = first <= 1 && last <= 10 * self.ids.len().max(other.ids.len());
        if is_dense { Entities::Rows { first, rows: last + 1 - first } } else { Entities::Named }
    }

    pub(super) fn side(self, entities: Entities, options: &TableOptions) -> Result<Side, Fault> {
        let Self { text, ids, names, places, numbers, mut variables } = self;
        let (row_of, rows): (Vec<usize>, usize) = match entities {
            Entities::Named => ((0..ids.len()).collect(), ids.len()),
            Entities::Rows { first, rows } => {
                (numbers.iter().flatten().map(|it| it - first).collect(), rows)
            }
            Entities::Misfit { rows } => {
                return Err(Problem::malformed(format!(
                    "its ids do not number the {rows} rows of the other side from 0 or from 1; \
                     give the other side a column named id, or give the last row an entry"
                ))
                .into());
            }
        };
        let spread = Spread { row_of: &row_of, rows };
        variables
            .par_iter()
            .find_map_first(|(name, it)| it.check_repeats(name).err())
            .map_or(Ok(()), Err)?;

        let mut coordinates = places.map(|places| spread.values(0.., places, [f64::NAN; 2]));
        let position = |all: &[(String, Variable)], names: &[&str]| {
            all.iter().position(|(it, _)| is_one_of(it, names))
        };
        if COORDINATES.iter().all(|names| position(&variables, names).is_some()) {
            let [longitudes, latitudes] = COORDINATES.map(|names| {
                let (name, it) = variables.remove(position(&variables, &names).expect("just seen"));
                let degrees = variables::degrees(&name, &it.values, &it.lines, &text.typing);
                degrees.map(|degrees| spread.values(it.entities, degrees, f64::NAN))
            });
            coordinates = Some(longitudes?.into_iter().zip(latitudes?).map(Into::into).collect());
        }

        let Text { kind, typing, categorical, mut notices, .. } = text;
        let is_enabled = |(name, it): &(String, Variable)| {
            it.switch
                .as_ref()
                .map_or(Ok(true), |(cell, line)| variables::is_enabled(name, cell, *line, &typing))
        };
        let enabled = variables.iter().map(is_enabled).collect::<Result<_, _>>()?;
        let rules = Rules { kind, typing: &typing, categorical: &categorical, options };
        let typed =
            variables.par_iter().map(|(name, it)| rules.variable(name, &it.values, &it.lines));
        let typed: Vec<_> = typed.collect();
        spread.check_size(typed.iter().flatten().map(|(column, _)| column.values.kind()))?;
        let full = typed.into_par_iter().zip(&variables).map(|(typed, (_, variable))| {
            typed.map(|(it, doubt)| {
                (Column::new(it.name, spread.column(&variable.entities, it.values)), doubt)
            })
        });
        let table = variables::table(full.collect(), &mut notices)?;
        if table.columns().is_empty() {
            return Err(Problem::malformed("no entry gives the value of a variable").into());
        }
        let named = names
            .into_iter()
            .zip(ids.labels().iter())
            .map(|(name, id)| name.unwrap_or_else(|| id.into()));
        let ids = matches!(entities, Entities::Named).then(|| named.collect());
        Ok(Side { view: SideView { table, enabled, ids, coordinates }, lines: Vec::new(), notices })
    }
}

impl Variable {
    /// An entry may be repeated, but not contradicted.
    fn check_repeats(&self, name: &str) -> Result<(), Fault> {
        let (mut entries, mut entities) = (HashSet::new(), HashSet::new());
        for ((&entity, value), &line) in
            self.entities.iter().zip(self.values.iter()).zip(&self.lines)
        {
            if entries.insert((entity, value)) && !entities.insert(entity) {
                return Err(bad_cell(
                    line,
                    name,
                    value,
                    "an earlier line gives this id another value",
                ));
            }
        }
        Ok(())
    }
}
