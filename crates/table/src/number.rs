//! Numbers as people write them.

/// Longer text is no number.
const LONGEST_NUMBER: usize = 64;
const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
const GROUP_MARKS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];

/// A finite number as people write it: `12`, `0,5`, `1e3`, `1 234,5`, `(2)`, `2-`, `12%` or
/// `$1.50`.
///
/// `decimal_mark` only settles forms such as `1,234`, where the mark may also group thousands.
#[inline]
pub fn parse(cell: &str, decimal_mark: char) -> Option<f64> {
    if (1..=9).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_digit()) {
        // Most cells of most tables, for which the general parser takes thrice as long.
        return Some(cell.bytes().fold(0, |all, digit| 10 * all + u32::from(digit - b'0')).into());
    }
    let plain = if decimal_mark == '.' || !cell.contains('.') { cell.parse().ok() } else { None };
    plain.filter(|number: &f64| number.is_finite()).or_else(|| written_number(cell, decimal_mark))
}

/// An infinite number, such as `inf` or `-Infinity`.
pub fn infinity(cell: &str) -> Option<f64> {
    cell.parse().ok().filter(|number: &f64| number.is_infinite())
}

/// Whether `cell` is a number whose value depends on the decimal mark, as that of `4,010` does.
pub fn is_ambiguous(cell: &str) -> bool {
    cell.contains([',', '.']) && parse(cell, '.') != parse(cell, ',')
}

/// The decimal mark that `cell` shows, if it is a number such as `0,5` or `1.234.567`.
pub fn decimal_mark(cell: &str) -> Option<char> {
    let digits = cell.trim_matches(|c: char| !c.is_ascii_digit() && !matches!(c, ',' | '.'));
    own_decimal_mark(digits).filter(|&mark| parse(cell, mark).is_some())
}

fn written_number(cell: &str, decimal_mark: char) -> Option<f64> {
    let (cell, unit) = cell.strip_suffix('%').map_or((cell, 1.0), |rest| (rest.trim_end(), 100.0));
    let cell = without_currency(cell);
    let negated = (cell.strip_prefix(['-', '−']).or_else(|| cell.strip_suffix('-')))
        .or_else(|| cell.strip_prefix('(')?.strip_suffix(')'));
    let unsigned = negated.unwrap_or_else(|| cell.strip_prefix('+').unwrap_or(cell));
    let unsigned = without_currency(unsigned);
    let starts_well = unsigned.starts_with(|c: char| c.is_ascii_digit() || ".,".contains(c));
    if !starts_well || cell.len() > LONGEST_NUMBER {
        return None;
    }
    let mark = own_decimal_mark(unsigned).unwrap_or(decimal_mark);
    let (whole, fraction) = unsigned.split_once(mark).unzip();
    let mut groups = whole.unwrap_or(unsigned).split(GROUP_MARKS);
    let mut plain = groups.next()?.to_owned();
    for group in groups {
        plain += Some(group).filter(|group| group.len() == 3)?;
    }
    plain.extend(fraction.into_iter().flat_map(|fraction| [".", fraction]));
    let size = plain.parse().ok().filter(|size: &f64| size.is_finite())?;
    Some(if negated.is_some() { -size } else { size } / unit)
}

fn without_currency(cell: &str) -> &str {
    cell.strip_prefix(CURRENCIES).or_else(|| cell.strip_suffix(CURRENCIES)).map_or(cell, str::trim)
}

/// The decimal mark of a number that shows it, as `0,5` and `1.234.567` do and `1,234` does not.
fn own_decimal_mark(number: &str) -> Option<char> {
    let at = number.rfind([',', '.'])?;
    let (before, mark, after) =
        (&number[..at], char::from(number.as_bytes()[at]), &number[at + 1..]);
    let could_group =
        after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
    match before.contains(mark) {
        true => Some(if mark == ',' { '.' } else { ',' }),
        false => (!could_group || after.contains(['e', 'E'])).then_some(mark),
    }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn numbers_are_read_as_people_write_them() {
        for (cell, value) in [
            ("12", 12.0),
            ("0,500", 0.5),
            ("1,234", 1234.0),
            ("1.234", 1.234),
            ("1.234,5", 1234.5),
            ("1,234,567", 1_234_567.0),
            ("1\u{a0}234,5", 1234.5),
            ("1,5E2", 150.0),
            ("1e-3", 0.001),
            ("(2)", -2.0),
            ("2-", -2.0),
            ("−.5", -0.5),
            ("12,5 %", 0.125),
            ("-$1.50", -1.5),
            ("1,50 €", 1.5),
        ] {
            assert_eq!(parse(cell, '.'), Some(value), "{cell}");
        }
        assert_eq!((parse("1,234", ','), parse("1.234", ',')), (Some(1.234), Some(1234.0)));
        for cell in ["", "-", ".", "inf", "NaN", "1e999", "1.2.2024", "2024-01-02", "1 2", "2 kg"] {
            assert_eq!(parse(cell, '.'), None, "{cell}");
        }
    }
}
