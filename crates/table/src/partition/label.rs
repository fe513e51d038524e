//! The text of predicates' names.

/// The shortest digits that identify a number, in the shorter of R's two notations.
pub(super) fn number(value: f64) -> String {
    if value.is_infinite() {
        return if value < 0.0 { "-Inf" } else { "Inf" }.to_owned();
    }
    // Adding zero takes the sign off a negative zero.
    let (fixed, short) = ((value + 0.0).to_string(), format!("{value:e}"));
    let (digits, exponent) = short.split_once('e').expect("a finite number has an exponent");
    let (sign, size) = exponent.strip_prefix('-').map_or(('+', exponent), |size| ('-', size));
    let scientific = format!("{digits}e{sign}{size:0>2}");
    if fixed.len() <= scientific.len() { fixed } else { scientific }
}

#[cfg(test)]
mod tests {
    #[test]
    fn numbers_take_the_shorter_notation() {
        let labels = [1e4, 1e5, 1e-4, 0.001, -0.0, -2.5e-7, 123_456.0].map(super::number);
        assert_eq!(labels, ["10000", "1e+05", "1e-04", "0.001", "0", "-2.5e-07", "123456"]);
    }
}
