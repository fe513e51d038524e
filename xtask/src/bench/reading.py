"""Times pandas turning a long table into baskets, once for each line of input."""

import sys
import time

import pandas


def count_baskets(path: str) -> int:
    # Row positions by order are the least that a grouping gives; lists of labels take far longer.
    return len(pandas.read_csv(path).groupby("order_id", sort=False).indices)


for _ in sys.stdin:
    start = time.perf_counter()
    baskets = count_baskets(sys.argv[1])
    print(time.perf_counter() - start, baskets, flush=True)
