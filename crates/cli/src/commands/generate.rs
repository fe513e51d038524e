//! `generate` and `shuffle`.

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cooccur::read::Source;
use cooccur::synth::{BasketModel, Recipe, Sizes};
use cooccur::text::counted;

use crate::args::ReadArgs;
use crate::destination::Destination;
use crate::session::{Session, forever};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur generate --seed 7 -o baskets.csv --planted patterns.csv
  cooccur generate --seed 7 --baskets 1000000 --items 50000 --zipf 0.9 -o large.dat")]
pub(crate) struct GenerateArgs {
    /// The same seed gives the same baskets
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// A TOML file of parameters, which the options below override
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Also write the planted patterns, one a line
    #[arg(long, value_name = "FILE")]
    planted: Option<PathBuf>,
    #[command(flatten)]
    parameters: Parameters,
}

#[derive(Args, Debug)]
#[command(next_help_heading = "Parameters")]
struct Parameters {
    /// How the baskets are made [default: agrawal]
    #[arg(long, value_parser = models())]
    model: Option<BasketModel>,
    /// The number of baskets [default: 20000]
    #[arg(long, value_name = "N")]
    baskets: Option<u32>,
    /// The mean number of items in a basket [default: 10]
    #[arg(long, value_name = "MEAN")]
    basket_size: Option<f64>,
    /// How basket sizes vary [default: poisson]
    #[arg(long, value_parser = sizes())]
    sizes: Option<Sizes>,
    /// For lognormal sizes, the standard deviation of the logarithm [default: 1]
    #[arg(long, value_name = "S")]
    size_sigma: Option<f64>,
    /// The number of items to choose from [default: 1000]
    #[arg(long, value_name = "N")]
    items: Option<u32>,
    /// Give item i the weight 1 / i^S, in place of a random one
    #[arg(long, value_name = "S")]
    zipf: Option<f64>,
    /// The number of planted patterns [default: 2000]
    #[arg(long, value_name = "N")]
    patterns: Option<u32>,
    /// The mean number of items in a pattern [default: 2]
    #[arg(long, value_name = "MEAN")]
    pattern_length: Option<f64>,
    /// The share of its items that a pattern takes from the one before [default: 0.5]
    #[arg(long, value_name = "F")]
    correlation: Option<f64>,
    /// A pattern's mean chance of losing one more item on entering a basket [default: 0.5]
    #[arg(long, value_name = "F")]
    corruption_mean: Option<f64>,
    /// The variance of that chance among the patterns [default: 0.1]
    #[arg(long, value_name = "V")]
    corruption_variance: Option<f64>,
    /// The share of draws that add one item in place of a pattern [default: 0]
    #[arg(long, value_name = "F")]
    noise: Option<f64>,
    /// The number of planted kits [default: 200]
    #[arg(long, value_name = "N")]
    kits: Option<u32>,
    /// The mean number of items in a kit [default: 6]
    #[arg(long, value_name = "MEAN")]
    kit_length: Option<f64>,
    /// Each item of a kit comes with a chance of its own, from this up to 1 [default: 0.3]
    #[arg(long, value_name = "F")]
    kit_chance: Option<f64>,
    /// The mean number of kits in a basket [default: 1]
    #[arg(long, value_name = "MEAN")]
    kits_per_basket: Option<f64>,
}

fn models() -> impl TypedValueParser<Value = BasketModel> {
    let names = PossibleValuesParser::new(["agrawal", "kits"]);
    names.try_map(|name| toml::Value::String(name).try_into::<BasketModel>())
}

fn sizes() -> impl TypedValueParser<Value = Sizes> {
    let names = PossibleValuesParser::new(["poisson", "exponential", "lognormal"]);
    names.try_map(|name| toml::Value::String(name).try_into::<Sizes>())
}

impl Parameters {
    fn over(self, recipe: Recipe) -> Recipe {
        Recipe {
            baskets: self.baskets.unwrap_or(recipe.baskets),
            basket_size: self.basket_size.unwrap_or(recipe.basket_size),
            sizes: self.sizes.unwrap_or(recipe.sizes),
            size_sigma: self.size_sigma.unwrap_or(recipe.size_sigma),
            items: self.items.unwrap_or(recipe.items),
            zipf: self.zipf.or(recipe.zipf),
            patterns: self.patterns.unwrap_or(recipe.patterns),
            pattern_length: self.pattern_length.unwrap_or(recipe.pattern_length),
            correlation: self.correlation.unwrap_or(recipe.correlation),
            corruption_mean: self.corruption_mean.unwrap_or(recipe.corruption_mean),
            corruption_variance: self.corruption_variance.unwrap_or(recipe.corruption_variance),
            noise: self.noise.unwrap_or(recipe.noise),
            model: self.model.unwrap_or(recipe.model),
            kits: self.kits.unwrap_or(recipe.kits),
            kit_length: self.kit_length.unwrap_or(recipe.kit_length),
            kit_chance: self.kit_chance.unwrap_or(recipe.kit_chance),
            kits_per_basket: self.kits_per_basket.unwrap_or(recipe.kits_per_basket),
        }
    }
}

impl GenerateArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let inputs: Vec<Source> = self.recipe.iter().map(Source::new).collect();
        let recipe =
            self.parameters.over(inputs.first().map_or(Ok(Recipe::default()), read_recipe)?);
        let mut destination = Destination::open(session, &inputs)?;
        let planted = self.planted.map(|path| destination.beside(&path, None, &inputs));
        let mut planted = planted.transpose()?;

        let data = forever(cooccur::generate(&recipe, self.seed, &session.context)?);
        planted.as_mut().map_or(Ok(()), |planted| planted.baskets(&data.patterns))?;
        destination.baskets(&data.baskets)?;
        planted.into_iter().chain([destination]).try_for_each(Destination::commit)?;
        session.console.inform(format_args!(
            "Generated {} of {}, from {}",
            counted(data.baskets.len(), "basket"),
            counted(data.baskets.dictionary().len(), "item"),
            counted(data.patterns.len(), "pattern"),
        ));
        Ok(())
    }
}

fn read_recipe(source: &Source) -> Result<Recipe> {
    let text = io::read_to_string(source.text(None)?).with_context(|| source.to_string())?;
    toml::from_str(&text).with_context(|| source.to_string())
}

#[derive(Args, Debug)]
#[command(after_help = "\
Whatever a search finds in a shuffled copy is chance. --check on mine and eclat does both steps.

Example:
  cooccur shuffle orders.csv --seed 7 -o shuffled.csv")]
pub(crate) struct ShuffleArgs {
    /// The baskets, or - for standard input
    file: PathBuf,
    /// The same seed gives the same copy
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    read: ReadArgs,
}

impl ShuffleArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let inputs = [Source::new(self.file)];
        let mut destination = Destination::open(session, &inputs)?;
        let baskets = &session.load(&inputs[0], self.read)?.transactions;
        destination.baskets(forever(cooccur::shuffle(baskets, self.seed, &session.context)?))?;
        destination.commit()
    }
}
