//! Writing baskets.

use std::borrow::Cow;
use std::io::Write;

use cooccur_patterns::Control;
use cooccur_transactions::{Labels, Transactions};

use super::{Format, Listing, Sheet, WriteError};
use crate::incidences::Incidences;
use crate::rows::in_steps;

const BASKETS_PER_WRITE: usize = 1 << 12;

/// Writes baskets, and gives `out` back.
///
/// CSV, TSV and FIMI have one basket a line. JSON, JSONL and Parquet have one row for each item in
/// a basket, with the columns `basket` and `item`, and any of customers and strata. Baskets that have
/// those get such rows in CSV and TSV too.
///
/// ```
/// use cooccur_output::{self as write, Format};
///
/// let baskets = cooccur_transactions::Transactions::from_labels([["=1+1", "beans, dried"]]);
/// let csv = write::baskets(&baskets, Format::Csv, Vec::new(), &Default::default())?;
/// assert_eq!(csv, b" =1+1,\"beans, dried\"\n");
/// # Ok::<(), write::WriteError>(())
/// ```
pub fn baskets<W: Write + Send>(
    baskets: &Transactions,
    format: Format,
    mut out: W,
    control: &Control,
) -> Result<W, WriteError> {
    let dictionary = baskets.dictionary();
    let separator = match format {
        Format::Csv => b',',
        Format::Tsv => b'\t',
        Format::Fimi => b' ',
        _ => {
            Listing::check(format)?;
            return crate::sheet(&Incidences::new(baskets), format, out, control);
        }
    };
    let incidences = Incidences::new(baskets);
    if format != Format::Fimi && incidences.has_facts() {
        return long(&incidences, format, separator, out, control);
    }
    let cells = dictionary.labels().iter().map(|label| cell(label, format));
    let cells: Labels = cells.collect::<Result<_, _>>()?;

    control.begin("writing", baskets.len() as u64);
    let mut text = Vec::new();
    for first in (0..baskets.len()).step_by(BASKETS_PER_WRITE) {
        control.check().map_err(|_| WriteError::Cancelled)?;
        for row in first..baskets.len().min(first + BASKETS_PER_WRITE) {
            for &item in &baskets.rows()[row] {
                text.extend_from_slice(cells[item as usize].as_bytes());
                text.push(separator);
            }
            text.pop_if(|last| *last == separator);
            text.push(b'\n');
        }
        out.write_all(&text)?;
        text.clear();
        control.advance(BASKETS_PER_WRITE as u64);
    }
    Ok(out)
}

/// Unlike a sheet of results, it guards its cells so that they read back unchanged.
fn long<W: Write>(
    rows: &Incidences<'_>,
    format: Format,
    separator: u8,
    mut out: W,
    control: &Control,
) -> Result<W, WriteError> {
    let names = Vec::from_iter(rows.headings().iter().map(|it| it.name));
    let put = |texts: &mut dyn Iterator<Item = Cow<'_, str>>, text: &mut Vec<u8>| {
        for own in texts {
            text.extend_from_slice(cell(&own, format)?.as_bytes());
            text.push(separator);
        }
        *text.last_mut().expect("a row has cells") = b'\n';
        Ok::<(), WriteError>(())
    };
    control.begin("writing", rows.rows() as u64);
    let mut text = Vec::new();
    put(&mut names.iter().copied().map(Cow::from), &mut text)?;
    in_steps(rows.rows(), BASKETS_PER_WRITE, control, |some| {
        for row in some {
            put(&mut (0..names.len()).map(|column| rows.text(row, column)), &mut text)?;
        }
        out.write_all(&text)?;
        text.clear();
        Ok(())
    })?;
    out.write_all(&text)?;
    Ok(out)
}

fn cell(label: &str, format: Format) -> Result<String, WriteError> {
    if format == Format::Fimi {
        let fits = !label.contains(|c: char| c.is_whitespace() || c == '"');
        return fits.then(|| label.into()).ok_or(WriteError::Label { format, label: label.into() });
    }
    // The space keeps a spreadsheet from computing the cell, and reading trims it off again.
    let guard = if label.starts_with(['=', '+', '-', '@']) { " " } else { "" };
    Ok(if label.contains([',', ';', '|', '\t', '"', '\r', '\n']) {
        format!("\"{guard}{}\"", label.replace('"', "\"\""))
    } else {
        format!("{guard}{label}")
    })
}
