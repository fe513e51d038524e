//! Telling which character separates the cells.

use std::cmp::Reverse;

use cooccur_message::{Choice, setting};
use hashbrown::HashSet;

use super::is_break;
use crate::columns::list::inside_brackets;
use crate::columns::trim;
use crate::names::NameSet;
use crate::tally::most_common;
use crate::{Problem, Separator};

/// In order of precedence: labels and numbers hold commas far more often than tabs.
const CANDIDATES: [Separator; 4] =
    [Separator::TAB, Separator::SEMICOLON, Separator::PIPE, Separator::COMMA];
const SAMPLE_LINES: usize = 1000;
/// Past this many bytes, the sample ends with the line.
const SAMPLE_BYTES: usize = 1 << 15;

/// The separator that a first line such as `sep=;` names for Excel.
pub(super) fn hint(text: &[u8]) -> Option<Separator> {
    let line = text.split(|&byte| is_break(byte)).next()?;
    let (key, value) = line.split_at_checked(4)?;
    let named = str::from_utf8(value.get(..1)?).ok()?.parse().ok();
    // A spreadsheet that saves the file again pads the line with separators.
    named.filter(|_| key.eq_ignore_ascii_case(b"sep=") && value.iter().all(|&b| b == value[0]))
}

/// The separator of `text`, the start of a file with this `extension`, whose header may have
/// some of these `names`.
pub(super) fn detect(
    text: &[u8],
    extension: Option<&str>,
    names: &[&str],
) -> Result<Separator, Problem> {
    let lines = sample(text);
    if let Some(separator) = between_names(&lines, names) {
        return Ok(separator);
    }
    let is_list = |line: &Line| str::from_utf8(line.text).ok().and_then(inside_brackets).is_some();
    if !lines.is_empty() && lines.iter().all(is_list) {
        return Ok(Separator::NONE);
    }
    let has_colons =
        |line: &Line| line.counts == [0; 4] && memchr::memmem::find(line.text, b"::").is_some();
    if !lines.is_empty() && lines.iter().all(has_colons) {
        return Err(either(Separator(b':'), Separator::NONE));
    }
    let mut uses: Vec<Use> = (0..CANDIDATES.len()).map(|at| Use::of(at, &lines)).collect();
    uses.sort_by_key(|found| Reverse((found.lines, found.regular)));
    let (best, second) = (&uses[0], &uses[1]);
    let spaced = || lines.iter().filter(|line| line.text.iter().any(u8::is_ascii_whitespace));
    let has_tabs = uses.iter().any(|found| found.separator == Separator::TAB && found.lines > 0);
    match extension {
        Some("dat") if best.lines <= spaced().count() => Ok(Separator::SPACE),
        Some("tsv" | "tab") if has_tabs || best.lines == 0 => Ok(Separator::TAB),
        Some("tsv" | "tab") => Err(either(Separator::TAB, best.separator)),
        _ if best.lines == 0 && spaced().count() == 0 => Ok(Separator::COMMA),
        _ if best.lines == 0 => spaces_or_none(&lines, extension == Some("csv")),
        _ if best.lines == second.lines && !outranks(best, second, &lines) => {
            Err(either(best.separator, second.separator))
        }
        _ if best.regular || 2 * second.lines <= best.lines => Ok(best.separator),
        _ => Err(either(best.separator, second.separator)),
    }
}

/// The candidate that sets apart the most of `names` in a line, if one alone does.
fn between_names(lines: &[Line], names: &[&str]) -> Option<Separator> {
    const LINES_LOOKED_AT: usize = 30;
    let wanted = NameSet::new(names);
    let names_in = |line: &Line, separator: Separator| {
        let cells = line.text.split(|&byte| byte == separator.0).flat_map(str::from_utf8);
        cells.filter_map(|cell| wanted.get(trim(cell).trim_matches('"'))).count()
    };
    let top = || lines.iter().take(if names.is_empty() { 0 } else { LINES_LOOKED_AT });
    // Names may hold spaces, so those only separate the names that R puts in quotes.
    let spaced = top()
        .filter(|line| line.text.starts_with(b"\""))
        .map(|line| names_in(line, Separator::SPACE));
    let mut found =
        Vec::from(CANDIDATES.map(|it| (top().map(|line| names_in(line, it)).max(), it)));
    found.push((spaced.max().filter(|&names| names >= 2), Separator::SPACE));
    found.sort_by_key(|&(names, _)| Reverse(names));
    (found[0].0 > found[1].0).then_some(found[0].1)
}

/// Whether `best` is the separator though `second` is on as many lines: labels hardly hold tabs,
/// and a comma before a space or a digit is likely to belong to a label or a number.
fn outranks(best: &Use, second: &Use, lines: &[Line]) -> bool {
    let is_inner = |pair: &[u8; 2]| pair[0] != b',' || pair[1] == b' ' || pair[1].is_ascii_digit();
    let commas_are_inner = lines.iter().flat_map(|line| line.text.array_windows()).all(is_inner);
    best.separator == Separator::TAB || (second.separator == Separator::COMMA && commas_are_inner)
}

/// A row that is not blank, and how often it has each candidate outside quotes.
struct Line<'a> {
    text: &'a [u8],
    counts: [usize; CANDIDATES.len()],
}

fn sample(text: &[u8]) -> Vec<Line<'_>> {
    let (mut lines, mut counts, mut start) = (Vec::new(), [0; CANDIDATES.len()], 0);
    let (mut quoted, mut may_open) = (false, true);
    for (at, &byte) in text.iter().chain(b"\n").enumerate() {
        if byte == b'"' && (quoted || may_open) {
            // A quote right after a closing one opens again: the two stand for one.
            (quoted, may_open) = (!quoted, true);
        } else if quoted {
        } else if is_break(byte) {
            let line = Line { text: text[start..at].trim_ascii(), counts };
            lines.extend((!line.text.is_empty()).then_some(line));
            (counts, start, may_open) = (Default::default(), at + 1, true);
            if lines.len() == SAMPLE_LINES || (at > SAMPLE_BYTES && lines.len() > 20) {
                break;
            }
        } else if let Some(found) = CANDIDATES.iter().position(|candidate| candidate.0 == byte) {
            counts[found] += 1;
            may_open = true;
        } else {
            may_open &= byte == b' ';
        }
    }
    lines
}

/// How a candidate is used.
struct Use {
    separator: Separator,
    /// The number of lines that have it.
    lines: usize,
    /// Most lines have it equally often, as those of a table do.
    regular: bool,
}

impl Use {
    fn of(candidate: usize, lines: &[Line]) -> Self {
        let counts = || lines.iter().map(|line| line.counts[candidate]).filter(|&count| count > 0);
        let alike = most_common(counts()).map_or(0, |(_, lines)| lines);
        let regular = 10 * alike >= 7 * lines.len();
        Self { separator: CANDIDATES[candidate], lines: counts().count(), regular }
    }
}

/// With only spaces to go by, `1 5 9` is three items and `whole milk` is one.
fn spaces_or_none(lines: &[Line], is_csv: bool) -> Result<Separator, Problem> {
    let distinct: HashSet<&[u8]> = lines.iter().map(|line| line.text).collect();
    if distinct.iter().all(|line| {
        matches!(line, [b'"', inner @ .., b'"'] if !inner.contains(&b'"')) || !line.contains(&b' ')
    }) {
        return Ok(Separator::COMMA);
    }
    let words = distinct.iter().flat_map(|line| line.split(|&byte| byte == b' '));
    let words: Vec<&[u8]> = words.filter(|word| !word.is_empty()).collect();
    let all_codes = words.iter().all(|word| word.iter().any(u8::is_ascii_digit));
    let recombine = 2 * words.len() >= 3 * words.iter().collect::<HashSet<_>>().len();
    let is_table = distinct.len() >= 3 && distinct.iter().all(|line| line.contains(&b' '));
    match (is_csv, recombine) {
        _ if all_codes => Ok(Separator::SPACE),
        (false, true) => Ok(Separator::SPACE),
        (true, false) if !is_table => Ok(Separator::COMMA),
        _ => Err(Problem::ambiguous(
            "only spaces could separate the items",
            [
                choice(Separator::SPACE, "each word is an item"),
                choice(Separator::NONE, "each line is one item"),
            ],
        )),
    }
}

fn either(one: Separator, other: Separator) -> Problem {
    let choices = [one, other].map(|separator| choice(separator, "separates the cells"));
    Problem::ambiguous(format!("the separator could be {one} or {other}"), choices)
}

fn choice(separator: Separator, effect: &str) -> Choice {
    Choice::new([setting("sep").text(separator)], effect)
}
