//! Compares the mean over the rows of a fuzzy condition with the mean by its weights.

mod trees;

use cooccur_dig::{Conditions, Control, Dig};
use cooccur_table::{Method, Select};

fn main() -> trees::Result {
    let (trees, predicates) = trees::load(Method::Triangle)?;
    let height = trees.column("height")?.numbers()?;
    let conditions = Conditions::of(Select::of(["leaf*"])).min_len(1).max_len(1).min_support(0.2);
    let dug = Dig::new(conditions).check()?.mine(&predicates, &Control::new(), |condition| {
        let (rows, weights) = (condition.rows(), condition.weights());
        let plain = rows.iter().map(|row| height[row]).sum::<f64>() / rows.count() as f64;
        let weighted = rows.iter().map(|row| weights[row] * height[row]).sum::<f64>();
        let (rows, weighted) = (rows.count(), weighted / condition.sum());
        format!("{rows:3} rows  mean {plain:.2}  weighted {weighted:.2}  {condition}")
    })?;
    dug.found.iter().for_each(|line| println!("{line}"));
    Ok(())
}
