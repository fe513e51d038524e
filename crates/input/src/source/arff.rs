//! Weka's ARFF, dense and sparse.

use std::io::Read;
use std::iter;
use std::sync::Arc;

use cooccur_message::{Message, counted, message, quoted};

use super::{Input, Origin, Parsed, location};
use crate::Problem;
use crate::columns::{Cell, Column, Entry, Grid, Mark, Stored, Type, Typed};
use crate::error::Fault;

const ROWS_PER_BATCH: usize = 1 << 12;
const BYTES_PER_BATCH: usize = 1 << 20;

struct Attribute {
    name: String,
    kind: Type,
    /// What a sparse row means by leaving it out: 0, or the first of its values.
    omitted: String,
}

pub(super) fn is_arff(opening: &[u8]) -> bool {
    let mut lines = opening.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let first = lines.find(|line| line.first().is_some_and(|&first| first != b'%'));
    first.and_then(|line| line.get(..10)).is_some_and(|it| it.eq_ignore_ascii_case(b"@relation "))
}

pub(super) fn open(text: impl Read + Send + 'static) -> Result<Input, Fault> {
    let is_remark = |line: &str| line.trim_start().chars().next().is_none_or(|first| first == '%');
    let mut lines = (0..)
        .zip(location::lines(text))
        .filter(move |(_, line)| !line.as_deref().is_ok_and(is_remark));
    let mut attributes = Vec::new();
    let mut above = loop {
        let no_data = || message!("this ARFF file has no @data line").remedy("export it again");
        let (above, line) = lines.next().ok_or_else(no_data)?;
        let line = line.map_err(|problem| Fault::at(above, problem))?;
        let (key, rest) = line.trim().split_once([' ', '\t']).unwrap_or((line.trim(), ""));
        match &*key.to_ascii_lowercase() {
            "@relation" => {}
            "@attribute" => attributes.push(attribute(rest).map_err(|it| Fault::at(above, it))?),
            "@data" => break above + 1,
            _ => return Err(Fault::at(above, message!("{} is not read in ARFF", quoted(key)))),
        }
    };
    let names = Vec::from_iter(attributes.iter().map(|it| it.name.clone()));
    let types = Some(attributes.iter().map(|it| it.kind.clone()).collect());
    let origin = Origin { types, lines_above: above, ..Origin::default() };

    let mut next_batch = move || -> Result<Typed, Fault> {
        let mut columns =
            Vec::from_iter(attributes.iter().map(|it| Stored::filled_with(&it.omitted)));
        let (mut places, mut bytes) = (Vec::new(), 0);
        while places.len() < ROWS_PER_BATCH
            && bytes < BYTES_PER_BATCH
            && let Some((own, line)) = lines.next()
        {
            let fault = |problem: Problem| Fault::at(own - above, problem);
            let line = line.map_err(fault)?;
            push_row(line.trim(), places.len(), &mut columns).map_err(|it| fault(it.into()))?;
            places.push(own - above);
            bytes += line.len();
        }
        let (rows, height) = (places.len(), places.last().map_or(0, |last| last + 1));
        places.push(height);
        above += height;
        let columns = columns.into_iter().map(|it| Some(Arc::new(it) as Arc<dyn Column>)).collect();
        Ok(Typed { rows, columns, lines: places })
    };
    let first = next_batch().map_err(|fault| fault.below(origin.lines_above))?;
    let head = first.head(&names);
    let batches = iter::once(Ok(first)).chain(iter::repeat_with(next_batch));
    let batches = batches.take_while(|batch| !matches!(batch, Ok(Typed { rows: 0, .. })));
    Ok(Input { head, origin, feed: Parsed::feed(batches.map(|batch| batch.map(Grid::Typed))) })
}

fn attribute(declaration: &str) -> Result<Attribute, Message> {
    let (name, kind) = word(declaration, &[' ', '\t', '{'])?;
    let name = name.unwrap_or_default();
    let Some(mut listed) = kind.strip_prefix('{').and_then(|open| open.strip_suffix('}')) else {
        return match kind.eq_ignore_ascii_case("relational") {
            true => Err(message!("relational attributes, such as {}, are not read", quoted(&name))),
            false => Ok(Attribute { name, kind: Type::Unknown, omitted: "0".to_owned() }),
        };
    };
    let mut values = Vec::new();
    while !listed.trim().is_empty() {
        let (value, rest) = word(listed, &[','])?;
        values.extend(value);
        listed = rest.strip_prefix(',').unwrap_or(rest);
    }
    // Basket data declares `{t}` and leaves out the items that a basket lacks.
    let omitted = if values.len() > 1 { values[0].clone() } else { String::new() };
    let is_mark = |value: &String| Mark::of(value).is_some();
    let kind = if values.len() <= 2 && values.iter().all(is_mark) {
        Type::Unknown
    } else {
        Type::Labels(None)
    };
    Ok(Attribute { name, kind, omitted })
}

fn push_row(line: &str, row: usize, columns: &mut [Stored]) -> Result<(), Message> {
    let declared = counted(columns.len(), "attribute");
    let misfit = || message!("this row does not fit the {} that are declared", &declared);
    let sparse = line.strip_prefix('{').map(|open| open.strip_suffix('}').ok_or_else(misfit));
    let (mut rest, mut next) = (sparse.clone().unwrap_or(Ok(line))?.trim(), 0);
    while !rest.is_empty() {
        if sparse.is_some() {
            let (position, value) = rest.split_once([' ', '\t']).ok_or_else(misfit)?;
            (next, rest) = (position.parse().map_err(|_| misfit())?, value);
        }
        let (value, after) = word(rest, &[',', '\t'])?;
        let column = columns.get_mut(next).ok_or_else(misfit)?;
        let entry = value.map_or(Entry::Plain(Cell::Missing), |value| column.text(&value));
        column.set(row, entry);
        (rest, next) = (after.strip_prefix(',').unwrap_or(after).trim_start(), next + 1);
    }
    if sparse.is_none() && next != columns.len() { Err(misfit()) } else { Ok(()) }
}

/// The word that starts `text`, in quotes or up to one of `ends`, and what follows it. A bare `?`
/// is no word.
fn word<'a>(text: &'a str, ends: &[char]) -> Result<(Option<String>, &'a str), Message> {
    let text = text.trim_start();
    let Some(quote) = text.chars().next().filter(|first| matches!(first, '\'' | '"')) else {
        let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
        return Ok(((word.trim() != "?").then(|| word.trim().to_owned()), rest.trim_start()));
    };
    let (mut word, mut chars) = (String::new(), text[1..].chars());
    while let Some(c) = chars.next() {
        match c {
            '\\' => word.extend(chars.next().map(|escaped| match escaped {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            })),
            _ if c == quote => return Ok((Some(word), chars.as_str().trim_start())),
            _ => word.push(c),
        }
    }
    Err(message!("a quote opens here and is never closed"))
}
