//! How the text formats spell a row.

use std::borrow::Cow;
use std::io::{self, Write};

use cooccur_patterns::{Value, ValueType};
use cooccur_transactions::{Dictionary, Item};

use super::buffer::{Buffer, Piece};
use super::{Format, Heading};
use cooccur_patterns::saved;

/// All the text of a file that does not depend on the row: the header, each label as it stands in
/// a list, and the punctuation between cells.
#[derive(Debug)]
pub(crate) struct Template {
    format: Format,
    header: String,
    /// What stands before the first cell, and after each cell. It includes the brackets of lists.
    joints: Vec<Buffer>,
    /// What is shown of each item and then any ids, end to end, each followed by the one byte that
    /// separates the items of a list.
    labels: Buffer,
    label_bounds: Vec<usize>,
    /// The place of the first id among them.
    first_id: Item,
}

impl Template {
    /// `format` is CSV, TSV, JSON or JSONL, or else FIMI with the items and the count as `fields`.
    pub(crate) fn new(format: Format, fields: &[Heading<'_>], dictionary: &Dictionary) -> Self {
        let names: Vec<Cow<'_, str>> = fields.iter().map(|field| delimited(field.name)).collect();
        let header = match format {
            Format::Csv => names.join(",") + "\n",
            Format::Tsv => names.join("\t") + "\n",
            Format::Json => "[".to_owned(),
            _ => String::new(),
        };
        let (mut labels, mut label_bounds) = (Buffer::default(), vec![0]);
        // FIMI has no room for both, and is read by programs.
        let has_both = dictionary.has_names() && format != Format::Fimi;
        let names = dictionary.all_shown().iter().filter(|_| has_both);
        for label in names.chain(dictionary.labels().iter()) {
            put_listed(format, label, &mut labels);
            label_bounds.push(labels.len());
        }
        let joints = joints(format, fields).iter().map(|joint| joint.as_str().into()).collect();
        let first_id = if has_both { dictionary.len() as Item } else { 0 };
        Self { format, header, joints, labels, label_bounds, first_id }
    }

    /// What stands before the first cell of a row.
    #[inline]
    pub(crate) fn row_start(&self) -> Piece<'_> {
        self.joints[0].whole()
    }

    /// Appends what follows the cell at `position`.
    #[inline(always)]
    pub(crate) fn put_joint(&self, position: usize, text: &mut Buffer) {
        text.put::<16>(self.joints[position + 1].whole());
    }

    /// A label of a list, and the separator after it.
    #[inline(always)]
    pub(crate) fn label(&self, item: Item) -> Piece<'_> {
        let bounds = &self.label_bounds[item as usize..item as usize + 2];
        self.labels.piece(bounds[0], bounds[1])
    }

    /// Replaces `line` with the start of a row and some labels, each with its separator.
    #[inline(always)]
    pub(crate) fn start_line(&self, items: &[Item], line: &mut Buffer) {
        line.rewind(0);
        line.put::<16>(self.row_start());
        items.iter().for_each(|&item| line.put::<32>(self.label(item)));
    }

    /// Adds a label to the first `len` bytes of a line, and returns the new length.
    #[inline(always)]
    pub(crate) fn extend_line(&self, line: &mut Buffer, len: usize, item: Item) -> usize {
        line.rewind(len);
        line.put::<32>(self.label(item));
        line.len()
    }

    /// Appends a list of labels, without brackets.
    #[inline(always)]
    pub(crate) fn put_list(&self, items: &[Item], text: &mut Buffer) {
        self.put_list_from(0, items, text);
    }

    #[inline(always)]
    fn put_list_from(&self, first: Item, items: &[Item], text: &mut Buffer) {
        items.iter().for_each(|&item| text.put::<32>(self.label(first + item)));
        text.rewind(text.len() - usize::from(!items.is_empty()));
    }

    #[inline(always)]
    pub(crate) fn put_value(&self, value: Value<'_>, text: &mut Buffer) {
        match value {
            // Most cells of a matrix. A call, and a copy of unknown length, would take far longer.
            Value::Integer(digit @ 0..10) => text.put_byte(b'0' + digit as u8),
            _ => self.put_any_value(value, text),
        }
    }

    fn put_any_value(&self, value: Value<'_>, text: &mut Buffer) {
        match value {
            Value::Items(items) => self.put_list(items, text),
            Value::Ids(items) => self.put_list_from(self.first_id, items, text),
            Value::Integer(number) => text.put_str(itoa::Buffer::new().format(number)),
            Value::Boolean(truth) => text.put_str(if truth { "true" } else { "false" }),
            Value::Real(number) if number.is_finite() || !self.is_json() => {
                text.put_str(zmij::Buffer::new().format(number));
            }
            Value::Real(number) if number.is_nan() => text.put_str("null"),
            Value::Real(number) if number > 0.0 => text.put_str("\"Infinity\""),
            Value::Real(_) => text.put_str("\"-Infinity\""),
        }
    }

    /// Appends a cell that is one label or id.
    pub(crate) fn put_text(&self, cell: &str, text: &mut Buffer) {
        if self.is_json() {
            return text.put_str(&json_string(cell));
        }
        text.put_str(&delimited(cell));
    }

    fn is_json(&self) -> bool {
        matches!(self.format, Format::Json | Format::Jsonl)
    }
}

/// Text as one cell of CSV or TSV.
fn delimited(cell: &str) -> Cow<'_, str> {
    // A spreadsheet would compute such a cell. An apostrophe gets one too, so that taking the
    // first apostrophe off always restores the text.
    let guard = if cell.starts_with(['=', '+', '-', '@', '\t', '\r', '\'']) { "'" } else { "" };
    if cell.bytes().any(|byte| matches!(byte, b',' | b';' | b'\t' | b'"' | b'\r' | b'\n')) {
        format!("\"{guard}{}\"", cell.replace('"', "\"\"")).into()
    } else if guard.is_empty() {
        cell.into()
    } else {
        format!("{guard}{cell}").into()
    }
}

fn joints(format: Format, fields: &[Heading<'_>]) -> Vec<String> {
    let (start, between, [open, close], end) = match format {
        Format::Csv => ("", ",", ["\"{", "}\""], "\n"),
        Format::Tsv => ("", "\t", ["{", "}"], "\n"),
        Format::Json => (",\n{", ",", ["[", "]"], "}"),
        Format::Jsonl => ("{", ",", ["[", "]"], "}\n"),
        _ => ("", " (", ["", ""], ")\n"),
    };
    let mut joints = Vec::new();
    let mut joint = start.to_owned();
    for (position, field) in fields.iter().enumerate() {
        let is_list = field.value_type.is_some_and(ValueType::is_list);
        if matches!(format, Format::Json | Format::Jsonl) {
            joint += &(json_string(field.name) + ":");
        }
        joints.push(joint + if is_list { open } else { "" });
        let next = if position + 1 < fields.len() { between } else { end };
        joint = [if is_list { close } else { "" }, next].concat();
    }
    joints.push(joint);
    joints
}

fn put_listed(format: Format, label: &str, text: &mut Buffer) {
    let breaks_fimi = |c: char| c.is_whitespace() || c.is_control() || "\"()".contains(c);
    match format {
        Format::Csv if label.contains('"') => {
            text.put_str(&saved::escape(label).replace('"', "\"\""));
        }
        Format::Csv | Format::Tsv => text.put_str(&saved::escape(label)),
        Format::Fimi if !label.is_empty() && !label.contains(breaks_fimi) => text.put_str(label),
        _ => text.put_str(&json_string(label)),
    }
    text.put_str(if format == Format::Fimi { " " } else { "," });
}

pub(crate) fn json_string(text: &str) -> String {
    serde_json::to_string(text).expect("any text is a JSON string")
}

/// A text file between its header and its end.
#[derive(Debug)]
pub(crate) struct TextFile<W> {
    out: W,
    is_json_array: bool,
    /// Held back until the first row, so that a search that fails at once prints nothing.
    header: Option<String>,
}

impl<W: Write> TextFile<W> {
    pub(crate) fn new(template: &Template, out: W) -> Self {
        let is_json_array = template.format == Format::Json;
        Self { out, is_json_array, header: Some(template.header.clone()) }
    }

    /// Writes whole rows, and empties `rows`.
    pub(crate) fn append(&mut self, rows: &mut Buffer) -> io::Result<()> {
        let mut text = rows.text();
        if let Some(header) = self.header.take_if(|_| !text.is_empty()) {
            self.out.write_all(header.as_bytes())?;
            // Every row of an array starts with a comma, which the first must lose.
            text = &text[usize::from(self.is_json_array)..];
        }
        self.out.write_all(text)?;
        rows.rewind(0);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> io::Result<W> {
        self.out.write_all(self.header.unwrap_or_default().as_bytes())?;
        self.out.write_all(if self.is_json_array { b"\n]\n" } else { b"" })?;
        Ok(self.out)
    }
}
