//! `mine` and `eclat`.

use crate::support::{Folder, Run, assert_near, labels, name, sorted};

const RULES: &str = "eclat camping.csv --rules --min-count 2 --min-confidence 0.5";

#[test]
fn mine_finds_the_errands_and_not_the_staples() {
    let folder = Folder::new();
    let rows = folder.rows("mine shop.csv");
    assert!(rows.iter().any(|row| name(row) == "parmesan spaghetti tomato sauce"));
    for row in rows {
        assert!(!labels(&row["items"]).contains(&"milk".into()), "{row}");
        assert!(row["precision"].as_f64().unwrap() >= 0.99);
        assert_near(&row["support"], row["count"].as_f64().unwrap() / 2500.0, 0.0);
    }
    assert_eq!(folder.found("eclat shop.csv --top 1 --min-len 2"), ["bread milk"]);
}

#[test]
fn the_bytes_are_the_same_on_any_threads_and_instructions() {
    let folder = Folder::new();
    folder.ok("generate --seed 3 --baskets 6000 --items 300 --patterns 500 -o data.dat");
    folder.ok("eclat data.dat --min-count 30 --rules -o rules.csv");
    for line in [
        "mine data.dat --rules --check --shuffles 1",
        "mine data.dat --baseline pooled --pi 0.9 --to json",
        "eclat data.dat --min-count 12",
        "eclat data.dat --min-count 20 --closed --to fimi",
        "eclat data.dat --min-count 20 --maximal",
        "eclat data.dat --min-count 20 --rules --sort lift --top 500",
        "eclat data.dat --top 300 --min-len 3",
        "rules rules.csv --drop-redundant --one-per-itemset",
        "recommend rules.csv data.dat --top 2",
        "shuffle data.dat --seed 5",
        "generate --seed 5 --baskets 9000",
        "report shop.csv -o -",
    ] {
        let on = |threads: u32, simd: Option<&str>| {
            let mut command = folder.command(&format!("{line} --threads {threads}"));
            let run = Run::of(command.envs(simd.map(|level| ("COOCCUR_SIMD", level)))).exits(0);
            (run.out, run.err)
        };
        let first = on(1, None);
        assert!(first.0.lines().count() > 20, "{line} gives too little to compare");
        for (threads, simd) in [(2, None), (8, None), (2, Some("avx2")), (2, Some("baseline"))] {
            assert!(on(threads, simd) == first, "{line} differs on {threads} threads, {simd:?}");
        }
    }
}

#[test]
fn counting_listing_and_the_table_agree() {
    let folder = Folder::new();
    for options in [
        "",
        "--closed",
        "--maximal",
        "--rules --min-lift 2",
        "--rules --max-rhs 2 --min-lift 2",
        "--min length=1.5 --max length=2.5",
        "--rules --drop-redundant",
    ] {
        let line = format!("eclat shop.csv --min-count 30 {options}");
        let listed = folder.rows(&line).len();
        assert_eq!(folder.ok(&format!("{line} --count")).out, format!("{listed}\n"));
        assert_eq!(folder.ok(&format!("{line} --to table")).out.lines().count(), listed + 2);
    }
}

#[test]
fn narrowing_in_a_search_equals_narrowing_its_saved_results() {
    let folder = Folder::new();
    for search in ["mine shop.csv --rules", "eclat shop.csv --rules --min-count 25"] {
        folder.ok(&format!("{search} -o all.json"));
        let all = folder.found("rules all.json").len();
        for options in [
            "--with ketchup --with burgers",
            "--with-any flour --with-any beer --without sugar",
            "--only burgers --only ketchup --only charcoal",
            "--lhs burgers --rhs-without charcoal",
            "--lhs-any flour --lhs-any sugar --rhs-any flour --rhs-any beer",
            "--lhs-only burgers --lhs-only ketchup --rhs charcoal",
            "--lhs-without burgers --rhs-only ketchup",
            "--min-confidence 0.7 --min-lift 15 --max fisher_p=1e-40 --min phi=0.5",
            "--min-len 3",
            "--max-len 2",
            "--drop-redundant",
            "--one-per-itemset",
        ] {
            let pruned = sorted(folder.found(&format!("{search} {options}")));
            assert!((1..all).contains(&pruned.len()), "{search} {options}");
            assert_eq!(pruned, sorted(folder.found(&format!("rules all.json {options}"))));
        }
    }
}

#[test]
fn top_alone_gives_the_most_frequent_that_pass() {
    let folder = Folder::new();
    let counts =
        |line| folder.rows(line).iter().map(|row| row["count"].clone()).collect::<Vec<_>>();
    let alone = counts("eclat shop.csv --rules --min-lift 10 --top 7");
    assert_eq!(alone.len(), 7);
    assert_eq!(alone, counts("eclat shop.csv --rules --min-lift 10 --top 7 --min-count 20"));
    assert_eq!(
        folder.found("eclat camping.csv --rules --top 1 --one-per-itemset"),
        ["stove => fuel"]
    );
    assert_eq!(folder.found("eclat camping.csv --top 9 --max count=1"), ["map"]);
    folder.ok("eclat shop.csv --rules --top 7 --sort lift").says("most frequent");
}

#[test]
fn results_are_sorted_either_way_with_the_sorted_column_shown() {
    let folder = Folder::new();
    let best = folder.row(&format!("{RULES} --sort jaccard --top 1"));
    assert_near(&best["jaccard"], 0.8, 1e-12);
    assert_near(&folder.row(&format!("{RULES} --sort lift --reverse --top 1"))["lift"], 0.8, 1e-12);
    let table = folder.ok(&format!("{RULES} --columns phi,zhang --to table")).out;
    let header = table.lines().next().unwrap().split_whitespace();
    assert!(header.eq(["lhs", "rhs", "count", "phi", "zhang"]));
}

#[test]
fn rules_come_from_maximal_itemsets_too() {
    let found = Folder::new().found("eclat camping.csv --min-count 2 --maximal --rules --rhs fuel");
    assert_eq!(found, ["stove tent => fuel"]);
}

#[test]
fn supporting_baskets_are_listed_by_id() {
    let folder = Folder::new();
    folder.write("lines.csv", "order_id,item\nA7,tea\nB2,tea\nA7,jam\nC1,jam\nC1,tea\nB2,bun\n");
    let rows = folder.rows("eclat lines.csv --min-count 2 --min-len 2 --list-baskets");
    assert!(rows.iter().map(|row| &row["basket"]).eq(["A7", "C1"]));
}

#[test]
fn the_check_tells_real_findings_from_chance() {
    let folder = Folder::new();
    folder.ok("mine shop.csv --check -q").says("0 / 0 / 0");
    let pairs = "eclat shop.csv --min-count 100 --min-len 2 --check --shuffles 1 --seed 9";
    folder.ok("shuffle shop.csv --seed 9 -o twin.csv");
    let in_twin = folder.rows("eclat twin.csv --min-count 100 --min-len 2").len();
    assert!(in_twin > 0);
    let whole = folder.ok(pairs).says(&format!("in shuffled copies {in_twin}."));
    assert_eq!(folder.ok(&format!("{pairs} --top 1")).err, whole.err);
}

#[test]
fn a_saved_or_explicit_model_gives_what_its_fit_gives() {
    let folder = Folder::new();
    folder.ok("generate --baskets 3000 --items 200 --patterns 300 -o data.csv");
    folder.ok("fit data.csv --trim auto -o model.json");
    for baseline in ["pooled", "arules"] {
        let mine = format!("mine data.csv --pi 0.9 --baseline {baseline}");
        let fitted = folder.rows(&format!("{mine} --trim auto"));
        assert!(!fitted.is_empty());
        assert_eq!(folder.rows(&format!("{mine} --model model.json")), fitted);
        let fit = folder.row(&format!("fit data.csv --trim auto --baseline {baseline}"));
        let explicit = format!("--k {} --a {} --n {}", fit["k"], fit["a"], fit["n"]);
        assert_eq!(folder.rows(&format!("mine data.csv --pi 0.9 {explicit}")), fitted);
    }
}

#[test]
fn a_bad_fit_and_an_unusable_scale_are_said_even_when_quiet() {
    let run = Folder::new().ok("mine shop.csv --baseline arules --trim 0 --max-len 2 --quiet");
    run.says("badly").says("unusable").says("--check");
}

#[test]
fn tables_and_messages_spell_out_control_characters() {
    let folder = Folder::new();
    folder.write("odd.csv", "\x1b[2Jtea,\"two\nlines\u{202e}\"\n\x1b[2Jtea\njam\n");
    for line in ["eclat odd.csv --top 9", "describe odd.csv", "shuffle odd.csv"] {
        let out = folder.ok(&format!("{line} --layout baskets --to table")).out;
        assert!(out.contains(r"\u{1b}[2Jtea") && out.contains(r"two\nlines\u{202e}"), "{out}");
        assert!(!out.contains(['\x1b', '\u{202e}']));
    }
    assert!(!folder.run("describe \x1b[2J.csv").exits(1).err.contains('\x1b'));
}
