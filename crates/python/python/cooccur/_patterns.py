"""Itemsets and rules."""

import json
import math
import os
from collections.abc import Callable, Iterable, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self, Unpack, cast

from . import _core
from ._baskets import Baskets, Data, baskets_of, on_baskets
from ._commands import command
from ._files import Path, inputs_of, without_folders
from ._frames import columns_of, is_from
from ._job import notes_of, running
from ._labels import label
from ._options import Limiting, Reading, Selection, Showing
from ._result import Listing, Result, _Native, data_frame

if TYPE_CHECKING:
    import pandas as pd

_MLXTEND_RULES = {
    "lhs": "antecedents",
    "rhs": "consequents",
    "coverage": "antecedent support",
    "rhs_count": "consequent support",
    "support": "support",
    "confidence": "confidence",
    "lift": "lift",
    "baskets": "representativity",
    "leverage": "leverage",
    "conviction": "conviction",
    "zhang": "zhangs_metric",
    "jaccard": "jaccard",
    "certainty": "certainty",
    "kulczynski": "kulczynski",
}


class Filtering(Selection, Showing, total=False):
    pass


class Splitting(Limiting, total=False):
    max_rhs: int | None


class Recommending(Showing, Reading, total=False):
    top: int | None
    by: str | None
    exact: bool


@dataclass(frozen=True)
class Chance:
    """How many results the same search gives in shuffled copies. It prints as a sentence.

    Attributes:
        real: The number of results in the real baskets, before `top` cut them short.
        shuffled: That in each copy.
        share: Their mean as a share of `real`: an estimate of how many results are coincidence.
    """

    real: int
    shuffled: list[int]
    share: float
    verdict: str

    def __str__(self) -> str:
        return self.verdict


class Searched(Result[_Native]):
    """A result that may come straight from a search. Otherwise its attributes are `None`.

    Attributes:
        chance: With `check=True`, what the search gives in shuffled copies.
        settings: The keywords that find the same in the same data.
        total: The number of results before `top` cut them short, where it is known.
    """

    chance: Chance | None = None
    settings: dict[str, Any] | None = None
    total: int | None = None

    def _with_search(self, found: "_core._Found") -> Self:
        _, settings, self.total, chance = found
        self.settings, self.chance = json.loads(settings), chance and Chance(*chance)
        return self


class Patterns(Searched[_core.Patterns]):
    """Itemsets or rules, with their counts.

    Any measure can be had by its name, as in `rules["phi"]`, whether or not it is a column.
    `rules[frame]` has the rules that are left in a frame that was made from them, in its order.
    """

    def __init__(
        self, native: _core.Patterns, notes: tuple[str, ...], inputs: tuple[str, ...]
    ) -> None:
        super().__init__(native, "rule" if native.are_rules() else "itemset", notes, inputs)

    def _positions(self, key: Any) -> list[int]:
        cells = _cells_of(key)
        if cells is None:
            return super()._positions(key)
        sides = ["lhs", "rhs"] if self._native.are_rules() else ["items"]
        if not cells.keys() >= {*sides}:
            raise KeyError(f"the frame needs the columns {sides} to name its {self._noun}s")
        ours, theirs = ([map(frozenset, it[side]) for side in sides] for it in (self, cells))
        places = {items: at for at, items in enumerate(zip(*ours, strict=True))}
        return [places[items] for items in zip(*theirs, strict=True)]

    @command("rules")
    def filter(self, **options: Unpack[Filtering]) -> "Patterns":
        """Those that meet all the conditions. `mine` and `eclat` take the same arguments.

        All bounds are inclusive. A condition on items takes one label or several, and `min` and
        `max` take a mapping, as in `max={"fisher_p": 0.001}`.
        """
        with running() as job:
            return Patterns(self._native.narrow(job, options), notes_of(job), self._inputs)

    @command("rules")
    def measure_on(self, data: Data, **reading: Unpack[Reading]) -> "Patterns":
        """The same patterns with their counts in other baskets, such as a later month's.

        Each is tested against chance there, and gets `expected`, `ratio` and `holds`.
        The rules of a table are measured on a raw table with the same cuts.
        """
        notes: tuple[str, ...] = ()
        if self._native.are_of_table() and not isinstance(data, Baskets):
            table = (
                os.path.expanduser(data)
                if isinstance(data, str | os.PathLike)
                else columns_of(data)
            )
            with running() as job:
                made = self._native.baskets_for((job, table, reading)) if table else None
            if made is not None:
                data, reading, notes = Baskets(made, (), inputs_of(data)), {}, notes_of(job)
        found, later, inputs = on_baskets(self._native.measure_on, data, reading, *self._inputs)
        return Patterns(found, notes + later, inputs)

    @command("rules")
    def to_rules(self, data: Data, **options: Unpack[Splitting]) -> "Patterns":
        """The rules that split each itemset in two, measured on `data`."""
        return Patterns(*on_baskets(self._native.split, data, options, *self._inputs))

    @command("rules")
    def list_baskets(self, data: Data, **options: Unpack[Limiting]) -> Listing:
        """One row for each pattern and each basket of `data` that holds it, with its id."""
        grid, notes, inputs = on_baskets(self._native.supporting, data, options, *self._inputs)
        return Result(grid, "row", notes, inputs)

    @command("recommend")
    def recommend(self, data: Data, **options: Unpack[Recommending]) -> Listing:
        """Items for new baskets: one row each, with the best rule that suggests it.

        One basket alone is `[["pasta", "basil"]]`.
        """
        grid, notes, inputs = on_baskets(self._native.recommend, data, options, *self._inputs)
        return Result(grid, "recommendation", notes, inputs)

    def to_mlxtend(self) -> "pd.DataFrame":
        """The frame that mlxtend's `fpgrowth(..., use_colnames=True)` or `association_rules` gives.

        Items are frozensets of strings.
        """
        if not self._native.are_rules():
            frame = data_frame(self._grid(["support"]), sets=True)
            return frame[["support", "items"]].rename(columns={"items": "itemsets"})
        frame = data_frame(self._grid(list(_MLXTEND_RULES)), sets=True)
        frame = frame.assign(rhs_count=frame["rhs_count"] / frame["baskets"], baskets=1.0)
        # mlxtend has 0 where these divide 0 by 0.
        frame = frame.fillna({"zhang": 0.0, "certainty": 0.0, "conviction": float("inf")})
        return frame[list(_MLXTEND_RULES)].rename(columns=_MLXTEND_RULES)


@command("rules")
def load_patterns(
    path: Path | Data, *, on: Data | None = None, encoding: str | None = None
) -> Patterns:
    """Reads itemsets or rules from a file, or from a pandas, polars or Arrow frame of them.

    A file is CSV, TSV, JSON, JSON lines or Parquet. With baskets to measure them `on`, the
    patterns need no numbers, so they can be typed by hand.
    """
    cells = _cells_of(path)
    file, content = (path, None) if cells is None else ("", _as_json(cells))
    return Patterns(*saved(_core.Patterns.of_file, file, on, encoding, content))


def saved(
    read: Callable[..., _Native], path: Path, on: Data | None, *more: str | None
) -> tuple[_Native, tuple[str, ...], tuple[str, ...]]:
    """The results in a file, measured `on` any baskets; their notes; and their input files."""
    with running() as job:
        baskets = None if on is None else baskets_of(job, on, {})
        native, inputs = (None, ()) if baskets is None else (baskets._native, baskets._inputs)
        found = read(job, os.path.expanduser(path), native, *more)
        return found, without_folders(notes_of(job), inputs_of(path) if path else ()), inputs


def _cells_of(frame: Any) -> dict[str, list[Any]] | None:
    """The columns of a frame, with our names for mlxtend's lists of items; `None` of no frame."""
    if is_from(frame, "pandas", "DataFrame"):
        cells = frame.to_dict("list")
    elif is_from(frame, "polars", "DataFrame"):
        cells = frame.to_dict(as_series=False)
    elif is_from(frame, "pyarrow", "Table", "RecordBatch"):
        cells = frame.to_pydict()
    else:
        return None
    ours = {"antecedents": "lhs", "consequents": "rhs", "itemsets": "items"}
    return {ours.get(name, name): column for name, column in cells.items()}


def _as_json(cells: dict[str, list[Any]]) -> str:
    def plain(cell: Any) -> Any:
        if isinstance(cell, Iterable) and not isinstance(cell, str):
            # Names stand in the order of their ids, which a set does not keep.
            return (sorted if isinstance(cell, Set) else list)(map(label, cell))
        return None if isinstance(cell, float) and not math.isfinite(cell) else cell

    rows = (
        dict(zip(cells, map(plain, row), strict=True)) for row in zip(*cells.values(), strict=True)
    )
    return "[\n" + ",\n".join(json.dumps(row, default=str) for row in rows) + "\n]"


def searched(found: "_core._Found", notes: tuple[str, ...], inputs: tuple[str, ...]) -> Patterns:
    """The result of a search, with its settings and its check."""
    if isinstance(found[0], _core.Grid):
        return cast(Patterns, Searched(found[0], "condition", notes, inputs)._with_search(found))
    return Patterns(found[0], notes, inputs)._with_search(found)
