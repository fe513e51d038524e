"""Finds what really occurs together in baskets and tables, without asking for a minimum support.

    rules = cooccur.mine("orders.csv", rules=True)
    rules.filter(rhs="butter", sort="lift", top=10).to_pandas()

`load` tells what data can be, `Patterns.filter` how results are narrowed, and `Result` how they
are handed on. Searches release the GIL, use every core, and stop at Ctrl-C.
"""

from . import _core
from ._baskets import Baskets, load
from ._bundles import Bundles, bundles, load_bundles
from ._compare import Differences, compare
from ._data import Generated, describe, generate, shuffle
from ._dig import dig, dig_correlations, dig_rules, partition
from ._errors import CooccurWarning, DataError, Error, TooManyResultsError, UsageError
from ._job import set_threads
from ._model import Model, fit, load_model
from ._patterns import Chance, Patterns, load_patterns
from ._redescribe import Redescriptions, evaluate_queries, redescribe
from ._related import related
from ._result import Result
from ._scarf import CombinatorialRules, scarf, scarf_file
from ._search import Report, count, eclat, mine, report

__version__ = _core.VERSION

__all__ = [
    "Baskets",
    "Bundles",
    "Chance",
    "CombinatorialRules",
    "CooccurWarning",
    "DataError",
    "Differences",
    "Error",
    "Generated",
    "Model",
    "Patterns",
    "Redescriptions",
    "Report",
    "Result",
    "TooManyResultsError",
    "UsageError",
    "bundles",
    "compare",
    "count",
    "describe",
    "dig",
    "dig_correlations",
    "dig_rules",
    "eclat",
    "evaluate_queries",
    "fit",
    "generate",
    "load",
    "load_bundles",
    "load_model",
    "load_patterns",
    "mine",
    "partition",
    "redescribe",
    "related",
    "report",
    "scarf",
    "scarf_file",
    "set_threads",
    "shuffle",
]

# Tracebacks and pickles then name the classes as users do, whichever module defines them.
for _name in __all__:
    globals()[_name].__module__ = __name__
