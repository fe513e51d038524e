"""Looking at baskets, and making them."""

import json
from typing import Any, Literal, NamedTuple, TypedDict, Unpack

from . import _core
from ._baskets import Baskets, Data, on_baskets
from ._commands import command
from ._files import Path, full_path
from ._job import running
from ._options import Reading


class Describing(Reading, total=False):
    top: int | None


@command("describe")
def describe(data: Data, **options: Unpack[Describing]) -> dict[str, Any]:
    """Counts, the `top` items, basket sizes and outliers, as `cooccur describe --to json` gives."""
    return dict(json.loads(on_baskets(_core.describe, data, options)[0]))


class Seeded(Reading, total=False):
    seed: int | None


@command("shuffle")
def shuffle(data: Data, **options: Unpack[Seeded]) -> Baskets:
    """A random copy in which nothing is associated.

    Item counts and basket sizes stay, as do any strata, columns and loyalty of customers.
    """
    return Baskets(*on_baskets(_core.shuffle, data, options))


class Recipe(TypedDict, total=False):
    seed: int | None
    model: Literal["agrawal", "kits"]
    baskets: int
    basket_size: float
    sizes: Literal["poisson", "exponential", "lognormal"]
    size_sigma: float
    items: int
    zipf: float
    patterns: int
    pattern_length: float
    correlation: float
    corruption_mean: float
    corruption_variance: float
    noise: float
    kits: int
    kit_length: float
    kit_chance: float
    kits_per_basket: float


class Generated(NamedTuple):
    """Generated baskets, and the patterns that were planted in them, one a basket."""

    baskets: Baskets
    planted: Baskets


@command("generate")
def generate(*, recipe: Path | None = None, **options: Unpack[Recipe]) -> Generated:
    """Makes baskets with planted patterns or kits."""
    given = {name: value for name, value in options.items() if value is not None}
    if recipe is not None:
        given = json.loads(_core.load_recipe(full_path(recipe))) | given
    with running() as job:
        return Generated(*map(Baskets, _core.Baskets.generate(job, given)))
