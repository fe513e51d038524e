"""What differs between groups of baskets."""

import json
from typing import Any, Unpack

from . import _core
from ._baskets import Data, on_baskets
from ._commands import command
from ._options import Arranging, Grouping, Labels, Shuffling
from ._patterns import Chance
from ._result import Result


class Comparing(Grouping, Arranging, Shuffling, total=False):
    pi: float | None
    min_customers: int | None
    each_group: bool
    with_all: Labels | None
    with_any: Labels | None
    only: Labels | None
    without: Labels | None
    check: bool
    max_results: int | None


class Differences(Result[_core.Grid]):
    """The pairs that go together more in some groups than in others. The surest come first.

    `group` is where a pair is strongest, and `count`, `expected` and `ratio` are its figures there.
    `rest_count` and `rest_ratio` are those of all other groups together.

    Attributes:
        chance: With `check=True`, what shuffled groups give; otherwise `None`.
        settings: The keywords that find the same in the same baskets.
        total: The number of pairs before `top` cut them short.
    """

    chance: Chance | None
    settings: dict[str, Any]
    total: int | None


@command("compare")
def compare(data: Data, **options: Unpack[Comparing]) -> Differences:
    """Finds the pairs whose association differs between the groups of the column `by`.

    `data` is anything that `load` takes and that has columns, or `Baskets` that were loaded with
    `by`. An item that merely sells more in one group is no finding.
    """
    (grid, settings, total, chance), notes, inputs = on_baskets(
        _core.compare, data, options, reads=Grouping
    )
    found = Differences(grid, "row" if options.get("each_group") else "pair", notes, inputs)
    found.settings, found.total = json.loads(settings), total
    found.chance = chance and Chance(*chance)
    return found
