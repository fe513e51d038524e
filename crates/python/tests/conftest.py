import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import cooccur

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="session")
def samples() -> Path:
    return ROOT / "bench-data"


@pytest.fixture(scope="session")
def shop(samples: Path) -> cooccur.Baskets:
    return cooccur.load(samples / "shop.csv")


@pytest.fixture(scope="session")
def rules(shop: cooccur.Baskets) -> cooccur.Patterns:
    return cooccur.mine(shop, rules=True)


@pytest.fixture(scope="session")
def lists() -> list[list[str]]:
    """Enough baskets to fill several of the reader's batches."""
    rng = random.Random(1)
    items = [f"thing {number}" for number in range(150)]
    return [rng.sample(items[: rng.choice([12, 150])], rng.randint(1, 8)) for _ in range(6000)]


@pytest.fixture(scope="session")
def trees() -> pd.DataFrame:
    rng = np.random.default_rng(1)
    height = rng.uniform(1, 30, 300).round(2)
    kind = np.where(height + rng.normal(0, 3, 300) > 15, "oak", "elm")
    girth = (height / 10 + rng.normal(0, 0.4, 300)).round(3)
    columns = {"height": height, "girth": girth, "kind": kind, "moss": rng.random(300) < 0.4}
    return pd.DataFrame(columns)
