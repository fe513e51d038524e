//! Builds association rules from filtered foci. `Associations` does this for you.

mod trees;

use cooccur_dig::{Conditions, Control, Dig, Focus};
use cooccur_table::{Method, Select};

fn main() -> trees::Result {
    let (_, predicates) = trees::load(Method::Crisp)?;
    let search = Dig::new(Conditions::of(Select::of(["!kind"])).min_len(1).min_support(0.1))
        .focus(Select::of(["kind"]))
        .min_focus_support(0.1)
        .min_conditional_focus_support(0.8)
        .filter_empty_foci(true)
        .check()?;
    let dug = search.mine(&predicates, &Control::new(), |condition| {
        let rule = |Focus { name, counts, .. }: &Focus<'_>| {
            (counts.pp / condition.sum(), format!("{condition} => {name}"))
        };
        condition.foci().iter().map(rule).collect::<Vec<_>>()
    })?;

    let mut rules = dug.found.concat();
    rules.sort_by(|a, b| b.0.total_cmp(&a.0));
    rules.iter().take(6).for_each(|(confidence, rule)| println!("{confidence:.3}  {rule}"));
    Ok(())
}
