//! Counts and users' text, as messages show them.

/// Longer text is cut short.
const LONGEST_SHOWN: usize = 60;

/// `text` in quotes, with control characters escaped, and cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first `most` of `texts` in quotes, and how many more there are.
///
/// ```
/// assert_eq!(cooccur_message::listed(&["tea", "jam", "ham"], 2), r#""tea", "jam" and 1 more"#);
/// ```
pub fn listed(texts: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<String> = texts.iter().take(most).map(|text| quoted(text.as_ref())).collect();
    match texts.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A count with its thousands separated.
pub fn grouped(number: impl TryInto<u128>) -> String {
    let mut digits = number.try_into().unwrap_or_default().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// A count with its noun, which gets an "s" unless the count is 1.
///
/// ```
/// assert_eq!(cooccur_message::counted(1200, "basket"), "1,200 baskets");
/// ```
pub fn counted(number: impl TryInto<u128>, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
