"""The model of item counts."""

import json
import os
from typing import Any, Literal, Unpack

from . import _core
from ._baskets import Data, on_baskets
from ._commands import command
from ._errors import UsageError
from ._files import Derived, Path
from ._options import Estimating, Reading


class Model(Derived):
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
        self._save_text(self._text + "\n", path, "json")

    def plot(self) -> str:
        """An SVG document of the observed item counts against the model, as a notebook shows."""
        if self._plot is None:
            raise UsageError("a model from a file has no item counts to plot")
        return self._plot

    def __repr__(self) -> str:
        return f"Model(k={self.k:.7g}, mean={self.mean:.7g}, n={self.n})"

    def _repr_html_(self) -> str:
        return f"<div><p><code>{self!r}</code></p>{self._plot or ''}</div>"


class Fitting(Estimating, Reading, total=False):
    bins: int | None
    baseline: Literal["pooled", "arules"] | None


@command("fit")
def fit(data: Data, **options: Unpack[Fitting]) -> Model:
    """Fits a negative binomial to the item counts, and tests it.

    Only the baselines "pooled" and "arules" of `mine` use such a model.
    """
    (text, plot), notes, inputs = on_baskets(_core.fit, data, options)
    return Model(text, plot, notes, inputs)


def load_model(path: Path) -> Model:
    """Reads a model that `Model.save` or `cooccur fit` wrote."""
    return Model(_core.load_model(os.path.expanduser(path)), None, (), ())
