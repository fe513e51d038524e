"""Searching the conditions of a table."""

import inspect
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeVar, Unpack

from . import _core
from ._commands import command
from ._files import inputs_of
from ._frames import Columns, columns_of
from ._job import notes_of, running
from ._options import Arranging, Label, Labels, Ranking, Showing, Shuffling, TableReading
from ._patterns import Patterns, searched
from ._result import Result, Table

#: A path, or a pandas, polars, pyarrow or other Arrow frame.
TableData = Any
Method = Literal["crisp", "dummy", "triangle", "raisedcos"]
_T = TypeVar("_T")

_OF_FOCI = ("pp", "pn", "np", "nn", "foci_supports")
_ARGUMENTS = ("condition", "sum", "support", "indices", "weights", *_OF_FOCI)


class Cutting(TableReading, total=False):
    select: Labels | None
    breaks: int | Sequence[float] | None
    style: Literal["auto", "equal", "quantile", "fisher"] | None
    span: int | None
    inc: int | None
    right: bool | None
    left_closed: bool
    labels: Iterable[Label] | None
    subsets: Sequence[int] | None
    na: bool | None
    no_na: bool


class Partitioning(Cutting, Arranging, total=False):
    method: Method | None
    keep: bool


class Digging(Cutting, total=False):
    partitioned: bool
    min_len: int | None
    max_len: int | None
    t_norm: Literal["goguen", "goedel", "lukas"] | None
    known: Sequence[Sequence[str]] | None
    disjoint: bool
    no_disjoint: bool
    first: int | None
    max_results: int | None


class Bounding(Digging, total=False):
    condition: Labels | None
    min_support: float | None
    max_support: float | None


class Visiting(Bounding, total=False):
    method: Method | None
    focus: Labels | None
    min_focus_support: float | None
    min_conditional_focus_support: float | None
    filter_empty_foci: bool


class DiggingRules(Digging, Ranking, Showing, Shuffling, total=False):
    method: Method | None
    antecedent: Labels | None
    consequent: Labels | None
    keep_unknown: bool
    min_coverage: float | None
    check: bool


class Correlating(Bounding, Arranging, total=False):
    x: Labels | None
    y: Labels | None
    method: Literal["pearson", "spearman", "kendall"] | None
    alternative: Literal["two-sided", "less", "greater"] | None
    exact: bool | None


def table_of(data: TableData) -> str | Columns:
    if isinstance(data, str | os.PathLike):
        return str(os.path.expanduser(data))
    columns = columns_of(data)
    if columns is None:
        raise TypeError(f"a table is a path or a data frame, not a {type(data).__name__}")
    return columns


def table_inputs(data: TableData) -> tuple[str, ...]:
    return data._inputs if isinstance(data, Result) else inputs_of(data)


def on_table(
    native: Callable[[Any], _T], table: TableData, options: Mapping[str, Any]
) -> tuple[_T, tuple[str, ...], tuple[str, ...]]:
    """What a native job gives on a table, its notes, and its input files."""
    settings = dict(options)
    with running(settings) as job:
        return native((job, table_of(table), settings)), notes_of(job), table_inputs(table)


@command("partition")
def partition(table: TableData, **options: Unpack[Partitioning]) -> Table:
    """Turns columns into predicates named `column=label`: Booleans, or degrees from 0 to 1.

    `table` is a path or a data frame, which keeps its rows and types; its index is not used.
    Columns that are not selected are passed on, so a second call can cut them in another way.
    """
    grid, notes, inputs = on_table(_core.partition, table, options)
    return Result(grid, "row", notes, inputs)


def dig(table: TableData, callback: Callable[..., _T], **options: Unpack[Visiting]) -> list[_T]:
    """Calls `callback` for each condition, a set of predicates, and lists what it returns.

    The calls come in search order, on the calling thread. As in the R package nuggets, the
    callback is given only the arguments that it declares, and the others are not computed:

        condition       the names of the predicates, as a tuple
        sum, support    the rows in which it holds (or their degrees summed), and their share
        indices         the positions of those rows from 0, as a NumPy array
        weights         its degree in each row, as a NumPy array
        pp, pn, np, nn  for each focus, the rows with both, the condition alone, the focus
                        alone, and neither, as dicts
        foci_supports   for each focus, `pp` as a share of all rows

    The conditions are chosen as for `dig_correlations`, and can be fuzzy. Beside that:

    Keyword Args:
        focus: The columns or predicates to count within each condition; none by default.
        min_focus_support: The least share of all rows in which a focus holds with the condition.
        min_conditional_focus_support: The same as a share of the condition's rows.
        filter_empty_foci: Skips the conditions that are left without a focus.
    """
    declared = _declared(callback)
    results: list[_T] = []

    def visit(found: "_core.Visit") -> None:
        results.append(callback(**{name: _argument(name, found) for name in declared}))

    wanted = (not declared.isdisjoint(_OF_FOCI), "indices" in declared, "weights" in declared)
    on_table(lambda call: _core.dig_conditions(call, visit, wanted), table, options)
    return results


def _declared(callback: Callable[..., object]) -> set[str]:
    declared = set()
    for name, parameter in inspect.signature(callback).parameters.items():
        if name in _ARGUMENTS and parameter.kind is not parameter.POSITIONAL_ONLY:
            declared.add(name)
        elif parameter.kind is parameter.VAR_KEYWORD:
            declared.update(_ARGUMENTS)
        elif parameter.default is parameter.empty:
            choices = ", ".join(_ARGUMENTS)
            raise TypeError(f"the callback cannot be given {name!r}; it may declare {choices}")
    return declared


def _argument(name: str, found: "_core.Visit") -> object:
    names, total, support, foci, indices, weights = found
    if name == "condition":
        return tuple(names)
    if name in ("sum", "support"):
        return total if name == "sum" else support
    if name == "foci_supports":
        return {focus: counts[0] / round(sum(counts)) for focus, counts in foci}
    if name in _OF_FOCI:
        return {focus: counts[_OF_FOCI.index(name)] for focus, counts in foci}
    import numpy as np

    return np.frombuffer(indices, np.int64) if name == "indices" else np.frombuffer(weights)


@command("dig rules")
def dig_rules(table: TableData, **options: Unpack[DiggingRules]) -> Patterns:
    """Finds association rules between the columns of a table, crisp or fuzzy.

    Each of `known` is a list of predicates, of which the last follows from the others.
    """
    return searched(*on_table(_core.dig_rules, table, options))


@command("dig correlations")
def dig_correlations(table: TableData, **options: Unpack[Correlating]) -> Table:
    """Tests the correlation of each pair of numeric columns, within each condition on others."""
    grid, notes, inputs = on_table(_core.dig_correlations, table, options)
    return Result(grid, "correlation", notes, inputs)
