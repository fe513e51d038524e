//! A list of redescriptions, and the forms that it takes.

use std::fmt;

use cooccur_message::{counted, grouped, message, quoted};
use cooccur_output::aligned;
use cooccur_redescribe::{Symbols, Views, non_redundant};
use cooccur_report::{MapPoint, SupportMap};
use cooccur_siren::{Entry, Export, Selected, Set, SirenField, TexLayout};

use super::{Evaluation, ListSettings};
use crate::{Arrangement, Context, Error, Result};

/// Redescriptions with the data on which they were evaluated. It prints as a brief table.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RedescriptionList {
    /// The two sides.
    pub views: Views,
    /// The redescriptions in order, disabled ones included.
    pub entries: Vec<Entry>,
    /// How they were scored and listed.
    pub settings: Evaluation,
    /// What is written of them. It follows from the settings, and has the names of the variables.
    pub export: Export,
}

impl RedescriptionList {
    pub(super) fn new(
        mut entries: Vec<Entry>,
        views: Views,
        settings: &Evaluation,
        context: &Context,
    ) -> Result<Self> {
        let ListSettings { keep_disabled, support, unicode, ref arrangement, .. } = settings.list;
        let by = ListSettings::fields(&arrangement.sort)?;
        if let Some(sort) = by.first().map(ToString::to_string) {
            let keys = Export { all: true, named: true, fields: Some(by), ..Export::default() };
            let sorting = Arrangement { sort: Some(sort), top: None, ..arrangement.clone() };
            let order = sorting.rows(&keys.select(&entries, &views))?;
            entries = order.into_iter().map(|at| entries[at].clone()).collect();
        }
        if let Some(most) = settings.list.overlap() {
            disable_redundant(&mut entries, &views, most, context);
        }
        let mut given = (0..entries.len()).filter(|&at| entries[at].enabled || keep_disabled);
        if let Some(beyond) = arrangement.top.and_then(|top| given.nth(top)) {
            entries.truncate(beyond);
        }
        let fields = arrangement.columns.as_ref().map(ListSettings::fields).transpose()?;
        let export =
            Export { named: true, unicode, support, entity_ids: false, all: keep_disabled, fields };
        Ok(Self { views, entries, settings: settings.clone(), export })
    }

    /// The list as typed columns.
    pub fn sheet(&self) -> Selected<'_> {
        self.export.select(&self.entries, &self.views)
    }

    /// The columns that fit a terminal.
    pub fn brief_fields(&self) -> Vec<SirenField> {
        use SirenField::{Accuracy, Enabled, Id, PValue, Query, Size};
        let has_disabled = self.export.all && self.entries.iter().any(|entry| !entry.enabled);
        let brief =
            [Id, Query(0), Query(1), Accuracy, PValue, Size(Set::Part(Some(true), Some(true)))];
        brief.into_iter().chain(has_disabled.then_some(Enabled)).collect()
    }

    /// The text of a `.queries` file, or with a `layout` that of a LaTeX table.
    pub fn siren_file(
        selected: &Selected<'_>,
        layout: Option<TexLayout>,
        context: &Context,
    ) -> String {
        if let Some(layout) = layout {
            return selected.tex(layout);
        }
        selected.misread_category().into_iter().for_each(|warning| context.warn(warning));
        selected.queries_file()
    }

    /// The coordinates of the entities, or the error that a map needs them.
    pub fn coordinates(views: &Views) -> Result<&[[f64; 2]]> {
        let missing =
            || Error::usage("a map needs columns named longitude and latitude on either side");
        views.coordinates().ok_or_else(missing)
    }

    /// An SVG map of where the queries hold, for the result with this `rid` or else for the first.
    pub fn map(&self, rid: Option<&str>) -> Result<String> {
        let entry = self.entries.iter().find(|it| rid.map_or(it.enabled, |rid| rid == it.id));
        let entry = entry.ok_or_else(|| {
            let named = rid.map_or(String::new(), |rid| format!(" {}", quoted(rid)));
            Error::table(message!("there is no result{} to draw", named))
        })?;
        let found = &entry.redescription;
        let site =
            |(row, &at)| MapPoint { at, holds: found.truths().each_ref().map(|it| it.get(row)) };
        let query = |side: usize| {
            let name = |variable: usize| self.views.table(side).columns()[variable].name.clone();
            found.queries()[side].render(&Symbols::UNICODE, &name, &str::to_owned)
        };
        let title = format!("{}: accuracy {:.3}", entry.id, found.accuracy());
        let places = Self::coordinates(&self.views)?.iter().enumerate().map(site).collect();
        Ok(SupportMap { title, queries: [query(0), query(1)], places }.svg())
    }
}

impl fmt::Display for RedescriptionList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields = self.export.fields.clone().or_else(|| Some(self.brief_fields()));
        let export = Export { fields, ..self.export.clone() };
        f.write_str(&aligned::text(&export.select(&self.entries, &self.views)))
    }
}

/// Disables each entry whose overlap with an enabled one above it is more than `most`.
fn disable_redundant(entries: &mut [Entry], views: &Views, most: f64, context: &Context) {
    let mut enabled: Vec<&mut Entry> = entries.iter_mut().filter(|entry| entry.enabled).collect();
    let stays = non_redundant(enabled.iter().map(|entry| &entry.redescription), views, most);
    enabled.iter_mut().zip(&stays).for_each(|(entry, &stays)| entry.enabled = stays);
    let redundant = grouped(stays.iter().filter(|&&stays| !stays).count());
    context.inform(message!(
        "Disabled {} of {} as redundant.",
        redundant,
        counted(stays.len(), "result")
    ));
}
