//! The itemset files of SPMF, whose items are numbers that `@ITEM` lines name.

use std::io::Read;

use cooccur_message::{message, quoted};
use hashbrown::HashMap;

use super::{Input, Origin, location};
use crate::columns::Records;
use crate::error::Fault;

pub(super) fn has_names(opening: &[u8]) -> bool {
    [&b"@CONVERTED_FROM_"[..], b"@ITEM="].iter().any(|start| opening.starts_with(start))
}

/// What a text is, if its first line of numbers is in one of SPMF's other formats.
pub(super) fn unsupported(opening: &[u8]) -> Option<&'static str> {
    let mut lines = opening.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    unsupported_line(str::from_utf8(lines.find(|line| !is_remark(line))?).ok()?)
}

fn unsupported_line(line: &str) -> Option<&'static str> {
    let numbers =
        |part: &str| part.split_whitespace().filter(|it| it.parse::<f64>().is_ok()).count();
    let has_utilities = matches!(Vec::from_iter(line.split(':'))[..], [items, total, each, ..]
        if numbers(total) == 1
            && numbers(items) == numbers(each)
            && numbers(items) == items.split_whitespace().count().max(1));
    match () {
        () if has_utilities => Some("SPMF's files with utilities are not read"),
        () if line.ends_with(" -1 -2") => Some("SPMF's files of sequences are not read"),
        () => None,
    }
}

fn is_remark(line: &[u8]) -> bool {
    line.first().is_none_or(|first| b"#%@".contains(first))
}

/// Names may stand anywhere in the file, so it is read to its end before the first basket.
pub(super) fn open(text: impl Read) -> Result<Input, Fault> {
    let (mut names, mut batches, mut rows) = (HashMap::new(), Vec::new(), Records::default());
    for (above, line) in (0..).zip(location::lines(text)) {
        let line = line.map_err(|problem| Fault::at(above, problem))?;
        if let Some(naming) = line.strip_prefix("@ITEM=") {
            let nameless = || Fault::at(above, message!("{} names no item", quoted(&line)));
            let (number, name) = naming.split_once('=').ok_or_else(nameless)?;
            names.insert(number.trim().to_owned(), name.to_owned());
        }
        if is_remark(line.trim_start().as_bytes()) {
            rows.add_breaks(1);
            continue;
        }
        if let Some(cause) = unsupported_line(line.trim()) {
            return Err(Fault::at(above, message!("{}", cause)));
        }
        line.split_whitespace().for_each(|item| rows.push_text(item));
        rows.end_row();
        if rows.is_full() {
            batches.push(std::mem::take(&mut rows));
        }
    }
    batches.push(rows);
    let named = |rows: Records| {
        let mut named = Records { inner_breaks: rows.inner_breaks.clone(), ..Records::default() };
        for row in (0..rows.len()).map(|at| rows.row(at)) {
            row.cells().for_each(|item| named.push_text(names.get(item).map_or(item, |it| it)));
            named.end_row();
        }
        named
    };
    let origin = Origin { is_fimi: true, ..Origin::default() };
    Ok(Input::of_rows(batches.into_iter().map(named).collect(), origin))
}
