"""Searching the conditions of a table."""

import inspect
import os
from collections.abc import Callable
from typing import Any, Literal, TypeVar, Unpack

from . import _core
from ._files import inputs_of
from ._frames import Columns, columns_of
from ._job import notes_of, running
from ._options import ColumnNames, Cutting, Digging, DiggingRules, Labels
from ._patterns import Patterns
from ._result import Result, Table

#: A path, or a pandas, polars, pyarrow or other Arrow frame.
TableData = Any
Method = Literal["crisp", "dummy", "triangle", "raisedcos"]
_T = TypeVar("_T")

_OF_FOCI = ("pp", "pn", "np", "nn", "foci_supports")
_ARGUMENTS = ("condition", "sum", "support", "indices", "weights", *_OF_FOCI)


def table_of(data: TableData) -> str | Columns:
    if isinstance(data, str | os.PathLike):
        return str(os.path.expanduser(data))
    columns = columns_of(data)
    if columns is None:
        raise TypeError(f"a table is a path or a data frame, not a {type(data).__name__}")
    return columns


def table_inputs(data: TableData) -> tuple[str, ...]:
    return data._inputs if isinstance(data, Result) else inputs_of(data)


def partition(
    table: TableData,
    *,
    method: Method | None = None,
    keep: bool = False,
    **options: Unpack[Cutting],
) -> Table:
    """Turns columns into predicates named `column=label`: Booleans, or degrees from 0 to 1.

    Columns that are not selected are passed on, so a second call can cut them in another way.

    Args:
        table: A path or a data frame. A frame keeps its rows and types; its index is not used.
        select: The columns, by names and patterns such as "leaf*", or all but "!id".
        method: Numbers become "crisp" intervals, by default; a "dummy" for each value; or fuzzy
            sets with "triangle" or "raisedcos" slopes.
        breaks: The number of intervals or fuzzy sets, 3 by default, or a list of their bounds.
        style: Where computed crisp breaks go: "equal", "quantile" or "fisher".
        span: The elementary intervals in a predicate, or the points on a fuzzy plateau.
        inc: The breaks by which each predicate follows the one before.
        right: Whether intervals are `(a;b]`, as by default, and not `[a;b)`.
        labels: Names for the intervals or fuzzy sets.
        subsets: How many values of a category make one predicate, as in `[1, 2]`.
        na: Whether missing values give the predicate `column=NA`, as by default.
        keep: Keeps the partitioned columns too.
        categorical: Columns that hold labels although they look like numbers.
        missing: Cells that are missing values.
        decimal_comma, sep, encoding, header, skip, sheet: For files, as on the command line.
    """
    with running() as job:
        grid = _core.partition(job, table_of(table), {**options, "method": method, "keep": keep})
        return Result(grid, "row", notes_of(job), table_inputs(table))


def dig(
    table: TableData,
    callback: Callable[..., _T],
    *,
    condition: Labels | None = None,
    focus: Labels | None = None,
    min_support: float | None = None,
    max_support: float | None = None,
    min_focus_support: float | None = None,
    min_conditional_focus_support: float | None = None,
    filter_empty_foci: bool = False,
    method: Method | None = None,
    max_results: int | None = None,
    **options: Unpack[Digging],
) -> list[_T]:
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

    Args:
        table: A path or a data frame, which is partitioned with the options of `partition`.
        partitioned: The columns are predicates already.
        condition: The columns or predicates that conditions are made of; all by default.
        focus: Those to count within each condition; none by default.
        min_support, max_support: Bounds on the share of the rows in which a condition holds.
        min_len, max_len: Bounds on its number of predicates. The empty condition is one too.
        min_focus_support: The least share of all rows in which a focus holds with the condition.
        min_conditional_focus_support: The same as a share of the condition's rows.
        filter_empty_foci: Skips the conditions that are left without a focus.
        t_norm: The conjunction of fuzzy predicates: "goguen" (product), "goedel" or "lukas".
        known: Implications that make results trivial, each a list of predicates of which the
            last follows from the others.
        disjoint: Whether predicates of the same column are kept apart, as by default.
        first: Stops after so many results.
        max_results: As for `mine`.
    """
    declared = _declared(callback)
    results: list[_T] = []

    def visit(found: "_core.Visit") -> None:
        results.append(callback(**{name: _argument(name, found) for name in declared}))

    wanted = (not declared.isdisjoint(_OF_FOCI), "indices" in declared, "weights" in declared)
    own = {
        "condition": condition,
        "focus": focus,
        "min_support": min_support,
        "max_support": max_support,
        "min_focus_support": min_focus_support,
        "min_conditional_focus_support": min_conditional_focus_support,
        "filter_empty_foci": filter_empty_foci,
        "method": method,
    }
    with running(max_results) as job:
        _core.dig_conditions(job, table_of(table), visit, wanted, {**options, **own})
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


def dig_rules(
    table: TableData,
    *,
    antecedent: Labels | None = None,
    consequent: Labels | None = None,
    min_coverage: float | None = None,
    method: Method | None = None,
    columns: ColumnNames | None = None,
    max_results: int | None = None,
    **options: Unpack[DiggingRules],
) -> Patterns:
    """Finds association rules between the columns of a table, crisp or fuzzy.

    It takes the options of `partition`; those of `dig` for the left side, which is what `max_len`
    bounds; and those of `Patterns.filter` for measures and order, such as `min_support`.

    Args:
        antecedent: The columns or predicates for the left side; all by default.
        consequent: Those for the right side; all by default.
        min_coverage: The least share of the rows in which the left side holds.
    """
    sides = {"antecedent": antecedent, "consequent": consequent, "min_coverage": min_coverage}
    given = {**options, **sides, "method": method, "columns": columns}
    with running(max_results) as job:
        found = _core.dig_rules(job, table_of(table), given)
        return Patterns(found, notes_of(job), table_inputs(table))


def dig_correlations(
    table: TableData,
    *,
    condition: Labels | None = None,
    x: Labels | None = None,
    y: Labels | None = None,
    min_support: float | None = None,
    max_support: float | None = None,
    method: Literal["pearson", "spearman", "kendall"] | None = None,
    alternative: Literal["two-sided", "less", "greater"] | None = None,
    exact: bool | None = None,
    max_results: int | None = None,
    **options: Unpack[Digging],
) -> Table:
    """Tests the correlation of each pair of numeric columns, within each condition on the others.

    It takes the options of `dig` for the conditions, and those of `partition` for crisp ones.

    Args:
        condition: The columns for the conditions; by default those that are not numeric.
        x, y: The first and the second variables; by default the other numeric columns.
        method: The coefficient; "pearson" by default.
        alternative: The correlations to test for; "two-sided" by default.
        exact: Whether rank tests without ties are exact; by default that depends on the rows.
    """
    bounds = {"condition": condition, "min_support": min_support, "max_support": max_support}
    test = {"x": x, "y": y, "method": method, "alternative": alternative, "exact": exact}
    with running(max_results) as job:
        grid = _core.dig_correlations(job, table_of(table), {**options, **bounds, **test})
        return Result(grid, "correlation", notes_of(job), table_inputs(table))
