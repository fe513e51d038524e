//! `mine --target`.

use crate::support::{Folder, assert_near, labels, repository, shared};

/// Those who have just one of two genes are ill, and every tenth outcome is unknown.
fn genes() -> Folder {
    let row = |at: usize| {
        let (a, b) = (at % 2, at / 2 % 2);
        let ill = if at % 11 == 10 { "" } else { ["well", "sick"][a ^ b] };
        format!("p{at},{},{},{},{ill}\n", ["lo", "hi"][a], ["lo", "hi"][b], at * 37 % 61)
    };
    let folder = Folder::empty();
    folder.write("t.csv", format!("id,a,b,age,ill\n{}", String::from_iter((0..440).map(row))));
    folder
}

#[test]
fn several_files_are_one_table() {
    let folder = Folder::copy_of(&crate::support::repository().join("bench-data"));
    std::fs::copy(folder.path("trees.csv"), folder.path("more.csv")).unwrap();
    for command in ["mine", "report -o -"] {
        let run = folder.ok(&format!("{command} trees.csv more.csv --target kind"));
        assert!(run.err.contains("Read 360 rows"), "{}", run.err);
    }
}

#[test]
fn a_table_of_measurements_without_a_target_is_sent_here() {
    let folder = Folder::copy_of(&crate::support::repository().join("bench-data"));
    let refusal = |line| crate::support::Run::of(&mut folder.command(line)).exits(1).err;
    assert!(refusal("bundles trees.csv").contains("`cooccur mine` with --target COLUMN"));
    assert!(!refusal("bundles members.csv").contains("--target"));
}

#[test]
fn an_interaction_is_found_among_the_known_outcomes() {
    let (folder, line) = (genes(), "mine t.csv --target ill=sick");
    let rules = folder.rows(line);
    let sides = crate::support::sorted(rules.iter().map(|rule| labels(&rule["lhs"])));
    assert_eq!(sides, [["a=hi", "b=lo"], ["a=lo", "b=hi"]]);
    assert_near(&rules[0]["support"], 0.25, 0.0);
    assert_near(&rules[0]["expected"], 50.0, 0.0);
    folder.ok(line).says("Left out 40 rows where \"ill\" is missing").says("too varied: \"id\"");
    folder
        .ok(&format!("{line} --check"))
        .says("2 rules in the real table; in shuffled copies 0 / 0 / 0");
    folder.ok(&format!("{line} --top 1")).says("these 1 and 1 more; a larger --top");
    folder.ok(&format!("{line} --ignore-col b")).says("no condition on up to 3 columns goes with");
    assert_eq!(folder.rows(&format!("{line} --select a --select b")), rules);
    assert_eq!(folder.ok("mine t.csv --target ill --count").out, "4\n");
    assert!(folder.rows(&format!("{line} --max-len 1")).is_empty());
}

#[test]
fn rules_with_cuts_are_measured_on_a_raw_table() {
    let folder = genes();
    folder.add_files(&repository().join("bench-data"), "data");
    for (search, table) in [
        ("mine t.csv --target ill", "t.csv"),
        ("mine data/trees.csv --target kind", "data/trees.csv"),
        ("dig rules data/trees.csv --min-support 0.1 --min-len 1", "data/trees.csv"),
    ] {
        folder.ok(&format!("{search} -o rules.csv"));
        let counts = |line: &str| {
            let rows = folder.rows(&format!("{line} --columns confidence,lift"));
            Vec::from_iter(
                rows.iter().map(|it| ["count", "confidence", "lift"].map(|key| it[key].clone())),
            )
        };
        assert_eq!(counts(&format!("rules rules.csv --on {table}")), counts("rules rules.csv"));
    }
    folder.write("rules.csv", "lhs,rhs\n{height>20},{kind=oak}\n");
    folder.write("later.csv", "height,kind\n21,oak\n20,oak\n35,elm\n40,\n");
    assert_near(&folder.row("rules rules.csv --on later.csv")["confidence"], 0.5, 0.0);
    folder.write("later.csv", "hight,kind\n21,oak\n20,elm\n");
    folder.run("rules rules.csv --on later.csv").exits(1).says("did you mean \"hight\"?");
}

#[test]
fn a_numeric_target_gives_means() {
    let folder = Folder::copy_of(&repository().join("bench-data"));
    let oak = folder.row("mine trees.csv --target height --select kind --sort lift --top 1");
    assert_eq!((labels(&oak["lhs"]), &oak["count"]), (vec!["kind=oak".to_owned()], &60.into()));
    assert_near(&oak["mean"], 23.03, 1e-9);
    assert_near(&oak["rest_mean"], 15.962, 1e-3);
    folder
        .run("mine trees.csv --target height --min-lift 2")
        .exits(2)
        .says("gives means and no rules");
}

#[test]
fn wrong_targets_and_options_are_explained() {
    let folder = genes();
    for (options, code, message) in [
        ("--target il", 1, "did you mean \"ill\"?"),
        ("--target ill=ill", 1, "whose values are \"sick\", \"well\""),
        ("--target id", 1, "choose one with --target"),
        ("--target ill --max-len 9", 2, "--max-len must be from 1 to 5"),
        ("--target ill --pi 0.5", 2, "no model of chance"),
        ("--target ill --item-col a", 2, "--item-col is for baskets"),
        ("--keep-similar", 2, "need --target"),
    ] {
        folder.run(&format!("mine t.csv {options}")).exits(code).says(message);
    }
}

#[test]
#[ignore = "needs the shared material"]
fn public_tables_give_short_lists_of_what_is_known_of_them() {
    let folder = Folder::copy_of(&shared("data/tables"));
    for (line, known) in [
        ("titanic.csv.gz --target Survived=Yes", "Sex=Female"),
        ("mushroom.csv.gz --target Class=poisonous", "Odor=foul"),
        ("adult.csv.gz --target income=large", "marital-status=Married-civ-spouse"),
    ] {
        let rules = folder.rows(&format!("mine {line}"));
        assert!((3..=30).contains(&rules.len()), "{line}");
        assert!(
            rules[..2].iter().any(|rule| labels(&rule["lhs"]).contains(&known.into())),
            "{line}"
        );
    }
}

#[test]
fn a_column_of_frequencies_is_pointed_out() {
    let (folder, advice) = (Folder::empty(), "give --weight-col Freq");
    let counts = "sex,lives,Freq\nf,yes,90\nf,no,10\nm,yes,20\nm,no,80\n";
    folder.write("t.csv", counts);
    folder.ok("dig rules t.csv").says(advice);
    assert!(!folder.ok("mine t.csv --target lives --weight-col Freq").err.contains("warning"));

    folder.write("t.csv", format!("{counts}m,no,5\n"));
    assert!(!folder.ok("dig rules t.csv").err.contains(advice));
    folder.ok("mine t.csv --target lives").says(advice);
}

#[test]
fn a_table_shows_the_lower_bound_first_and_no_p_value_of_zero() {
    let row =
        |at: usize| format!("{},{}\n", at % 90, at % 7 + if at % 90 / 30 == 1 { 40 } else { 0 });
    let folder = Folder::empty();
    folder.write("t.csv", format!("age,hours\n{}", String::from_iter((0..9000).map(row))));
    let table = folder.ok("mine t.csv --target hours --to table").out;
    assert!(table.contains("age>29 + age<=59") && table.contains("<1e-308"), "{table}");
}
