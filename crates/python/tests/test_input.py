"""Every form of the same baskets reads as those baskets."""

import datetime
import decimal
import pickle
import subprocess
import sys
import uuid
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
import scipy.sparse

import cooccur

Lists = list[list[str]]


def sets(baskets: Iterable[Iterable[str]]) -> list[set[str]]:
    return [set(basket) for basket in baskets]


def long(lists: Lists) -> pd.DataFrame:
    rows = [(order, 1.25, item) for order, basket in enumerate(lists) for item in basket]
    return pd.DataFrame(rows, columns=["order_id", "price", "product"])


def one_hot(lists: Lists) -> pd.DataFrame:
    items = sorted(set().union(*lists))
    return pd.DataFrame(np.array([[it in basket for it in items] for basket in lists]), None, items)


def in_chunks(frame: pd.DataFrame) -> Any:
    """An Arrow table whose batches are slices, of which one is empty."""
    table = pa.Table.from_pandas(frame)
    return pa.concat_tables([table[:7], table[7:7], table[7:3001], table[3001:]])


FORMS: dict[str, Callable[[Lists], Any]] = {
    "lists": lambda lists: lists,
    "generator of sets": lambda lists: (set(basket) for basket in lists),
    "mapping": lambda lists: dict(enumerate(map(tuple, lists))),
    "series of arrays": lambda lists: pd.Series(map(np.array, lists)),
    "polars series": pl.Series,
    "arrow array": pa.array,
    "column of lists": lambda lists: pd.DataFrame({"items": lists}),
    "polars column of lists": lambda lists: pl.DataFrame({"items": lists}),
    "long": long,
    "long objects": lambda lists: long(lists).astype(object),
    "long categories": lambda lists: long(lists).astype("category"),
    "long with float ids": lambda lists: long(lists).astype({"order_id": float}),
    "long by index": lambda lists: long(lists).set_index("order_id"),
    "long by two indexes": lambda lists: long(lists).set_index(["order_id", "product"]),
    "sum over groups": lambda lists: (
        long(lists).groupby(["order_id", "product"]).size().rename("quantity")
    ),
    "long polars": lambda lists: pl.from_pandas(long(lists)),
    "long lazy": lambda lists: pl.from_pandas(long(lists)).lazy().cast({"product": pl.Categorical}),
    "long arrow": lambda lists: in_chunks(long(lists)),
    "long arrow dictionary": lambda lists: in_chunks(long(lists).astype({"product": "category"})),
    "one-hot": one_hot,
    "one-hot row by row": lambda lists: pd.DataFrame(
        np.ascontiguousarray(one_hot(lists)), columns=one_hot(lists).columns, copy=False
    ),
    "one-hot of mixed types": lambda lists: one_hot(lists).astype(
        {"thing 1": "f4", "thing 2": "u8"}
    ),
    "one-hot nullable": lambda lists: one_hot(lists).astype("boolean"),
    "one-hot objects": lambda lists: one_hot(lists).astype(object),
    "one-hot sparse": lambda lists: one_hot(lists).astype(pd.SparseDtype(bool, False)),
    "one-hot sparse with gaps": lambda lists: (
        one_hot(lists).astype(float).replace(0, np.nan).astype(pd.SparseDtype(float))
    ),
    "one-hot polars": lambda lists: pl.from_pandas(one_hot(lists)),
    "one-hot arrow": lambda lists: in_chunks(one_hot(lists)),
    "pivot table": lambda lists: long(lists).pivot_table(["price"], "order_id", "product"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_baskets(form: str, lists: Lists) -> None:
    assert sets(cooccur.load(FORMS[form](lists))) == sets(lists)


@pytest.mark.parametrize("form", [np.asarray, scipy.sparse.csr_array, scipy.sparse.coo_matrix])
def test_a_matrix_takes_the_names_of_its_columns(form: Any, lists: Lists) -> None:
    frame = one_hot(lists)
    assert sets(cooccur.load(form(frame.to_numpy()), items=frame.columns)) == sets(lists)
    with pytest.raises(cooccur.UsageError, match="2 labels, but the matrix has 150"):
        cooccur.load(form(frame.to_numpy()), items=["a", "b"])


def test_a_sparse_matrix_is_never_made_dense() -> None:
    rows, columns = [0, 0, 0, 7, 299_999], [5, 5, 299_999, 5, 1]
    matrix = scipy.sparse.coo_array(([1, -1, 2, 3, 0], (rows, columns)), shape=(300_000, 300_000))
    baskets = cooccur.load(matrix)
    assert (len(baskets), baskets.item_counts) == (300_000, {"299999": 1, "5": 1})


def test_an_array_of_larger_numbers_needs_its_layout() -> None:
    array = np.array([[3, 0], [3, 7]])
    with pytest.raises(cooccur.DataError, match="layout='matrix'"):
        cooccur.load(array)
    assert sets(cooccur.load(array, layout="matrix")) == [{"0"}, {"0", "1"}]
    assert sets(cooccur.load(array, layout="baskets")) == [{"3", "0"}, {"3", "7"}]


def test_labels_are_text_and_gaps_are_no_items() -> None:
    baskets = [[7, "7", " 7 ", 7.0, np.int8(7)], ["007", -1, 2**70, 0.5], [None, np.nan, pd.NA], []]
    assert sets(cooccur.load(baskets)) == [{"7"}, {"007", "-1", str(2**70), "0.5"}, set(), set()]


@pytest.mark.parametrize(
    ("data", "error", "message"),
    [
        (["tea", "jam"], TypeError, "index 0 is of type str"),
        ([["tea"], {"tea": 0}], TypeError, "index 1 is of type dict"),
        ([[["tea"]]], TypeError, "not a list"),
        ([[1, 0, 1], [0, 1, 1]], cooccur.DataError, "only 0 and 1"),
        ([(1, "tea"), (1, "jam"), (2, "tea")], cooccur.DataError, "Make it a data frame"),
        ({"order": [1, 1, 2], "item": ["a", "b", "a"]}, cooccur.DataError, "Make it a data frame"),
        ([], cooccur.DataError, "no baskets"),
        (pd.DataFrame(), cooccur.DataError, "no baskets"),
        (pd.DataFrame({"order": [], "item": []}), cooccur.DataError, "."),
        (pl.DataFrame({"a": [{"b": 1}]}), cooccur.DataError, 'neither labels nor numbers: "a"'),
        ("no such file.csv", FileNotFoundError, "no such file.csv"),
    ],
)
def test_what_is_no_baskets_is_refused(data: Any, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message):
        cooccur.load(data)


def test_a_frame_is_read_like_its_file(samples: Path) -> None:
    expected = cooccur.load(samples / "orders.csv")
    frames = [
        pd.read_csv(samples / "orders.csv", parse_dates=["date"]),
        pl.read_csv(samples / "orders.csv", try_parse_dates=True),
    ]
    for baskets in map(cooccur.load, frames):
        assert (list(baskets), baskets.ids) == (list(expected), expected.ids)


def test_typed_marks_agree_with_their_text(tmp_path: Path) -> None:
    frame = pd.DataFrame({"tea": [2, 0, -1, None, 1], "jam": [0, 1, None, None, 1]})
    for data in [frame.set_axis(list("abcde")), frame.set_axis([*"abcd", "Total"])]:
        data.to_csv(tmp_path / "marks.csv")
        direct, saved = cooccur.load(data), cooccur.load(tmp_path / "marks.csv")
        assert (list(direct), direct.ids) == (list(saved), saved.ids)
        assert direct.notes[0].split(": ")[-1] == saved.notes[0].split(": ")[-1]


def test_an_index_names_the_baskets_and_is_no_item() -> None:
    frame = pd.DataFrame({"tea": [1, 0, 1], "jam": [1, 1, 0]}, pd.Index([9, 4, 6], name="visit"))
    baskets = cooccur.load(frame)
    assert (baskets.ids, baskets.item_counts) == (["9", "4", "6"], {"jam": 2, "tea": 2})
    assert cooccur.load(frame, basket_col="visit").ids == baskets.ids


def test_a_row_that_equals_the_column_names_is_data() -> None:
    frame = pd.DataFrame([(0, 1), (0, 2), (1, 2)])
    assert sets(cooccur.load(frame, basket_col=0, item_col=1)) == [{"1", "2"}, {"2"}]


def test_columns_of_other_types_have_labels() -> None:
    day = datetime.date(2025, 3, 1)
    columns = {"day": [day], "cost": [decimal.Decimal("1.50")], "code": [b"x1"], "none": [None]}
    single = pa.table({"share": pa.array([0.1], pa.float32()), "flag": [True], **columns})
    expected = {"day=2025-03-01", "cost=1.50", "code=x1", "share=0.1", "flag=true"}
    for data in [single, pl.from_arrow(single), single.to_pandas()]:
        assert sets(cooccur.load(data, layout="categorical")) == [expected]


def test_baskets_of_one_size_are_no_table() -> None:
    assert len(cooccur.load([[1, 2], [1, 3], [2, 3]])) == 3
    assert len(cooccur.load([["tea", "jam"], ["tea", "rum"], ["ice", "rum"]])) == 3
    assert len(cooccur.load([(1, 7), (1, 8), (2, 7)], layout="baskets")) == 3


def test_options_apply_or_are_refused() -> None:
    baskets = [["tea", "bag", "?"], ["tea", "jam", "rum", "ice"]]
    loaded = cooccur.load(baskets, exclude="bag", missing="?", max_basket_size=3)
    assert sets(loaded) == [{"tea"}]
    with pytest.raises(cooccur.DataError, match="basket_col does not apply"):
        cooccur.load(baskets, basket_col="order")
    with pytest.raises(cooccur.UsageError, match="give exclude to load"):
        cooccur.describe(loaded, exclude="tea")


def test_an_ambiguous_frame_lists_keyword_arguments() -> None:
    frame = pl.DataFrame({"p": [11, 25, 37, 42], "q": [5.5, 6.5, 7.5, 8.5]})
    with pytest.raises(cooccur.DataError, match="layout='long', basket_col='p', item_col='q'  # 4"):
        cooccur.load(frame)


def test_no_library_is_needed_but_the_one_in_use() -> None:
    script = """
import sys
import uuid
sys.modules["pyarrow"] = None
import cooccur
assert cooccur.eclat([["a"]], top=1)[0]["items"] == ("a",) and "numpy" not in sys.modules
import pandas
frame = pandas.DataFrame({"order": [1, 1, 2], "item": ["a", "b", "a"]})
assert cooccur.eclat(frame, top=1).to_pandas()["count"][0] == 2
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_columns_of_odd_types_are_read_or_left_alone() -> None:
    ids = [uuid.UUID(int=7), uuid.UUID(int=7), uuid.UUID(int=8)]
    sales = {"order": [1, 1, 2], "item": ["tea", "jam", "tea"]}
    objects = pl.DataFrame({**sales, "order": pl.Series(ids, dtype=pl.Object)})
    assert cooccur.load(objects).ids == [str(ids[0]), str(ids[2])]
    waits = pa.array([(0, 1, 0)] * 3, pa.month_day_nano_interval())
    for data, options in [
        (pa.table({**sales, "wait": waits, "more": [{"a": 1}] * 3}), {"ignore_col": "wait"}),
        (pd.DataFrame({**sales, "order": np.array(sales["order"], ">i4")}), {}),
        (pl.DataFrame({"items": [["tea", "jam"], ["tea"] * 2]}, {"items": pl.Array(str, 2)}), {}),
    ]:
        assert sets(cooccur.load(data, **options)) == [{"tea", "jam"}, {"tea"}]
    split = pd.Series(["tea,jam", None], dtype=object).str.split(",")
    assert sets(cooccur.load(split)) == [{"tea", "jam"}, set()]
    assert sets(cooccur.load(split.to_frame("items"))) == [{"tea", "jam"}]


def test_a_crosstab_with_two_levels_has_both_in_its_ids() -> None:
    sales = pd.DataFrame({"shop": list("nnss"), "bill": [1, 1, 1, 2], "item": list("abab")})
    baskets = cooccur.load(pd.crosstab([sales["shop"], sales["bill"]], sales["item"]))
    assert (baskets.ids, sets(baskets)) == (["n/1", "s/1", "s/2"], [{"a", "b"}, {"a"}, {"b"}])


def test_a_vocabulary_gives_each_label_its_column() -> None:
    baskets = cooccur.load(np.array([[1, 0], [1, 1]]), items={"tea": 1, "jam": 0})
    assert baskets.item_counts == {"jam": 2, "tea": 1}


def test_a_frame_without_names_does_not_take_ids_for_items() -> None:
    rows = [[f"T{n}", *["tea", "jam", "rum", "oil"][n % 3 : 2 + n % 4]] for n in range(20)]
    with pytest.raises(cooccur.DataError, match="layout='baskets', basket_col='0'"):
        cooccur.load(pd.DataFrame([row + [None] * (5 - len(row)) for row in rows]))


def test_an_ordered_dictionary_has_one_order_over_its_chunks() -> None:
    def chunk(levels: list[str]) -> Any:
        return pa.DictionaryArray.from_arrays(range(len(levels)), levels, ordered=True)

    sizes = pa.chunked_array([chunk(["small", "large"]), chunk(["small", "medium", "large"])])
    columns = list(cooccur.partition(pa.table({"size": sizes})).to_dict())
    assert columns == ["size=small", "size=medium", "size=large"]


def test_facts_survive_a_pickle() -> None:
    sales = pd.DataFrame({"order": [1, 2], "customer": [7, 7], "item": ["a", "b"], "eur": [1, 2]})
    with pytest.warns(cooccur.CooccurWarning, match="just one item"):
        baskets = cooccur.load(sales, value_col="eur", within="customer")
    stored = pickle.dumps(baskets)
    assert pickle.dumps(pickle.loads(stored)) == stored
    assert b"customer" in baskets._native.__getnewargs__()[1]


def test_several_files_are_read_as_one(tmp_path: Path) -> None:
    paths = [tmp_path / "may.csv", tmp_path / "june.csv"]
    paths[0].write_text("order,item,store\n1,tea,n\n1,jam,n\n")
    paths[1].write_text("order,item,store\n2,tea,n\n2,rum,n\n3,oil,s\n")
    assert sets(cooccur.load(paths, where={"store": "n"})) == [{"tea", "jam"}, {"tea", "rum"}]
    with pytest.raises(cooccur.UsageError, match="input"):
        cooccur.load(paths).save(paths[1])


def test_text_loses_its_padding_as_in_a_file(tmp_path: Path) -> None:
    days = ["\x002025-03-03", "2025-03-03", "2025-03-04\0"]
    frame = pd.DataFrame({"order": ["1", "1\0", "2"], "item": ["\0tea", "jam", "tea"], "day": days})
    frame.to_parquet(tmp_path / "padded.parquet")
    for data in frame, frame.astype(object), pl.from_pandas(frame), tmp_path / "padded.parquet":
        baskets = cooccur.load(data, within="day:weekday")
        assert sets(baskets) == [{"tea", "jam"}, {"tea"}]
        assert "(2 strata)" in baskets.notes[0]


def test_a_wide_pivot_of_quantities_needs_no_options() -> None:
    random = np.random.default_rng(1)
    is_bought = random.random((60, 2000)) < np.r_[[0.3] * 40, [0.005] * 1960]
    is_bought[:20, 7] = True
    quantities = is_bought * random.choice([2.0, 6.0, 12.0], is_bought.shape)
    orders = pd.Index([f"5{n:05}" for n in range(60)], name="InvoiceNo")
    baskets = cooccur.load(pd.DataFrame(quantities, orders, [f"MUG {n}" for n in range(2000)]))
    assert sum(baskets.item_counts.values()) == is_bought.sum()
