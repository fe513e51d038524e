//! Lists the frequent conditions on the leaves, and shows what a result says about its search.

mod trees;

use cooccur_dig::{Conditions, Control, Dig};
use cooccur_table::{Method, Select};

fn main() -> trees::Result {
    let (_, predicates) = trees::load(Method::Crisp)?;
    let conditions = Conditions::of(Select::of(["leaf*"])).max_len(2).min_support(0.2);
    let search = Dig::new(conditions).check()?;
    let dug = search.mine(&predicates, &Control::new(), |it| (it.to_string(), it.support()))?;

    for (condition, support) in &dug.found {
        println!("{support:.3}  {condition}");
    }
    println!("Made of {}", dug.condition_predicates.join(" "));
    println!("Minimum support {}; {:?}", dug.settings.conditions.min_support, dug.statistics);
    Ok(())
}
