"""Times one tool making baskets of order lines, once for each line of input.

Arguments: the tool, the form of the lines (parquet, polars or pandas), the Parquet file, and for
cooccur whether it is told the two columns. The tool `make` writes such a file.
"""

import sys
import time
from collections.abc import Callable
from typing import Any

import polars as pl

BASKET, ITEM = "basket_id", "product_id"


def make(path: str) -> None:
    import numpy as np

    random = np.random.default_rng(1)
    sizes = random.geometric(0.1, 300_000)
    households = random.integers(5_000, size=len(sizes))
    lines = {
        "household_id": households.repeat(sizes),
        "store_id": (households % 40).repeat(sizes),
        BASKET: np.arange(10**10, 10**10 + len(sizes)).repeat(sizes),
        ITEM: 800_000 + random.zipf(1.2, sizes.sum()) % 50_000,
        "quantity": random.geometric(0.7, sizes.sum()),
        "sales_value": random.integers(50, 2_000, sizes.sum()) / 100,
    }
    pl.DataFrame(lines).write_parquet(path)


def job(tool: str, form: str, path: str, is_told: bool) -> Callable[[], int]:
    if tool == "duckdb":
        import duckdb

        query = f"select {BASKET}, list(distinct {ITEM}) from read_parquet(?) group by {BASKET}"
        return lambda: len(duckdb.execute(query, [path]).to_arrow_table())
    data: Any = path if form == "parquet" else pl.read_parquet(path)
    if tool == "polars":
        return lambda: data.group_by(BASKET).agg(pl.col(ITEM).unique()).height

    import cooccur

    data = data.to_pandas() if form == "pandas" else data
    if not is_told:
        return lambda: len(cooccur.load(data))
    # The peers' job: no quantities, no customers, and no check that the key is whole.
    return lambda: len(
        cooccur.load(
            data, basket_col=BASKET, item_col=ITEM, ignore_col="quantity", no_customer=True
        )
    )


if sys.argv[1] == "make":
    make(sys.argv[2])
else:
    count_baskets = job(sys.argv[1], sys.argv[2], sys.argv[3], sys.argv[4:] == ["told"])
    for _ in sys.stdin:
        start = time.perf_counter()
        baskets = count_baskets()
        print(time.perf_counter() - start, baskets, flush=True)
