//! Tables whose columns share hidden causes, for the search over conditions.

use cooccur::dig::{Associations, Column, Conditions, Method, Partition, TNorm, Table, Values};

/// Park and Miller's generator, which is short enough to repeat in any language.
fn draws(mut state: u64) -> impl FnMut(u64) -> u64 {
    move |below| {
        state = state * 48_271 % 2_147_483_647;
        state % below
    }
}

fn table<const N: usize>(prefix: char, rows: usize, mut row: impl FnMut() -> [u64; N]) -> Table {
    let rows = Vec::from_iter((0..rows).map(|_| row()));
    let column = |at: usize| {
        let values = rows.iter().map(|row| row[at] as f64).collect();
        Column::new(format!("{prefix}{at:02}"), Values::Numeric(values))
    };
    Table::new((0..N).map(column).collect()).expect("equally long columns")
}

/// A search for rules with a support of 2% or more.
#[derive(Clone, Copy, Debug)]
pub enum Workload {
    /// 200,000 rows of 30 columns with three values each: 90 crisp predicates.
    Crisp,
    /// 50,000 rows of 20 columns with three triangles each, joined by the minimum.
    Goedel,
    /// The same triangles, joined by the product.
    Goguen,
}

impl Workload {
    /// Every workload.
    pub const ALL: [Self; 3] = [Self::Crisp, Self::Goedel, Self::Goguen];

    /// Its table, before partitioning.
    pub fn table(self) -> Table {
        if let Self::Crisp = self {
            let mut draw = draws(1);
            return table::<30>('c', 200_000, || {
                let causes = [(); 6].map(|()| draw(3));
                std::array::from_fn(|at| match (draw(100), draw(3)) {
                    (..60, _) => causes[at % 6],
                    (_, noise) => noise,
                })
            });
        }
        let mut draw = draws(2);
        table::<20>('f', 50_000, || {
            let causes = [(); 4].map(|()| draw(71));
            std::array::from_fn(|at| causes[at % 4] + draw(31))
        })
    }

    /// Its method, t-norm, longest antecedent and least confidence, as options spell them.
    pub fn settings(self) -> (&'static str, &'static str, usize, f64) {
        match self {
            Self::Crisp => ("dummy", "goguen", 4, 0.7),
            Self::Goedel => ("triangle", "goedel", 3, 0.85),
            Self::Goguen => ("triangle", "goguen", 3, 0.5),
        }
    }

    /// The number of its rules, by a count in whole numbers.
    pub fn rules(self) -> u64 {
        match self {
            Self::Crisp => 53_966,
            Self::Goedel => 478_235,
            Self::Goguen => 187_201,
        }
    }

    /// Its predicates.
    pub fn predicates(self) -> Table {
        let method: Method = self.settings().0.parse().expect("a method");
        Partition { method, ..Partition::default() }
            .apply(&self.table())
            .expect("no constant column")
    }

    /// Its search.
    pub fn search(self) -> Associations {
        let (_, t_norm, max_len, min_confidence) = self.settings();
        let t_norm: TNorm = t_norm.parse().expect("a t-norm");
        let antecedents = Conditions::default().max_len(max_len).t_norm(t_norm);
        antecedents.rules().min_support(0.02).min_confidence(min_confidence)
    }
}
