//! Stops at the first condition, to look at what a closure is given.

mod trees;

use cooccur_dig::{Conditions, Control, Dig};
use cooccur_table::{Method, Select};

fn main() -> trees::Result {
    let (_, predicates) = trees::load(Method::Crisp)?;
    let conditions = Conditions::of(Select::of(["leaf*"])).min_len(2).max_len(2);
    let search = Dig::new(conditions.max_results(Some(1))).focus(Select::of(["kind"])).check()?;
    search.mine(&predicates, &Control::new(), |condition| println!("{condition:#?}"))?;
    Ok(())
}
