//! The words for true, false and missing, in any letter case.

/// How programs write true and false. These are Booleans wherever they stand.
const BOOLEANS: [[&str; 2]; 4] =
    [["true", "false"], ["t", "f"], ["wahr", "falsch"], ["vrai", "faux"]];
/// How people write yes and no. Beside other categories, these are labels.
const ANSWERS: [[&str; 2]; 9] = [
    ["yes", "no"],
    ["y", "n"],
    ["ja", "nein"],
    ["oui", "non"],
    ["sí", "no"],
    ["sim", "não"],
    ["x", "-"],
    ["✓", "–"],
    ["✔", "—"],
];
/// Beside one of these, an empty cell says no.
const TICKS: [&str; 3] = ["x", "✓", "✔"];
/// How R, pandas, Weka, SAS, SQL and Excel write a missing value.
const MISSING: [&str; 10] = ["", "na", "nan", "nat", "n/a", "#n/a", "<na>", "null", "none", "?"];
/// What a spreadsheet shows for a formula that failed.
const FAILURES: [&str; 7] = ["#ref!", "#value!", "#name?", "#div/0!", "#num!", "#null!", "#spill!"];

/// The spellings of true and of false that programs write, in pairs.
pub fn booleans() -> impl Iterator<Item = [&'static str; 2]> + Clone {
    BOOLEANS.into_iter()
}

/// What `cell` says, if it is a word for true or false, yes or no.
///
/// ```
/// use cooccur_table::words::truth;
///
/// assert_eq!(["TRUE", "nein", "tea"].map(truth), [Some(true), Some(false), None]);
/// ```
pub fn truth(cell: &str) -> Option<bool> {
    let mut pairs = BOOLEANS.iter().chain(&ANSWERS);
    pairs.find_map(|pair| Some(pair.iter().position(|word| word.eq_ignore_ascii_case(cell))? == 0))
}

/// Whether `cell` is a tick, beside which an empty cell says no.
pub fn is_tick(cell: &str) -> bool {
    is_one_of(cell, &TICKS)
}

/// Whether `cell` is a usual spelling of a missing value. Among labels it may be a label too.
pub fn is_missing(cell: &str) -> bool {
    is_one_of(cell, &MISSING) || is_failure(cell)
}

/// Whether `cell` is a spreadsheet's code for a formula that failed, which is never a label.
#[inline]
pub fn is_failure(cell: &str) -> bool {
    cell.starts_with('#') && is_one_of(cell, &FAILURES)
}

/// Whether `cell` is one of `words`, in any letter case.
#[inline]
pub fn is_one_of(cell: &str, words: &[impl AsRef<str>]) -> bool {
    words.iter().any(|word| word.as_ref().eq_ignore_ascii_case(cell))
}
