"""Itemsets and rules."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Unpack

from . import _core
from ._baskets import Data, baskets_of
from ._job import Path, notes_of, running
from ._options import ColumnNames, Reading, Selection
from ._result import Result, Table, data_frame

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


class Patterns(Result[_core.Patterns]):
    """Itemsets or rules, with their counts.

    Any measure can be had by its name, as in `rules["phi"]`, whether or not it is a column.

    Attributes:
        chance: With `check=True`, what the search gives in shuffled copies; otherwise `None`.
    """

    def __init__(
        self,
        native: _core.Patterns,
        notes: tuple[str, ...],
        inputs: tuple[str, ...],
        chance: Chance | None = None,
    ) -> None:
        super().__init__(native, "rule" if native.are_rules() else "itemset", notes, inputs)
        self.chance = chance

    def filter(
        self, *, columns: ColumnNames | None = None, **selection: Unpack[Selection]
    ) -> "Patterns":
        """Those that meet all the conditions. `mine` and `eclat` take the same arguments.

        All bounds are inclusive. A condition on items takes one label or several.

        Args:
            min_count: The fewest baskets that hold all items of a result.
            min_support: The same as a share of all baskets.
            min_confidence, min_lift: For rules.
            min, max: Bounds on any measures, as in `max={"fisher_p": 0.001}`.
            min_len, max_len: Bounds on the number of items, both sides of a rule together.
            with_all, with_any, only, without: A result holds all of these items, at least one
                of them, nothing but them, or none of them.
            lhs, lhs_any, lhs_only, lhs_without: The same for the left side of a rule.
            rhs, rhs_any, rhs_only, rhs_without: The same for the right side.
            drop_redundant: Drops a rule if one with a part of its left side is as confident.
            one_per_itemset: Keeps the most confident of the rules that have the same items.
            sort: The column to sort by, the strongest first unless `reverse` is true.
            top: Keeps only so many from the front.
            columns: The measures to show beside the items and the count, or "all".
        """
        with running() as job:
            native = self._native.narrow(job, {"columns": columns, **selection})
            return Patterns(native, notes_of(job), self._inputs)

    def measure_on(self, data: Data, **reading: Unpack[Reading]) -> "Patterns":
        """The same patterns with their counts in other baskets, such as a later month's."""
        with running() as job:
            baskets = baskets_of(job, data, reading)
            native = self._native.measure_on(job, baskets._native)
            return Patterns(native, notes_of(job), self._inputs + baskets._inputs)

    def to_rules(
        self,
        data: Data,
        *,
        max_rhs: int | None = None,
        max_results: int | None = None,
        **reading: Unpack[Reading],
    ) -> "Patterns":
        """The rules that split each itemset in two, measured on `data`.

        They have one item on the right, or up to `max_rhs`.
        """
        with running(max_results) as job:
            baskets = baskets_of(job, data, reading)
            native = self._native.split(job, baskets._native, {"max_rhs": max_rhs})
            return Patterns(native, notes_of(job), self._inputs + baskets._inputs)

    def list_baskets(
        self, data: Data, *, max_results: int | None = None, **reading: Unpack[Reading]
    ) -> Table:
        """One row for each pattern and each basket of `data` that holds it, with its id."""
        with running(max_results) as job:
            baskets = baskets_of(job, data, reading)
            grid = self._native.supporting(job, baskets._native)
            return Result(grid, "row", notes_of(job), self._inputs + baskets._inputs)

    def recommend(
        self,
        data: Data,
        *,
        top: int | None = None,
        by: str | None = None,
        exact: bool = False,
        columns: ColumnNames | None = None,
        **reading: Unpack[Reading],
    ) -> Table:
        """Items for new baskets: one row each, with the best rule that suggests it.

        Args:
            data: The new baskets; one alone is `[["pasta", "basil"]]`.
            top: The most items for one basket; 5 by default.
            by: The measure that ranks the rules; confidence by default.
            exact: Answers only a basket that is exactly a rule's left side, as a PFA export does.
            columns: The measures to show, or "all".
        """
        options = {"top": top, "by": by, "exact": exact, "columns": columns}
        with running() as job:
            baskets = baskets_of(job, data, reading)
            grid = self._native.recommend(job, baskets._native, options)
            return Result(grid, "recommendation", notes_of(job), self._inputs + baskets._inputs)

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


def load_patterns(path: Path, *, on: Data | None = None, encoding: str | None = None) -> Patterns:
    """Reads itemsets or rules that were saved as CSV, TSV, JSON, JSON lines or Parquet.

    With baskets to measure them `on`, the file needs no numbers, so it can be typed by hand.
    """
    with running() as job:
        baskets = None if on is None else baskets_of(job, on, {})
        native = None if baskets is None else baskets._native
        found = _core.Patterns.of_file(job, os.path.expanduser(path), encoding, native)
        return Patterns(found, notes_of(job), () if baskets is None else baskets._inputs)
