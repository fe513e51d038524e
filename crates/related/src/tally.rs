//! Sums by item, of which few are in use at a time.

/// A cell for each number below some limit. One use costs the cells that it touches, not all.
pub(crate) struct Tally<T> {
    cells: Vec<T>,
    /// The first `used` are the cells in use. There is one place to spare.
    touched: Vec<u32>,
    used: usize,
}

impl<T: Copy + Default> Tally<T> {
    pub(crate) fn new(len: usize) -> Self {
        Self { cells: vec![T::default(); len], touched: vec![0; len + 1], used: 0 }
    }

    /// Changes the cell of each key. `change` says whether the cell was still blank, and must not
    /// leave it so.
    #[inline]
    pub(crate) fn update<V>(
        &mut self,
        entries: impl IntoIterator<Item = (u32, V)>,
        change: impl Fn(&mut T, V) -> bool,
    ) {
        let (cells, touched, mut used) = (&mut self.cells[..], &mut self.touched[..], self.used);
        for (key, value) in entries {
            // Whether a cell is new is unpredictable, so there is no branch on it.
            touched[used] = key;
            used += usize::from(change(&mut cells[key as usize], value));
        }
        self.used = used;
    }

    pub(crate) fn get(&self, key: u32) -> T {
        self.cells[key as usize]
    }

    /// The cells in use, in the order in which they were first touched.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (u32, T)> {
        self.touched[..self.used].iter().map(|&key| (key, self.get(key)))
    }

    /// Hands each cell in use to `visit`, and leaves it blank.
    #[inline]
    pub(crate) fn drain(&mut self, mut visit: impl FnMut(u32, T)) {
        let cells = &mut self.cells[..];
        for &key in &self.touched[..std::mem::take(&mut self.used)] {
            visit(key, std::mem::take(&mut cells[key as usize]));
        }
    }

    pub(crate) fn clear(&mut self) {
        self.drain(|_, _| {});
    }
}

impl Tally<f64> {
    /// Adds positive terms.
    #[inline]
    pub(crate) fn add(&mut self, terms: impl IntoIterator<Item = (u32, f64)>) {
        self.update(terms, |sum, term| std::mem::replace(sum, *sum + term) == 0.0);
    }
}
