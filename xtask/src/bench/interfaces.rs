//! Every feature through the library, the command line and Python, from files of three sizes.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use cooccur::bundles::FindBundles;
use cooccur::compare::CompareSettings;
use cooccur::dig::{self, Partition, Table, TableCorrelations, TableRules};
use cooccur::read::{Loaded, ReadOptions, Source};
use cooccur::related::RelatedSettings;
use cooccur::synth::{Recipe, Sizes};
use cooccur::write::{self, Format};
use cooccur::{
    Context, FitSettings, Patterns, Recommend, Search, Selection, Transactions, redescribe, scarf,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Bench;
use super::program::Program;
use super::race::{Entrant, time_in_turns};
use super::table::figure;

const ROWS: [u32; 3] = [2_000, 100_000, 1_000_000];
const SEED: u64 = 11;

/// A name, the command line with `@` before each file, and the same job in the library.
/// `interfaces.py` has it in Python, under the same name.
type Feature = (&'static str, &'static str, fn(&Files) -> Result<()>);

const FEATURES: [Feature; 20] = [
    ("generate", "generate --recipe @recipe.toml", |it| {
        done(cooccur::generate(&it.recipe, 1, &it.context)?)
    }),
    ("describe", "describe @baskets.csv", |it| {
        done(cooccur::describe(&it.baskets()?.transactions, 10))
    }),
    ("fit", "fit @baskets.csv --trim 0.05", |it| {
        let mut settings = FitSettings::default();
        settings.estimation.trim = cooccur::Trim::Share(0.05);
        done(cooccur::fit(&it.baskets()?.transactions, &settings, &it.context)?)
    }),
    ("mine", "mine @baskets.csv", |it| {
        done(Search::mine().run(&it.baskets()?.transactions, &it.context)?)
    }),
    ("bundles", "bundles @baskets.csv", |it| {
        done(FindBundles::default().run(&it.baskets()?.transactions, &it.context)?)
    }),
    ("mine --avoid", "mine @orders.csv --avoid", |it| {
        let mut search = Search::mine();
        search.method.avoid = true;
        done(search.run(&it.orders(|options| options.dates = true)?.transactions, &it.context)?)
    }),
    ("mine --level", "mine @orders.csv --level aisle", |it| {
        let orders = it.orders(|options| options.level = Some("aisle".into()))?;
        done(Search::mine().run(&orders.transactions, &it.context)?)
    }),
    ("compare", "compare @orders.csv --by store", |it| {
        let orders = it.orders(|options| options.by = Some("store".into()))?;
        done(CompareSettings::default().run(&orders.transactions, &it.context)?)
    }),
    ("mine --target", "mine @mixed.csv --target mixed3=a", |it| {
        done(Search::target("mixed3=a").run(&it.table("mixed.csv")?, &it.context)?)
    }),
    ("eclat", "eclat @baskets.csv --min-support 0.002", |it| {
        let mut search = Search::eclat();
        search.selection.min_support = Some(0.002);
        done(search.run(&it.baskets()?.transactions, &it.context)?)
    }),
    ("shuffle", "shuffle @baskets.csv", |it| {
        done(cooccur::shuffle(&it.baskets()?.transactions, 1, &it.context)?)
    }),
    ("rules", "rules @rules.csv --drop-redundant", |it| {
        let mut selection = Selection::default();
        selection.drop_redundant = true;
        done(selection.apply(&it.rules()?, &it.context)?)
    }),
    ("recommend", "recommend @rules.csv @baskets.csv", |it| {
        done(Recommend::default().run(&it.rules()?, &it.baskets()?.transactions, &it.context)?)
    }),
    ("related", "related @baskets.csv", |it| {
        done(RelatedSettings::default().run(&it.baskets()?.transactions, None, &it.context)?)
    }),
    ("report", "report @baskets.csv -o -", |it| {
        done(cooccur::report(&it.baskets()?, &Default::default(), &it.context)?)
    }),
    ("partition", "partition @left.csv", |it| {
        done(Partition::default().apply(&it.table("left.csv")?)?)
    }),
    ("dig rules", "dig rules @left.csv", |it| {
        done(TableRules::default().run(it.table("left.csv")?, &it.context)?)
    }),
    ("dig correlations", "dig correlations @mixed.csv", |it| {
        done(TableCorrelations::default().run(it.table("mixed.csv")?, &it.context)?)
    }),
    ("scarf", "scarf @kinds.scarf", |it| {
        let parameters = scarf::Parameters::read(&it.source("kinds.scarf"), None)?;
        done(scarf::ScarfSettings::default().run(&parameters, &it.context)?)
    }),
    ("redescribe", "redescribe mine @left.csv @right.csv", |it| {
        let [left, right] = ["left.csv", "right.csv"].map(|name| it.source(name));
        let views = redescribe::load([&left, &right], &Default::default(), &it.context)?;
        done(redescribe::RedescribeSettings::default().run(views, &it.context)?)
    }),
];

pub(super) fn run(bench: &Bench) -> Result<()> {
    let python = Program::in_python("cooccur", "interfaces.py");
    let sizes =
        ROWS.map(|rows| Files::write(rows, bench)).into_iter().collect::<Result<Vec<_>>>()?;
    let heading =
        |rows| format!("{} rows: library | Command | Python", cooccur::text::grouped(rows));
    println!("\n| Feature | {} |\n|---|{}", ROWS.map(heading).join(" | "), "--:|".repeat(9));
    for (name, words, library) in FEATURES.into_iter().filter(|it| bench.wants(it.0, "")) {
        let mut cells = Vec::new();
        for files in &sizes {
            let argument =
                |word: &str| word.strip_prefix('@').map_or(word.into(), |it| files.folder.join(it));
            let command = Program::new("cooccur", &bench.cooccur).words("-q --threads 2");
            let command = words.split(' ').map(argument).fold(command, Program::arg);
            let call = || library(files).map(|()| 0);
            let mut entrants =
                vec![Entrant::call(2, &call)?, Entrant::process(command, |_| Ok(0))?];
            for script in python.iter().map(|it| it.clone().env("RAYON_NUM_THREADS", "2")) {
                entrants.push(Entrant::script(&script.arg(name).arg(&files.folder))?);
            }
            let times = time_in_turns(entrants, std::time::Duration::ZERO)?;
            cells.extend(
                (0..3).map(|at| times.get(at).map(|it| figure(it.seconds)).unwrap_or_default()),
            );
        }
        println!("| `{name}` | {} |", cells.join(" | "));
    }
    Ok(())
}

fn done<T>(result: T) -> Result<()> {
    std::hint::black_box(result);
    Ok(())
}

/// The inputs of one size.
struct Files {
    folder: PathBuf,
    recipe: Recipe,
    context: Context,
}

impl Files {
    fn write(rows: u32, bench: &Bench) -> Result<Self> {
        let (folder, context) = (bench.inputs.path(&rows.to_string()), Context::default());
        fs::create_dir(&folder)?;
        let (items, zipf, sizes) = (8000, Some(0.7), Sizes::Lognormal);
        let recipe =
            Recipe { baskets: rows, items, zipf, sizes, basket_size: 7.0, ..Recipe::default() };
        fs::write(folder.join("recipe.toml"), toml::to_string(&recipe)?)?;
        let baskets = cooccur::generate(&recipe, SEED, &context)?.baskets;
        write::baskets(
            &baskets,
            Format::Csv,
            File::create(folder.join("baskets.csv"))?,
            context.control(),
        )?;
        bench
            .ours("mine --rules", folder.join("baskets.csv"))
            .arg("-o")
            .arg(folder.join("rules.csv"))
            .trial()?;

        let files = Self { folder, recipe, context };
        files.write_orders(&baskets)?;
        files.write_table("left.csv", 8, 0)?;
        files.write_table("right.csv", 6, 0)?;
        files.write_table("mixed.csv", 3, 4)?;
        files.write_table("kinds.csv", 0, 30)?;
        let left: String = (1..30).map(|at| format!("column\nkinds{at} single lhs\n")).collect();
        let parameters =
            format!("table\nkinds.csv\npattern\n1 2\n{left}column\nkinds0 single rhs\n");
        fs::write(files.folder.join("kinds.scarf"), parameters)?;
        Ok(files)
    }

    /// The baskets as order lines, of customers who keep to one of four stores.
    fn write_orders(&self, baskets: &Transactions) -> Result<()> {
        let mut out = BufWriter::new(File::create(self.folder.join("orders.csv"))?);
        writeln!(out, "order_id,customer_id,store,product_id,aisle")?;
        for (order, items) in baskets.rows().iter().enumerate() {
            let customer = order % (baskets.len() / 20);
            for item in items {
                writeln!(out, "{order},{customer},s{},{item},a{}", customer % 4, item % 300)?;
            }
        }
        Ok(out.flush()?)
    }

    /// Columns of numbers and then of letters. A row has the same three causes in every table.
    fn write_table(&self, name: &str, numbers: usize, letters: usize) -> Result<()> {
        let mut out = BufWriter::new(File::create(self.folder.join(name))?);
        let [mut causes, mut noise] =
            [0, numbers as u64 + 1].map(|it| ChaCha8Rng::seed_from_u64(SEED + it));
        let stem = name.trim_end_matches(".csv");
        writeln!(
            out,
            "{}",
            Vec::from_iter((0..numbers + letters).map(|at| format!("{stem}{at}"))).join(",")
        )?;
        for _ in 0..self.recipe.baskets {
            let causes = [(); 3].map(|()| causes.random_range(0..70_u8));
            let cell = |at: usize| match causes[at % 3] + noise.random_range(0..30) {
                value if at < numbers => value.to_string(),
                value => char::from(b'a' + value / 34).to_string(),
            };
            writeln!(out, "{}", Vec::from_iter((0..numbers + letters).map(cell)).join(","))?;
        }
        Ok(out.flush()?)
    }

    fn source(&self, name: &str) -> Source {
        Source::new(self.folder.join(name))
    }

    fn baskets(&self) -> Result<Loaded> {
        Ok(cooccur::load(&self.source("baskets.csv"), &Default::default(), &self.context)?)
    }

    fn orders(&self, choose: impl FnOnce(&mut ReadOptions)) -> Result<Loaded> {
        let mut options = ReadOptions::default();
        choose(&mut options);
        Ok(cooccur::load(&self.source("orders.csv"), &options, &self.context)?)
    }

    fn rules(&self) -> Result<Patterns> {
        Ok(cooccur::load_patterns(&self.source("rules.csv"), None, None, &self.context)?)
    }

    fn table(&self, name: &str) -> Result<Table> {
        Ok(dig::load_table(&self.source(name), &Default::default(), &self.context)?)
    }
}
