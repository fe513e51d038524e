//! Finds the conditions under which two fixed variables correlate most, using their rows.

mod trees;

use cooccur_dig::{Conditions, Control, CorrelationTest, Dig, Tested};
use cooccur_table::Method;

fn main() -> trees::Result {
    let (trees, predicates) = trees::load(Method::Crisp)?;
    let length = trees.column("leaf_length")?.numbers()?;
    let width = trees.column("leaf_width")?.numbers()?;
    let search = Dig::new(Conditions::default().min_len(1).max_len(2).min_support(0.1)).check()?;
    let dug = search.mine(&predicates, &Control::new(), |condition| {
        let pairs = condition.rows().iter().map(|row| (length[row], width[row]));
        (CorrelationTest::default().of(pairs), condition.to_string())
    })?;

    let mut found = dug.found;
    found.sort_by(|a, b| b.0.estimate.abs().total_cmp(&a.0.estimate.abs()));
    for (Tested { estimate, p_value, n }, condition) in found.iter().take(6) {
        println!("r = {estimate:.3}  p = {p_value:.1e}  n = {n}  {condition}");
    }
    Ok(())
}
