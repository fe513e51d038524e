//! The parameter file: keys, each with its value on the next line.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use cooccur_scarf::Scarf;

use super::column;
use cooccur_input::{Problem, ReadError, Source};
use cooccur_message::quoted;

const KEYS: [&str; 17] = [
    "table",
    "output",
    "xml_output",
    "nthreads",
    "pattern",
    "rulecount",
    "min_universe",
    "min_lhs_support",
    "min_rhs_support",
    "min_support",
    "min_confidence",
    "min_lift",
    "min_leverage",
    "max_pvalue",
    "max_evalue",
    "simpl_param",
    "column",
];

/// What a parameter file asks for. Its paths are resolved against the file's folder.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameters {
    /// `table`
    pub table: Source,
    /// `output`: where the text goes.
    pub output: Option<PathBuf>,
    /// `xml_output`
    pub xml_output: Option<PathBuf>,
    /// `nthreads`, unless that is 0.
    pub threads: Option<NonZeroUsize>,
    /// The search. Its columns are as the file gives them, such as `#2`.
    pub settings: Scarf,
    pub(crate) file: String,
    /// Each key in turn, with the line of its value.
    lines: Vec<(&'static str, u64)>,
}

impl Parameters {
    /// Reads a parameter file, which is UTF-8 unless an `encoding` is named.
    pub fn read(source: &Source, encoding: Option<&str>) -> Result<Self, ReadError> {
        let mut parameters = Self {
            table: Source::Stdin,
            output: None,
            xml_output: None,
            threads: None,
            // Stands in until the file's own pattern is read, so that each value can be checked.
            settings: Scarf::new([1], []),
            file: source.to_string(),
            lines: Vec::new(),
        };
        let folder = match source {
            Source::File(path) => path.parent().unwrap_or(Path::new("")),
            _ => Path::new(""),
        };
        let text = source.short_text(encoding)?;
        let lines = (1..).zip(text.split('\n').map(str::trim));
        let mut lines = lines.filter(|(_, text)| !text.is_empty());
        while let Some((line, word)) = lines.next() {
            let key = parameters.new_key(word).map_err(|it| parameters.error(Some(line), it))?;
            let is_value = |&(at, text): &(u64, &str)| at == line + 1 || key_of(text).is_none();
            let Some((line, value)) = lines.next().filter(is_value) else {
                let reason = format!("`{key}` needs its value on the next line");
                return Err(parameters.error(Some(line), reason));
            };
            parameters.lines.push((key, line));
            let set = parameters.set(key, value, folder);
            set.map_err(|reason| parameters.error(Some(line), reason))?;
        }
        let is_missing = |key: &&str| parameters.lines_of(key).next().is_none();
        match ["table", "pattern", "column"].into_iter().find(is_missing) {
            Some(key) => Err(parameters.error(
                None,
                format!("the key `{key}` is missing; add it, with its value on the next line"),
            )),
            None => Ok(parameters),
        }
    }

    fn new_key(&self, word: &str) -> Result<&'static str, String> {
        let Some(key) = key_of(word) else { return Err(unknown_key(word)) };
        match self.lines_of(key).next().filter(|_| key != "column") {
            Some(line) => Err(format!("`{key}` already has a value on line {line}; remove one")),
            None => Ok(key),
        }
    }

    fn set(&mut self, key: &str, value: &str, folder: &Path) -> Result<(), String> {
        let path = || if value == "-" { value.into() } else { folder.join(value) };
        let real = || match value.replace(',', ".").parse() {
            Ok(number) => Ok(number),
            Err(_) => Err(format!("`{key}` must be a number, not {}", quoted(value))),
        };
        let Scarf { pattern, attributes, thresholds, max_evalue, rule_count, simplify, .. } =
            &mut self.settings;
        match key {
            "table" => self.table = Source::new(path()),
            "output" => self.output = Some(path()),
            "xml_output" => self.xml_output = Some(path()),
            "nthreads" => self.threads = NonZeroUsize::new(whole(key, value)?),
            "pattern" => {
                let sizes = value.split_whitespace().map(str::parse).collect::<Result<_, _>>();
                *pattern = sizes.map_err(|_| {
                    format!("{} is no pattern; give numbers such as `1 2`", quoted(value))
                })?;
            }
            "rulecount" => *rule_count = whole(key, value)?,
            "min_universe" => thresholds.min_universe = whole(key, value)?,
            "min_lhs_support" => thresholds.min_lhs_support = whole(key, value)?,
            "min_rhs_support" => thresholds.min_rhs_support = whole(key, value)?,
            "min_support" => thresholds.min_support = whole(key, value)?,
            "min_confidence" => thresholds.min_confidence = real()?,
            "min_lift" => thresholds.min_lift = real()?,
            "min_leverage" => thresholds.min_leverage = real()?,
            "max_pvalue" => thresholds.max_p_value = real()?,
            "max_evalue" => *max_evalue = Some(real()?),
            "simpl_param" => *simplify = Some(real()?),
            _ => attributes.push(column::parse(value)?),
        }
        let checked = self.settings.check_ranges();
        checked.map_err(|error| format!("`{key}` cannot be {}: {error}", quoted(value)))
    }

    /// The lines of the values of a key.
    pub(crate) fn lines_of(&self, key: &str) -> impl Iterator<Item = u64> {
        self.lines.iter().filter(move |(other, _)| *other == key).map(|&(_, line)| line)
    }

    pub(crate) fn error(&self, line: Option<u64>, reason: impl ToString) -> ReadError {
        ReadError::new(&self.file, line, Problem::malformed(reason.to_string()))
    }
}

fn key_of(word: &str) -> Option<&'static str> {
    KEYS.into_iter().find(|key| key.eq_ignore_ascii_case(word))
}

fn unknown_key(word: &str) -> String {
    let likeness = |key: &&str| (strsim::jaro(key, &word.to_lowercase()) * 100.0) as u32;
    let nearest = || KEYS.into_iter().max_by_key(likeness).filter(|key| likeness(key) >= 85);
    let hint = match word.split([' ', '\t', '=', ':']).next().and_then(key_of) {
        Some(key) => format!("put `{key}` alone on its line, and its value on the next"),
        None if word.len() < 40
            && let Some(key) = nearest() =>
        {
            format!("did you mean `{key}`?")
        }
        None => format!("the keys of a parameter file are {}", KEYS.join(", ")),
    };
    format!("{} is no key; {hint}", quoted(word))
}

fn whole<T: FromStr>(key: &str, value: &str) -> Result<T, String> {
    let reason =
        || format!("`{key}` is a count, and must be a whole number, not {}", quoted(value));
    value.parse().map_err(|_| reason())
}
