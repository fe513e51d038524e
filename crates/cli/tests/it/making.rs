//! `describe`, `fit`, `generate`, `shuffle`, `report` and the help.

use serde_json::json;

use crate::support::{Folder, Run, repository};

#[test]
fn describe_gives_counts_sizes_and_outliers() {
    let folder = Folder::empty();
    let large: Vec<String> = (1..=25).map(|item| item.to_string()).collect();
    folder.write("f.dat", format!("1\n1 2\n{}\n1 3\n1 2 3\n", large.join(" ")));
    let found = folder.row("describe f.dat --top 1");
    assert_eq!([&found["baskets"], &found["items"], &found["incidences"]], [5, 25, 33]);
    assert_eq!(found["top_items"], json!([{ "item": "1", "count": 5, "support": 1.0 }]));
    assert_eq!(["min", "median", "max"].map(|key| &found["sizes"][key]), [1, 2, 25]);
    assert_eq!(found["outliers"]["largest"], json!([{ "basket": "3", "size": 25 }]));
    assert_eq!(found["items_seen_once"], 22);
    assert!(folder.ok("describe f.dat").out.starts_with("name,value\nbaskets,5\nitems,25\n"));
}

#[test]
fn fit_draws_its_plot_and_has_two_estimators() {
    let folder = Folder::new();
    let [em, mle] = ["em", "mle"]
        .map(|name| folder.row(&format!("fit shop.csv --estimator {name} --plot {name}.svg")));
    assert!(mle["log_likelihood"].as_f64() > em["log_likelihood"].as_f64());
    assert!(folder.read("em.svg").starts_with("<svg"));
    assert_ne!(folder.read("em.svg"), folder.read("mle.svg"));
}

#[test]
fn generate_follows_its_seed_and_lets_options_override_a_recipe() {
    let folder = Folder::empty();
    folder.write("recipe.toml", "baskets = 70\npatterns = 300");
    let generate = "generate --recipe recipe.toml --patterns 40 --planted planted.csv --seed";
    let [first, again, other] = [1, 1, 2].map(|seed| folder.ok(&format!("{generate} {seed}")).out);
    assert!(first == again && first != other);
    assert_eq!([first.lines().count(), folder.read("planted.csv").lines().count()], [70, 40]);
    folder.write("typo.toml", "basket = 70");
    folder.run("generate --recipe typo.toml").exits(1).says("typo.toml").says("line 1");
}

#[test]
fn a_shuffled_file_reads_back_with_the_same_labels_counts_and_sizes() {
    let folder = Folder::new();
    let odd = "=1+1,\"beans, dried\",a;b\n\"6\"\" nail\",-5\n@home,milk\n";
    folder.write("odd.csv", folder.read("shop.csv") + odd);
    let described = |file: &str| folder.row(&format!("describe {file} --top 1000"));
    let parquet = cfg!(feature = "parquet").then_some("twin.parquet");
    for file in ["twin.csv", "twin.tsv.gz"].into_iter().chain(parquet) {
        folder.ok(&format!("shuffle odd.csv --seed 4 -o {file}"));
        assert_eq!(described(file), described("odd.csv"), "{file}");
    }
    let twin = folder.read("twin.csv");
    assert!(!twin.split([',', '\n']).any(|cell| cell.starts_with(['=', '-', '@'])));
    folder.run("shuffle odd.csv -o twin.dat").exits(1).says("cannot hold the label");
}

#[test]
#[cfg(feature = "parquet")]
fn a_description_and_a_fit_can_be_parquet() {
    let folder = Folder::new();
    for (command, name) in [("describe", "incidences"), ("fit", "log_likelihood")] {
        folder.ok(&format!("{command} shop.csv -o facts.parquet"));
        let names =
            folder.ok("describe facts.parquet --layout categorical --item-col name --top 99");
        assert!(names.out.contains(&format!("name={name},1")), "{}", names.out);
    }
}

#[test]
fn a_report_tells_how_it_was_made_but_not_where() {
    let folder = Folder::new();
    let rules = folder.rows("mine shop.csv --rules").len();
    folder.command("report -o page.html").arg(folder.path("shop.csv")).assert().success();
    let page = folder.read("page.html");
    assert!(page.contains(&format!("Rules <small>{rules}<")));
    assert_eq!(page.matches("<article").count(), folder.rows("bundles shop.csv").len());
    for wanted in ["Read shop.csv", "2,500", "no rule at all", "spaghetti"] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(!page.contains(folder.path("").to_str().unwrap()));

    let frequent = folder.ok("report shop.csv --eclat --min-count 200 --title March -o -").out;
    assert!(frequent.contains("March") && frequent.contains("many of yours may be coincidence"));
    assert!(folder.ok("report shop.csv --baseline pooled -o -").out.contains("<svg"));
}

#[test]
fn a_report_names_its_conditions_in_words() {
    let folder = Folder::new();
    let limited = format!("first 10 of {} rules", folder.rows("mine shop.csv --rules").len());
    for (options, wanted) in [
        ("--top 10", limited.as_str()),
        ("--with milk", "No rule was found under the conditions above"),
        ("--with milk", "Findings: only those with 'milk'."),
        ("--min-confidence 0.8", "Rules: only those that hold at least 80% of the time."),
        ("--rhs beer --min phi=0.1", "that lead to 'beer' and whose phi is at least 0.1."),
        ("--sort odds_ratio", "Rules are in descending order of odds ratio."),
        ("--exclude milk --max-basket-size 9", "Left out of all baskets: 'milk'."),
        ("--exclude milk --max-basket-size 9", "Baskets of over 9 items are left out."),
    ] {
        let page = folder.ok(&format!("report shop.csv {options} -o -")).out.replace("&#34;", "'");
        let text = page.split_once("<body>").unwrap().1.split_once("<script").unwrap().0;
        assert!(text.contains(wanted), "{options}: {wanted}");
        assert!(!text.replace("--bar", "").contains("--") && !text.contains('`'), "{options}");
    }
}

#[test]
fn a_report_has_names_money_substitutes_and_what_differs() {
    let folder = Folder::copy_of(&repository().join("bench-data"));
    let data = "sales.csv --products products.csv --name-col name --price-col price";
    let mut command =
        folder.command("report sales.csv --name-col name --price-col price --by store -o -");
    let page = Run::of(command.arg("--products").arg(folder.path("products.csv"))).exits(0).out;
    assert!(!page.contains(folder.path("").to_str().unwrap()));
    for (search, tab) in [("mine --avoid", "Substitutes"), ("compare --by store", "What differs")] {
        let pairs = folder.rows(&format!("{search} {data}")).len();
        assert!(pairs > 0 && page.contains(&format!("{tab} <small>{pairs}<")), "{tab}");
    }
    let value = folder.rows(&format!("bundles {data}"))[0]["value"].as_f64().unwrap();
    let first_card = page.split_once("</article>").unwrap().0;
    assert!(
        first_card.contains(&format!("chance: {}.", cooccur::text::grouped(value.round() as u64)))
    );
    assert!(page.contains("<td><bdi>margarine</bdi></td>") && page.contains("<bdi>town</bdi>"));

    let across = folder.ok("report sales.csv --products products.csv --level category --across department --where store=town -o -").out;
    for wanted in ["Only sales where store is town", "count as one", "across more than one"] {
        assert!(across.contains(wanted), "{wanted}");
    }
}

#[test]
fn a_report_on_an_outcome_has_its_conditions_in_words() {
    let folder = Folder::copy_of(&repository().join("bench-data"));
    let page = folder.ok("report members.csv --target renews=y -o -").out;
    assert_eq!(
        page.matches("<article").count(),
        folder.rows("mine members.csv --target renews=y").len()
    );
    assert!(page.contains("household size is large") && page.contains("no group at all"));
    let north = folder.ok("report members.csv --target renews=y --where region=N -o -");
    assert!(north.out.contains("Only rows where region is N are counted."));
    let means = folder.ok("report trees.csv --target height -o -").out;
    assert!(means.contains("girth is over 2.2") && means.contains("in this group</span> 23.9"));
    assert!(
        folder
            .ok("report members.csv --target renews=y --min-count 999 -o -")
            .out
            .contains("No group was found")
    );
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::empty().ok("completions bash").out.contains("--max-basket-size"));
}
