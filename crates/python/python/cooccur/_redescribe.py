"""Redescriptions."""

import csv
import io
import os
from collections.abc import Iterable
from typing import Any, Literal, Unpack

from . import _core
from ._commands import command
from ._dig import TableData, table_inputs, table_of
from ._errors import UsageError
from ._files import Path, inputs_of
from ._frames import Columns, column_of, is_from
from ._job import notes_of, running
from ._options import Arranging, Labels, TableReading
from ._result import Result

Operators = Literal["and", "or", "both"]
Negation = Literal["boolean", "numeric", "categorical", "all"]

_ID_COLUMNS = {"id", "ids", "identifier", "identifiers"}


class Scoring(TableReading, Arranging, total=False):
    siren: bool
    unknowns: Literal["rejective", "optimistic", "pessimistic", "positive", "negative"] | None
    p_value: Literal["marg", "over", "supp"] | None
    non_redundant: bool
    max_overlap: float | None
    keep_disabled: bool
    support: bool
    unicode: bool


class Growing(Scoring, total=False):
    max_results: int | None
    permutations: int | None
    min_in: float | None
    min_out: float | None
    min_contribution: float | None
    max_vars: int | tuple[int, int] | None
    max_inits: int | None
    min_pair_accuracy: float | None
    beam: int | None
    per_pair: int | None
    min_gain: float | None
    min_accuracy: float | None
    max_p: float | None
    operators: Operators | tuple[Operators, Operators] | None
    or_on_both_sides: bool
    negate: Negation | Iterable[Negation] | None
    category_sets: bool
    refine: bool
    no_refine: bool
    left_vars: Labels | None
    right_vars: Labels | None


class Redescriptions(Result[_core.Grid]):
    """Pairs of queries that hold for nearly the same rows, in the columns of a `.queries` file.

    A pickle has the columns but not the two tables, which maps and Siren's formats need.
    """

    def __init__(
        self, job: _core.Job, evaluated: _core.Redescriptions, inputs: tuple[str, ...]
    ) -> None:
        super().__init__(evaluated.grid(job), "redescription", notes_of(job), inputs)
        self._evaluated: _core.Redescriptions | None = evaluated

    def save(self, path: Path, format: str | None = None) -> None:
        """Like `Result.save`, with the further formats "queries" and "tex".

        Those take the words of the file's name as Siren does, as in `found_named.queries`.
        """
        chosen = (format or os.path.splitext(path)[1][1:]).lower()
        if chosen not in ("queries", "tex"):
            return super().save(path, format)
        if "rid" not in self.columns:
            raise UsageError("Siren's formats need the column rid; add it to `columns`")
        with running() as job:
            text = self._with_data().export(job, self["rid"], os.fspath(path), chosen == "tex")
        self._save_text(text, path)

    def map(self, rid: str) -> str:
        """An SVG map of where the queries of a result hold. The data needs coordinates."""
        with running():
            return self._with_data().map(rid)

    def __reduce__(self) -> tuple[Any, ...]:
        return object.__new__, (type(self),), {**self.__getstate__(), "_evaluated": None}

    def _with_data(self) -> _core.Redescriptions:
        if self._evaluated is None:
            raise UsageError("a pickle has no tables; first pass this to evaluate_queries()")
        return self._evaluated


@command("redescribe mine")
def redescribe(left: TableData, right: TableData, **options: Unpack[Growing]) -> Redescriptions:
    """Finds pairs of queries, one over each table, that hold for nearly the same rows.

    The tables are as for `evaluate_queries`. A result must beat all that the same search finds
    after the rows of one side are permuted.
    """
    with running(options) as job:
        found = _core.Redescriptions.mine((job, _side(left, right), options), _side(right, left))
        return Redescriptions(job, found, table_inputs(left) + table_inputs(right))


@command("redescribe eval")
def evaluate_queries(
    left: TableData,
    right: TableData,
    queries: Path | Redescriptions | Iterable[tuple[str, str]],
    **options: Unpack[Scoring],
) -> Redescriptions:
    """Computes the statistics of given pairs of queries.

    Args:
        left, right: Paths or data frames. Their rows are matched by a column `id`, or else by
            the indexes of two pandas frames, by coordinates, or in order.
        queries: A `.queries` file, an earlier result, or pairs such as `("fern", "1000<rain")`.
    """
    inputs = table_inputs(left) + table_inputs(right) + inputs_of(queries)
    with running() as job:
        if isinstance(queries, str | os.PathLike):
            name, text = os.path.expanduser(queries), None
        else:
            name, text = "the queries", _as_file(queries)
        call = (job, _side(left, right), options)
        found = _core.Redescriptions.evaluate(call, _side(right, left), name, text)
        return Redescriptions(job, found, inputs)


def _as_file(queries: Redescriptions | Iterable[tuple[str, str]]) -> str:
    names = ["query_LHS", "query_RHS"]
    file = io.StringIO()
    if isinstance(queries, Redescriptions):
        names.append("rid")
        csv.writer(file).writerows([names, *zip(*(queries[name] for name in names), strict=True)])
    else:
        csv.writer(file).writerows([names, *((left, right) for left, right in queries)])
    return file.getvalue()


def _side(data: TableData, other: TableData) -> str | Columns:
    """A frame gets a first column, so that no row of it looks empty or like a comment."""
    columns = table_of(data)
    if isinstance(columns, str) or not columns:
        return columns
    if is_from(data, "pandas", "DataFrame") and _is_keyed_by_index(data, other):
        return [("id", column_of(data.index.to_flat_index())), *columns]
    return [("", columns[0][1].positions()), *columns]


def _is_keyed_by_index(frame: Any, other: TableData) -> bool:
    if any(str(name).lower() in _ID_COLUMNS for name in frame.columns):
        return False
    if is_from(other, "pandas", "DataFrame") and not frame.index.equals(other.index):
        return True
    is_meaningful = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    return bool(is_meaningful and frame.index.is_unique)
