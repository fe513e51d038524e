//! Wrong usage, bad input, and results that are empty or too large.

use crate::support::{CAMPING, Folder};

#[test]
fn wrong_usage_exits_with_2_before_any_file_is_read() {
    let folder = Folder::empty();
    for (line, message) in [
        ("mine f --pi NaN", "precision"),
        ("mine f --pi 1.5", "--pi"),
        ("mine f --pi -0.1", "precision"),
        ("mine f --theta NaN", "theta"),
        ("mine f --theta 2", "theta"),
        ("mine f --baseline pooled --trim 1", "trim"),
        ("mine f --baseline pooled --trim NaN", "trim"),
        ("mine f --min-len 4 --max-len 3", "--max-len"),
        ("mine f --k NaN --a 0.1 --n 5", "k must be"),
        ("mine f --k 1 --a 0.1", "--n"),
        ("mine f --k 1 --a 0.1 --n 5 --baseline item", "takes no model"),
        ("mine f --check --shuffles 0", "--shuffles"),
        ("mine f --min-lift 2", "rules"),
        ("mine f --rules --min-lift NaN", "NaN"),
        ("mine f --sort beauty", "choose from"),
        ("mine f --to pmml", "itemsets"),
        ("mine f -o rules.xlsx", ".csv"),
        ("mine f -o rules.graphml", "--to csv"),
        ("report f -o page.pdf", ".html"),
        ("fit f --plot fit.png", ".svg"),
        ("mine f --threads 0", "--threads"),
        ("eclat f", "--min-support"),
        ("eclat f --min-support 0", "--min-count"),
        ("eclat f --min-support 10", "--min-count"),
        ("eclat f --min-support NaN", "--min-support"),
        ("eclat f --min-count 0", "--min-count"),
        ("eclat f --min-count 2 --min-support 0.1", "not both"),
        ("eclat f --top 0", "--top"),
        ("eclat f --top 5 --maximal", "support"),
        ("eclat f --top 5 --closed --maximal", "--maximal"),
        ("eclat f --top 5 --min-confidence 0.5", "--rules"),
        ("eclat f --top 5 --rules --min-confidence 80", "from 0 to 1"),
        ("eclat f --top 5 --columns precision", "`mine`"),
        ("eclat f --top 5 --rules --to fimi", "rules"),
        ("fit f --bins 1", "bins"),
        ("fit f -o same --plot same", "two outputs"),
        ("describe f --to pfa", "json"),
        ("generate --correlation NaN", "correlation"),
        ("rules f --list-baskets", "--on"),
        ("recommend - -", "standard input"),
        ("recommend f g --top 0", "--top"),
        ("report f", "-o"),
        ("report f --target a --by b -o page.html", "--by is for baskets"),
        ("report f --target a --eclat -o page.html", "--target takes neither"),
    ] {
        assert_eq!(folder.run(line).exits(2).says(message).out, "");
    }
    assert!(folder.names().is_empty());
}

#[test]
fn data_that_cannot_be_used_exits_with_1() {
    let folder = Folder::new();
    folder.write("empty.csv", "");
    folder.write("single.dat", "7\n7\n7\n");
    folder.write("even.dat", "1 2\n3 4\n5 6\n1 3 5\n2 4 6\n");
    for command in ["mine", "fit", "describe", "shuffle", "eclat --top 1", "report -o page.html"] {
        folder.run(&format!("{command} empty.csv")).exits(1).says("no baskets");
        folder.run(&format!("{command} absent.csv")).exits(1).says("absent.csv");
    }
    for fitting in ["fit", "mine --baseline pooled"] {
        folder.run(&format!("{fitting} single.dat")).exits(1).says("at least 2 items");
        folder.run(&format!("{fitting} even.dat --trim 0")).exits(1).says("no negative binomial");
        folder.run(&format!("{fitting} shop.csv --trim 0.999")).exits(1).says("smaller --trim");
    }
    folder.run("mine shop.csv --model shop.csv").exits(1).says("no fitted model");
    folder.run("mine shop.csv -o no/such/folder.csv").exits(1).says("no/such/folder.csv");
}

#[test]
fn an_empty_result_keeps_its_columns_and_says_why() {
    let folder = Folder::new();
    folder.write("single.dat", "7\n7\n7\n");
    folder.ok("shuffle shop.csv -o twin.csv");
    for (line, reason) in [
        ("mine single.dat", "cooccur eclat"),
        ("mine camping.csv", "cooccur eclat"),
        ("mine twin.csv", "chance"),
        ("mine shop.csv --min-count 2000", "none meets"),
        ("eclat camping.csv --min-support 0.9", "item is in 5 baskets (support 0.625)"),
        ("eclat camping.csv --min-count 5 --min-len 2", "pair in 4 baskets (support 0.5)"),
        ("eclat camping.csv --min-count 1 --min-len 4", "Loosen"),
        ("eclat camping.csv --top 3 --with Stoves", "did you mean \"stove\""),
        ("eclat camping.csv --top 3 --with tent,stove", "repeat the option"),
    ] {
        let out = folder.ok(line).says(reason).out;
        assert!(out.starts_with("items,count,") && out.lines().count() == 1, "{line}: {out}");
    }
    folder.ok("report single.dat -o page.html");
    assert!(folder.read("page.html").contains("No rule was found"));
}

#[test]
fn giant_baskets_are_refused_with_the_options_that_help() {
    let folder = Folder::empty();
    let giant: Vec<String> = (100..150).map(|item| item.to_string()).collect();
    folder.write("f.dat", "1 2\n".repeat(7) + &(giant.join(" ") + "\n").repeat(3));
    let eclat = "eclat f.dat --min-count 3";
    for options in ["", "--rules", "--to table", "--sort count"] {
        let run = folder.run(&format!("{eclat} {options}")).exits(1);
        run.says("3 baskets of 50 items").says("--max-basket-size 20").says("--closed");
    }
    for (options, count) in [
        ("", (1_u64 << 50) + 2),
        ("--min support=0.5", 3),
        ("--min length=49", 51),
        ("--rules --min-lift 2 --max length=2", 50 * 49),
        ("--closed", 2),
        ("--maximal", 2),
        ("--max-len 2", 50 + 1225 + 3),
        ("--max-basket-size 20", 3),
    ] {
        assert_eq!(folder.ok(&format!("{eclat} --count {options}")).out, format!("{count}\n"));
    }
}

#[test]
fn the_limit_is_exact_and_can_be_lifted() {
    let folder = Folder::new();
    let eclat = "eclat camping.csv --min-count 1 --max-results";
    folder.run(&format!("{eclat} 7")).exits(1).says("more than 7 results");
    assert_eq!(folder.rows(&format!("{eclat} 8")).len(), 8);
    assert_eq!(folder.rows(&format!("{eclat} 0")).len(), 8);
    folder.run("mine shop.csv --max-results 5").exits(1).says("--pi");
}

#[test]
fn a_malformed_file_is_refused_by_line_and_leaves_the_output_as_it_was() {
    let folder = Folder::new();
    folder.write("unclosed.csv", "tea,jam\ntea\n\"jam,bun\ntea,bun\n");
    folder.write("huge.csv", format!("tea,jam\n{}\ntea\n", "x".repeat(40 << 20)));
    folder.write("binary.csv", b"tea,jam\ntea\njam\nbun,\xff\xfe\xfd\n");
    folder.ok("shuffle shop.csv -o whole.csv.gz");
    let whole = std::fs::read(folder.path("whole.csv.gz")).unwrap();
    folder.write("cut.csv.gz", &whole[..whole.len() / 2]);
    folder.write("out.csv", "as it was");
    let before = folder.names();
    for (options, message) in [
        ("unclosed.csv", "line 3"),
        ("huge.csv", "line 2"),
        ("binary.csv", "line 4"),
        ("cut.csv.gz", "line "),
        ("shop.csv --max-results 100000", "more than"),
    ] {
        folder.run(&format!("eclat {options} --min-count 1 -o out.csv")).exits(1).says(message);
        assert_eq!((folder.read("out.csv"), folder.names()), ("as it was".into(), before.clone()));
    }
}

#[test]
fn no_output_overwrites_an_input() {
    let folder = Folder::new();
    folder.ok("eclat camping.csv --rules --top 3 -o rules.csv");
    folder.ok("fit shop.csv -o model.json");
    folder.write("recipe.toml", "baskets = 5");
    let inputs = ["rules.csv", "model.json", "recipe.toml"];
    let before = inputs.map(|name| folder.read(name));
    for line in [
        "mine camping.csv -o ./camping.csv",
        "mine shop.csv --model model.json -o model.json",
        "eclat camping.csv --top 1 -o camping.csv",
        "describe camping.csv -o camping.csv",
        "fit camping.csv --plot camping.csv",
        "shuffle camping.csv -o camping.csv",
        "report camping.csv -o camping.csv",
        "generate --recipe recipe.toml --planted recipe.toml",
        "rules rules.csv -o rules.csv",
        "rules rules.csv --on camping.csv -o camping.csv",
        "recommend rules.csv camping.csv -o rules.csv",
    ] {
        folder.run(line).exits(2).says("overwrite");
    }
    assert_eq!(folder.read("camping.csv"), CAMPING);
    assert_eq!(inputs.map(|name| folder.read(name)), before);
}

#[test]
fn what_could_never_end_is_refused_at_once() {
    let folder = Folder::new();
    folder.run("generate --baskets 2000000000 --basket-size 1").exits(2).says("--baskets must be");
    for command in ["mine", "bundles"] {
        let line = format!("{command} shop.csv --check --shuffles 1000000000");
        folder.run(&line).exits(2).says("--shuffles must be at most 10,000");
    }
    folder.write("line.toml", "a".repeat(17 << 20));
    folder.run("generate --recipe line.toml").exits(1).says("16 MiB");
}

#[test]
fn a_map_is_svg_by_name_too_and_two_outputs_never_share_a_file() {
    let folder = Folder::copy_of(&crate::support::repository().join("bench-data"));
    let mine = "redescribe mine island-wildlife.csv island-climate.csv";
    folder.run(&format!("{mine} --map map.pdf")).exits(2).says("end the name in .svg");
    folder.add_files(&folder.path(""), "below");
    folder.run("generate -o a.csv --planted below/../a.csv").exits(2).says("two outputs");
}

#[test]
fn advice_on_too_many_results_names_no_option_that_was_given() {
    let folder = Folder::new();
    folder.write("dense.csv", "a,b,c,d,e,f,g,h,i,j,k,l\nb,c,d,e,f,g,h,i,j,k,l,m\n".repeat(9));
    folder.write("t.csv", "a,b,c\nx,y,z\ny,z,x\nz,x,y\n");
    for line in [
        "eclat shop.csv --min-count 2 --max-basket-size 20 --max-len 3",
        "eclat dense.csv --layout baskets --min-count 2 --max-basket-size 20 --exclude a",
        "eclat shop.csv --min-count 500 --top 1 --with milk --list-baskets",
        "dig rules t.csv --min-support 0.1 --max-len 2 --select * --top 20 --drop-redundant",
        "related shop.csv --top 4",
    ] {
        let line = format!("{line} --max-results 15");
        let advice = folder.run(&line).exits(1).says("incomplete").err;
        let advice = advice.lines().last().unwrap();
        for option in line.split(' ').filter(|word| word.starts_with("--")) {
            assert!(!advice.contains(option), "{line}: {advice}");
        }
    }
    folder.run("eclat shop.csv --min-count 2 --max-results 15").says("--max-basket-size");
}

#[test]
fn an_option_that_does_not_apply_gets_the_remedy_that_does() {
    let folder = Folder::new();
    for (line, remedy) in [
        ("mine shop.csv --min-lift 3", "add --rules"),
        ("eclat shop.csv --min-count 9 --sort lift", "add --rules"),
        ("eclat shop.csv --min-count 9 --columns phi", "add --rules"),
        ("dig rules shop.csv --rhs a", "here it is called '--consequent'"),
        ("mine shop.csv --antecedent=a", "here it is called '--lhs'"),
        ("describe shop.csv --count", "an option of mine, eclat, rules, dig rules"),
        ("mine shop.csv --min-suport 0.1", "'--min-support'"),
    ] {
        assert!(!folder.run(line).exits(2).says(remedy).err.contains("-- --"), "{line}");
    }
    assert!(!folder.run("mine shop.csv --avoid --sort lift").exits(2).err.contains("--rules"));
    folder.ok("eclat camping.csv --min-count 2 -o sets.csv");
    assert_eq!(folder.ok("rules sets.csv --on camping.csv --min-len 2 --count").out, "4\n");
}
