"""Times one feature from its files to a data frame, or to whatever else it gives.

The arguments are the feature's name and the folder of the files. Each line of input makes one call.
"""

import os
import sys
import time
import tomllib
import warnings
from collections.abc import Callable
from pathlib import Path

import cooccur

BASKETS, ORDERS, RULES = "baskets.csv", "orders.csv", "rules.csv"
FEATURES: dict[str, Callable[[], object]] = {
    "generate": lambda: cooccur.generate(**tomllib.loads(Path("recipe.toml").read_text())),
    "describe": lambda: cooccur.describe(BASKETS),
    "fit": lambda: cooccur.fit(BASKETS, trim=0.05),
    "mine": lambda: cooccur.mine(BASKETS).to_pandas(),
    "bundles": lambda: cooccur.bundles(BASKETS).to_pandas(),
    "mine --avoid": lambda: cooccur.mine(ORDERS, avoid=True).to_pandas(),
    "mine --level": lambda: cooccur.mine(ORDERS, level="aisle").to_pandas(),
    "compare": lambda: cooccur.compare(ORDERS, by="store").to_pandas(),
    "mine --target": lambda: cooccur.mine("mixed.csv", target="mixed3=a").to_pandas(),
    "eclat": lambda: cooccur.eclat(BASKETS, min_support=0.002).to_pandas(),
    "shuffle": lambda: cooccur.shuffle(BASKETS),
    "rules": lambda: cooccur.load_patterns(RULES).filter(drop_redundant=True).to_pandas(),
    "recommend": lambda: cooccur.load_patterns(RULES).recommend(BASKETS).to_pandas(),
    "related": lambda: cooccur.related(BASKETS).to_pandas(),
    "report": lambda: cooccur.report(BASKETS),
    "partition": lambda: cooccur.partition("left.csv").to_pandas(),
    "dig rules": lambda: cooccur.dig_rules("left.csv").to_pandas(),
    "dig correlations": lambda: cooccur.dig_correlations("mixed.csv").to_pandas(),
    "scarf": lambda: cooccur.scarf_file("kinds.scarf").to_pandas(),
    "redescribe": lambda: cooccur.redescribe("left.csv", "right.csv").to_pandas(),
}

warnings.simplefilter("ignore", cooccur.CooccurWarning)
os.chdir(sys.argv[2])
for _ in sys.stdin:
    start = time.perf_counter()
    FEATURES[sys.argv[1]]()
    print(time.perf_counter() - start, 0, flush=True)
