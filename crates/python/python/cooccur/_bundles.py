"""Bundles: the few sets of items behind thousands of itemsets."""

from typing import Unpack

from . import _core, _view
from ._baskets import Data, on_baskets
from ._commands import command
from ._files import Path
from ._job import notes_of, running
from ._options import Choosing, Limiting, Reading, Shuffling
from ._patterns import Searched, saved
from ._result import Result, Table


class Bundling(Choosing, Shuffling, Limiting, total=False):
    min_customers: int | None
    check: bool


class Bundles(Searched[_core.Bundles]):
    """Sets of items that are bought together, usually in part. The most important come first.

    `items` has the most central item first. `count` is the baskets with two or more of them, and
    `whole` those with all. `expected` is the count that chance gives, and `ratio` their quotient.
    `pair_ratio` is the same for all its pairs together, and says more of a large bundle.
    """

    def __init__(
        self, native: _core.Bundles, notes: tuple[str, ...], inputs: tuple[str, ...]
    ) -> None:
        super().__init__(native, "bundle", notes, inputs)

    @command("bundles")
    def filter(self, **options: Unpack[Choosing]) -> "Bundles":
        """Those that meet all the conditions. A condition on items takes one label or several."""
        with running() as job:
            return Bundles(self._native.narrow(job, options), notes_of(job), self._inputs)

    def members(self) -> Table:
        """One row for each item of each bundle, with its share of the bundle's baskets."""
        return Result(self._native.members(), "member", (), self._inputs)

    @command("bundles")
    def measure_on(self, data: Data, **reading: Unpack[Reading]) -> "Bundles":
        """The same bundles with their figures in other baskets, such as a later month's."""
        return Bundles(*on_baskets(self._native.measure_on, data, reading, *self._inputs))

    @command("bundles")
    def list_baskets(self, data: Data, **options: Unpack[Limiting]) -> Table:
        """One row for each bundle and each basket of `data` that holds two or more of its items."""
        grid, notes, inputs = on_baskets(self._native.baskets, data, options, *self._inputs)
        return Result(grid, "row", notes, inputs)

    def __repr__(self) -> str:
        return f"{self._caption()}\n\n{self[: _view.ROWS_SHOWN]._native.text()}".rstrip()


@command("bundles")
def bundles(data: Data, **options: Unpack[Bundling]) -> Bundles:
    """Finds the sets of items that are bought together, each once. There is nothing to tune.

    `data` is `Baskets`, or anything that `load` takes.
    """
    found, notes, inputs = on_baskets(_core.Bundles.find, data, options)
    return Bundles(found[0], notes, inputs)._with_search(found)


@command("bundles")
def load_bundles(path: Path, *, on: Data | None = None, encoding: str | None = None) -> Bundles:
    """Reads saved bundles.

    With baskets to measure them `on`, the file needs only the column `items`, so it can be typed
    by hand.
    """
    return Bundles(*saved(_core.Bundles.of_file, path, on, encoding))
