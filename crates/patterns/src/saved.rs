//! What the writers and the readers of saved patterns agree on.
//!
//! In CSV and TSV, a list of labels is one cell: `{tea,whole milk}`. The braces keep a spreadsheet
//! from taking a label for a formula, a number or a date.

use std::borrow::Cow;

/// The key in a Parquet file's metadata under which [`VERSION`] stands.
pub const VERSION_KEY: &str = "cooccur.format_version";
/// The version of the format.
pub const VERSION: &str = "1";

/// A label as it stands in a list: on one line, and safe from trimming.
pub fn escape(label: &str) -> Cow<'_, str> {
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

/// Visits the labels between the braces of a list. The error completes "the list …".
#[inline]
pub fn split(mut rest: &str, mut visit: impl FnMut(&str)) -> Result<(), &'static str> {
    while !rest.is_empty() {
        let (end, has_escapes) = label_end(rest.as_bytes());
        match rest[..end].trim() {
            "" => {}
            label if has_escapes => visit(&unescape(label).ok_or(BAD_ESCAPE)?),
            label => visit(label),
        }
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    Ok(())
}

const BAD_ESCAPE: &str = r"has a stray backslash; write \\ for one in a label";

/// The position of the first comma that no backslash protects, and whether one came before it.
#[inline]
fn label_end(list: &[u8]) -> (usize, bool) {
    let (mut at, mut has_escapes) = (0, false);
    while let Some(&byte) = list.get(at).filter(|&&byte| byte != b',') {
        has_escapes |= byte == b'\\';
        at += if byte == b'\\' { 2 } else { 1 };
    }
    (at.min(list.len()), has_escapes)
}

fn unescape(mut escaped: &str) -> Option<String> {
    let mut label = String::new();
    while let Some((plain, after)) = escaped.split_once('\\') {
        label.push_str(plain);
        let (code, rest) = after.split_at_checked(1)?;
        escaped = rest;
        match code {
            "," | "\\" => label.push_str(code),
            "n" => label.push('\n'),
            "r" => label.push('\r'),
            "t" => label.push('\t'),
            "u" => {
                let (digits, rest) = rest.strip_prefix('{')?.split_once('}')?;
                if !digits.is_empty() {
                    label.push(char::from_u32(u32::from_str_radix(digits, 16).ok()?)?);
                }
                escaped = rest;
            }
            _ => return None,
        }
    }
    Some(label + escaped)
}
