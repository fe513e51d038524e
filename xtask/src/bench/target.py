"""Times pysubgroup's search at depth 3, once for each line of input."""

import sys
import time
import warnings

import pandas
import pysubgroup

path, column, value, method = sys.argv[1:]
table = pandas.read_csv(path).dropna(subset=[column]).reset_index(drop=True)
table = table.astype({name: object for name in table if table[name].dtype.kind not in "iuf"})
warnings.simplefilter("ignore")


def search() -> int:
    one_by_one = pysubgroup.Apriori()
    one_by_one.use_vectorization = False
    algorithm, quality = {
        # Each subgroup against its sub-conditions, which is our question but for the correction.
        "parts": (one_by_one, pysubgroup.GeneralizationAware_StandardQF(0.5)),
        "beam": (pysubgroup.BeamSearch(30), pysubgroup.WRAccQF()),
        # Its quickest way: the largest subgroups prune nearly all others.
        "wracc": (pysubgroup.Apriori(), pysubgroup.WRAccQF()),
    }[method]
    selectors = pysubgroup.create_selectors(table, ignore=[column])
    target = pysubgroup.BinaryTarget(column, value)
    task = pysubgroup.SubgroupDiscoveryTask(table, target, selectors, quality, 30, depth=3)
    return len(algorithm.execute(task).results)


for _ in sys.stdin:
    start = time.perf_counter()
    found = search()
    print(time.perf_counter() - start, found, flush=True)
