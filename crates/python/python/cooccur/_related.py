"""What to show beside an item, or to offer for a basket."""

from typing import Unpack

from . import _core
from ._baskets import Data, baskets_of, on_baskets
from ._commands import command
from ._job import running
from ._options import Limiting
from ._result import Result, Table


class Relating(Limiting, total=False):
    top: int | None
    evaluate: bool
    seed: int | None


@command("related")
def related(data: Data, *, for_baskets: Data | None = None, **options: Unpack[Relating]) -> Table:
    """Each item's best companions, or each basket's, straight from the sales in `data`.

    Where the sales say too little, best-sellers fill a list, with `fallback` true. One basket alone
    is `for_baskets=[["pasta", "basil"]]`. The reading options are for `data`; baskets that need
    some come from `load`.
    """
    with running() as job:
        carts = None if for_baskets is None else baskets_of(job, for_baskets, {})
    native, earlier = (None, ()) if carts is None else (carts._native, carts._inputs)
    grid, notes, inputs = on_baskets(lambda it: _core.related(it, native), data, options, *earlier)
    return Result(grid, "row", notes, inputs)
