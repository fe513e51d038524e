//! Columns that NumPy holds, read in place through the buffer protocol.

use std::marker::PhantomData;
use std::ops::Range;

use cooccur::read::Marks;
use pyo3::buffer::{ElementType, PyUntypedBuffer};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::Kind;
use super::part::{Cell, Number, Part};

/// An array of one dimension, whose elements may lie apart, as those of a matrix's column do.
struct Strided {
    buffer: PyUntypedBuffer,
    len: usize,
    stride: isize,
}

/// Such an array of elements of type `T`, and how one becomes a cell.
struct Dense<T, C>(Strided, C, PhantomData<fn(T)>);

impl Strided {
    /// Every `step`-th of some elements. Panics unless each `T` lies within those elements.
    #[inline]
    #[expect(unsafe_code, reason = "a copy of a wide frame would take longer than reading it")]
    fn read<T: Number>(&self, cells: Range<usize>, step: usize) -> impl Iterator<Item = T> {
        let (size, stride) = (self.buffer.item_size(), self.stride);
        assert!(cells.end <= self.len && size_of::<T>() == step * size);
        assert!(step == 1 || stride == size as isize);
        let start = self.buffer.buf_ptr().cast::<T>();
        (0..cells.len() / step).map(move |at| {
            let offset = (cells.start + at * step) as isize * stride;
            // SAFETY: These bytes are within the buffer, which its exporter keeps in place for as
            // long as `self` is borrowed, and any bits make a `Number`.
            unsafe { start.byte_offset(offset).read_unaligned() }
        })
    }

    fn numbers<T: Number>(self) -> (Box<dyn Part>, Kind) {
        (Box::new(Dense(self, T::cell, PhantomData)), Kind::Numeric)
    }
}

impl<T: Number, C: Fn(T) -> Cell<'static> + Send + Sync> Part for Dense<T, C> {
    fn len(&self) -> usize {
        self.0.len
    }

    #[inline]
    fn cell(&self, at: usize) -> Cell<'_> {
        self.0.read(at..at + 1, 1).next().map_or(Cell::Missing, &self.1)
    }

    fn mark(&self, cells: Range<usize>, start: usize, marks: &mut Marks) {
        let mut mark = |cells: Range<usize>| {
            let values = self.0.read::<T>(cells.clone(), 1).zip(cells);
            for (value, at) in values.filter(|&(value, _)| value != T::default()) {
                (self.1)(value).mark(start + at, marks);
            }
        };
        if self.0.stride != size_of::<T>() as isize {
            return mark(cells);
        }
        // Most of a one-hot column is zero, and can be skipped a word at a time.
        let step = size_of::<u64>() / size_of::<T>();
        for (at, word) in self.0.read::<u64>(cells.clone(), step).enumerate() {
            if word != 0 {
                mark(cells.start + at * step..cells.start + (at + 1) * step);
            }
        }
        mark(cells.end - cells.len() % step..cells.end);
    }
}

/// The cells of an array of Booleans or numbers, in the machine's byte order.
pub(super) fn dense(array: &Bound<'_, PyAny>) -> PyResult<(Box<dyn Part>, Kind)> {
    let unsuitable = || PyTypeError::new_err("expected a flat array of Booleans or numbers");
    let buffer = PyUntypedBuffer::get(array)?;
    let (&[len], &[stride], None) = (buffer.shape(), buffer.strides(), buffer.suboffsets()) else {
        return Err(unsuitable());
    };
    let element = ElementType::from_format(buffer.format());
    let array = Strided { buffer, len, stride };
    Ok(match element {
        ElementType::Bool => {
            let cell = |byte: u8| Cell::Boolean(byte != 0);
            (Box::new(Dense(array, cell, PhantomData)), Kind::Boolean)
        }
        ElementType::SignedInteger { bytes: 1 } => array.numbers::<i8>(),
        ElementType::SignedInteger { bytes: 2 } => array.numbers::<i16>(),
        ElementType::SignedInteger { bytes: 4 } => array.numbers::<i32>(),
        ElementType::SignedInteger { bytes: 8 } => array.numbers::<i64>(),
        ElementType::UnsignedInteger { bytes: 1 } => array.numbers::<u8>(),
        ElementType::UnsignedInteger { bytes: 2 } => array.numbers::<u16>(),
        ElementType::UnsignedInteger { bytes: 4 } => array.numbers::<u32>(),
        ElementType::UnsignedInteger { bytes: 8 } => array.numbers::<u64>(),
        ElementType::Float { bytes: 4 } => array.numbers::<f32>(),
        ElementType::Float { bytes: 8 } => array.numbers::<f64>(),
        _ => return Err(unsuitable()),
    })
}

/// A sparse column of pandas.
pub(super) struct Sparse {
    pub(super) len: usize,
    /// The rows that have a value of their own, ascending.
    pub(super) rows: Vec<i32>,
    /// Their values, and then that of all other rows.
    pub(super) values: Box<dyn Part>,
}

impl Part for Sparse {
    fn len(&self) -> usize {
        self.len
    }

    fn cell(&self, at: usize) -> Cell<'_> {
        self.values.cell(self.rows.binary_search(&(at as i32)).unwrap_or(self.rows.len()))
    }

    fn mark(&self, cells: Range<usize>, start: usize, marks: &mut Marks) {
        let fill = self.values.cell(self.rows.len()).number();
        if fill > 0.0 {
            return cells.for_each(|at| self.cell(at).mark(start + at, marks));
        }
        let [first, end] = [cells.start, cells.end]
            .map(|at| self.rows.partition_point(|&row| (row as usize) < at));
        (first..end)
            .for_each(|at| self.values.cell(at).mark(start + self.rows[at] as usize, marks));
        marks.missing += if fill.is_nan() { cells.len() - (end - first) } else { 0 };
    }
}
