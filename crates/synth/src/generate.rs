//! From a recipe to the generator of its model.

use cooccur_patterns::Control;

use crate::{BasketModel, GenerateError, Generated, Recipe, agrawal, kits};

impl Recipe {
    /// Checks the recipe and generates its data. Items are called `item1`, `item2` and so on.
    pub fn generate(&self, seed: u64, control: &Control) -> Result<Generated, GenerateError> {
        self.check_baskets()?;
        match self.model {
            BasketModel::Agrawal => {
                self.check_patterns()?;
                agrawal::generate(self, seed, control)
            }
            BasketModel::Kits => {
                self.check_kits()?;
                kits::generate(self, seed, control)
            }
        }
    }
}
