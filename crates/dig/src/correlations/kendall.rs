//! Kendall's tau-b, in O(n log n).

use std::sync::OnceLock;

use super::test::{Sample, Tails, normal_tails};

/// The coefficient of two ranked samples, and its tails.
pub(super) fn test(x: &Sample, y: &Sample, exact: bool) -> (f64, Tails) {
    let n = x.scores.len() as f64;
    let (discordant, tied_in_both) = count_pairs(&x.scores, &y.scores);
    let sum = |sample: &Sample, term: fn(f64) -> f64| sample.ties.iter().map(|&t| term(t)).sum();
    let pairs: fn(f64) -> f64 = |size| size * (size - 1.0) / 2.0;
    let [all, tied_in_x, tied_in_y]: [f64; 3] = [pairs(n), sum(x, pairs), sum(y, pairs)];
    let concordant = all - tied_in_x - tied_in_y + tied_in_both - discordant;
    let excess = concordant - discordant;
    let tau = excess / ((all - tied_in_x) * (all - tied_in_y)).sqrt();
    if exact {
        let at_most = inversions_at_most(x.scores.len());
        return (tau, [concordant, discordant].map(|count| at_most[count as usize]));
    }
    let spread: fn(f64) -> f64 = |size| size * (size - 1.0) * (2.0 * size + 5.0);
    let triples: fn(f64) -> f64 = |size| size * (size - 1.0) * (size - 2.0);
    let variance = (spread(n) - sum(x, spread) - sum(y, spread)) / 18.0
        + tied_in_x * tied_in_y / all
        + sum(x, triples) * sum(y, triples) / (9.0 * triples(n).max(1.0));
    (tau, normal_tails(excess / variance.sqrt()))
}

/// The pairs of rows that two lists of mean ranks order differently, and those tied in both.
fn count_pairs(x: &[f64], y: &[f64]) -> (f64, f64) {
    // Different mean ranks are at least 1 apart, so they stay different without their halves.
    let mut rows = Vec::from_iter(x.iter().zip(y).map(|(&x, &y)| (x as u64) << 32 | y as u64));
    rows.sort_unstable();
    let tied: usize = rows.chunk_by(u64::eq).map(|run| run.len() * (run.len() - 1) / 2).sum();
    // A Fenwick tree counts the earlier rows by their second rank.
    let (mut tree, mut discordant) = (vec![0_u32; rows.len() + 1], 0);
    for (earlier, row) in (0_u64..).zip(rows) {
        let rank = row as u32 as usize;
        let (mut at, mut not_above) = (rank, 0);
        while at > 0 {
            not_above += tree[at];
            at &= at - 1;
        }
        discordant += earlier - u64::from(not_above);
        at = rank;
        while at < tree.len() {
            tree[at] += 1;
            at += at & at.wrapping_neg();
        }
    }
    (discordant as f64, tied as f64)
}

/// For each number, the chance that a random order of `n` things has at most so many inversions.
fn inversions_at_most(n: usize) -> &'static [f64] {
    static KNOWN: [OnceLock<Vec<f64>>; 171] = [const { OnceLock::new() }; _];
    KNOWN[n].get_or_init(|| {
        let mut chances = vec![1.0];
        for size in 2..=n {
            // The last of `size` things makes from 0 to `size - 1` more inversions.
            let ways = |total: usize| total.saturating_sub(size - 1)..chances.len().min(total + 1);
            let chance = |total| chances[ways(total)].iter().sum::<f64>() / size as f64;
            chances = (0..chances.len() + size - 1).map(chance).collect();
        }
        let accumulate = |sum: &mut f64, chance| {
            *sum += chance;
            Some(*sum)
        };
        chances.into_iter().scan(0.0, accumulate).collect()
    })
}
