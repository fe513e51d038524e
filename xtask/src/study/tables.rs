//! What `--target` and `redescribe` find in tables of noise, and in tables with planted conditions.

use anyhow::Result;
use cooccur_dig::{Column, Control, Counts, Effect, Subgroup, Subgroups, Table, Target, Values};
use cooccur_input::{self as read, Source, TableOptions};
use cooccur_redescribe::{Redescribe, SideView, Views};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Options, Promises, name_of};
use crate::print;

/// The share of the runs on noise that may give any result.
const NOISY_RUNS: f64 = 0.05;
/// The share of the planted conditions that must come first, and of the rules that must hold.
const NEARLY_ALL: f64 = 0.95;
/// How far a cut may be from the planted one, on a scale from 0 to 1.
const NEAR: f64 = 0.05;
/// The public tables, each with a target.
const PUBLIC: [(&str, &str); 4] = [
    ("adult", "income"),
    ("adult", "hours-per-week"),
    ("mushroom", "Class"),
    ("titanic", "Survived"),
];

/// Which values of a table are missing.
#[derive(Clone, Copy, Debug)]
enum Blanks {
    None,
    /// A tenth of the cells.
    Scattered,
    /// All cells in a fifth of the rows, the same in each table.
    Rows,
    /// Those of every other column in a third of the rows, the same in each table.
    Blocks,
}

/// Independent columns: even, skewed and mostly zero numbers, labels, and Booleans.
fn noise(
    name: &str,
    width: usize,
    rows: usize,
    blanks: Blanks,
    random: &mut ChaCha8Rng,
) -> Vec<Column> {
    let column = |at: usize| {
        let is_blank = |row: usize, random: &mut ChaCha8Rng| match blanks {
            Blanks::None => false,
            Blanks::Scattered => random.random_bool(0.1),
            Blanks::Rows => row.is_multiple_of(5),
            Blanks::Blocks => row.is_multiple_of(3) && at.is_multiple_of(2),
        };
        let draws =
            (0..rows).map(|row| Some(random.random::<f64>()).filter(|_| !is_blank(row, random)));
        let name = format!("{name}{at}");
        match at % 5 {
            0 => Column::of_numbers(name, draws.map(|it| it.unwrap_or(f64::NAN))),
            1 => Column::of_labels(
                name,
                draws.map(|it| it.map_or("", |it| ["a", "b", "c", "d"][(4.0 * it * it) as usize])),
            ),
            2 => {
                Column::of_numbers(name, draws.map(|it| it.map_or(f64::NAN, |it| (8.0 * it).exp())))
            }
            3 => Column::new(name, Values::Boolean(draws.map(|it| Some(it? < 0.3)).collect())),
            _ => Column::of_numbers(
                name,
                draws.map(|it| it.map_or(f64::NAN, |it| (50.0 * it - 40.0).max(0.0).floor())),
            ),
        }
    };
    (0..width).map(column).collect()
}

fn mine(target: &str, table: &Table) -> Result<Subgroups> {
    Ok(Target::new(target).check()?.mine(table, &Control::new())?)
}

/// Prints how many runs of each kind gave a result, and tests the share of all.
fn judge_silence(title: &str, kinds: Vec<(String, Vec<bool>)>, promises: &mut Promises) {
    let all = Vec::from_iter(kinds.iter().flat_map(|(_, runs)| runs).copied());
    let noisy = |runs: &[bool]| runs.iter().filter(|&&has_result| has_result).count();
    let promise =
        format!("{title}: at most {} of the runs give a result", print::percent(NOISY_RUNS));
    println!("\n{promise}.");
    let outcome = promises.test(noisy(&all) as f64 <= NOISY_RUNS * all.len() as f64, promise);
    let row = |kind: &str, runs: &[bool], outcome: String| {
        vec![kind.to_owned(), runs.len().to_string(), noisy(runs).to_string(), outcome]
    };
    let rows = kinds.iter().map(|(kind, runs)| row(kind, runs, String::new()));
    print::table(&["Data", "Runs", "With any result", ""], rows.chain([row("All", &all, outcome)]));
}

/// Runs `has_result` on each size and each kind of blanks. Every run has its own seed.
fn on_noise(
    options: &Options,
    has_result: impl Fn(usize, Blanks, usize, &mut ChaCha8Rng) -> Result<bool>,
) -> Result<Vec<(String, Vec<bool>)>> {
    let sizes = options
        .size(&[(100, 10), (1000, 3)][..], &[(100, 100), (1000, 50), (10_000, 20), (50_000, 10)]);
    let (mut kinds, mut seeds) = (Vec::new(), 1..);
    for &(rows, runs) in sizes {
        for blanks in [Blanks::None, Blanks::Scattered, Blanks::Rows, Blanks::Blocks] {
            let run =
                |(run, seed)| has_result(rows, blanks, run, &mut ChaCha8Rng::seed_from_u64(seed));
            let outcomes = (0..runs).zip(&mut seeds).map(run).collect::<Result<_>>()?;
            kinds.push((format!("{rows} rows, blanks: {blanks:?}"), outcomes));
        }
    }
    Ok(kinds)
}

/// The public tables that the user has, each with its target.
fn public(options: &Options) -> Result<Vec<(String, &'static str, Table)>> {
    let (files, mut tables) = (options.files("tables")?, Vec::new());
    for (name, target) in PUBLIC {
        if let Some(file) = files.iter().find(|file| name_of(file) == name) {
            let read = read::table(&Source::new(file), &TableOptions::default(), &Control::new())?;
            tables.push((format!("{name}, {target}"), target, read.table));
        }
    }
    Ok(tables)
}

pub(super) fn silence(options: &Options, promises: &mut Promises) -> Result<()> {
    // Each kind of column takes its turn as the target.
    let kinds = on_noise(options, |rows, blanks, run, random| {
        let table = Table::new(noise("c", 10, rows, blanks, random))?;
        Ok(mine(&format!("c{}", run % 5), &table)?.significant > 0)
    })?;
    judge_silence("A target in noise", kinds, promises);

    let mut kinds = Vec::new();
    for (name, target, table) in public(options)? {
        let at = table.position(target)?;
        let run = |seed| {
            let mut columns = table.columns().to_vec();
            columns[at] = table.shuffled(seed).into_columns().swap_remove(at);
            Ok(mine(target, &Table::new(columns)?)?.significant > 0)
        };
        kinds.push((name, (0..options.size(5, 25)).map(run).collect::<Result<_>>()?));
    }
    if !kinds.is_empty() {
        judge_silence("A shuffled target in real tables", kinds, promises);
    }

    let search = Redescribe::default().check()?;
    let kinds = on_noise(options, |rows, blanks, _, random| {
        let [left, right] = ["l", "r"].map(|name| Table::new(noise(name, 8, rows, blanks, random)));
        let views = Views::pair(SideView::new(left?), SideView::new(right?))?;
        Ok(!search.mine(&views, &Control::new())?.is_empty())
    })?;
    judge_silence("Redescriptions of noise", kinds, promises);
    Ok(())
}

/// How far the cuts of the first result are from those of a condition that is planted on so many
/// columns, or `None` if it has other columns.
fn error_of_cuts(width: usize, rows: usize, is_numeric: bool, seed: u64) -> Result<Option<f64>> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (mut columns, mut planted) =
        (noise("c", 8, rows, Blanks::Scattered, &mut random), Vec::new());
    let mut holds = vec![true; rows];
    for at in 0..width {
        let (cut, is_above) = (random.random_range(0.35..0.65), random.random_bool(0.5));
        let numbers = Vec::from_iter((0..rows).map(|_| random.random::<f64>()));
        holds.iter_mut().zip(&numbers).for_each(|(holds, &it)| *holds &= (it > cut) == is_above);
        planted.push((format!("x{at}{}", if is_above { ">" } else { "<=" }), cut));
        columns.push(Column::of_numbers(format!("x{at}"), numbers));
    }
    let outcome = |&holds: &bool| match is_numeric {
        true => f64::from(holds) + (0..12).map(|_| random.random::<f64>()).sum::<f64>(),
        false => random.random_bool(if holds { 0.6 } else { 0.15 }).into(),
    };
    columns.push(Column::of_numbers("out", holds.iter().map(outcome)));
    let found = mine(if is_numeric { "out" } else { "out=1" }, &Table::new(columns)?)?;
    // With one column, the opposite condition with the lower mean says the same.
    let is_higher = |it: &&Subgroup| !matches!(it.effect, Effect::Mean { mean, rest_mean, .. } if mean < rest_mean);
    let first =
        found.iter().find(|it| width > 1 || is_higher(it)).filter(|it| it.lhs.len() == width);
    let error = |(label, (start, cut)): (&String, &(String, f64))| {
        Some((label.strip_prefix(start)?.parse::<f64>().ok()? - cut).abs())
    };
    let errors =
        first.and_then(|it| it.lhs.iter().zip(&planted).map(error).collect::<Option<Vec<f64>>>());
    Ok(errors.map(|errors| errors.into_iter().fold(0.0, f64::max)))
}

pub(super) fn planted(options: &Options, promises: &mut Promises) -> Result<()> {
    let (runs, mut seeds, mut table, mut all) = (options.size(4, 30), 1.., Vec::new(), Vec::new());
    for &rows in options.size(&[5000][..], &[2000, 20_000]) {
        for (width, is_numeric) in (1..=3).flat_map(|width| [(width, false), (width, true)]) {
            let run = |(_, seed)| error_of_cuts(width, rows, is_numeric, seed);
            let errors = (0..runs).zip(&mut seeds).map(run).collect::<Result<Vec<_>>>()?;
            let mut near =
                Vec::from_iter(errors.iter().flatten().copied().filter(|&it| it <= NEAR));
            near.sort_by(f64::total_cmp);
            let median = near.get(near.len() / 2).map_or("-".into(), |it| format!("{it:.3}"));
            let kind = format!(
                "{rows} rows, {width} planted, {}",
                if is_numeric { "a mean" } else { "a value" }
            );
            table.push(vec![kind, runs.to_string(), near.len().to_string(), median]);
            all.push(near.len());
        }
    }
    let share = all.iter().sum::<usize>() as f64 / (all.len() * runs) as f64;
    let promise = format!(
        "At least {} of the planted conditions come first, with every cut within {NEAR}",
        print::percent(NEARLY_ALL)
    );
    let outcome = promises.test(share >= NEARLY_ALL, promise.clone());
    println!("\n{promise}: {}, {outcome}.", print::percent(share));
    print::table(&["Data", "Runs", "Found first", "Median error"], table);
    Ok(())
}

/// Whether a rule's confidence in `table` is above that of each of its parts, and significantly
/// above that of all rows.
fn holds(lhs: &[String], rhs: &str, table: &Table) -> Result<bool> {
    let (target, terms) = (table.predicate(rhs)?, lhs.iter().map(|it| table.predicate(it)));
    let terms = terms.collect::<Result<Vec<_>, _>>()?;
    let counts = |members: usize| {
        let mut rows = target.known();
        (0..terms.len()).filter(|at| members >> at & 1 == 1).for_each(|at| rows &= terms[at].yes());
        let sizes = [
            rows.count_both(target.yes()),
            rows.count(),
            target.yes().count(),
            target.known().count(),
        ];
        let [both, lhs, rhs, rows] = sizes.map(|size| size as u32);
        Counts { both, lhs, rhs, rows }
    };
    let whole = (1 << terms.len()) - 1;
    let own = counts(whole);
    Ok(own.fisher_p() <= 0.05
        && (0..whole).all(|part| counts(part).confidence() < own.confidence()))
}

pub(super) fn held_out(options: &Options, promises: &mut Promises) -> Result<()> {
    let mut rows = Vec::new();
    for (name, target, table) in public(options)? {
        let (mut rules, mut held) = (0, 0);
        for seed in 0..options.size(2, 10) {
            let mixed = table.shuffled_within(&vec![0; table.rows()], seed);
            let half = |first| mixed.take(&Vec::from_iter((first..mixed.rows()).step_by(2)));
            let other = half(1);
            for Subgroup { lhs, effect, .. } in mine(target, &half(0))?.iter() {
                if let Effect::Rule { rhs, .. } = effect {
                    rules += 1;
                    held += usize::from(holds(lhs, rhs, &other)?);
                }
            }
        }
        if rules > 0 {
            let share = held as f64 / f64::from(rules);
            let promise = format!(
                "{name}: at least {} of the rules hold in the other half",
                print::percent(NEARLY_ALL)
            );
            let outcome = promises.test(share >= NEARLY_ALL, promise);
            rows.push(vec![name, rules.to_string(), print::percent(share), outcome]);
        }
    }
    match rows.is_empty() {
        true => println!("\nThis part needs the public tables."),
        false => print::table(&["Data", "Rules", "Hold in the other half", ""], rows),
    }
    Ok(())
}
