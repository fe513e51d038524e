"""Searching baskets."""

import html
import os
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypedDict, Unpack

from . import _core
from ._baskets import Data, on_baskets
from ._commands import command
from ._dig import on_table
from ._files import Derived, Path
from ._model import Model, load_model
from ._options import Estimating, Grouping, Labels, Limiting, Selection, Showing, Shuffling
from ._patterns import Patterns, searched

_FOR_TARGETS = ("target", "max_p", "keep_similar", "select", "categorical")


class Testing(Estimating, total=False):
    pi: float | None
    theta: float | None
    min_customers: int | None
    baseline: Literal["item", "pooled", "arules"] | None
    model: Model | Path | None
    k: float | None
    a: float | None
    n: int | None


class Searching(Selection, Limiting, total=False):
    rules: bool


class Checking(Shuffling, Showing, total=False):
    check: bool


class Targeting(TypedDict, total=False):
    target: str | None
    max_p: float | None
    keep_similar: bool
    select: Labels | None
    categorical: Labels | None


class Mining(Testing, Searching, Checking, Targeting, total=False):
    avoid: bool


class Counting(Searching, total=False):
    closed: bool
    maximal: bool
    max_rhs: int | None


class Frequent(Counting, Checking, total=False):
    pass


class Reporting(Testing, Grouping, Targeting, Selection, Shuffling, Limiting, total=False):
    title: str | None
    eclat: bool


@command("mine")
def mine(data: Data, **options: Unpack[Mining]) -> Patterns:
    """Finds the itemsets or rules that chance does not explain. It needs no minimum support.

    `data` is `Baskets`, or anything that `load` takes. Results have 2 to 5 items unless `min_len`
    or `max_len` says otherwise, and the strongest come first.

    With `avoid=True` they are the pairs that keep apart. If the data names customers, that is
    judged within each one's baskets, so that the pairs are substitutes. If it has dates, items
    that sell at different times are left out.

    With a `target`, `data` is a table: a path or a frame. The results are then the rules that
    predict it, or for a numeric column the conditions under which its mean differs.
    """
    if any(options.get(name) for name in _FOR_TARGETS):
        return searched(*on_table(_core.mine_target, data, options))
    for name in _FOR_TARGETS:
        options.pop(name, None)  # type: ignore[misc]
    return _search(_core.mine, data, options)


@command("eclat")
def eclat(data: Data, **options: Unpack[Frequent]) -> Patterns:
    """Finds frequent itemsets or rules in `Baskets`, or in anything that `load` takes.

    Give `min_support` or `min_count`; or `top` alone, for the most frequent results.
    """
    return _search(_core.eclat, data, options)


@command("eclat")
def count(data: Data, **options: Unpack[Counting]) -> int:
    """The number of results that `eclat` would give, without listing them, even for billions."""
    return on_baskets(_core.count, data, options)[0]


class Report(Derived):
    """One HTML page that needs no network. A notebook shows it in a frame.

    Attributes:
        html: The page.
        notes: What was done, and any warnings.
    """

    def __init__(self, page: str, notes: tuple[str, ...], inputs: tuple[str, ...]) -> None:
        self.html, self.notes, self._inputs = page, notes, inputs

    def save(self, path: Path) -> None:
        """Writes the page."""
        self._save_text(self.html, path, "html")

    def __repr__(self) -> str:
        return "<Report. Its save() writes the page>"

    def _repr_html_(self) -> str:
        sandbox = 'sandbox="allow-scripts allow-downloads"'
        size = 'style="width: 100%; height: 80vh; border: 0"'
        return f'<iframe {sandbox} {size} srcdoc="{html.escape(self.html)}"></iframe>'


@command("report")
def report(data: Data, **options: Unpack[Reporting]) -> Report:
    """One page about the bundles, products and rules of `data`, for a reader without Python.

    With `by`, or `Baskets` that were loaded with it, the page also has what differs between groups.
    With a `target`, `data` is a table, and the page is about what goes with that outcome.
    """
    if any(options.get(name) for name in _FOR_TARGETS):
        return Report(*on_table(_core.report_target, data, options))
    given, dates = _with_model(options), not options.get("eclat")
    return Report(*on_baskets(_core.report, data, given, reads=Grouping, dates=dates))


def _search(native: Callable[[Any], Any], data: Data, options: Mapping[str, Any]) -> Patterns:
    dates = bool(options.get("avoid"))
    return searched(*on_baskets(native, data, _with_model(options), dates=dates))


def _with_model(options: Mapping[str, Any]) -> Mapping[str, Any]:
    """The options with the parameters of a model. Its path would end up in a result's pickle."""
    model = options.get("model")
    if isinstance(model, str | os.PathLike):
        model = load_model(model)
    return {**options, "model": model.details} if isinstance(model, Model) else options
