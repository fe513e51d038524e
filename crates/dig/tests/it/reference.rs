//! The outputs of nuggets on Fisher's iris data, or the exact ones where it is wrong.

use std::path::{Path, PathBuf};

use cooccur_dig::{Association, Dig, Focus, TNorm};
use cooccur_dig::{Associations, Condition, Conditions, Control, CorrelationTest, Correlations};
use cooccur_input::{self as read, Source};
use cooccur_table::{Method, Partition, Select, Table, Values};

/// The labels of a row, and its numbers.
type Row = (String, Vec<f64>);

fn path(name: &str) -> PathBuf {
    let shared = std::env::var_os("COOCCUR_SHARED").expect("COOCCUR_SHARED is set");
    Path::new(&shared).join("reference/dig").join(name)
}

fn load(name: &str) -> Table {
    read::table(&Source::new(path(name)), &Default::default(), &Control::new()).unwrap().table
}

fn partition(table: &Table, columns: &str, method: Method) -> Table {
    Partition { columns: Select::of([columns]), method, ..Partition::default() }
        .apply(table)
        .unwrap()
}

/// The predicates of the species, and then those of the measurements.
fn iris(method: Method) -> Table {
    partition(&partition(&load("iris.csv"), "Species", method), "*.*", method)
}

/// The rows of a file, without the `skipped` columns.
fn rows(name: &str, skipped: &[&str]) -> Vec<Row> {
    let text = std::fs::read_to_string(path(&format!("{name}.tsv"))).unwrap();
    let header: Vec<&str> = text.lines().next().unwrap().split('\t').collect();
    let row = |line: &str| {
        let cells = line.split('\t').zip(&header).filter(|(_, name)| !skipped.contains(name));
        let (numbers, labels): (Vec<&str>, Vec<&str>) = cells
            .map(|(cell, _)| cell)
            .partition(|cell| cell.parse::<f64>().is_ok() || *cell == "NA");
        (labels.join(" "), numbers.iter().map(|cell| cell.parse().unwrap_or(f64::NAN)).collect())
    };
    text.lines().skip(1).map(row).collect()
}

#[track_caller]
fn assert_same(mut ours: Vec<Row>, mut theirs: Vec<Row>, tolerance: impl Fn(f64) -> f64) {
    [&mut ours, &mut theirs].into_iter().for_each(|rows| rows.sort_by(|a, b| a.0.cmp(&b.0)));
    assert_eq!(ours.len(), theirs.len());
    for (ours, theirs) in ours.iter().zip(&theirs) {
        let is_near =
            |(a, b): (&f64, &f64)| (a - b).abs() <= tolerance(*b) || (a.is_nan() && b.is_nan());
        let same_shape = ours.0 == theirs.0 && ours.1.len() == theirs.1.len();
        assert!(same_shape && ours.1.iter().zip(&theirs.1).all(is_near), "{ours:?}\n{theirs:?}");
    }
}

/// For files with twelve significant digits.
fn exact(value: f64) -> f64 {
    1e-9 * value.abs()
}

/// For sums of fuzzy degrees over 150 rows.
fn fuzzy(value: f64) -> f64 {
    1e-6 * value.abs().max(1.0) + if value > 1.0 { 1e-5 } else { 0.0 }
}

fn braces(table: &Table, columns: &[usize]) -> String {
    let mut names = Vec::from_iter(columns.iter().map(|&at| table.columns()[at].name.as_str()));
    names.sort_unstable();
    format!("{{{}}}", names.join(","))
}

fn dig(table: &Table, dig: Dig, see: impl Fn(&Condition<'_>) -> Vec<Row> + Sync) -> Vec<Row> {
    dig.check().unwrap().mine(table, &Control::new(), see).unwrap().found.concat()
}

fn of(pattern: &str) -> Conditions {
    Conditions::of(Select::of([pattern]))
}

#[test]
#[ignore = "needs the shared material"]
fn partitions() {
    let measures = load("iris.csv").keep(&Select::of(["*.*"])).unwrap();
    let cosines = partition(&measures, "*", Method::RaisedCos);
    let tables = [iris(Method::Crisp), iris(Method::Triangle), cosines];
    for (name, ours) in ["crisp", "triangle", "raisedcos"].into_iter().zip(tables) {
        assert!(ours.names().eq(load(&format!("partition_iris_{name}.tsv")).names()));
        let row = |row: usize| {
            let degree = |column: &cooccur_table::Column| match &column.values {
                Values::Boolean(truth) => truth.yes().contains(row).into(),
                _ => column.numbers().unwrap()[row],
            };
            (String::new(), ours.columns().iter().map(degree).collect())
        };
        assert_same(
            (0..150).map(row).collect(),
            rows(&format!("partition_iris_{name}"), &[]),
            |_| 1e-11,
        );
    }
    for name in ["equal", "quantile", "fisher"] {
        let ours =
            Partition { style: name.parse().unwrap(), ..Partition::default() }.apply(&measures);
        let count = |it: cooccur_table::Column| {
            (format!("{name} {}", it.name), vec![it.booleans().unwrap().yes().count() as f64])
        };
        let theirs =
            rows("partition_iris_styles", &[]).into_iter().filter(|it| it.0.starts_with(name));
        assert!(ours.unwrap().into_columns().into_iter().map(count).eq(theirs), "{name}");
    }
}

#[test]
#[ignore = "needs the shared material"]
fn conditions_and_foci() {
    let (crisp, triangles) = (iris(Method::Crisp), iris(Method::Triangle));
    let in_order = dig(&crisp, Dig::new(of("Sepal*").min_support(0.1)), |it| {
        vec![(Vec::from_iter(it.names()).join(" & "), vec![it.sum()])]
    });
    assert_eq!(in_order, rows("search_order", &[]));
    let simple = dig(&crisp, Dig::new(of("Sepal*").max_len(2).min_support(0.2)), |it| {
        vec![(it.to_string(), vec![it.sum(), it.support()])]
    });
    assert_same(simple, rows("seed1_simple_conditions", &[]), exact);

    let species = |conditions| Dig::new(conditions).focus(Select::of(["Species"]));
    let foci = |table, search, numbers: fn(&Condition<'_>, &Focus<'_>) -> Vec<f64>| {
        dig(table, search, |it| {
            let mut rows = Vec::from_iter(
                it.foci().iter().map(|f| (format!("{it} {}", f.name), numbers(it, f))),
            );
            let without = vec![it.sum(), f64::NAN, f64::NAN, f64::NAN, f64::NAN];
            rows.extend(rows.is_empty().then(|| (format!("{it} "), without)));
            rows
        })
    };
    let counts = |it: &Condition<'_>, Focus { counts: c, .. }: &Focus<'_>| {
        vec![it.sum(), c.pp, c.pn, c.np, c.nn]
    };
    let first = species(of("Sepal*").min_len(2).max_len(2).max_results(Some(1)));
    assert_same(foci(&crisp, first, counts), rows("seed2_first_result", &[]), exact);
    let search = species(of("Petal*").min_support(0.02)).min_focus_support(0.02);
    assert_same(foci(&crisp, search, counts), rows("foci_crisp", &[]), exact);
    let search = species(of("Petal*").max_len(1));
    assert_same(foci(&triangles, search, counts), rows("foci_fuzzy_len1", &[]), |_| 1e-4);
    let found = foci(&crisp, species(of("Sepal*").max_len(2)), |it, f| vec![it.sum(), f.counts.pp]);
    assert_same(found, rows("seed3_foci_counts", &[]), exact);
    let search = species(of("!Species").min_len(1).min_support(0.1))
        .min_focus_support(0.1)
        .min_conditional_focus_support(0.8)
        .filter_empty_foci(true);
    let found = foci(&crisp, search, |it, f| {
        vec![it.support(), f.counts.pp / 150.0, f.counts.pp / it.sum()]
    });
    assert_same(found, rows("seed4_rules", &[]), exact);
}

#[test]
#[ignore = "needs the shared material"]
fn rows_and_weights() {
    let table = load("iris.csv");
    let [sepal, petal] =
        ["Sepal.Length", "Petal.Length"].map(|it| table.column(it).unwrap().numbers().unwrap());
    let search = Dig::new(Conditions::default().min_len(1).max_len(2).min_support(0.1));
    let found = dig(&iris(Method::Crisp), search, |it| {
        let tested =
            CorrelationTest::default().of(it.rows().iter().map(|row| (sepal[row], petal[row])));
        vec![(it.to_string(), vec![it.support(), tested.estimate, tested.p_value, tested.n as f64])]
    });
    assert_same(found, rows("seed5_correlations", &["n"]), |it| 100.0 * exact(it));

    let search = Dig::new(of("Sepal*").min_len(1).max_len(1).min_support(0.2));
    let found = dig(&iris(Method::Triangle), search, |it| {
        let (rows, sum) = (it.rows().count() as f64, it.weights().iter().sum::<f64>());
        let plain: f64 = it.rows().iter().map(|row| petal[row]).sum();
        let weighted: f64 = it.weights().iter().zip(petal).map(|(weight, x)| weight * x).sum();
        vec![(it.to_string(), vec![rows, sum / 150.0, plain / rows, weighted / sum])]
    });
    assert_same(found, rows("seed6_fuzzy_means.exact", &[]), exact);
}

#[test]
#[ignore = "needs the shared material"]
fn associations() {
    let check = |name: &str, method, search: Associations, tolerance: fn(f64) -> f64| {
        let table = iris(method);
        let row = |rule: &Association| {
            let (c, length) = (rule.counts, rule.antecedent.len() as f64);
            let sides = [braces(&table, &rule.antecedent), braces(&table, &[rule.consequent])];
            let shares =
                [rule.support(), rule.confidence(), rule.coverage(), rule.consequent_support()];
            (
                sides.join(" "),
                [&shares[..], &[rule.lift(), c.pp, length, c.pp, c.pn, c.np, c.nn]].concat(),
            )
        };
        let found = search.check().unwrap().mine(&table, &Control::new()).unwrap().found;
        assert_same(found.iter().map(row).collect(), rows(name, &[]), tolerance);
    };
    let rules = |antecedents: Conditions, support, confidence| {
        antecedents.rules().min_support(support).min_confidence(confidence)
    };
    let all = Conditions::default;
    check("assoc_crisp", Method::Crisp, rules(all(), 0.05, 0.6), exact);
    let species = rules(of("!Species"), 0.02, 0.8).consequent(Select::of(["Species"]));
    check("assoc_crisp_species", Method::Crisp, species, exact);
    check(
        "assoc_crisp_coverage.exact",
        Method::Crisp,
        rules(all().min_support(0.1), 0.02, 0.0),
        exact,
    );
    for name in ["goguen", "goedel", "lukas"] {
        let all = all().t_norm(name.parse::<TNorm>().unwrap());
        let (any, short) = (rules(all.clone(), 0.05, 0.6), rules(all.max_len(1), 0.05, 0.3));
        check(&format!("assoc_fuzzy_{name}.exact"), Method::Triangle, any, fuzzy);
        check(&format!("assoc_fuzzy_{name}_len1.exact"), Method::Triangle, short, fuzzy);
    }
}

#[test]
#[ignore = "needs the shared material"]
fn correlations() {
    let species = partition(&load("iris.csv"), "Species", Method::Crisp);
    let sepals = partition(&species, "Sepal*", Method::Crisp);
    for name in ["pearson", "spearman", "kendall", "conditions"] {
        let (table, min_support) =
            if name == "conditions" { (&sepals, 0.1) } else { (&species, 0.0) };
        let test =
            CorrelationTest { coefficient: name.parse().unwrap_or_default(), ..Default::default() };
        let search = Correlations::new(Conditions::default().min_support(min_support)).test(test);
        let found = search.check().unwrap().mine(table, &Control::new()).unwrap().found;
        let ours = found.iter().map(|it| {
            let [x, y] = [it.x, it.y].map(|at| &table.columns()[at].name);
            let (tested, length) = (it.tested, it.condition.len() as f64);
            let numbers =
                vec![it.support, tested.estimate, tested.p_value, tested.n as f64, length];
            (format!("{} {x} {y}", braces(table, &it.condition)), numbers)
        });
        let theirs = rows(&format!("correlations_{name}"), &["method", "alternative"]);
        assert_same(ours.collect(), theirs, |it| 100.0 * exact(it));
    }
}
