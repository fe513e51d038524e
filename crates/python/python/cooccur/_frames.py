"""The columns of a data frame, handed to the native module without a copy where that can be.

No library is imported before the user's data shows that it is there.
"""

import sys
from contextlib import suppress
from typing import Any

from ._core import Column
from ._labels import cell, label

Columns = list[tuple[str, Column]]


def is_from(value: object, module: str, *classes: str) -> bool:
    """Whether `value` is of one of these classes of a module that may not be installed."""
    loaded = sys.modules.get(module)
    return loaded is not None and isinstance(value, tuple(getattr(loaded, it) for it in classes))


def columns_of(data: Any) -> Columns | None:
    """The columns of `data`, without any index, or `None` if it is no data frame."""
    if is_from(data, "pandas", "DataFrame"):
        return _of_pandas(data)
    if is_from(data, "polars", "LazyFrame"):
        data = data.collect()
    if is_from(data, "polars", "DataFrame"):
        import polars as pl

        # polars exports a column of type Null with a buffer, which the interface forbids.
        data = data.cast({pl.Null: pl.String}) if pl.Null in data.dtypes else data
        # Of a column of objects, it exports their addresses.
        objects = [it for it in data.iter_columns() if it.dtype == pl.Object]
        data = data.with_columns(pl.Series(it.name, map(cell, it), pl.String) for it in objects)
    if hasattr(data, "__arrow_c_stream__"):
        return Column.of_arrow(data.__arrow_c_stream__())
    return None


def index_of(data: Any) -> tuple[Columns, bool]:
    """The index of a pandas frame as columns, and whether it tells the rows apart."""
    if not is_from(data, "pandas", "DataFrame"):
        return [], False
    index = data.index
    names = ["" if it is None or it in data.columns else label(it) for it in index.names]
    are_ids = bool(index.is_unique)
    levels = [(name, at) for at, name in enumerate(names) if name or are_ids]
    return [(name, column_of(index.get_level_values(at))) for name, at in levels], are_ids


def _of_pandas(frame: Any) -> Columns:
    # A pivot table's columns may have further levels that are the same throughout.
    columns = frame.columns
    while columns.nlevels > 1 and len(columns.unique(0)) == 1:
        columns = columns.droplevel(0)
    names = [label(name) for name in columns.tolist()]
    dtypes = set(frame.dtypes)
    if len(dtypes) == 1 and len(names) > 100 and _is_plain(dtypes.pop()):
        # Asking a wide frame for each column takes longer than reading them all.
        return list(zip(names, _of_arrays(frame.to_numpy().T), strict=True))
    return [(name, column_of(it)) for name, (_, it) in zip(names, frame.items(), strict=True)]


def _is_plain(dtype: Any) -> bool:
    """Whether `dtype` is one of NumPy's for Booleans or numbers."""
    return is_from(dtype, "numpy", "dtype") and dtype.char in "?bBhHiIlLqQfd"


def _of_arrays(arrays: Any) -> list[Column]:
    """A column for each row of an array of Booleans or numbers."""
    import numpy as np

    if arrays.dtype.kind != "b":
        native = np.ascontiguousarray(arrays, arrays.dtype.newbyteorder("="))
        return [Column.of_numbers(array) for array in native]
    if arrays.strides[1] == 1:
        packed = np.packbits(arrays, axis=1, bitorder="little")
    else:
        # Packing across the order in memory is far slower than adding up every eighth row.
        cells = arrays.T.view(np.uint8)
        packed = cells[::8].copy()
        for bit in range(1, 8):
            packed[: len(cells[bit::8])] += cells[bit::8] * np.uint8(1 << bit)
        packed = packed.T
    return [Column.of_bits(bits, arrays.shape[1]) for bits in np.ascontiguousarray(packed)]


def _of_sparse(array: Any) -> Column:
    """Each stored value is a run, and so is the gap before it, unless that is empty."""
    import numpy as np
    import pandas as pd

    rows = array.sp_index.indices
    fill = np.array(np.nan if array.fill_value is pd.NA else array.fill_value)
    ends = np.full(2 * len(rows) + 1, len(array), np.int64)
    values = np.full(len(ends), fill, np.result_type(array.sp_values, fill))
    ends[:-1:2], ends[1::2], values[1::2] = rows, rows + 1, array.sp_values
    has_rows = ends > 0
    has_rows[1:] = ends[1:] > ends[:-1]
    return Column.of_runs(ends[has_rows], _of_arrays(values[None, has_rows])[0])


def _of_codes(codes: Any, levels: Any, ordered: bool | None = None) -> Column:
    return Column.of_codes(codes.astype("i4"), _cells(levels), ordered)


def column_of(series: Any) -> Column:
    """The column of a pandas series or index."""
    import numpy as np
    import pandas as pd

    dtype, array = series.dtype, series.array
    if _is_plain(dtype):
        return _of_arrays(series.to_numpy()[None])[0]
    if isinstance(dtype, pd.CategoricalDtype):
        return _of_codes(array.codes, dtype.categories, bool(dtype.ordered))
    if isinstance(dtype, pd.SparseDtype) and _is_plain(dtype.subtype):
        return _of_sparse(array)
    if isinstance(array, pd.arrays.DatetimeArray):
        ticks = np.ascontiguousarray(array.tz_localize(None)).view("i8")
        return Column.of_times(ticks, array.unit)
    if isinstance(array, pd.arrays.ArrowExtensionArray):
        import pyarrow as pa

        name = label(series.name)
        return Column.of_arrow(pa.table({name: pa.array(array)}).__arrow_c_stream__())[0][1]
    if _is_plain(getattr(dtype, "numpy_dtype", None)) and dtype.kind != "O" and not series.hasnans:
        return _of_arrays(series.to_numpy(dtype.numpy_dtype)[None])[0]
    with suppress(TypeError):  # Lists cannot be hashed.
        return _of_codes(*pd.factorize(series))
    with suppress(TypeError):  # Some cells are no lists.
        return Column.of_lists(series.tolist())
    return _of_codes(np.arange(len(series)), series)


def _cells(values: Any) -> list[str]:
    if values.dtype.kind == "M":
        return list(values.astype(str))
    return [value if type(value) is str else cell(value) for value in values.tolist()]
