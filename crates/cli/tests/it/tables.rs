//! `partition` and `dig`.

use crate::support::{Folder, assert_near, labels, repository};

fn trees() -> Folder {
    Folder::copy_of(&repository().join("bench-data"))
}

#[test]
fn a_saved_partition_gives_the_same_rules_on_any_number_of_threads() {
    let (folder, limits) = (trees(), "--min-support 0.05 --min-confidence 0.6");
    for method in ["crisp", "triangle", "raisedcos"] {
        folder.ok(&format!("partition trees.csv --method {method} -o parts.csv"));
        let direct =
            folder.ok(&format!("dig rules trees.csv --method {method} {limits} --threads 1"));
        let saved = folder.ok(&format!("dig rules parts.csv --partitioned {limits} --threads 3"));
        assert!(direct.out.lines().count() > 50 && direct.out == saved.out, "{method}");
    }
    folder.run("dig rules parts.csv").exits(2).says("give --partitioned");
}

#[test]
fn fuzzy_sums_do_not_depend_on_the_instruction_set() {
    let folder = trees();
    for t_norm in ["goguen", "goedel", "lukas"] {
        let line =
            format!("dig rules trees.csv --method triangle --t-norm {t_norm} --min-support 0.02");
        let [best, others @ ..] = ["", "avx2", "baseline"]
            .map(|level| folder.command(&line).env("COOCCUR_SIMD", level).output().unwrap().stdout);
        assert!(best.len() > 1000 && others.iter().all(|other| *other == best), "{t_norm}");
    }
}

#[test]
fn fuzzy_rules_can_be_narrowed_and_converted() {
    let folder = Folder::empty();
    folder.write("days.csv", "warm;busy\n1;1\n0,5;0,75\n0;0,75\n0,5;0,25\n");
    folder.ok("dig rules days.csv --partitioned --t-norm goedel --min-len 1 -o rules.csv");
    let rule = folder.row("rules rules.csv --min-confidence 0.8 --min-count 1");
    assert_eq!([labels(&rule["lhs"]), labels(&rule["rhs"])], [["warm"], ["busy"]]);
    for (key, value) in [("count", 1.75), ("confidence", 0.875), ("baskets", 4.0)] {
        assert_near(&rule[key], value, 0.0);
    }
    assert!(folder.rows("rules rules.csv --min-count 2").is_empty());
    folder.run("rules rules.csv --sort fisher_p").exits(2).says("these rules are fuzzy");
}

#[test]
fn the_first_rules_are_the_start_of_all_and_known_ones_can_be_skipped() {
    let (folder, line) = (trees(), "dig rules trees.csv --min-support 0.1 --min-confidence 0.9");
    let all = folder.found(line);
    assert_eq!(folder.found(&format!("{line} --first 7")), all[..7]);
    assert_eq!(folder.ok(&format!("{line} --count")).out, format!("{}\n", all.len()));
    folder.run(&format!("{line} --max-results 7")).exits(1).says("lower --max-len");

    folder.write("pets.csv", "dog,barks\n1,1\n1,1\n0,0\n");
    let mut command = folder.command("dig rules pets.csv --partitioned --min-len 1 --count");
    assert_eq!(command.args(["--known", "dog => barks"]).output().unwrap().stdout, b"1\n");
}

#[test]
fn correlations_take_their_conditions_from_the_columns_that_are_not_variables() {
    let folder = trees();
    assert_eq!(folder.rows("dig correlations trees.csv").len(), 4 * 6);
    assert_eq!(folder.rows("dig correlations trees.csv --condition leaf* --max-len 1").len(), 7);
    folder.ok("partition trees.csv --select kind -o parts.csv");
    let direct = folder.rows("dig correlations trees.csv --method kendall");
    assert_eq!(folder.rows("dig correlations parts.csv --partitioned --method kendall"), direct);
}

#[test]
fn an_unknown_consequent_is_no_failure_of_a_rule() {
    let folder = Folder::empty();
    folder.write("t.csv", "job,rich\nchef,y\nchef,\nchef,\ncook,n\n");
    folder.ok("partition t.csv -o parts.csv");
    let rule = "--antecedent job=chef --min-len 1 --min-support 0.1 --top 1";
    for (line, confidence) in [
        ("t.csv --consequent rich=y", 1.0),
        ("t.csv --consequent rich --no-na", 1.0),
        ("parts.csv --partitioned --consequent rich=y", 1.0),
        ("t.csv --consequent rich=y --keep-unknown", 1.0 / 3.0),
        ("t.csv --consequent rich=NA", 2.0 / 3.0),
    ] {
        assert_near(
            &folder.row(&format!("dig rules {line} {rule}"))["confidence"],
            confidence,
            0.0,
        );
    }
}

#[test]
fn the_top_rules_ignore_the_limit_and_a_check_tells_them_from_chance() {
    let (folder, line) =
        (trees(), "dig rules trees.csv --sort leverage --top 5 --max-results 5 --check");
    folder.ok(line).says("5 rules in the real table; in shuffled copies 0 / 0 / 0");
    folder.ok("dig rules trees.csv --max-len 1 --count --check").says("at least as many");
}

#[test]
fn every_table_command_sorts_cuts_and_chooses_columns() {
    let folder = trees();
    for (line, column, descends) in [
        ("partition trees.csv --select kind", "height", true),
        ("dig correlations trees.csv", "p_value", false),
        ("scarf members.scarf", "universe", true),
        ("redescribe mine island-wildlife.csv island-climate.csv", "card_Exx", true),
    ] {
        let numbers = |line: &str| {
            Vec::from_iter(folder.rows(line).iter().map(|it| it[column].as_f64().unwrap()))
        };
        let mut all = numbers(line);
        all.sort_by(|a, b| if descends { b.total_cmp(a) } else { a.total_cmp(b) });
        let arranged = format!("{line} --sort {column} --top 2 --columns {column}");
        assert_eq!(numbers(&arranged), all[..2], "{line}");
        assert_eq!(numbers(&format!("{arranged} --reverse"))[0], all[all.len() - 1], "{line}");
        assert_eq!(folder.rows(&arranged)[0].as_object().unwrap().len(), 1);
    }
}

#[test]
fn bad_tables_and_options_are_explained() {
    let folder = trees();
    folder.write("flat.csv", "a,b\n1,7\n2,7\n");
    folder.write("empty.csv", "a,b\n");
    for (line, code, message) in [
        (
            "dig rules flat.csv --partitioned",
            1,
            "has 2 in row 2, but a truth degree is from 0 to 1",
        ),
        ("dig rules flat.csv", 0, "Skipped as constant or empty: \"b\""),
        ("dig rules flat.csv --select b", 1, "every column is constant or empty"),
        ("dig correlations trees.csv --sort lift", 2, "the result has no column \"lift\""),
        ("partition trees.csv --select heigth", 1, "did you mean \"height\"?"),
        ("dig rules trees.csv --consequent colour", 1, "there is no column \"colour\""),
        ("dig correlations trees.csv --x kind", 1, "is categorical, not numeric"),
        ("dig rules empty.csv", 1, "the table has a header but no rows"),
        ("dig rules trees.csv --min-support 5", 2, "must be from 0 to 1, not 5"),
        ("dig rules trees.csv --partitioned --breaks 4", 2, "cannot be used with"),
        ("partition trees.csv --breaks 1", 2, "--breaks must be"),
        ("partition trees.csv --to pmml", 2, "a table of predicates"),
    ] {
        folder.run(line).exits(code).says(message);
    }
}

#[test]
fn the_strongest_rules_hold_in_the_square_root_of_the_rows_unless_a_bound_is_given() {
    let (folder, line) = (trees(), "dig rules trees.csv --sort lift --top 10");
    let least = |bound: &str| {
        let rules = folder.rows(&format!("{line} {bound}"));
        rules.iter().map(|rule| rule["count"].as_f64().unwrap()).fold(f64::INFINITY, f64::min)
    };
    let floored = folder.ok(line).says("at least 14 rows");
    assert_eq!(floored.out, folder.ok(&format!("{line} --min count=14")).out);
    assert!(least("") >= 14.0);
    for bound in ["--min-support 0", "--min-coverage 0", "--min count=1", "--reverse"] {
        assert!(least(bound) < 14.0, "{bound}");
    }
}
