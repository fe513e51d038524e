"""The model of item counts."""

import json
import os
from typing import Any, Literal, Unpack

from . import _core
from ._baskets import Data, baskets_of
from ._errors import UsageError
from ._job import Path, notes_of, running, save_text
from ._options import Estimator, Reading, Trim


class Model:
    """A negative binomial distribution of item counts, for `mine(data, model=...)`.

    Attributes:
        k: The shape: the smaller, the more the items differ in popularity.
        mean: The mean count of an item, unseen ones included.
        n: The number of items, with those never seen and without those trimmed.
        details: All that `cooccur fit --to json` gives, such as `a` and the chi-square `test`.
            A model that was loaded from a file has only its parameters.
        notes: How the data was read, and any warnings about the fit.
    """

    def __init__(
        self, text: str, plot: str | None, notes: tuple[str, ...], inputs: tuple[str, ...]
    ) -> None:
        self._text, self._plot, self.notes, self._inputs = text, plot, notes, inputs
        self.details: dict[str, Any] = json.loads(text)
        self.k: float = self.details["k"]
        self.mean: float = self.details["mean"]
        self.n: int = self.details["n"]

    def save(self, path: Path) -> None:
        """Writes the JSON file that `load_model` and `cooccur mine --model` read."""
        save_text(self._text + "\n", path, self._inputs)

    def plot(self) -> str:
        """An SVG document of the observed item counts against the model, as a notebook shows."""
        if self._plot is None:
            raise UsageError("a model from a file has no item counts to plot")
        return self._plot

    def __repr__(self) -> str:
        return f"Model(k={self.k:.7g}, mean={self.mean:.7g}, n={self.n})"

    def _repr_html_(self) -> str:
        return f"<div><p><code>{self!r}</code></p>{self._plot or ''}</div>"


def fit(
    data: Data,
    *,
    trim: Trim | None = None,
    estimator: Estimator | None = None,
    bins: int | None = None,
    baseline: Literal["pooled", "arules"] | None = None,
    **reading: Unpack[Reading],
) -> Model:
    """Fits a negative binomial to the item counts, and tests it.

    Only the baselines "pooled" and "arules" of `mine` use such a model.

    Args:
        data: Baskets, or anything that `load` takes, whose options apply.
        trim: The share of the most frequent items to leave out, or "auto"; 0.01 by default.
        estimator: Moments with EM for the unseen items, by default, or maximum likelihood.
        bins: The number of classes that the chi-square test aims for.
        baseline: The scale of `a`: the paper's, by default, or that of arulesNBMiner.
    """
    options = {"trim": trim, "estimator": estimator, "bins": bins, "baseline": baseline}
    with running() as job:
        baskets = baskets_of(job, data, reading)
        return Model(*baskets._native.fit(job, options), notes_of(job), baskets._inputs)


def load_model(path: Path) -> Model:
    """Reads a model that `Model.save` or `cooccur fit` wrote."""
    with running():
        return Model(_core.load_model(os.path.expanduser(path)), None, (), ())
