//! Several items in one cell.

use std::borrow::Cow;

use super::trim;
use crate::{Problem, Separator};
use cooccur_message::{message, quoted, setting};

/// What JSON, SQL, Python and R put around a list, other than a tuple.
const BRACKETS: [(&str, &str); 5] =
    [("[", "]"), ("{", "}"), ("frozenset({", "})"), ("c(", ")"), ("list(", ")")];
const EMPTY_LISTS: [&str; 3] = ["set()", "frozenset()", "character(0)"];
const QUOTES: [char; 2] = ['"', '\''];

/// How a cell lists its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum List {
    /// `rope,peg`
    Joined(Separator),
    /// `["rope", "peg"]`, `('rope', 'peg')`, `c("rope", "peg")`, `{rope,peg}` and the like
    Bracketed,
}

impl List {
    /// Calls `found` with each item of `cell`, untrimmed.
    pub(crate) fn split(
        self,
        cell: &str,
        mut found: impl FnMut(&str) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut rest = match (self, inside_brackets(cell)) {
            (Self::Joined(separator), _) => {
                return cell.split(separator.bytes().map(char::from)).try_for_each(found);
            }
            (Self::Bracketed, None) if opens_list(cell) => return Err(broken(cell)),
            (Self::Bracketed, None) => return found(cell),
            (Self::Bracketed, Some(inside)) => trim(inside),
        };
        // NumPy writes its arrays without commas.
        if cell.starts_with('[')
            && rest.bytes().all(|b| b.is_ascii_digit() || b.is_ascii_whitespace())
        {
            return rest.split_ascii_whitespace().try_for_each(found);
        }
        while !rest.is_empty() {
            let (item, after) = first_item(rest).ok_or_else(|| broken(cell))?;
            found(&item)?;
            rest = trim(trim(after).trim_start_matches(','));
        }
        Ok(())
    }
}

/// What lies between the brackets of a list.
pub(crate) fn inside_brackets(cell: &str) -> Option<&str> {
    let inside = |&(open, close): &(&str, &str)| cell.strip_prefix(open)?.strip_suffix(close);
    // `(none)` and `(a) tea, (b)` are labels.
    let is_tuple = |inside: &&str| {
        inside.is_empty()
            || inside.starts_with(QUOTES)
            || (inside.contains(',') && !inside.contains(['(', ')']))
    };
    let empty = || EMPTY_LISTS.contains(&cell).then_some("");
    BRACKETS.iter().find_map(inside).or_else(|| inside(&("(", ")")).filter(is_tuple)).or_else(empty)
}

/// Whether `cell` is a list that starts with an item in quotes, which no label looks like.
pub(crate) fn is_quoted_list(cell: &str) -> bool {
    inside_brackets(cell)
        .is_some_and(|inside| inside.starts_with(QUOTES) || inside.starts_with("np."))
}

fn opens_list(cell: &str) -> bool {
    BRACKETS.iter().any(|(open, _)| cell.starts_with(open))
        || cell.strip_prefix('(').is_some_and(|rest| rest.starts_with(QUOTES))
}

/// The first item of `list`, and the text after it.
fn first_item(list: &str) -> Option<(Cow<'_, str>, &str)> {
    // NumPy writes its scalars as `np.str_('tea')` and `np.int64(7)`.
    if let Some((_, inside)) = list.strip_prefix("np.").and_then(|scalar| scalar.split_once('(')) {
        let end = if inside.starts_with(QUOTES) {
            inside.find(&[&inside[..1], ")"].concat())? + 1
        } else {
            inside.find(')')?
        };
        return Some((first_item(&inside[..end])?.0, &inside[end + 1..]));
    }
    let Some(quote) = list.chars().next().filter(|first| QUOTES.contains(first)) else {
        let (item, rest) = list.split_once(',').unwrap_or((list, ""));
        // Without quotes, these are the missing values of JSON and Python.
        let missing = ["null", "None", "nan"].contains(&trim(item));
        return Some((if missing { "" } else { item }.into(), rest));
    };
    let mut escaped = false;
    let closes = |c: char| {
        !std::mem::replace(&mut escaped, false) && {
            escaped = c == '\\';
            c == quote
        }
    };
    let (literal, rest) = list.split_at(list[1..].find(closes)? + 2);
    let inner = &literal[1..literal.len() - 1];
    if rest.starts_with(|c: char| c != ',' && !c.is_whitespace()) {
        return None;
    }
    if !inner.contains('\\') {
        return Some((inner.into(), rest));
    }
    let item: String = serde_json::from_str(&as_json(inner)).ok()?;
    Some((item.into(), rest))
}

/// The inside of a JSON or Python string, as a JSON string.
fn as_json(inner: &str) -> String {
    let (mut json, mut chars) = (String::from('"'), inner.chars());
    while let Some(c) = chars.next() {
        match (c, if c == '\\' { chars.next() } else { None }) {
            (_, Some('\'')) => json.push('\''),
            (_, Some('x')) => json.push_str("\\u00"),
            (_, Some(escaped)) => json.extend(['\\', escaped]),
            ('"', None) => json.push_str("\\\""),
            (_, None) => json.push(c),
        }
    }
    json + "\""
}

fn broken(cell: &str) -> Problem {
    message!("the list {} has a quote or a bracket that is not closed", quoted(cell))
        .remedy(message!("if cells hold no lists, give {}", setting("list_sep").text("none")))
        .into()
}
