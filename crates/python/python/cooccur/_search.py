"""Searching baskets."""

import html
from collections.abc import Mapping
from typing import Any, Literal, Unpack

from . import _core
from ._baskets import Baskets, Data, baskets_of
from ._job import Path, inputs_of, notes_of, running, save_text
from ._messages import in_python_terms
from ._model import Model, load_model
from ._options import ColumnNames, Estimator, Reading, Searching, Trim
from ._patterns import Chance, Patterns


class Testing(Searching, total=False):
    """What `mine` takes to model chance."""

    pi: float | None
    theta: float | None
    baseline: Literal["item", "pooled", "arules"] | None
    trim: Trim | None
    estimator: Estimator | None
    model: Model | Path | None
    k: float | None
    a: float | None
    n: int | None


def mine(
    data: Data,
    *,
    rules: bool = False,
    check: bool = False,
    shuffles: int | None = None,
    seed: int | None = None,
    columns: ColumnNames | None = None,
    max_results: int | None = None,
    **options: Unpack[Testing],
) -> Patterns:
    """Finds the itemsets or rules that chance does not explain. It needs no minimum support.

    Results have 2 to 5 items unless `min_len` or `max_len` says otherwise, and the strongest come
    first. The options of `Patterns.filter` narrow them, and those of `load` apply to `data`.

    Args:
        data: Baskets, or anything that `load` takes.
        rules: Finds rules in place of itemsets.
        pi: The least precision: the share of such results expected to be real; 0.99 by default.
        theta: The share of an itemset's subsets that must select it; 0.5 by default.
        baseline: The model of chance: a rate for each "item", by default; one "pooled"
            distribution for all items; or that as "arules" (arulesNBMiner) scales it.
        trim, estimator: For the fit of the last two; see `fit`.
        model: A result of `fit`, or its file, in place of a new fit. So are `k`, `a` and `n`.
        check: Also searches `shuffles` shuffled copies (3, from `seed` 1), for `Patterns.chance`.
        columns: The measures to show beside the items and the count, or "all".
        max_results: Past so many, `TooManyResultsError` is raised; 10 million, or 0 for no limit.
    """
    own = {"rules": rules, "check": check, "shuffles": shuffles, "seed": seed, "columns": columns}
    return _search(data, max_results, {**options, **own, "eclat": False})


def eclat(
    data: Data,
    *,
    rules: bool = False,
    closed: bool = False,
    maximal: bool = False,
    max_rhs: int | None = None,
    check: bool = False,
    shuffles: int | None = None,
    seed: int | None = None,
    columns: ColumnNames | None = None,
    max_results: int | None = None,
    **options: Unpack[Searching],
) -> Patterns:
    """Finds frequent itemsets or rules.

    Give `min_support` or `min_count`; or `top` alone, for the most frequent results. The other
    options of `Patterns.filter` narrow them, and those of `load` apply to `data`.

    Args:
        data: Baskets, or anything that `load` takes.
        rules: Finds rules in place of itemsets.
        closed: Only itemsets that lose a basket with any further item.
        maximal: Only itemsets that are infrequent with any further item.
        max_rhs: The most items on the right side of a rule; 1 by default.
        check, shuffles, seed, columns, max_results: As for `mine`.
    """
    own = {"rules": rules, "check": check, "shuffles": shuffles, "seed": seed, "columns": columns}
    target = {"eclat": True, "closed": closed, "maximal": maximal, "max_rhs": max_rhs}
    return _search(data, max_results, {**options, **own, **target})


def count(
    data: Data,
    *,
    rules: bool = False,
    closed: bool = False,
    maximal: bool = False,
    max_rhs: int | None = None,
    max_results: int | None = None,
    **options: Unpack[Searching],
) -> int:
    """The number of results that `eclat` would give, without listing them, even for billions."""
    target = {"eclat": True, "closed": closed, "maximal": maximal, "max_rhs": max_rhs}
    reading, settings = _split({**options, **target, "rules": rules})
    with running(max_results) as job:
        return _core.count(job, lambda: baskets_of(job, data, reading)._native, settings)


class Report:
    """One HTML page that needs no network. A notebook shows it in a frame.

    Attributes:
        html: The page.
        notes: What was done, and any warnings.
    """

    def __init__(self, page: str, notes: tuple[str, ...], inputs: tuple[str, ...]) -> None:
        self.html, self.notes, self._inputs = page, notes, inputs

    def save(self, path: Path) -> None:
        """Writes the page."""
        save_text(self.html, path, self._inputs)

    def __repr__(self) -> str:
        return "<Report. Its save() writes the page>"

    def _repr_html_(self) -> str:
        size = 'style="width: 100%; height: 80vh; border: 0"'
        return f'<iframe sandbox="allow-scripts" {size} srcdoc="{html.escape(self.html)}"></iframe>'


def report(
    data: Data,
    *,
    title: str | None = None,
    eclat: bool = False,
    shuffles: int | None = None,
    seed: int | None = None,
    max_results: int | None = None,
    **options: Unpack[Testing],
) -> Report:
    """Finds rules as `mine` does, checks them against chance, and presents them as a page.

    Args:
        title: What the page calls the data.
        eclat: Reports frequent rules, by `min_count`, `min_support` or `top`, in their place.
    """
    own = {"rules": True, "eclat": eclat, "shuffles": shuffles, "seed": seed}
    reading, settings = _split({**options, **own})
    with running(max_results) as job:
        page = _core.report(job, lambda: baskets_of(job, data, reading)._native, title, settings)
        return Report(page, notes_of(job), _inputs(data))


def _search(data: Data, max_results: int | None, options: Mapping[str, Any]) -> Patterns:
    reading, settings = _split(options)
    with running(max_results) as job:
        found, check = _core.search(job, lambda: baskets_of(job, data, reading)._native, settings)
        chance = None if check is None else Chance(*check[:3], in_python_terms(check[3]))
        return Patterns(found, notes_of(job), _inputs(data), chance)


def _split(options: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The options for reading, and those for searching."""
    settings = dict(options)
    reading = {name: settings.pop(name) for name in options.keys() & Reading.__annotations__}
    if (model := settings.get("model")) is not None:
        settings["model"] = (model if isinstance(model, Model) else load_model(model))._text
    return reading, settings


def _inputs(data: Data) -> tuple[str, ...]:
    return data._inputs if isinstance(data, Baskets) else inputs_of(data)
