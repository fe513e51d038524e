"""Times a package from baskets in memory to a data frame of their frequent itemsets.

The arguments are the package, the form of the baskets, a FIMI file and the minimum count. Each line
of input makes one call. The answer has its seconds, the number of itemsets and, if the last
argument is `digest`, a number that depends on each itemset and its count.
"""

import gc
import sys
import time
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

Miner = Callable[[Any], pd.DataFrame]


def in_form(baskets: list[list[str]], form: str) -> Any:
    if form == "lists":
        return baskets
    orders = np.repeat(np.arange(len(baskets)), [len(basket) for basket in baskets])
    products = pd.Series([item for basket in baskets for item in basket])
    if form == "long":
        return pd.DataFrame({"order_id": orders, "product": products})
    codes, items = pd.factorize(products)
    matrix = np.zeros((len(baskets), len(items)), bool)
    matrix[orders, codes] = True
    return pd.DataFrame(matrix, columns=items)


def miner(package: str, form: str, min_count: int, baskets: int) -> Miner:
    # Half a basket less keeps the peers from losing the itemsets that lie on the threshold.
    share = (min_count - 0.5) / baskets
    name, _, algorithm = package.partition(".")
    if name == "cooccur":
        import cooccur

        return lambda data: cooccur.eclat(data, min_count=min_count).to_pandas()
    if name == "fim":
        import fim

        mine, columns = getattr(fim, algorithm), ["items", "count"]
        return lambda data: pd.DataFrame(mine(data, supp=-min_count, report="a"), columns=columns)
    if name == "rusket":
        import rusket

        encode = (lambda data: data) if form == "one-hot" else rusket.from_transactions
        return lambda data: getattr(rusket, algorithm)(encode(data), min_support=share)
    from mlxtend.frequent_patterns import fpgrowth
    from mlxtend.preprocessing import TransactionEncoder

    def encoded(data: Any) -> Any:
        if form == "one-hot":
            return data
        encoder = TransactionEncoder().fit(data)
        return pd.DataFrame(encoder.transform(data), columns=encoder.columns_)

    return lambda data: fpgrowth(encoded(data), min_support=share, use_colnames=True)


def digest(found: pd.DataFrame, baskets: int) -> int:
    itemsets: Iterable[Any] = found["items" if "items" in found else "itemsets"].tolist()
    counts = found["count"] if "count" in found else (found["support"] * baskets).round()
    lines = zip(map(sorted, itemsets), counts.astype(int).tolist(), strict=True)
    return sum(zlib.crc32(f"{' '.join(items)} {count}".encode()) for items, count in lines)


def main() -> None:
    package, form, path, min_count = sys.argv[1:5]
    # A collection during a call would scan all the baskets, which is no package's doing.
    gc.disable()
    with open(path) as file:
        baskets = [[sys.intern(f"item {it}") for it in line.split()] for line in file]
    data, mine = in_form(baskets, form), miner(package, form, int(min_count), len(baskets))
    for _ in sys.stdin:
        start = time.perf_counter()
        found = mine(data)
        seconds = time.perf_counter() - start
        summed = digest(found, len(baskets)) if sys.argv[-1] == "digest" else ""
        print(seconds, len(found), summed, flush=True)
        del found


main()
