//! Reading a `.queries` file.

use cooccur_redescribe::{Query, Redescription, Scoring, Views};

use super::{Entry, SirenField};
use cooccur_input::{Problem, ReadError, Source};

const NO_HEADER: &str = "no line names the columns query_LHS and query_RHS; start the file with \
    those two words, separated by a tab like the queries below them";

/// Reads queries, numbered or named, and evaluates them on `views`.
///
/// The file is a `.queries` file, or CSV or TSV with the same columns. Of those, only `query_LHS`
/// and `query_RHS` are needed, `rid` and `status_enabled` are kept, and the others are computed
/// afresh. Blank lines, lines that start with `#`, and all above the header are skipped.
pub fn read(
    source: &Source,
    encoding: Option<&str>,
    views: &Views,
    scoring: Scoring,
) -> Result<Vec<Entry>, ReadError> {
    let fail = |line, reason: String| ReadError::new(source, line, Problem::malformed(reason));
    let (mut found, mut entries) = (None, Vec::new());
    for (number, line) in (1..).zip(source.lines(encoding)?) {
        let line = line?;
        if line.trim().is_empty() || line.trim_start().starts_with('#') {
            continue;
        }
        let Some(header) = &found else {
            found = Header::of(&line);
            continue;
        };
        let cells = cells(&line, header.separator);
        if cells.iter().all(String::is_empty) || header.is_repeated_by(&cells) {
            continue;
        }
        let entry = header.entry(&cells, entries.len(), views, scoring);
        entries.push(entry.map_err(|reason| fail(Some(number), reason))?);
    }
    found.map(|_| entries).ok_or_else(|| fail(None, NO_HEADER.into()))
}

struct Header {
    separator: u8,
    names: Vec<String>,
    fields: Vec<Option<SirenField>>,
}

impl Header {
    fn of(line: &str) -> Option<Self> {
        b"\t;,".iter().find_map(|&separator| {
            let names = cells(line, separator);
            let fields: Vec<_> = names.iter().map(|name| name.parse().ok()).collect();
            let has_queries =
                [0, 1].iter().all(|&side| fields.contains(&Some(SirenField::Query(side))));
            has_queries.then_some(Self { separator, names, fields })
        })
    }

    /// Joining two files leaves a second header.
    fn is_repeated_by(&self, cells: &[String]) -> bool {
        self.names == cells
    }

    fn entry(
        &self,
        cells: &[String],
        place: usize,
        views: &Views,
        scoring: Scoring,
    ) -> Result<Entry, String> {
        if cells.iter().skip(self.names.len()).any(|cell| !cell.is_empty()) {
            return Err(
                "this line has more cells than the header; a cell that holds the separator \
                        needs double quotes around it"
                    .into(),
            );
        }
        let cell = |field| {
            let cell = cells.get(self.fields.iter().position(|&it| it == Some(field))?)?;
            // An apostrophe keeps a spreadsheet from computing a cell.
            Some(cell.strip_prefix('\'').unwrap_or(cell)).filter(|cell| !cell.is_empty())
        };
        let (Some(left), Some(right)) = (cell(SirenField::Query(0)), cell(SirenField::Query(1)))
        else {
            return Err(
                "a query is missing; separate the cells as in the header, and write [] for \
                        an empty query"
                    .into(),
            );
        };
        let query = |side: usize| {
            let query = Query::parse([left, right][side], views.table(side));
            query.map_err(|error| format!("in {} {error}", SirenField::Query(side)))
        };
        let found = Redescription::new([query(0)?, query(1)?], views, scoring);
        let mut entry = Entry::at(place, found.map_err(|error| error.to_string())?);
        entry.id = cell(SirenField::Id).map_or(entry.id, Into::into);
        entry.enabled =
            cell(SirenField::Enabled).and_then(|it| it.parse().ok()).is_none_or(|it: f64| it > 0.0);
        Ok(entry)
    }
}

/// Each line is split alone, so that a stray quote cannot swallow the lines below it.
fn cells(line: &str, separator: u8) -> Vec<String> {
    let mut format = csv::ReaderBuilder::new();
    format.delimiter(separator).has_headers(false).trim(csv::Trim::All).buffer_capacity(256);
    let record = format.from_reader(line.as_bytes()).into_records().next().and_then(Result::ok);
    record.iter().flatten().map(Into::into).collect()
}
