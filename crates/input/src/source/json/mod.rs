//! JSON and JSON lines: rows as objects, baskets as lists, or one object from ids to baskets.

mod elements;
mod values;

use std::io::{self, Read};
use std::mem;
use std::sync::Arc;

use cooccur_message::message;

use self::elements::Elements;
use self::values::Keys;
use super::text::{Blocks, line_breaks};
use super::{Feed, Input, Origin, Task, Wanted};
use crate::Problem;
use crate::columns::{Cell, Column, Grid, Records, Stored, Type, Typed};
use crate::error::Fault;
use crate::names::Role;

/// What each element of the text is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// `["tea", "jam"]`
    List,
    /// `{"order": 7, "item": "tea"}`
    Object,
    /// `"7": ["tea", "jam"]`
    Entry,
}

/// Whether a text that starts with `opening` is JSON.
pub(super) fn is_json(opening: &[u8], extension: Option<&str>) -> bool {
    let mut bytes = opening.iter().filter(|byte| !byte.is_ascii_whitespace());
    let is_key = |rest: &mut dyn Iterator<Item = &u8>| {
        rest.skip_while(|&&byte| byte != b'"').nth(1) == Some(&b':')
    };
    match [bytes.next(), bytes.next()] {
        [None, _] => false,
        _ if matches!(extension, Some("json" | "jsonl" | "ndjson")) => true,
        [Some(b'['), Some(b'[')] => true,
        [Some(b'['), Some(b']')] => bytes.next().is_none(),
        [Some(b'['), Some(b'{')] => bytes.next() == Some(&b'"') && is_key(&mut bytes),
        [Some(b'{'), Some(b'"')] => is_key(&mut bytes),
        _ => false,
    }
}

/// Opens a text that starts with `opening`. Its objects may have some of these `names` as keys.
pub(super) fn open(
    mut text: Box<dyn Read + Send>,
    opening: &[u8],
    names: &[&str],
) -> Result<Input, Fault> {
    let (shape, wrapping) = shape(opening, names)?;
    io::copy(&mut text.by_ref().take(wrapping as u64), &mut io::sink())?;
    let (mut blocks, passed) = Blocks::new(text)?;
    let lines_above = line_breaks(&opening[..wrapping]) + passed;
    let mut keys = Keys::of(if shape == Shape::Entry { &["basket", "items"] } else { &[] });
    let mut parser = Parser { shape, is_wrapped: wrapping > 0, is_last: false };
    let mut read_first = || {
        let mut bytes = Vec::new();
        blocks.next(cut, &mut bytes)?;
        parser.is_last = blocks.is_done();
        parser.parse(&bytes, &mut keys)
    };
    let first = read_first().map_err(|fault| fault.below(lines_above))?;
    let mut origin = Origin { lines_above, ..Origin::default() };
    let (head, first) = match first {
        Grid::Text(head) => (head, None),
        Grid::Typed(first) => {
            origin.types = Some(vec![Type::Unknown; keys.names().len()]);
            (first.head(keys.names()), Some(first))
        }
    };
    Ok(Input { head, origin, feed: Box::new(Json { blocks, parser, keys, first }) })
}

/// The shape of the elements, and the number of bytes that open the array or object around them.
fn shape(opening: &[u8], names: &[&str]) -> Result<(Shape, usize), Problem> {
    let next = |from: usize| {
        let at = from + opening.get(from..)?.iter().position(|byte| !byte.is_ascii_whitespace())?;
        Some((opening[at], at + 1))
    };
    let of_array = |inside: usize| match next(inside) {
        Some((b'[', _)) => Some((Shape::List, inside)),
        Some((b'{' | b']', _)) | None => Some((Shape::Object, inside)),
        _ => None,
    };
    let (first, inside) = next(0).unwrap_or_default();
    let mut elements = Elements::of(opening);
    let is_alone = elements.next().is_none_or(|first| next(first.end).is_none());
    if first != b'{' {
        let array = of_array(inside).filter(|_| first == b'[' && is_alone);
        return Ok(array.unwrap_or((Shape::List, 0)));
    }
    let mut key = serde_json::Deserializer::from_slice(&opening[inside..]).into_iter::<String>();
    let name = key.next().and_then(Result::ok).unwrap_or_default();
    let value = next(inside + key.byte_offset()).and_then(|(_, after_colon)| next(after_colon));
    let is_column = Role::of(&name).is_some() || names.contains(&&*name);
    match value.filter(|_| is_alone) {
        Some((b'{', _)) => Err(message!("one object of objects is not read as rows")
            .remedy("write an array of rows, as pandas does with orient=\"records\"")
            .into()),
        Some((b'[', at)) if matches!(next(at), Some((b'[' | b'{', _))) => {
            Ok(of_array(at).expect("just seen"))
        }
        Some((b'[', _)) if !is_column => Ok((Shape::Entry, inside)),
        _ => Ok((Shape::Object, 0)),
    }
}

fn cut(text: &[u8]) -> Option<usize> {
    Some(Elements::of(text).last()?.end)
}

struct Json {
    blocks: Blocks,
    parser: Parser,
    keys: Keys,
    /// The first rows, which were parsed for their keys.
    first: Option<Typed>,
}

impl Feed for Json {
    fn project(&mut self, wanted: &Wanted) {
        self.keys.settle(Arc::new(wanted.clone()));
    }

    fn is_done(&self) -> bool {
        self.first.is_none() && self.blocks.is_done()
    }

    fn next(&mut self, bytes: &mut Vec<u8>) -> Result<Task, Fault> {
        if let Some(first) = self.first.take() {
            return Ok(Task::Ready(Grid::Typed(first)));
        }
        self.blocks.next(cut, bytes)?;
        let parser = Parser { is_last: self.blocks.is_done(), ..self.parser };
        let (bytes, mut keys) = (mem::take(bytes), self.keys.clone());
        Ok(Task::Decode(Box::new(move || parser.parse(&bytes, &mut keys))))
    }
}

#[derive(Clone, Copy)]
struct Parser {
    shape: Shape,
    /// The elements stand in an array or an object, which the last block closes.
    is_wrapped: bool,
    is_last: bool,
}

impl Parser {
    fn parse(self, bytes: &[u8], keys: &mut Keys) -> Result<Grid, Fault> {
        let text = str::from_utf8(bytes).map_err(|error| {
            Fault::at(line_breaks(&bytes[..error.valid_up_to()]), Problem::not_utf8())
        })?;
        let mut columns = Vec::from_iter(keys.names().iter().map(|_| Stored::default()));
        let (mut lists, mut lines, mut counted_to, mut above) = (Stored::default(), vec![], 0, 0);
        let mut elements = Elements::of(bytes);
        for (row, span) in elements.by_ref().enumerate() {
            above += line_breaks(&bytes[mem::replace(&mut counted_to, span.start)..span.start]);
            let parsed = match self.shape {
                Shape::List => values::value(&text[span], row, &mut lists),
                Shape::Object => values::object(&text[span], row, keys, &mut columns),
                Shape::Entry => values::entry(&text[span], row, &mut columns),
            };
            parsed
                .map_err(|error| Fault::at(above + error.line().max(1) as u64 - 1, why(&error)))?;
            lines.push(above);
        }
        self.check_end(text, elements.position())?;
        let rows = lines.len();
        lines.push(above + line_breaks(&bytes[counted_to..]));
        if self.shape == Shape::List {
            return as_rows(&lists, &lines).map(Grid::Text);
        }
        let columns = columns.into_iter().map(|it| Some(Arc::new(it) as Arc<dyn Column>)).collect();
        Ok(Grid::Typed(Typed { rows, columns, lines }))
    }

    /// Checks what follows the last whole element, from `start` on.
    fn check_end(self, text: &str, start: usize) -> Result<(), Fault> {
        let rest = text[start..].trim_end();
        let is_closing = |c: char| c.is_whitespace() || matches!(c, ']' | '}');
        let cause = match (rest.is_empty(), self.is_wrapped && self.is_last) {
            (true, false) => return Ok(()),
            (false, true) if rest.chars().all(is_closing) => return Ok(()),
            (true, true) => "the array is never closed; the file was cut short",
            _ if rest.starts_with(['[', '{']) => "a list or an object is never closed",
            _ => "this is not JSON with a list or an object for each row",
        };
        let at = start.min(text.trim_end().len());
        Err(Fault::at(line_breaks(&text.as_bytes()[..at]), message!("{}", cause)))
    }
}

/// Lists as rows of text, whose layout is then told like that of any file.
fn as_rows(lists: &Stored, lines: &[u64]) -> Result<Records, Fault> {
    let mut records = Records::default();
    let mut counted_to = 0;
    for (row, &[above, below]) in lines.array_windows().enumerate() {
        let no_list = || Fault::at(above, message!("this is not a list of labels, as others are"));
        let Cell::List(items, start, end) = lists.cell(row) else { return Err(no_list()) };
        for item in (start..end).map(|at| items.cell(at as usize)) {
            match item {
                Cell::Unreadable => return Err(no_list()),
                Cell::Text(text) => records.push_text(text),
                other => records.push_cell(other),
            }
        }
        // Rows that share a line are counted as lines of their own.
        records
            .add_breaks((below - mem::replace(&mut counted_to, below)).saturating_sub(1) as usize);
        records.end_row();
    }
    Ok(records)
}

/// The message without its position, which counts from the element and not from the file.
fn why(error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    Problem::malformed(match error.is_data() {
        true => format!("{cause:.300}"),
        false => format!("this is not valid JSON, whose texts have double quotes ({cause:.200})"),
    })
}
