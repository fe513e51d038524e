//! Every rule, counted row by row, straight from the definitions.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use cooccur_scarf::{Counts, Place, Scarf, ValueSets};

/// A column's position, and the characters that make it true.
type Clause = (usize, String);
type Lhs = Vec<Vec<Clause>>;

pub(crate) struct Oracle<'a> {
    /// As [`crate::table`] takes them. The attributes are in the same order.
    pub columns: &'a [String],
    pub scarf: &'a Scarf,
}

struct CombinatorialRule {
    lhs: Lhs,
    text: String,
    counts: Counts,
}

impl Oracle<'_> {
    /// The text and counts of the best rules, and the number of all rules.
    pub(crate) fn mine(&self) -> (Vec<(String, Counts)>, usize) {
        let (mut passed, mut all) = (Vec::new(), 0);
        for rhs in self.clauses(Place::Lhs) {
            let sides = self.left_sides(rhs.0);
            all += sides.len();
            let rules = sides.into_iter().map(|lhs| self.rule(lhs, &rhs));
            passed.extend(rules.filter(|it| self.passes(it)).map(|it| self.simplified(it, &rhs)));
        }
        passed.sort_by(order);
        passed.dedup_by(|a, b| a.text == b.text);
        passed.truncate(self.scarf.rule_count);
        (passed.into_iter().map(|rule| (rule.text, rule.counts)).collect(), all)
    }

    fn clauses(&self, barred: Place) -> Vec<Clause> {
        let mut clauses = Vec::new();
        for (at, attribute) in self.scarf.attributes.iter().enumerate() {
            let seen = BTreeSet::from_iter(self.columns[at].replace('.', "").chars());
            let ends = |order: String| {
                (1..order.len())
                    .flat_map(|cut| [order[..cut].into(), order[cut..].into()])
                    .collect()
            };
            let subset = |bits: usize| {
                seen.iter()
                    .enumerate()
                    .filter(|(at, _)| bits >> at & 1 == 1)
                    .map(|it| it.1)
                    .collect()
            };
            let sets: Vec<String> = match &attribute.sets {
                _ if attribute.place == barred => Vec::new(),
                ValueSets::All => (0..1 << seen.len()).map(subset).collect(),
                ValueSets::Single => seen.iter().map(char::to_string).collect(),
                ValueSets::Range(order) => ends(order.concat()),
                ValueSets::Scaled => ends(seen.iter().collect()),
            };
            let splits = |set: &String| {
                (1..seen.len()).contains(&seen.iter().filter(|&&value| set.contains(value)).count())
            };
            clauses.extend(sets.into_iter().filter(splits).map(|set| (at, set)));
        }
        clauses
    }

    /// Puts each clause in each group that has room, or in none.
    fn left_sides(&self, rhs: usize) -> BTreeSet<Lhs> {
        let mut sides: Vec<Lhs> = vec![vec![Vec::new(); self.scarf.pattern.len()]];
        for clause in self.clauses(Place::Rhs).into_iter().filter(|clause| clause.0 != rhs) {
            for at in 0..sides.len() {
                for (group, &room) in self.scarf.pattern.iter().enumerate() {
                    let is_used = sides[at].iter().flatten().any(|other| other.0 == clause.0);
                    if sides[at][group].len() < room && !is_used {
                        let mut grown = sides[at].clone();
                        grown[group].push(clause.clone());
                        sides.push(grown);
                    }
                }
            }
        }
        sides.into_iter().skip(1).map(tidy).collect()
    }

    fn rule(&self, lhs: Lhs, rhs: &Clause) -> CombinatorialRule {
        let mut counts = Counts::default();
        for row in 0..self.columns[0].len() {
            let cell = |clause: &Clause| self.columns[clause.0].as_bytes()[row];
            let holds = |clause: &Clause| clause.1.as_bytes().contains(&cell(clause));
            if lhs.iter().flatten().chain([rhs]).all(|clause| cell(clause) != b'.') {
                let left = lhs.iter().all(|group| group.iter().any(holds));
                counts.rows += 1;
                counts.lhs += u32::from(left);
                counts.rhs += u32::from(holds(rhs));
                counts.both += u32::from(left && holds(rhs));
            }
        }
        let clause = |it: &Clause| format!("{}={}", self.scarf.attributes[it.0].column, it.1);
        let groups = lhs.iter().map(|group| match Vec::from_iter(group.iter().map(clause)) {
            one if one.len() == 1 => one.concat(),
            many => format!("({})", many.join(" or ")),
        });
        let text = format!("{} ---> {}", Vec::from_iter(groups).join(" & "), clause(rhs));
        CombinatorialRule { lhs, text, counts }
    }

    /// The thresholds of the tests are whole hundredths, so integers decide.
    fn passes(&self, rule: &CombinatorialRule) -> bool {
        let (least, counts) = (&self.scarf.thresholds, rule.counts);
        let [s, a, b, n] = wide(counts);
        counts.both >= least.min_support.max(1)
            && counts.lhs >= least.min_lhs_support
            && counts.rhs >= least.min_rhs_support
            && counts.rows >= least.min_universe
            && 100 * s >= hundredths(least.min_confidence) * a
            && 100 * s * n >= hundredths(least.min_lift) * a * b
            && 100 * (s * n - a * b) >= hundredths(least.min_leverage) * n * n
            && counts.chi_square_p() <= least.max_p_value
    }

    fn simplified(&self, rule: CombinatorialRule, rhs: &Clause) -> CombinatorialRule {
        let Some(share) = self.scarf.simplify else { return rule };
        let (len, [s, a, b, n]) = (rule.len(), wide(rule.counts));
        let part = |bits: u32| {
            let mut slots = 0..;
            let mut lhs = rule.lhs.clone();
            lhs.iter_mut().for_each(|it| it.retain(|_| bits >> slots.next().unwrap() & 1 == 1));
            self.rule(tidy(lhs), rhs)
        };
        let is_allowed = |part: &CombinatorialRule| {
            let kept = 100 - (len - part.len()) as i64 * (100 - hundredths(share));
            let [part_s, part_a, part_b, part_n] = wide(part.counts);
            self.passes(part) && 100 * part_s * part_n * a * b >= kept * s * n * part_a * part_b
        };
        let allowed = (1..1 << len).map(part).filter(is_allowed);
        allowed.min_by(|x, y| x.len().cmp(&y.len()).then_with(|| order(x, y))).unwrap()
    }
}

impl CombinatorialRule {
    fn len(&self) -> usize {
        self.lhs.iter().map(Vec::len).sum()
    }
}

fn tidy(mut lhs: Lhs) -> Lhs {
    lhs.retain(|group| !group.is_empty());
    lhs.sort_by_key(|group| (group.len(), group[0].0));
    lhs
}

fn order(x: &CombinatorialRule, y: &CombinatorialRule) -> Ordering {
    let ([xs, xa, xb, xn], [ys, ya, yb, yn]) = (wide(x.counts), wide(y.counts));
    (ys * yn * xa * xb, ys, x.len(), &x.text).cmp(&(xs * xn * ya * yb, xs, y.len(), &y.text))
}

fn wide(counts: Counts) -> [i64; 4] {
    [counts.both, counts.lhs, counts.rhs, counts.rows].map(i64::from)
}

fn hundredths(value: f64) -> i64 {
    (value * 100.0).round() as i64
}
