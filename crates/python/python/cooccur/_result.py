"""What all results can do."""

from collections.abc import Iterable, Iterator, Sized
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, Generic, Self, SupportsIndex, TypeVar, overload

from . import _core, _view
from ._files import Derived, Path
from ._frames import is_from
from ._job import running, without_collections
from ._labels import label

if TYPE_CHECKING:
    import pandas as pd
    import polars as pl
    import pyarrow as pa

_Native = TypeVar("_Native", _core.Grid, _core.Joined, _core.Patterns, _core.Bundles)


class Result(Derived, Generic[_Native]):
    """Rows under named columns.

    `result[3]` is a row as a dict, and iterating gives each of them. `result["lift"]` is a column
    as a list. A slice, a list of positions or a Boolean mask gives a shorter result. Items come as
    tuples of labels, sorted unless they are a bundle's.

    Attributes:
        notes: What was done, such as how the data was read, and any warnings.
    """

    _native: _Native

    def __init__(
        self, native: _Native, noun: str, notes: tuple[str, ...], inputs: tuple[str, ...]
    ) -> None:
        self._native, self._noun, self.notes, self._inputs = native, noun, notes, inputs

    @property
    def columns(self) -> list[str]:
        """The names of the columns."""
        return self._native.names()

    def __len__(self) -> int:
        return len(self._native)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        step = 1 << 16
        for first in range(0, len(self), step):
            columns = self[first : first + step].to_dict()
            for row in zip(*columns.values(), strict=True):
                yield dict(zip(columns, row, strict=True))

    @overload
    def __getitem__(self, key: str) -> list[Any]: ...
    @overload
    def __getitem__(self, key: slice | Iterable[Any]) -> Self: ...
    @overload
    def __getitem__(self, key: SupportsIndex) -> dict[str, Any]: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return _as_list(*self._grid([key]).objects(False, key)[key])
        if not isinstance(key, slice | Sized | Iterable):
            return next(iter(self[[key]]))
        rows = range(len(self))[key] if isinstance(key, slice) else self._positions(key)
        part = object.__new__(type(self))
        vars(part).update(vars(self))
        with running() as job:
            part._native = self._native.take(job, rows)
        return part

    def _positions(self, key: Any) -> list[int]:
        """The rows that a list of positions or a Boolean mask chooses."""
        to_list = [it for it in ("tolist", "to_list", "to_pylist") if hasattr(key, it)]
        values: list[Any] = getattr(key, to_list[0])() if to_list else list(key)
        rows = range(len(self))
        truths: list[str | None] = [None if isinstance(it, str) else label(it) for it in values]
        if not truths or not {*truths} <= {"true", "false", ""}:
            return [rows[at] for at in values]
        if len(values) != len(rows):
            raise IndexError(f"the mask has {len(values)} values, for {len(rows)} rows")
        # The mask of a frame that was sorted is in another order, which its index tells.
        index = key.index.tolist() if is_from(key, "pandas", "Series") else rows
        places = index if set(index) == set(rows) else rows
        return sorted(at for at, it in zip(places, truths, strict=True) if it == "true")

    def to_dict(self) -> dict[str, list[Any]]:
        """Each column as a list."""
        with without_collections():
            return {name: _as_list(*it) for name, it in self._grid().objects(False).items()}

    def to_pandas(self) -> "pd.DataFrame":
        """A pandas frame, with items as tuples. It needs no pyarrow."""
        if isinstance(self._native, _core.Joined):
            return _joined_frame(self._native)
        return data_frame(self._grid(), sets=False)

    def to_polars(self) -> "pl.DataFrame":
        """A polars frame, with items as lists of strings."""
        import polars as pl

        return pl.DataFrame(self)

    def to_arrow(self) -> "pa.Table":
        """A pyarrow table, with items as lists of strings."""
        import pyarrow as pa

        return pa.table(self)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        with running() as job:
            return self._grid().arrow_stream(job)

    def save(self, path: Path, format: str | None = None) -> None:
        """Writes a file, which appears whole or not at all, and never replaces the input data.

        Args:
            path: `.gz` or `.zst` at its end compresses the file.
            format: csv, tsv, json, jsonl or parquet; pfa or pmml for rules; fimi for itemsets.
                By default it follows from the extension, or is csv.
        """
        with running() as job:
            self._native.save(job, self._target(path, format))

    def __repr__(self) -> str:
        return _view.as_text(self._caption(), self[: _view.ROWS_SHOWN].to_dict())

    def _repr_html_(self) -> str:
        return _view.as_html(self._caption(), self[: _view.ROWS_SHOWN].to_dict())

    def _caption(self) -> str:
        count = f"{len(self):,} {self._noun}{'' if len(self) == 1 else 's'}"
        return count + (f", the first {_view.ROWS_SHOWN}" if len(self) > _view.ROWS_SHOWN else "")

    def _grid(self, columns: list[str] | None = None) -> _core.Grid:
        """The cells, of at least these `columns` if the result can compute others."""
        if isinstance(self._native, _core.Grid):
            return self._native
        if isinstance(self._native, _core.Bundles):
            return self._native.grid()
        with running() as job:
            if isinstance(self._native, _core.Joined):
                return self._native.grid(job)
            return self._native.grid(job, {"columns": columns})


#: A result that is no list of itemsets or rules.
Table = Result[_core.Grid]
#: One that pairs them with baskets.
Listing = Result[_core.Joined]


def _as_list(kind: Any, cells: Any) -> list[Any]:
    return cells if isinstance(cells, list) else memoryview(cells).cast(kind).tolist()


def data_frame(grid: _core.Grid, *, sets: bool) -> "pd.DataFrame":
    import numpy as np
    import pandas as pd

    def array(kind: str, cells: Any) -> Any:
        if kind == "items":
            # Saying what it holds keeps pandas from inspecting each cell.
            return pd.Series(np.fromiter(cells, object, len(cells)), dtype=object, copy=False)
        if kind == "text":
            return pd.Series(cells, dtype=None if cells else object)
        return pd.array(cells, dtype="boolean") if kind == "truths" else np.frombuffer(cells, kind)

    with without_collections():
        columns = {name: array(*column) for name, column in grid.objects(sets).items()}
        return pd.DataFrame(columns, copy=False)


def _joined_frame(joined: _core.Joined) -> "pd.DataFrame":
    """Converts only the distinct rows, and leaves it to pandas to repeat them."""
    import numpy as np
    import pandas as pd

    parts = joined.parts()
    if sum(len(distinct) for distinct, _ in parts) > len(joined):
        with running() as job:
            return data_frame(joined.grid(job), sets=False)

    def repeated(column: Any, picks: Any) -> Any:
        cells = column.to_numpy() if isinstance(column.dtype, np.dtype) else column.array
        return pd.Series(cells.take(picks), dtype=column.dtype, copy=False)

    # Taking numbers or Arrow's strings releases the interpreter's lock.
    with ThreadPoolExecutor(_core.threads()) as pool:
        columns = {}
        for distinct, places in reversed(parts):
            picks = np.frombuffer(places, np.uint32).astype(np.intp)
            for name, it in data_frame(distinct, sets=False).items():
                columns[name] = pool.submit(repeated, it, picks)
        return pd.DataFrame({name: columns[name].result() for name in joined.names()}, copy=False)
