//! Tables of chance: the same values, in a random order.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::{Column, Table, group_of};

impl Table {
    /// The table with each column in a random order of its own, so that nothing goes together.
    /// Predicates that were made from one column, such as `size=S` and `size=L`, stay together.
    ///
    /// ```
    /// use cooccur_table::{Column, Table};
    ///
    /// let column = |name| Column::of_numbers(name, (0..50).map(f64::from));
    /// let table = Table::new(vec![column("a=1"), column("a=2"), column("b")])?.shuffled(7);
    /// let [a1, a2, b] = table.columns() else { unreachable!() };
    /// assert!(a1.values == a2.values && a1.values != b.values);
    /// # Ok::<(), cooccur_table::TableError>(())
    /// ```
    #[must_use]
    pub fn shuffled(&self, seed: u64) -> Self {
        let mut groups = std::collections::HashMap::new();
        let streams =
            (0..).zip(self.names()).map(|(at, it)| *groups.entry(group_of(it)).or_insert(at));
        let shuffle = |(column, stream): (&Column, u64)| {
            let mut rows = Vec::from_iter(0..self.rows());
            rows.shuffle(&mut generator(seed, stream));
            Column::new(&column.name, column.values.take(&rows))
        };
        let columns = self.columns().par_iter().zip(Vec::from_iter(streams)).map(shuffle);
        Self::new(columns.collect()).expect("the names and lengths are the same")
    }

    /// The table with its rows in a random order, in which each stays among those of its stratum.
    /// Panics unless there is a stratum for each row.
    #[must_use]
    pub fn shuffled_within(&self, strata: &[u8], seed: u64) -> Self {
        assert_eq!(strata.len(), self.rows(), "a stratum for each row");
        let mut places = Vec::from_iter(0..self.rows());
        places.sort_by_key(|&row| strata[row]);
        let (mut drawn, mut random) = (places.clone(), generator(seed, 0));
        drawn.chunk_by_mut(|&a, &b| strata[a] == strata[b]).for_each(|it| it.shuffle(&mut random));
        let mut rows = vec![0; self.rows()];
        places.into_iter().zip(drawn).for_each(|(place, row)| rows[place] = row);
        self.take(&rows)
    }
}

fn generator(seed: u64, stream: u64) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    // Away from the first streams, with which a caller may have generated the table itself.
    generator.set_stream(!stream);
    generator
}
