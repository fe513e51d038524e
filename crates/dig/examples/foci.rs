//! Counts each kind of tree within each condition on the leaves.

mod trees;

use cooccur_dig::{Conditions, Control, Dig, Focus};
use cooccur_table::{Method, Select};

fn main() -> trees::Result {
    let (_, predicates) = trees::load(Method::Crisp)?;
    let conditions = Conditions::of(Select::of(["leaf*"])).max_len(2);
    let search = Dig::new(conditions).focus(Select::of(["kind"])).check()?;
    let dug = search.mine(&predicates, &Control::new(), |condition| {
        let line = |Focus { name, counts, .. }: &Focus<'_>| {
            format!("{:3} of {:3}  {name:11}  {condition}", counts.pp, condition.sum())
        };
        condition.foci().iter().map(line).collect::<Vec<_>>()
    })?;
    dug.found.iter().flatten().for_each(|line| println!("{line}"));
    Ok(())
}
