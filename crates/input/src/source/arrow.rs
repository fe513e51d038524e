//! Arrow arrays as columns, read in place. Parquet files and data frames both come this way.

use std::fmt;
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{
    ArrowTimestampType, Date32Type, Date64Type, Decimal32Type, Decimal64Type, Decimal128Type,
    Decimal256Type, DecimalType, Float16Type, Float32Type, Float64Type, Int8Type, Int16Type,
    Int32Type, Int64Type, RunEndIndexType, TimestampMicrosecondType, TimestampMillisecondType,
    TimestampNanosecondType, TimestampSecondType, UInt8Type, UInt16Type, UInt32Type, UInt64Type,
};
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BooleanArray, OffsetSizeTrait, PrimitiveArray, RunArray,
    downcast_dictionary_array, downcast_run_array, downcast_temporal_array,
};
use arrow_buffer::{ArrowNativeType, NullBuffer};
use arrow_schema::{DataType, Field, TimeUnit};
use cooccur_transactions::Dictionary;
use jiff::Timestamp;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::TimeZone;

use crate::columns::{Cell, Column, Conventions, Mark, SECONDS_PER_DAY, Spell, Time, Type, trim};

const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;

/// The type of a column that is made of these `chunks`.
pub(super) fn type_of(field: &Field, chunks: &[ArrayRef]) -> Type {
    match field.data_type() {
        own if chunks.iter().any(|chunk| column(chunk).is_none()) => {
            Type::Unreadable(own.to_string())
        }
        DataType::Dictionary(..) => {
            Type::Labels((field.dict_is_ordered() == Some(true)).then(|| scale(chunks)))
        }
        DataType::RunEndEncoded(_, values) => type_of(values, &[]),
        DataType::Boolean => Type::Boolean,
        own if own.is_numeric() => Type::Number,
        _ => Type::Unknown,
    }
}

/// One order of the levels of all chunks. A level that a later chunk adds follows its predecessor.
fn scale(chunks: &[ArrayRef]) -> Vec<String> {
    let (mut seen, mut order) = (Dictionary::default(), Vec::new());
    for levels in chunks.iter().map(|chunk| chunk.as_any_dictionary().values()) {
        let (Some(column), mut before) = (column(levels), None) else { continue };
        for label in (0..levels.len()).map(|at| column.cell(at).to_string()) {
            let level = seen.intern(trim(&label));
            if seen.len() > order.len() {
                let place = order.iter().rposition(|&known| Some(known) == before);
                order.insert(place.map_or(0, |place| place + 1), level);
            }
            before = Some(level);
        }
    }
    order.into_iter().map(|level| seen.label(level).to_owned()).collect()
}

/// The cells of `array`. Those of a type without a spelling are all [`Cell::Unreadable`].
pub(super) fn cells(array: &ArrayRef) -> Arc<dyn Column> {
    column(array).unwrap_or_else(|| each(None, (), |(), _| Cell::Unreadable))
}

fn column(array: &dyn Array) -> Option<Arc<dyn Column>> {
    let nulls = array.nulls().cloned();
    Some(match array.data_type() {
        DataType::Null => each(None, (), |(), _| Cell::Missing),
        DataType::Boolean => Arc::new(array.as_boolean().clone()),
        DataType::Int8 => integers::<Int8Type>(array),
        DataType::Int16 => integers::<Int16Type>(array),
        DataType::Int32 => integers::<Int32Type>(array),
        DataType::Int64 => integers::<Int64Type>(array),
        DataType::UInt8 => integers::<UInt8Type>(array),
        DataType::UInt16 => integers::<UInt16Type>(array),
        DataType::UInt32 => integers::<UInt32Type>(array),
        DataType::UInt64 => {
            let array = array.as_primitive::<UInt64Type>();
            match array.values().iter().all(|&value| i64::try_from(value).is_ok()) {
                true => primitives::<UInt64Type>(array, |value| Cell::Integer(value as i64)),
                false => spelled(array, |array, at, f| write!(f, "{}", array.value(at))),
            }
        }
        DataType::Float16 => primitives::<Float16Type>(array, |it| Cell::Single(it.to_f32())),
        DataType::Float32 => primitives::<Float32Type>(array, Cell::Single),
        DataType::Float64 => primitives::<Float64Type>(array, Cell::Real),
        DataType::Decimal32(..) => decimals::<Decimal32Type>(array),
        DataType::Decimal64(..) => decimals::<Decimal64Type>(array),
        DataType::Decimal128(..) => decimals::<Decimal128Type>(array),
        DataType::Decimal256(..) => decimals::<Decimal256Type>(array),
        DataType::Utf8 => {
            each(nulls, array.as_string::<i32>().clone(), |a, at| Cell::Text(a.value(at)))
        }
        DataType::LargeUtf8 => {
            each(nulls, array.as_string::<i64>().clone(), |a, at| Cell::Text(a.value(at)))
        }
        DataType::Utf8View => {
            each(nulls, array.as_string_view().clone(), |a, at| Cell::Text(a.value(at)))
        }
        DataType::Binary => spelled(array.as_binary::<i32>(), |a, at, f| bytes(a.value(at), f)),
        DataType::LargeBinary => {
            spelled(array.as_binary::<i64>(), |a, at, f| bytes(a.value(at), f))
        }
        DataType::BinaryView => spelled(array.as_binary_view(), |a, at, f| bytes(a.value(at), f)),
        DataType::FixedSizeBinary(_) => {
            spelled(array.as_fixed_size_binary(), |a, at, f| bytes(a.value(at), f))
        }
        DataType::Date32 => primitives::<Date32Type>(array, |days| day(days.into())),
        DataType::Date64 => {
            primitives::<Date64Type>(array, |it| day(it.div_euclid(1000 * SECONDS_PER_DAY)))
        }
        DataType::Timestamp(unit, zone) => {
            let zone = zone.as_deref().map(time_zone).transpose().ok()?;
            match unit {
                TimeUnit::Second => times::<TimestampSecondType, 1>(array, zone),
                TimeUnit::Millisecond => times::<TimestampMillisecondType, 1000>(array, zone),
                TimeUnit::Microsecond => times::<TimestampMicrosecondType, 1_000_000>(array, zone),
                TimeUnit::Nanosecond => {
                    times::<TimestampNanosecondType, NANOSECONDS_PER_SECOND>(array, zone)
                }
            }
        }
        DataType::Time32(_) | DataType::Time64(_) => downcast_temporal_array! {
            array => spelled(array, |a, at, f| a.value_as_time(at).map_or(Ok(()), |it| write!(f, "{it}"))),
            _ => return None,
        },
        DataType::Duration(_) => downcast_temporal_array! {
            array => spelled(array, |a, at, f| a.value_as_duration(at).map_or(Ok(()), |it| write!(f, "{it}"))),
            _ => return None,
        },
        DataType::List(_) => lists::<i32>(array)?,
        DataType::LargeList(_) => lists::<i64>(array)?,
        &DataType::FixedSizeList(_, len) => {
            let (items, len) = (labels(array.as_fixed_size_list().values())?, len as u32);
            each(nulls, items, move |it, at| {
                Cell::List(&**it, at as u32 * len, (at as u32 + 1) * len)
            })
        }
        DataType::Dictionary(..) => downcast_dictionary_array! {
            array => {
                let coded = (array.keys().values().clone(), column(array.values())?);
                each(nulls, coded, |(keys, levels), at| levels.cell(keys[at].as_usize()))
            },
            _ => return None,
        },
        DataType::RunEndEncoded(..) => downcast_run_array! {
            array => Arc::new(Runs { array: array.clone(), values: column(array.values())? }),
            _ => return None,
        },
        _ => return None,
    })
}

/// A column whose cells `read` takes from `source`, unless they are null.
struct Each<S, R> {
    nulls: Option<NullBuffer>,
    source: S,
    read: R,
}

fn each<S: Send + Sync + 'static>(
    nulls: Option<NullBuffer>,
    source: S,
    read: impl Fn(&S, usize) -> Cell<'_> + Send + Sync + 'static,
) -> Arc<dyn Column> {
    Arc::new(Each { nulls, source, read })
}

impl<S: Send + Sync, R: Fn(&S, usize) -> Cell<'_> + Send + Sync> Column for Each<S, R> {
    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        match self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            true => Cell::Missing,
            false => (self.read)(&self.source, row),
        }
    }
}

/// A column of values of fixed size, which are compared as they are stored.
struct Primitives<T: ArrowPrimitiveType, R>(PrimitiveArray<T>, R);

fn primitives<T: ArrowPrimitiveType>(
    array: &dyn Array,
    read: impl Fn(T::Native) -> Cell<'static> + Send + Sync + 'static,
) -> Arc<dyn Column> {
    Arc::new(Primitives(array.as_primitive::<T>().clone(), read))
}

impl<T: ArrowPrimitiveType, R: Fn(T::Native) -> Cell<'static> + Send + Sync> Column
    for Primitives<T, R>
{
    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        if self.0.is_null(row) { Cell::Missing } else { (self.1)(self.0.values()[row]) }
    }

    #[inline]
    fn are_equal(&self, one: usize, other: usize) -> bool {
        let (array, values) = (&self.0, self.0.values());
        (values[one] == values[other]) & (array.is_null(one) == array.is_null(other))
    }
}

fn integers<T: ArrowPrimitiveType<Native: Into<i64>>>(array: &dyn Array) -> Arc<dyn Column> {
    primitives::<T>(array, |value| Cell::Integer(value.into()))
}

fn day(days: i64) -> Cell<'static> {
    Cell::Time(Time { seconds: days * SECONDS_PER_DAY, nanoseconds: 0, is_day: true })
}

fn time_zone(name: &str) -> Result<TimeZone, jiff::Error> {
    if name == "UTC" { Ok(TimeZone::UTC) } else { DateTimeParser::new().parse_time_zone(name) }
}

/// Instants, on the clock of their `zone`.
fn times<T: ArrowTimestampType, const PER_SECOND: i64>(
    array: &dyn Array,
    zone: Option<TimeZone>,
) -> Arc<dyn Column> {
    primitives::<T>(array, move |ticks| {
        let seconds = ticks.div_euclid(PER_SECOND);
        let offset = zone
            .as_ref()
            .and_then(|zone| Some(zone.to_offset(Timestamp::from_second(seconds).ok()?).seconds()));
        Cell::Time(Time {
            seconds: seconds + i64::from(offset.unwrap_or(0)),
            nanoseconds: (ticks.rem_euclid(PER_SECOND) * (NANOSECONDS_PER_SECOND / PER_SECOND))
                as u32,
            is_day: false,
        })
    })
}

/// A column of a rarer type, whose cells are written as text on demand.
fn spelled<A: Array + Clone + 'static>(
    array: &A,
    write: fn(&A, usize, &mut fmt::Formatter<'_>) -> fmt::Result,
) -> Arc<dyn Column> {
    type Write<A> = fn(&A, usize, &mut fmt::Formatter<'_>) -> fmt::Result;
    struct Spelled<A>(A, Write<A>);

    impl<A: Sync> Spell for Spelled<A> {
        fn spell(&self, row: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            (self.1)(&self.0, row, f)
        }
    }

    let source: Box<dyn Spell + Send> = Box::new(Spelled(array.clone(), write));
    each_spelled(array.nulls().cloned(), source)
}

/// Not generic, so that the loops over such columns are compiled once.
fn each_spelled(nulls: Option<NullBuffer>, source: Box<dyn Spell + Send>) -> Arc<dyn Column> {
    each(nulls, source, |source, at| Cell::Spelled(&**source, at))
}

fn decimals<T: DecimalType>(array: &dyn Array) -> Arc<dyn Column> {
    spelled(array.as_primitive::<T>(), |array, at, f| f.write_str(&array.value_as_string(at)))
}

/// Bytes as the text that they are, or else as a UUID if there are 16, or in hexadecimal.
fn bytes(value: &[u8], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match str::from_utf8(value) {
        Ok(text) if !text.contains(char::is_control) => f.write_str(text),
        _ => value.iter().enumerate().try_for_each(|(at, byte)| {
            let dash = if value.len() == 16 && [4, 6, 8, 10].contains(&at) { "-" } else { "" };
            write!(f, "{dash}{byte:02x}")
        }),
    }
}

fn lists<O: OffsetSizeTrait>(array: &dyn Array) -> Option<Arc<dyn Column>> {
    let array = array.as_list::<O>();
    let source = (array.offsets().clone(), labels(array.values())?);
    u32::try_from(array.values().len()).ok()?;
    Some(each(array.nulls().cloned(), source, |(offsets, items), at| {
        Cell::List(&**items, offsets[at].as_usize() as u32, offsets[at + 1].as_usize() as u32)
    }))
}

/// The elements of lists, unless they are lists themselves.
fn labels(elements: &ArrayRef) -> Option<Arc<dyn Column>> {
    column(elements).filter(|_| !elements.data_type().is_nested())
}

impl Column for BooleanArray {
    #[inline]
    fn cell(&self, row: usize) -> Cell<'_> {
        if self.is_null(row) { Cell::Missing } else { Cell::Boolean(self.value(row)) }
    }

    fn push_present(
        &self,
        _: usize,
        _: &Conventions,
        present: &mut Vec<u32>,
    ) -> Result<usize, usize> {
        present.extend(self.values().set_indices_u32().filter(|&row| self.is_valid(row as usize)));
        Ok(self.null_count())
    }
}

/// Runs of equal values, as which a sparse column comes.
struct Runs<R: RunEndIndexType> {
    array: RunArray<R>,
    values: Arc<dyn Column>,
}

impl<R: RunEndIndexType> Column for Runs<R> {
    fn cell(&self, row: usize) -> Cell<'_> {
        self.values.cell(self.array.get_physical_index(row))
    }

    fn push_present(
        &self,
        len: usize,
        conventions: &Conventions,
        present: &mut Vec<u32>,
    ) -> Result<usize, usize> {
        let (ends, offset) = (self.array.run_ends().values(), self.array.run_ends().offset());
        let (mut start, mut run, mut missing) = (0, self.array.get_start_physical_index(), 0);
        while start < len {
            let (end, cell) = (len.min(ends[run].as_usize() - offset), self.values.cell(run));
            match conventions.mark(cell) {
                Some(Mark::Absent) => {}
                Some(Mark::Missing) => missing += end - start,
                Some(Mark::Present) => present.extend(start as u32..end as u32),
                None => return Err(start),
            }
            (start, run) = (end, run + 1);
        }
        Ok(missing)
    }
}
