"""Baskets, from wherever they are."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, TypeVar, Unpack

from . import _core
from ._errors import DataError, UsageError
from ._files import Derived, Path, inputs_of, paths_of
from ._frames import columns_of, index_of, is_from
from ._job import notes_of, running, without_collections
from ._labels import label
from ._options import Grouping, Reading
from ._view import printable

#: `Baskets`, or anything that `load` takes.
Data = Any

_SAMPLE = 500
_T = TypeVar("_T")


class Baskets(Derived):
    """Baskets that are read once, to be searched many times. `load` makes them.

    Iterating gives each basket as a tuple of labels, the most frequent first.

    Attributes:
        notes: How they were read, and any warnings.
    """

    def __init__(
        self, native: _core.Baskets, notes: tuple[str, ...] = (), inputs: tuple[str, ...] = ()
    ) -> None:
        self._native, self.notes, self._inputs = native, notes, inputs

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[tuple[str, ...]]:
        with without_collections():
            return iter(self._native.tuples())

    def __repr__(self) -> str:
        return f"<Baskets. {printable(self._native.summary())}>"

    @property
    def ids(self) -> list[str]:
        """Each basket's id, or its position from 1 if the data gave it none."""
        return self._native.ids()

    @property
    def item_counts(self) -> dict[str, int]:
        """The number of baskets that hold each item, the most frequent first."""
        return dict(self._native.item_counts())

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes one basket a line (csv, tsv, fimi) or a long table (json, jsonl, parquet).

        With customers or strata, csv and tsv are long tables too. The format follows from the
        extension unless it is named. Empty baskets are not kept.
        """
        with running() as job:
            self._native.save(job, self._target(path, format))


def load(data: Data, **reading: Unpack[Grouping]) -> Baskets:
    """Reads baskets. Every function that takes `data` also does this by itself.

    Labels are text, so the number 7 becomes the item "7". `None` and NaN are no items.

    Args:
        data: A path, or a list of paths; an iterable of baskets, each an iterable of items; a
            mapping or a pandas series from ids to baskets; a pandas, polars, pyarrow or other
            Arrow frame; or a scipy sparse matrix or NumPy array with one row per basket and one
            column per item.
        layout: "long" (one row per sold item), "matrix" (one column per item), "categorical"
            (items are `column=value`) or "baskets" (each cell is an item). Like the columns, it
            is worked out from the data, and `DataError` lists the choices where that is unclear.
        basket_col: The column, or columns, that name the basket. Each column is given by its
            name, or else by its position from 1, where a pandas index comes first.
        item_col: The column that names the item. Further ones add items such as `day=Mon`.
        quantity_col: A column to sum per basket and item. Only a positive sum is kept.
        customer_col: The column that says who bought, unless its name shows it. With
            `no_customer`, none is taken.
        within: Columns, or parts of dates such as "sold:week", within which chance is judged.
        by: The column, or the part of its dates, whose values are the groups for `compare`.
        value_col, price_col: The column with the money of a line, or with the price of one unit.
        products: A table with a row for each item, as a path or a frame. It is joined on the
            item's id, which is in its `product_col` if that is in doubt.
        name_col, level, across: Columns of either table: the name to show for an item; the
            categories to take for the items; those of which a result must span several.
        weight_col: The column that says for how many equal baskets a row stands.
        where: Conditions that a row must meet, such as "store=7" or "sold:year>=2024".
        ignore_col: Columns to leave out.
        list_sep: The separator of the items within one cell, or "none".
        missing: Cells that count as empty.
        exclude: Items to drop, also by patterns such as "bag*" or by "column=value".
        max_basket_size: Baskets with more items are dropped.
        sep, encoding, header, skip, sheet, decimal_comma, date_order: As on the command line, and
            so are `no_header` and `decimal_point`.
        items: The labels of the columns of an array or a sparse matrix; by default "0", "1", ...
    """
    with running() as job:
        return baskets_of(job, data, reading, dates=True)


def baskets_of(
    job: _core.Job,
    data: Data,
    reading: Mapping[str, Any],
    attributes: Iterable[str] = (),
    dates: bool = False,
) -> Baskets:
    options = {name: value for name, value in reading.items() if value is not None}
    if not isinstance(data, Baskets):
        options |= {"attributes": attributes, "dates": dates}
        options |= _products(options.pop("products", None))
        return Baskets(_read(job, data, options), notes_of(job), _inputs(data, reading))
    if options:
        raise UsageError(f"these baskets are read already; give {min(options)} to load()")
    return data


def _inputs(data: Data, reading: Mapping[str, Any]) -> tuple[str, ...]:
    return data._inputs if isinstance(data, Baskets) else inputs_of(data, reading.get("products"))


def _products(table: Any) -> dict[str, Any]:
    """The native option for a product table."""
    if table is None or isinstance(table, str | os.PathLike):
        return {"products": table and os.path.expanduser(table)}
    table = table.to_frame() if is_from(table, "pandas", "Series") else table
    if (columns := columns_of(table)) is None:
        raise TypeError("argument 'products': give a path or a data frame")
    has_row_numbers = is_from(getattr(table, "index", None), "pandas", "RangeIndex")
    index = [it for it in index_of(table)[0] if it[0] or not has_row_numbers]
    return {"product_frame": index + columns}


def on_baskets(
    native: Callable[[Any], _T],
    data: Data,
    options: Mapping[str, Any],
    *earlier: str,
    reads: type = Reading,
    dates: bool = False,
) -> tuple[_T, tuple[str, ...], tuple[str, ...]]:
    """What a native job gives on `data`, its notes, and its input files with the `earlier` ones.

    The options that `reads` declares go to `load`, once the job has checked the others. `dates`
    says whether it needs those of the baskets.
    """
    settings = dict(options)
    with running(settings) as job:
        reading = {name: settings.pop(name) for name in options.keys() & reads.__annotations__}
        read = partial(baskets_of, job, data, reading, dates=dates)
        found = native((job, lambda it: read(it)._native, settings))
        return found, notes_of(job), earlier + _inputs(data, reading)


def _read(job: _core.Job, data: Data, options: dict[str, Any]) -> _core.Baskets:
    if _is_matrix(data, options):
        return _of_matrix(job, data, options)
    if "items" in options:
        raise UsageError("items names the columns of a NumPy array or a sparse matrix")
    if paths := paths_of(data):
        return _core.Baskets.of_files(job, paths, options)
    if "layout" not in options and _looks_like_table(data):
        raise DataError(
            "this looks like the rows or the columns of a table. Make it a data frame, or give "
            "layout='baskets' if each list is a basket"
        )
    if is_from(data, "pandas", "Series") and _is_column(data):
        data = data.to_frame()
    if isinstance(data, Mapping) or is_from(data, "pandas", "Series"):
        lists = data.values() if isinstance(data, Mapping) else data.tolist()
        return _core.Baskets.of_lists(job, lists, [label(it) for it in data.keys()], options)  # noqa: SIM118
    if is_from(data, "pyarrow", "Array", "ChunkedArray"):
        data = data.to_pylist()
    elif is_from(data, "polars", "Series"):
        data = data.to_list()
    elif (columns := columns_of(data)) is not None:
        index, are_ids = index_of(data)
        return _core.Baskets.of_frame(job, index + columns, len(index) * are_ids, options)
    return _core.Baskets.of_lists(job, data, None, options)


def _looks_like_table(data: Data) -> bool:
    """Whether `data` may be `{"order": [...], "item": [...]}` or `[(order, item), ...]`."""
    if not isinstance(data, Mapping | list | tuple):
        return False
    first = list(islice(data.values() if isinstance(data, Mapping) else data, _SAMPLE))
    if not all(isinstance(it, list | tuple) for it in first) or len(set(map(len, first))) != 1:
        return False
    if isinstance(data, Mapping):
        columns = [[str(cell) for cell in column[:_SAMPLE]] for column in first]
        return len(columns) > 1 and any(len(set(column)) < len(column) for column in columns)
    if len(first) < 3 or len(first[0]) not in (2, 3, 4):
        return False
    ids, items = ({str(row[at]) for row in first} for at in (0, 1))
    are_codes = all(re.search(r"\d", it) for it in ids)
    return are_codes and 1 < len(ids) < len(first) and len(ids & items) < len(ids) / 2


def _is_column(series: Any) -> bool:
    """Whether a series has single values under named keys, as a sum over groups does."""
    if len(series) == 0 or None in series.index.names:
        return False
    return isinstance(series.iloc[0], str) or not isinstance(series.iloc[0], Iterable)


def _is_matrix(data: Data, options: dict[str, Any]) -> bool:
    if is_from(data, "scipy.sparse", "sparray", "spmatrix"):
        return True
    is_numeric = is_from(data, "numpy", "ndarray") and data.dtype.kind in "biuf"
    if not is_numeric or options.get("layout") == "baskets":
        return False
    if "layout" in options or "items" in options or data.dtype.kind == "b" or not (data > 1).any():
        return True
    raise DataError(
        "the array has numbers above 1; give layout='matrix' if they are quantities, or "
        "layout='baskets' if they are items"
    )


def _of_matrix(job: _core.Job, matrix: Any, options: dict[str, Any]) -> _core.Baskets:
    import numpy as np

    if matrix.ndim != 2:
        raise DataError("a matrix has two dimensions: one row per basket, one column per item")
    rows, width = matrix.shape
    items = options.pop("items", range(width))
    if isinstance(items, Mapping):  # A vocabulary of scikit-learn gives each label its column.
        if set(items.values()) != set(range(width)):
            raise UsageError(f"items must give each of the columns 0 to {width - 1} one label")
        items = sorted(items, key=items.__getitem__)
    labels = [label(item) for item in items]
    if len(labels) != width:
        raise UsageError(f"items has {len(labels)} labels, but the matrix has {width} columns")
    if isinstance(matrix, np.ndarray):
        cells = np.flatnonzero(matrix if matrix.dtype.kind == "b" else matrix > 0)
        bounds, columns = np.searchsorted(cells, np.arange(rows + 1) * width), cells % max(width, 1)
    else:
        # Comparing sums up repeated entries in place, so the user's matrix is kept out of it.
        compressed = matrix.tocsr()
        present = (compressed if compressed.has_canonical_format else compressed.copy()) > 0
        bounds, columns = present.indptr, present.indices
    bounds, columns = bounds.astype(np.uintp), columns.astype(np.uint32)
    return _core.Baskets.of_matrix(job, bounds, columns, labels, options)
