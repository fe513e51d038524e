//! `scarf`.

use std::fs;

use crate::support::{Folder, Run, assert_near, repository, shared};

const PLANTED: &str = "garden=y & (age=DE or household size=large) ---> renews=y";

/// Has the sample table in `data`, and its parameters with `more` lines as `data/p.txt`.
fn folder(more: &str) -> Folder {
    let folder = Folder::empty();
    folder.add_files(&repository().join("bench-data"), "data");
    folder.write("data/p.txt", folder.read("data/members.scarf") + more);
    folder
}

#[test]
fn the_planted_rule_comes_first_in_every_output() {
    let folder = folder("output\nrules.txt\nxml_output\nrules.xml\nnthreads\n1\n");
    assert_eq!(folder.ok("scarf data/p.txt").says("Read 1,200 rows").out, "");
    let text = folder.read("data/rules.txt");
    assert_eq!(text.lines().next(), Some(PLANTED));
    assert!(folder.read("data/rules.xml").contains("<text>garden=y &amp; (age=DE or"));
    assert_eq!(folder.ok("scarf data/members.scarf --threads 3").out, text);
    folder.ok("scarf data/members.scarf -o same.xml");
    assert_eq!(folder.read("same.xml"), folder.read("data/rules.xml"));
    folder.ok("scarf data/members.scarf -o rules.csv");
    assert!(folder.read("rules.csv").starts_with("rule,universe,lhs_support,rhs_support,support,"));

    let table = folder.read("data/members.csv");
    let rows = table.lines().skip(1).map(|line| Vec::from_iter(line.split(',')));
    let universe = Vec::from_iter(rows.filter(|row| !row[..3].contains(&"")));
    let is_keen = |row: &[&str]| row[2] == "y" && (row[0] >= "D" || row[1] == "large");
    let count = |holds: &dyn Fn(&[&str]) -> bool| universe.iter().filter(|it| holds(it)).count();
    let (lhs, rhs) = (count(&is_keen), count(&|row| row[5] == "y"));
    let both = count(&|row| is_keen(row) && row[5] == "y");
    let best = &folder.rows("scarf data/p.txt")[0];
    assert_eq!((&best["rule"], &best["universe"]), (&PLANTED.into(), &universe.len().into()));
    assert_eq!(best["support"], both);
    assert_near(&best["lift"], (both * universe.len()) as f64 / (lhs * rhs) as f64, 1e-12);
}

#[test]
fn chance_is_told_from_a_finding() {
    let folder = folder("");
    folder
        .ok("scarf data/p.txt --check")
        .says("3 have an E-value under 1")
        .says("copies 0 / 0 / 0");
    let columns = "column\nregion single lhs\ncolumn\nrenews single rhs";
    folder.write("data/noise.txt", format!("table\nmembers.csv\npattern\n1 1\n{columns}"));
    folder.ok("scarf data/noise.txt").says("no rule has an E-value under 1");
    assert!(folder.rows("scarf data/noise.txt --max-evalue 1").is_empty());
}

#[test]
fn numbers_are_in_order_and_missing_as_in_any_table() {
    let folder = Folder::empty();
    folder.write("t.csv", "ozone,hot\n7,n\n9,n\n61,y\n100,y\nNA,n\n?,y\n");
    folder.write(
        "p.txt",
        "table\nt.csv\npattern\n1\ncolumn\nozone scaled lhs\ncolumn\nhot single rhs",
    );
    let rules = folder.rows("scarf p.txt");
    assert_eq!(
        [&rules[0]["rule"], &rules[1]["rule"]],
        ["ozone<=9 ---> hot=n", "ozone>=61 ---> hot=y"]
    );
    assert_eq!(rules[0]["universe"], 4);
}

#[test]
fn no_output_replaces_an_input_or_another_output() {
    for more in ["output\nmembers.csv", "xml_output\np.txt", "output\na\nxml_output\n../data/a"] {
        let folder = folder(more);
        let before = [folder.read("data/members.csv"), folder.read("data/p.txt")];
        folder.run("scarf data/p.txt").exits(2);
        assert_eq!([folder.read("data/members.csv"), folder.read("data/p.txt")], before);
        assert!(!folder.path("data/a").exists());
    }
}

#[test]
fn a_failed_run_names_the_line_and_keeps_the_old_output() {
    let folder = folder("output\nrules.txt\ncolumn\ngardn all lhs\n");
    folder.write("data/rules.txt", "old");
    folder.run("scarf data/p.txt").exits(1).says("p.txt, line 27").says("\"garden\"");
    assert_eq!(folder.read("data/rules.txt"), "old");
    folder.run("scarf data/members.scarf --to pmml").exits(2).says("combinatorial rules");
    fs::remove_file(folder.path("data/members.csv")).unwrap();
    folder.run("scarf data/members.scarf").exits(1).says("members.scarf, line 2: data");
}

#[test]
fn surprises_are_explained() {
    let folder = Folder::empty();
    folder.write("t.csv", "a,b,c,d\nX,n/a,low,y\n,p,mid,n\nX,2,high,y\n");
    let columns = "column\na all lhs\ncolumn\nb all lhs\ncolumn\nc scaled lhs\ncolumn\nd all rhs";
    let file = format!("table\nt.csv\npattern\n1\nmin_universe\n600\n{columns}");
    let run = Run::of(folder.command("scarf - -q").write_stdin(file)).exits(0);
    run.says("\"a\" has fewer than two values")
        .says("\"n/a\" in column \"b\" counts as a value")
        .says("\"high\" < \"low\" < \"mid\"")
        .says("min_universe is 600, but the table has 3 rows");
}

#[test]
fn a_search_too_large_says_its_size_and_does_not_start() {
    let folder = Folder::empty();
    let rows = (0..12).map(|value| vec![value.to_string(); 6].join(",") + "\n");
    folder.write("t.csv", format!("a,b,c,d,e,f\n{}", String::from_iter(rows)));
    let columns = String::from_iter((0..6).map(|at| format!("column\n#{at} all lhsrhs\n")));
    folder.write("p.txt", format!("table\nt.csv\npattern\n2 2\n{columns}"));
    folder.run("scarf p.txt").exits(1).says("line 4").says("1.0e20 rules over 12 rows");
}

#[test]
#[ignore = "needs the shared material"]
fn the_example_of_the_original_manual_runs() {
    let manual = fs::read_to_string(shared("manuals/scarf.txt")).unwrap();
    let (start, end) = (manual.find("\ntable\n").unwrap(), manual.find(" scaled rhs").unwrap());
    let folder = Folder::empty();
    folder.write("p.txt", format!("{} scaled rhs", &manual[start..end]));
    let row = |at: usize| {
        let [age, eyes, hair, height] = [at % 5, at / 5 % 3, at / 15 % 4, at / 60 % 5];
        format!("{age};{eyes};{hair};{height};{}\n", u8::from(age < 2 && (eyes == 0 || hair == 3)))
    };
    let rows = String::from_iter((0..1500).map(row));
    folder.write("maintable.csv", format!("age;eyecolor;haircolor;height;beautifulness\n{rows}"));
    folder.ok("scarf p.txt");
    assert!(folder.read("out.txt").starts_with("age=01 & eyecolor=0 ---> beautifulness=1\n"));
    assert!(folder.read("out.xml").contains("<text>age=01 &amp; eyecolor=0"));
}
