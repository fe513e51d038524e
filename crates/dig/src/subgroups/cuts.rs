//! The places where a numeric column may be cut.
//!
//! The rows are halved again and again, each time at the roundest number near the middle. So the
//! first cuts are few and round, later ones are finer, and a value that most rows share, such as
//! an income of 0, uses up no cuts.

/// The number of halvings, which gives up to 511 cuts.
pub(super) const DEPTHS: usize = 9;

/// A boundary between the numbers up to `value` and those above it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cut {
    pub value: f64,
    /// The number of rows up to it.
    pub below: usize,
    /// The number of halvings before it.
    pub depth: usize,
}

/// The cuts of `sorted` numbers, ascending.
pub(super) fn of(sorted: &[f64]) -> Vec<Cut> {
    let mut cuts = Vec::new();
    halve(sorted, 0, 0, &mut cuts);
    cuts
}

fn halve(part: &[f64], offset: usize, depth: usize, cuts: &mut Vec<Cut>) {
    if depth == DEPTHS || part.first() == part.last() {
        return;
    }
    let up_to = |value: f64| part.partition_point(|&it| it <= value);
    let (len, mut low, mut high) = (part.len(), part[part.len() * 2 / 5], part[part.len() * 3 / 5]);
    if low == high {
        // One value fills the middle. Cut at that end of it which has more rows beyond.
        let (start, end) = (part.partition_point(|&it| it < low), up_to(low));
        let at = if start > len - end { start } else { end };
        (low, high) = (part[at - 1], part[at]);
    }
    let value = roundest(low, high);
    let below = up_to(value);
    halve(&part[..below], offset, depth + 1, cuts);
    cuts.push(Cut { value, below: offset + below, depth });
    halve(&part[below..], offset + below, depth + 1, cuts);
}

/// The number from `low` up to, and without, `high` that has the fewest digits; a last 5 counts as
/// half a digit.
fn roundest(low: f64, high: f64) -> f64 {
    let range = low..high;
    if range.contains(&0.0) {
        return 0.0;
    }
    let middle = low.max(f64::MIN).midpoint(high.min(f64::MAX));
    let first = middle.abs().log10().floor().clamp(-290.0, 308.0) as i32 + 1;
    let steps = (first - 17..=first).rev().flat_map(|power| [(10.0, power - 1), (5.0, power - 1)]);
    let multiples = steps.flat_map(|(step, power): (f64, i32)| {
        let nearest = (middle / 10_f64.powi(power) / step).round();
        // Parsing gives the nearest number even where the power of ten is not exact.
        [nearest, nearest - 1.0].map(|times| format!("{}e{power}", times * step).parse::<f64>())
    });
    multiples.flatten().find(|it| range.contains(it)).unwrap_or(low)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn cuts_are_round() {
        let ranges =
            [(9.0, 10.0), (43.0, 58.0), (53.0, 58.0), (0.291, 0.32), (-7.4, -7.1), (-1.0, 3.0)];
        assert_eq!(
            ranges.map(|(low, high)| roundest(low, high)),
            [9.0, 50.0, 55.0, 0.3, -7.3, 0.0]
        );
    }

    #[test]
    fn a_common_value_leaves_the_cuts_to_the_others() {
        let sorted = Vec::from_iter([0.0; 900].into_iter().chain((1..=100).map(f64::from)));
        let coarse = of(&sorted).into_iter().filter(|cut| cut.depth < 2);
        assert!(coarse.map(|cut| cut.value).eq([0.0, 50.0]));
    }

    proptest! {
        #[test]
        fn each_cut_divides_the_rows_in_a_new_place(
            mut numbers in prop::collection::vec(
                prop_oneof![(-3..4).prop_map(f64::from), prop::num::f64::NORMAL, Just(f64::INFINITY), Just(f64::NEG_INFINITY)],
                0..60,
            ),
        ) {
            numbers.sort_by(f64::total_cmp);
            let cuts = of(&numbers);
            prop_assert!(cuts.is_sorted_by(|a, b| a.below < b.below));
            for cut in cuts {
                prop_assert!(numbers[cut.below - 1] <= cut.value && cut.value < numbers[cut.below]);
            }
        }
    }
}
