"""Combinatorial rules."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, Unpack

from . import _core
from ._commands import command
from ._dig import TableData, on_table
from ._errors import UsageError
from ._files import Path, inputs_of
from ._job import notes_of, running
from ._labels import label
from ._options import Arranging, Label, Shuffling, TableReading
from ._patterns import Chance
from ._result import Result

ValueSets = Literal["single", "all", "scaled"] | Sequence[Label]
Side = str | Iterable[str] | Mapping[str, ValueSets]


class Running(Arranging, Shuffling, total=False):
    encoding: str | None
    max_evalue: float | None
    force: bool
    check: bool
    max_results: int | None


class Combining(Running, TableReading, total=False):
    rulecount: int | None
    simpl_param: float | None
    min_universe: int | None
    min_lhs_support: int | None
    min_rhs_support: int | None
    min_support: int | None
    min_confidence: float | None
    min_lift: float | None
    min_leverage: float | None
    max_pvalue: float | None


class CombinatorialRules(Result[_core.Grid]):
    """Rules such as `beer=y & (milk=y or bread=y) ---> banana=y`, the best first.

    Attributes:
        examined: The number of rules that the search allowed, by which E-values are multiplied.
        text, xml: All that the search found, as `cooccur scarf` writes it.
        chance: What shuffled copies gave, with `check=True`.
    """

    chance: Chance | None = None

    def __init__(
        self, found: "_core.Combinations", notes: tuple[str, ...], inputs: tuple[str, ...]
    ) -> None:
        grid, self.examined, self.text, self.xml, chance = found
        self.chance = chance and Chance(*chance)
        super().__init__(grid, "rule", notes, inputs)


def scarf(
    table: TableData, *, lhs: Side, rhs: Side, pattern: Sequence[int], **options: Unpack[Combining]
) -> CombinatorialRules:
    """Finds the best rules whose left side combines clauses with "and" and "or".

    The arguments have the names of the keys of a SCARF parameter file. It also takes the
    keywords of `scarf_file`.

    Args:
        table: A path or a data frame, which is read as for `partition`.
        lhs, rhs: The columns that may be on each side. A mapping also gives their clauses: each
            "single" value, by default; "all" sets of values; every start and end of the column's
            own order, "scaled"; or the same for a list of its values in order.
        pattern: The most clauses in each "or" group: `[1, 2]` allows `a & (b or c)`.
        min_universe, min_lhs_support, min_rhs_support, min_support: The fewest rows, not a share,
            that have a value in every column of a rule, and that hold its left side, its right
            side, and both.
        min_confidence, min_lift, min_leverage, max_pvalue: Bounds on its measures.
        rulecount: The most rules; 1,000 by default.
        simpl_param: The share of its lift that a rule must keep to lose a clause, such as 0.98.
    """
    left, right = _sets(lhs), _sets(rhs)
    columns = []
    for name in left | right:
        if left.get(name) and right.get(name) and left[name] != right[name]:
            raise UsageError(f"lhs and rhs give {name!r} different clauses")
        sets = left.get(name) or right.get(name) or "single"
        columns.append((name, sets, name in left, name in right))
    given = {**options, "pattern": pattern}
    return CombinatorialRules(*on_table(lambda call: _core.scarf(call, columns), table, given))


def _sets(side: Side) -> dict[str, str | list[str] | None]:
    if not isinstance(side, Mapping):
        return dict.fromkeys([side] if isinstance(side, str) else map(label, side))
    return {
        label(name): sets if isinstance(sets, str) else [label(value) for value in sets]
        for name, sets in side.items()
    }


@command("scarf")
def scarf_file(path: Path, **options: Unpack[Running]) -> CombinatorialRules:
    """Runs the search of a SCARF parameter file. The outputs that it names are not written."""
    with running(options) as job:
        found, table = _core.scarf_file(job, os.path.expanduser(path), options)
        return CombinatorialRules(found, notes_of(job), inputs_of(path, table))
