//! A list of labels in one cell: `{tea,whole milk}`.
//!
//! The braces keep a spreadsheet from taking a label for a formula, a number or a date.

use std::borrow::Cow;

/// A label as it stands in a list: on one line, and safe from trimming.
pub(crate) fn escape(label: &str) -> Cow<'_, str> {
    let is_special = |c: char| c == ',' || c == '\\' || c.is_control();
    if label.is_empty() {
        return r"\u{}".into();
    }
    if !label.contains(is_special) && label.trim() == label {
        return label.into();
    }
    let mut escaped = String::new();
    for (at, c) in label.char_indices() {
        let is_at_edge = at == 0 || at + c.len_utf8() == label.len();
        match c {
            ',' => escaped.push_str(r"\,"),
            '\\' | '\n' | '\r' | '\t' => escaped.extend(c.escape_default()),
            _ if c.is_control() || (is_at_edge && c.is_whitespace()) => {
                escaped.extend(c.escape_unicode());
            }
            _ => escaped.push(c),
        }
    }
    escaped.into()
}
