//! Choosing columns by name or pattern.

use std::collections::{BTreeSet, HashMap};

use wildmatch::WildMatch;

use serde::{Deserialize, Serialize};

use crate::TableError;

/// The column that a predicate was made from: its name up to the first `=`.
pub fn group_of(predicate: &str) -> &str {
    predicate.split_once('=').map_or(predicate, |(group, _)| group)
}

/// `name` with each run of the characters that structure a condition replaced by one `_`.
pub(crate) fn plain(name: &str) -> String {
    let (mut plain, mut in_run) = (String::with_capacity(name.len()), false);
    for character in name.chars() {
        let structures = ",={}".contains(character);
        if !(structures && in_run) {
            plain.push(if structures { '_' } else { character });
        }
        in_run = structures;
    }
    plain
}

/// A choice of columns, by names and patterns that apply in order.
///
/// `*` stands for any text and `?` for one character. A name also chooses the predicates made from
/// that column, as `size` does `size=S`. A leading `!` removes columns, from all of them if it
/// comes first. Letter case counts only where it tells columns apart.
///
/// ```
/// use cooccur_table::Select;
///
/// let names = ["leaf width", "leaf length", "kind=oak", "kind=elm"];
/// assert_eq!(Select::of(["Leaf*"]).positions(&names)?, [0, 1]);
/// assert_eq!(Select::of(["!kind", "kind=elm"]).positions(&names)?, [0, 1, 3]);
/// assert!(Select::of(["bark"]).positions(&names).is_err());
/// # Ok::<(), cooccur_table::TableError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Select {
    /// Every column.
    #[default]
    All,
    /// The columns that these patterns choose; none if there is no pattern.
    Matching(Vec<String>),
    /// The columns with exactly these names.
    Exactly(Vec<String>),
}

impl Select {
    /// No column.
    pub const NONE: Self = Self::Matching(Vec::new());

    /// The columns that these patterns choose.
    pub fn of(patterns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self::Matching(patterns.into_iter().map(Into::into).collect())
    }

    /// Whether it starts from all columns, and so names none that it wants.
    pub fn starts_from_all(&self) -> bool {
        match self {
            Self::All => true,
            Self::Matching(patterns) => patterns.first().is_some_and(|it| it.starts_with('!')),
            Self::Exactly(_) => false,
        }
    }

    /// The positions of the chosen `names`, ascending. A pattern that matches none is an error.
    pub fn positions(&self, names: &[&str]) -> Result<Vec<usize>, TableError> {
        let patterns = match self {
            Self::All => return Ok((0..names.len()).collect()),
            Self::Exactly(wanted) => return exactly(wanted, names),
            Self::Matching(patterns) => patterns,
        };
        let mut chosen = Vec::new();
        for pattern in patterns {
            let removed = pattern.strip_prefix('!').filter(|_| !names.contains(&pattern.as_str()));
            chosen.resize(names.len(), removed.is_some());
            for position in matching(removed.unwrap_or(pattern), names)? {
                chosen[position] = removed.is_none();
            }
        }
        Ok((0..chosen.len()).filter(|&position| chosen[position]).collect())
    }
}

fn exactly(wanted: &[String], names: &[&str]) -> Result<Vec<usize>, TableError> {
    let positions: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
    let unknown = |name| TableError::unknown_column(name, names.iter().copied());
    let position = |name| positions.get(name).copied().ok_or_else(|| unknown(name));
    let found: Result<BTreeSet<usize>, _> =
        wanted.iter().map(String::as_str).map(position).collect();
    found.map(Vec::from_iter)
}

fn matching(pattern: &str, names: &[&str]) -> Result<Vec<usize>, TableError> {
    // Partitioning replaces some characters, which the user need not know.
    let group = plain(pattern);
    let (exact, loose) = (WildMatch::new(pattern), WildMatch::new_case_insensitive(pattern));
    let tests: [&dyn Fn(&str) -> bool; 3] = [
        &|name| name == pattern || group_of(name) == group,
        &|name| exact.matches(name) || exact.matches(group_of(name)),
        &|name| loose.matches(name) || loose.matches(group_of(name)),
    ];
    (tests.iter())
        .map(|test| Vec::from_iter((0..names.len()).filter(|&position| test(names[position]))))
        .find(|found| !found.is_empty())
        .ok_or_else(|| {
            let shown = |&name| if pattern.contains('=') { name } else { group_of(name) };
            let mut names: Vec<&str> = names.iter().map(shown).collect();
            names.dedup();
            TableError::unknown_column(pattern, names)
        })
}
