"""The groups of keyword arguments that several functions share.

Each has the name of the command line's option, with `_` for `-`. `None` means the default.
"""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, TypedDict

Label = str | int
Labels = Label | Iterable[Label]
ColumnNames = str | Iterable[str]


class FileReading(TypedDict, total=False):
    """How to read the rows of any file or frame."""

    where: str | Iterable[str] | Mapping[str, object] | None
    weight_col: Label | None
    missing: Labels | None
    sep: str | None
    encoding: str | None
    header: bool | None
    no_header: bool
    skip: int | None
    sheet: Label | None
    decimal_comma: bool | None
    decimal_point: bool
    date_order: Literal["dmy", "mdy"] | None


class Reading(FileReading, total=False):
    """How to read baskets; see `load`."""

    layout: Literal["baskets", "long", "matrix", "categorical"] | None
    basket_col: Labels | None
    item_col: Labels | None
    quantity_col: Label | None
    customer_col: Label | None
    no_customer: bool
    within: Labels | None
    value_col: Label | None
    price_col: Label | None
    products: Any
    product_col: Label | None
    name_col: Label | None
    level: Label | None
    across: Label | None
    ignore_col: Labels | None
    list_sep: str | None
    exclude: Labels | None
    max_basket_size: int | None
    items: Iterable[Label] | Mapping[Label, int] | None


class Grouping(Reading, total=False):
    """How to read baskets whose groups are to be compared."""

    by: Label | None


class Showing(TypedDict, total=False):
    """Which measures to show. `columns="all"` gives every one."""

    columns: ColumnNames | None
    all_columns: bool


class Limiting(Reading, total=False):
    """What every job takes that can have too many results."""

    max_results: int | None


class Ordering(TypedDict, total=False):
    """The order and the number of results."""

    sort: str | None
    reverse: bool
    top: int | None


class Bounded(Ordering, total=False):
    """The same, with bounds on any columns."""

    min: Mapping[str, float] | None
    max: Mapping[str, float] | None


class Holding(TypedDict, total=False):
    """Conditions on the items of a whole result."""

    with_all: Labels | None
    with_any: Labels | None
    only: Labels | None
    without: Labels | None


class Choosing(Bounded, Holding, total=False):
    """Which sets of items to keep."""

    min_count: int | None
    min_len: int | None
    max_len: int | None


class Ranking(Bounded, total=False):
    """Bounds on the measures of rules, and their order."""

    min_support: float | None
    min_confidence: float | None
    min_lift: float | None
    drop_redundant: bool


class Selection(Choosing, Ranking, total=False):
    """Which itemsets or rules to keep; see `Patterns.filter`."""

    one_per_itemset: bool
    lhs: Labels | None
    lhs_any: Labels | None
    lhs_only: Labels | None
    lhs_without: Labels | None
    rhs: Labels | None
    rhs_any: Labels | None
    rhs_only: Labels | None
    rhs_without: Labels | None


class Shuffling(TypedDict, total=False):
    """The check against chance."""

    shuffles: int | None
    seed: int | None


class Estimating(TypedDict, total=False):
    """How the model of item counts is estimated."""

    trim: float | Literal["auto"] | None
    estimator: Literal["em", "mle"] | None


class Arranging(Ordering, total=False):
    """The order, number and columns of results that are no patterns."""

    columns: ColumnNames | None


class TableReading(FileReading, total=False):
    """How to read a table."""

    categorical: Labels | None
