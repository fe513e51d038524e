//! Saved patterns in JSON and JSONL.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use cooccur_patterns::{Control, Kind};
use serde::Deserialize;
use serde::de::{self, Deserializer, Visitor};

use super::blocks::{self, Block, Cutter};
use super::numbers::Numbers;
use super::part::{Fault, ONLY_FOR_EXPORT, Part, Wanted};

/// No string holds a line break, so a brace at the start of a line begins an object.
const CUTTER: Cutter = Cutter {
    cut: |text| memchr::memmem::rfind(text, b"\n{").map(|at| at + 1),
    limit_mib: 256,
    remedy: "start each object on a line of its own",
};

pub(super) fn read(
    input: impl Read,
    is_array: bool,
    wanted: Wanted,
    control: &Control,
) -> Result<Vec<Part>, Fault> {
    blocks::parse(input, &CUTTER, control, |block| parse(block, is_array, wanted))
}

fn parse(block: &Block<'_>, is_array: bool, wanted: Wanted) -> Result<Part, Fault> {
    let mut part = Part::new(wanted);
    let mut rest = block.text;
    if is_array && block.is_first {
        rest = rest.trim_start().strip_prefix('[').unwrap_or(rest);
    }
    loop {
        rest = rest.trim_start_matches([' ', '\t', '\r', '\n', ',']);
        let start = block.text.len() - rest.len();
        let must_close = is_array && block.is_last;
        if rest.is_empty() && must_close {
            let end = block.line_at(block.text.trim_end().len());
            return Err(Fault::new(end, "the array is never closed; the file was cut short"));
        }
        if rest.is_empty() || (must_close && rest.trim_end() == "]") {
            return Ok(part);
        }
        let mut objects = serde_json::Deserializer::from_str(rest).into_iter::<Row<'_>>();
        let row = objects.next().expect("more than white space is left").map_err(|error| {
            let line = block.line_at(start).map(|first| first + error.line().max(1) as u64 - 1);
            Fault::new(line, explain(&error))
        })?;
        part.first_line = part.first_line.or_else(|| block.line_at(start));
        row.add_to(&mut part).map_err(|message| Fault::new(block.line_at(start), message))?;
        rest = &rest[objects.byte_offset()..];
    }
}

/// The message without its position, which counts from the object and not from the file.
fn explain(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return "an object is never closed; the file was cut short".to_owned();
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    format!("{}{cause:.200}", if error.is_syntax() { "this is not valid JSON: " } else { "" })
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object for a rule or an itemset")]
struct Row<'a> {
    #[serde(borrow)]
    items: Option<Vec<Label<'a>>>,
    lhs: Option<Vec<Label<'a>>>,
    rhs: Option<Vec<Label<'a>>>,
    count: Number,
    lhs_count: Number,
    rhs_count: Number,
    baskets: Number,
    expected: Number,
    precision: Number,
    customers: Number,
    holds: Number,
    support: Number,
    confidence: Number,
    lift: Number,
}

#[derive(Deserialize)]
struct Label<'a>(#[serde(borrow)] Cow<'a, str>);

impl Row<'_> {
    fn add_to(self, part: &mut Part) -> Result<(), String> {
        let (kind, sides) = match (self.lhs, self.rhs, self.items) {
            (lhs @ Some(_), rhs @ Some(_), _) => (Kind::Rules, [lhs, rhs]),
            (_, _, items @ Some(_)) => (Kind::Itemsets, [items, None]),
            _ => return Err(ONLY_FOR_EXPORT.to_owned()),
        };
        for side in sides.into_iter().flatten() {
            side.iter().for_each(|label| part.push_label(&label.0));
            part.end_side();
        }
        let Self { count, lhs_count, rhs_count, baskets, expected, precision, .. } = self;
        let stored =
            [count, lhs_count, rhs_count, baskets, expected, precision, self.customers, self.holds]
                .map(|it| it.0);
        let telling = [self.support, self.confidence, self.lift].map(|it| it.0);
        part.end_row(kind, &Numbers { stored, telling })
    }
}

/// A number if the key is there: `null` is undefined, and `"Infinity"` is infinite.
#[derive(Clone, Copy, Default)]
struct Number(Option<f64>);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NumberVisitor).map(|value| Self(Some(value)))
    }
}

struct NumberVisitor;

impl Visitor<'_> for NumberVisitor {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number")
    }

    fn visit_f64<E>(self, value: f64) -> Result<f64, E> {
        Ok(value)
    }

    fn visit_u64<E>(self, value: u64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_i64<E>(self, value: i64) -> Result<f64, E> {
        Ok(value as f64)
    }

    fn visit_bool<E>(self, value: bool) -> Result<f64, E> {
        Ok(value.into())
    }

    fn visit_unit<E>(self) -> Result<f64, E> {
        Ok(f64::NAN)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
        text.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
