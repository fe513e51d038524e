//! `cooccur redescribe`, on the sample island and against Clired's results.

use std::collections::HashMap;
use std::fs;

use serde_json::Value;

use crate::support::{Folder, assert_near, repository, shared};

const ISLAND: &str = "island-wildlife.csv island-climate.csv";
const COUNTS: [&str; 9] = ["Exo", "Eox", "Exx", "Eoo", "Exm", "Emx", "Eom", "Emo", "Emm"];

fn island() -> Folder {
    Folder::copy_of(&repository().join("bench-data"))
}

fn siren() -> Folder {
    Folder::copy_of(&shared("reference/siren"))
}

fn sides(data: &str) -> String {
    format!("{data}_LHS.csv.gz {data}_RHS.csv.gz")
}

/// The lines of a tab-separated file, by the names of its columns.
fn records(text: &str) -> Vec<HashMap<&str, &str>> {
    let mut lines = text.lines().map(|line| line.split('\t'));
    let names = lines.next().unwrap();
    lines.map(|cells| names.clone().zip(cells).collect()).collect()
}

fn count(row: &Value, part: &str) -> u64 {
    row[format!("card_{part}")].as_u64().unwrap_or(0)
}

#[test]
fn mining_finds_the_planted_niches_and_eval_agrees() {
    let folder = island();
    let found = folder.rows(&format!("redescribe mine {ISLAND} --named --max-vars 1,2"));
    let of = |species: &str| found.iter().find(|row| row["query_LHS"] == species).unwrap();
    for (species, variable) in [("fern", "rain"), ("pine", "<height<"), ("orchid", "soil=lime")] {
        assert!(of(species)["query_RHS"].as_str().unwrap().contains(variable), "{}", of(species));
        assert!(of(species)["acc"].as_f64().unwrap() > 0.75, "{}", of(species));
    }
    folder.ok(&format!("redescribe mine {ISLAND} --max-vars 1,2 --threads 1 -o found.queries"));
    assert_eq!(folder.rows(&format!("redescribe eval {ISLAND} found.queries --named")), found);
}

#[test]
fn options_choose_variables_fields_and_files() {
    let folder = island();
    let line = format!(
        "redescribe mine {ISLAND} --left-vars fern --right-vars !rain --fields query_rhs,acc"
    );
    folder.ok(&format!("{line} -o out_named.queries --map map.svg"));
    let text = folder.read("out_named.queries");
    assert!(
        text.starts_with("query_RHS\tacc\n") && text.contains("soil") && !text.contains("rain"),
        "{text}"
    );
    assert!(folder.read("map.svg").contains("Left: [fern]"));
    assert!(folder.ok(&format!("{line} --export tex")).out.contains("\\begin{longtable}"));
}

#[test]
fn failures_are_explained_and_leave_no_file() {
    let folder = island();
    folder.write("bad.queries", "query_LHS\tquery_RHS\nfern\train>9 & soil\n");
    let before = folder.names();
    let run = |rest: &str| folder.run(&format!("redescribe {rest} -o out.queries"));
    run(&format!("eval {ISLAND} bad.queries"))
        .exits(1)
        .says("line 2")
        .says("\"soil\" is categorical");
    run("mine island-wildlife.csv members.csv").exits(1).says("the right side has 1200");
    run(&format!("mine {ISLAND} --min-in -1")).exits(2).says("--min-in must be");
    run(&format!("mine {ISLAND} --left-vars fenr")).exits(2).says("did you mean \"fern\"");
    run(&format!("mine {ISLAND} --map m.svg --map-of r999")).exits(1).says("no result \"r999\"");
    run("mine island-wildlife.csv island-wildlife.csv --map m.svg").exits(2).says("longitude");
    assert_eq!(folder.names(), before);
    folder.write("typo.queries", "query_LHS\tquery_RHS\nfern\tsoil=Lime\n");
    run(&format!("eval {ISLAND} typo.queries")).exits(0).says("the category \"Lime\"");
    run(&format!("mine {ISLAND} --min-in 0.6 --min-out 0.6")).exits(0).says("no redescription");
}

#[test]
fn files_carry_names_and_a_category_that_siren_misreads_is_reported() {
    let folder = Folder::empty();
    folder.write("l.csv", "owns\n1\n0\n");
    folder.write("r.csv", "age\n10-20\n<10\n");
    for (label, warning) in [("10-20", "\"10-20\" as \"10\""), ("\"\"<10\"\"", "cannot read")] {
        folder.write("in.csv", format!("query_LHS,query_RHS\nowns,\"age={label}\"\n"));
        folder.ok("redescribe eval l.csv r.csv in.csv -o out.queries").says(warning);
    }
    assert_eq!(folder.row("redescribe eval l.csv r.csv out.queries")["query_LHS"], "owns");
    assert_eq!(folder.row("redescribe eval l.csv r.csv out.queries --numbered")["query_LHS"], "v0");
}

#[test]
#[ignore = "needs the shared material"]
fn evaluation_equals_the_reference() {
    let folder = siren();
    let reference = folder.read("evaluated.tsv");
    assert_eq!(records(&reference).len(), 22);
    for case in records(&reference) {
        // Clired drops the end of this query, and reports on the rest.
        let input = case["input_LHS"].replace("cementum ) & order=Artiodactyla", "cementum )");
        let pair = |form: &str| {
            format!("{}\t{}\n", case[&*format!("{form}_LHS")], case[&*format!("{form}_RHS")])
        };
        let lines = format!("{input}\t{}\n{}{}", case["input_RHS"], pair("printed"), pair("named"));
        folder.write("in.queries", format!("query_LHS\tquery_RHS\n{lines}"));
        let eval = |options: &str| {
            folder.rows(&format!(
                "redescribe eval {} in.queries --siren {options}",
                sides(case["data"])
            ))
        };
        let number = |name: &str| case[name].parse::<f64>().unwrap();
        let printed = |row: &Value| {
            format!(
                "{}\t{}\n",
                row["query_LHS"].as_str().unwrap(),
                row["query_RHS"].as_str().unwrap()
            )
        };

        for row in eval("--numbered") {
            assert_eq!(printed(&row), pair("printed"));
            for part in COUNTS {
                assert_eq!(
                    count(&row, part) as f64,
                    number(&part.replace('x', "1").replace('o', "0"))
                );
            }
            assert_near(&row["acc"], number("acc"), 1e-15);
            assert_near(&row["pval"], number("pval"), 1e-9);
        }
        for unknowns in ["optimistic", "pessimistic", "positive", "negative"] {
            let row = &eval(&format!("--unknowns {unknowns} --p-value over --named"))[0];
            assert_eq!(printed(row), pair("named"));
            assert_near(&row["acc"], number(&format!("acc_{unknowns}")), 1e-15);
            assert_near(&row["pval"], number("pval_over"), 1e-9 * number("pval_over"));
        }
    }
}

#[test]
#[ignore = "needs the shared material"]
fn the_reference_runs_are_written_again_line_for_line() {
    let folder = siren();
    for data in ["species", "complete", "north"] {
        for (from, to) in [("", "_named"), ("_named", "")] {
            folder.ok(&format!(
                "redescribe eval {} {data}{from}.queries --siren -o out{to}.queries",
                sides(data)
            ));
            assert_eq!(
                folder.read(&format!("out{to}.queries")).trim_end(),
                folder.read(&format!("{data}{to}.queries")).trim_end()
            );
        }
    }
    let line = format!(
        "redescribe eval {} complete.queries --non-redundant --fields rid",
        sides("complete")
    );
    assert_eq!(folder.ok(&line).out, format!("rid\n{}", folder.read("complete_nonredundant.txt")));
}

#[test]
#[ignore = "needs the shared material"]
fn mining_is_at_least_as_accurate_as_the_reference_within_its_constraints() {
    let folder = siren();
    for data in ["species", "complete", "north"] {
        let ours = folder.rows(&format!("redescribe mine {} --siren", sides(data)));
        let theirs = folder.rows(&format!("redescribe eval {} {data}.queries", sides(data)));
        for best in [1, 10] {
            let sum = |rows: &[Value]| {
                rows[..best].iter().map(|it| it["acc"].as_f64().unwrap()).sum::<f64>()
            };
            assert!(sum(&ours) >= sum(&theirs), "{data}, the best {best}");
        }
        for row in &ours {
            let least = (0.05 * COUNTS.iter().map(|part| count(row, part)).sum::<u64>() as f64)
                .round() as u64;
            assert!(
                count(row, "Exx").min(count(row, "Eoo")) >= least
                    && row["pval"].as_f64().unwrap() <= 0.01,
                "{row}"
            );
            let queries = ["query_LHS", "query_RHS"].map(|side| row[side].as_str().unwrap());
            assert!(
                queries
                    .iter()
                    .all(|it| it.split(['&', '|']).count() <= 4 && !it.contains(['!', '{'])),
                "{row}"
            );
            assert!(!queries.iter().all(|it| it.contains('|')), "{row}");
        }
    }
}

#[test]
#[ignore = "needs the shared material, and COOCCUR_CLIRED_PYTHON"]
fn clired_computes_the_same_statistics_for_our_files() {
    let python = std::env::var_os("COOCCUR_CLIRED_PYTHON").expect("COOCCUR_CLIRED_PYTHON is set");
    let folder = siren();
    for (data, options) in [
        ("species", "--negate all --category-sets --siren"),
        ("north", "--named --non-redundant --all"),
    ] {
        let mut clired = std::process::Command::new(&python);
        clired.args([
            "-c",
            "from blocks.mine.exec_clired import main; main()",
            "--task",
            "printout",
        ]);
        for side in ["LHS", "RHS"] {
            let mut packed =
                cooccur::read::Source::new(folder.path(&format!("{data}_{side}.csv.gz")))
                    .bytes()
                    .unwrap();
            let plain = folder.path(&format!("{side}.csv"));
            std::io::copy(&mut packed, &mut fs::File::create(&plain).unwrap()).unwrap();
            clired.arg(format!("--{side}_data")).arg(plain);
        }
        folder.ok(&format!("redescribe mine LHS.csv RHS.csv {options} -o ours.queries"));
        let [ours, theirs] =
            ["ours.queries", &format!("{data}_all_again.queries")].map(|it| folder.path(it));
        let run = clired
            .arg("--queries_in")
            .arg(&ours)
            .arg("--queries_out")
            .arg(&theirs)
            .output()
            .unwrap();
        assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));

        let [ours, theirs] = [ours, theirs].map(|path| fs::read_to_string(path).unwrap());
        let (ours, theirs) = (records(&ours), records(&theirs));
        assert!(
            ours.len() > 10 && ours.len() == theirs.len(),
            "{} and {}",
            ours.len(),
            theirs.len()
        );
        for (ours, theirs) in ours.iter().zip(&theirs) {
            for (name, value) in
                theirs.iter().filter(|(name, _)| !name.starts_with("query") && **name != "rid")
            {
                assert_eq!(ours[name], *value, "{name} of {ours:?}");
            }
        }
    }
}
