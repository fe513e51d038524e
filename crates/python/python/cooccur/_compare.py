"""What differs between groups of baskets."""

from typing import Unpack

from . import _core
from ._baskets import Data, on_baskets
from ._commands import command
from ._options import Arranging, Grouping, Holding, Shuffling
from ._patterns import Searched


class Comparing(Grouping, Arranging, Holding, Shuffling, total=False):
    pi: float | None
    min_customers: int | None
    each_group: bool
    check: bool
    max_results: int | None


class Differences(Searched[_core.Grid]):
    """The pairs that go together more in some groups than in others. The surest come first.

    `group` is where a pair is strongest, and `count`, `expected` and `ratio` are its figures there.
    `rest_count` and `rest_ratio` are those of all other groups together.
    """


@command("compare")
def compare(data: Data, **options: Unpack[Comparing]) -> Differences:
    """Finds the pairs whose association differs between the groups of the column `by`.

    `data` is anything that `load` takes and that has columns, or `Baskets` that were loaded with
    `by`. An item that merely sells more in one group is no finding.
    """
    found, notes, inputs = on_baskets(_core.compare, data, options, reads=Grouping)
    noun = "row" if options.get("each_group") else "pair"
    return Differences(found[0], noun, notes, inputs)._with_search(found)
