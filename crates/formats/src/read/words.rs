//! Counts and users' text, as messages show them.

/// Longer text is cut short in messages.
const LONGEST_SHOWN: usize = 60;

/// `text` in quotes, with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The first few of `texts`, quoted.
pub(super) fn listed(texts: &[impl AsRef<str>], most: usize) -> String {
    let shown: Vec<String> = texts.iter().take(most).map(|text| quoted(text.as_ref())).collect();
    match texts.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `count` with thousands separated, and `noun` in the singular or the plural.
pub(super) fn counted(count: u64, noun: &str) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    format!("{digits} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `name` as the value of an option, in a form that a shell takes as one word.
pub(super) fn argument(name: &str) -> Option<String> {
    let plain = |c: char| c.is_alphanumeric() || "_-.".contains(c);
    match name {
        _ if name.is_empty() || name.starts_with('-') || name.len() > LONGEST_SHOWN => None,
        _ if name.chars().all(plain) => Some(name.to_owned()),
        _ if name.chars().all(|c| plain(c) || " #()/".contains(c)) => Some(format!("\"{name}\"")),
        _ => None,
    }
}
