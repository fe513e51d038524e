"""The columns of a data frame, handed to the native module without a copy where that can be.

No library is imported before the user's data shows that it is there.
"""

import sys
from collections.abc import Collection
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
    if hasattr(data, "__arrow_c_stream__"):
        return Column.of_arrow(data.__arrow_c_stream__())
    return None


def index_of(data: Any, named: Collection[str]) -> Columns:
    """The index of a pandas frame, as the columns that precede the others.

    One that tells the rows apart loses its name, unless it is `named` by an option, so that it
    is known as an index and is never taken for an item.
    """
    if not is_from(data, "pandas", "DataFrame"):
        return []
    index = data.index
    if index.nlevels > 1:
        levels = [(name, at) for at, name in enumerate(index.names) if name is not None]
        levels = [(label(name), at) for name, at in levels if name not in data.columns]
        return [(name, column_of(index.get_level_values(at))) for name, at in levels]
    has_name = index.name is not None and index.name not in data.columns
    if has_name and (label(index.name).lower() in named or not index.is_unique):
        return [(label(index.name), column_of(index))]
    return [("", column_of(index))] if index.is_unique else []


def _of_pandas(frame: Any) -> Columns:
    # A pivot table's columns may have further levels that are the same throughout.
    columns = frame.columns
    while columns.nlevels > 1 and len(columns.unique(0)) == 1:
        columns = columns.droplevel(0)
    names = [label(name) for name in columns.tolist()]
    dtypes = set(frame.dtypes)
    if len(dtypes) == 1 and len(names) > 100 and _is_plain(dtypes.pop()):
        # Asking a wide frame for each column takes longer than reading them all.
        return list(zip(names, map(Column.of_array, frame.to_numpy().T), strict=True))
    return [(name, column_of(it)) for name, (_, it) in zip(names, frame.items(), strict=True)]


def _is_plain(dtype: Any) -> bool:
    """Whether the native module reads NumPy's arrays of this type as they are."""
    return is_from(dtype, "numpy", "dtype") and dtype.isnative and dtype.char in "?bBhHiIlLqQfd"


def column_of(series: Any) -> Column:
    """The column of a pandas series or index."""
    import numpy as np
    import pandas as pd

    dtype, array = series.dtype, series.array
    if _is_plain(dtype):
        return Column.of_array(series.to_numpy())
    if isinstance(dtype, pd.CategoricalDtype):
        return Column.of_codes(array.codes, _cells(dtype.categories), bool(dtype.ordered))
    if isinstance(dtype, pd.SparseDtype) and _is_plain(dtype.subtype):
        fill = np.nan if array.fill_value is pd.NA else array.fill_value
        values = np.append(array.sp_values, fill)
        return Column.of_sparse(len(array), array.sp_index.indices, values)
    if isinstance(array, pd.arrays.ArrowExtensionArray):
        import pyarrow as pa

        name = label(series.name)
        return Column.of_arrow(pa.table({name: pa.array(array)}).__arrow_c_stream__())[0][1]
    if _is_plain(getattr(dtype, "numpy_dtype", None)) and dtype.kind != "O" and not series.hasnans:
        return Column.of_array(series.to_numpy(dtype.numpy_dtype))
    try:
        codes, levels = pd.factorize(series)
    except TypeError:  # Lists cannot be hashed.
        return Column.of_codes(np.arange(len(series)), _cells(series), None)
    return Column.of_codes(codes, _cells(levels), None)


def _cells(values: Any) -> list[str]:
    if values.dtype.kind == "M":
        return list(values.astype(str))
    return [value if type(value) is str else cell(value) for value in values.tolist()]
