//! `generate`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use cooccur::Seed;
use cooccur::message::Spelling;
use cooccur::message::counted;
use cooccur::read::Source;
use cooccur::synth::Recipe;

use crate::destination::Destination;
use crate::session::{Session, leaked};

#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  cooccur generate --seed 7 -o baskets.csv --planted patterns.csv
  cooccur generate --seed 7 --baskets 1000000 --items 50000 --zipf 0.9 -o large.dat")]
pub(crate) struct GenerateArgs {
    #[command(flatten)]
    seed: Seed,
    /// A TOML file of parameters, which the options override
    #[arg(long, value_name = "FILE")]
    recipe: Option<PathBuf>,
    /// Also write the planted patterns, one a line
    #[arg(long, value_name = "FILE")]
    planted: Option<PathBuf>,
    #[command(flatten)]
    parameters: Recipe,
}

impl GenerateArgs {
    pub(super) fn run(self, session: &Session) -> Result<()> {
        let inputs: Vec<Source> = self.recipe.iter().map(Source::new).collect();
        let stored = inputs.first().map(cooccur::load_recipe).transpose()?;
        let recipe = stored.map_or(Ok(self.parameters), |it| over(it, self.parameters, session))?;
        let mut destination = Destination::open(session, &inputs)?;
        // `--to` is for the baskets, and for the patterns only if their name leaves them no format.
        let style =
            |path: &Path| session.global.to.filter(|_| cooccur::output_format(path).is_err());
        let planted =
            self.planted.map(|path| Destination::at(&path, style(&path), session, &inputs));
        let mut planted = planted.transpose()?;

        let data = leaked(cooccur::generate(&recipe, self.seed.seed, &session.context)?);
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

/// A `stored` recipe, with those of the `parameters` that were typed.
fn over(stored: Recipe, parameters: Recipe, session: &Session) -> Result<Recipe> {
    let mut recipe = toml::Table::try_from(stored)?;
    let parameters = toml::Table::try_from(parameters)?.into_iter();
    recipe.extend(parameters.filter(|(name, _)| session.console.flags().is_given(name)));
    Ok(recipe.try_into()?)
}
