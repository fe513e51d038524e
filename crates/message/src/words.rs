//! Numbers and users' text, as messages show them.

use std::borrow::Cow;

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

/// A label that is safe to show: control characters, and those that reorder the text around
/// them, are spelled out.
///
/// ```
/// assert_eq!(cooccur_message::printable("two\nlines\x1b"), r"two\nlines\u{1b}");
/// ```
pub fn printable(label: &str) -> Cow<'_, str> {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !label.contains(is_unsafe) {
        return label.into();
    }
    let spell = |c: char| if is_unsafe(c) { c.escape_default().to_string() } else { c.into() };
    label.chars().map(spell).collect()
}

/// A share as a percentage of two significant digits, which is 100% only if the share is whole.
pub fn percent(share: f64) -> String {
    if share.is_nan() {
        return "–".into();
    }
    let percent = 100.0 * share;
    format!("{}%", two_digits(if share < 1.0 - 1e-9 { percent.min(99.0) } else { percent }))
}

/// Rounds to so many significant digits, and drops trailing zeros.
///
/// ```
/// use cooccur_message::significant;
///
/// assert_eq!([0.4, 0.986_29, 1.5e-9].map(|x| significant(x, 3)), ["0.4", "0.986", "1.5e-9"]);
/// ```
pub fn significant(number: f64, digits: usize) -> String {
    let rounded: f64 = format!("{number:.*e}", digits.saturating_sub(1)).parse().unwrap_or(number);
    if rounded != 0.0 && rounded.abs() < 1e-6 {
        format!("{rounded:e}")
    } else {
        rounded.to_string()
    }
}

/// Rounds to two significant digits, but never to less than a whole number.
pub fn two_digits(number: f64) -> String {
    if number >= 10.0 { grouped(number.round() as u128) } else { significant(number, 2) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!([0, 999, 1_000, 123_456].map(grouped), ["0", "999", "1,000", "123,456"]);
    }

    #[test]
    fn percentages_never_round_to_all_or_nothing() {
        let shown = [0.0, 0.000_012_3, 0.05, 0.456, 0.999, 1.0].map(percent);
        assert_eq!(shown, ["0%", "0.0012%", "5%", "46%", "99%", "100%"]);
    }
}
