//! A matrix whose columns have types, and so need not be read as text.

use cooccur_transactions::{Chunk, Dictionary, Labels, Rows};
use rayon::prelude::*;

use super::{Built, Job, checked, only, wide};
use crate::input::Slices;
use crate::{Dropped, Marks, Problem, Records};

/// Neighbours in a frame that is stored row by row share their cache lines.
const COLUMNS_PER_TASK: usize = 64;

/// The same as [`wide::build`] gives, or `None` if that has to look at the cells.
pub(super) fn build(slices: &Slices, job: &Job) -> Result<Option<Built>, Problem> {
    let (frame, plan) = (slices.frame, job.plan);
    if !job.missing.is_empty() {
        return Ok(None);
    }
    let groups = plan.items.par_chunks(COLUMNS_PER_TASK).map(|columns| frame.marks(columns));
    let Some(groups) = groups.collect::<Option<Vec<_>>>() else { return Ok(None) };
    let columns: Vec<Marks> = groups.into_iter().flatten().collect();
    let Some(ids) = ids(slices, job)? else { return Ok(None) };
    let is_named = !ids.is_empty() && ids.iter().all(|id| !id.is_empty());
    let may_have_blank_rows = !is_named && columns.iter().all(|column| column.missing > 0);
    if may_have_blank_rows {
        return Ok(None);
    }
    if plan.guessed {
        wide::check_distinct(&ids)?;
    }

    let (mut dictionary, mut items) = (Dictionary::default(), Vec::new());
    for &column in &plan.items {
        items.push(dictionary.intern(checked(&plan.names[column])?));
    }
    let by_column = Rows::gather(columns.len(), |column| &columns[column].present);
    let (bounds, mut values) = by_column.transpose(frame.rows()).into_parts();
    values.par_iter_mut().for_each(|column| *column = items[*column as usize]);
    let missing_cells = columns.iter().map(|column| column.missing as u64).sum();
    Ok(Some(Built {
        dictionaries: vec![dictionary],
        chunks: vec![Chunk { dictionary: 0, rows: Rows::from_parts(bounds, values) }],
        order: None,
        ids,
        dropped: Dropped { missing_cells, ..Dropped::default() },
    }))
}

/// The id of each row, none if there is no key, or `None` if there is a row of totals.
fn ids(slices: &Slices, job: &Job) -> Result<Option<Labels>, Problem> {
    let (mut ids, mut key, mut records) = (Labels::default(), String::new(), Records::default());
    if job.plan.key.is_empty() && !job.may_have_totals {
        return Ok(Some(ids));
    }
    let wanted = Vec::from_iter(only(&[&[0], &job.plan.key[..]].concat()));
    let rows = slices.frame.rows();
    for first in (0..rows).step_by(Slices::CELLS) {
        records.clear();
        slices.frame.push_rows(first..rows.min(first + Slices::CELLS), &wanted, &mut records);
        for row in (0..records.len()).map(|at| records.row(at)) {
            if job.is_total(row.cell(0)) {
                return Ok(None);
            }
            if !job.plan.key.is_empty() {
                key.clear();
                job.push_key(row, &mut key)?;
                job.push_id(&key, &mut ids);
            }
        }
    }
    Ok(Some(ids))
}
