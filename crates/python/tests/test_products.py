"""Names, levels and money."""

import pickle
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
import pytest

import cooccur


@pytest.fixture(scope="module")
def grocer(samples: Path) -> cooccur.Baskets:
    products = samples / "products.csv"
    return cooccur.load(
        samples / "sales.csv", products=products, name_col="name", price_col="price"
    )


def test_the_products_may_be_any_frame(samples: Path, grocer: cooccur.Baskets) -> None:
    expected = cooccur.mine(grocer, sort="value").to_dict()
    sales, table = pd.read_csv(samples / "sales.csv"), pd.read_csv(samples / "products.csv")
    indexed = table.set_index("product_id")
    tables: list[Any] = [table, indexed, indexed["name"], indexed.rename_axis(None)]
    tables += [table.astype({"product_id": float}), pl.read_csv(samples / "products.csv")]
    for products in tables:
        found = cooccur.mine(
            sales, products=products, name_col="name", price_col="price", sort="value"
        )
        assert found.to_dict() == expected
    with pytest.raises(TypeError, match="a path or a data frame"):
        cooccur.load(sales, products=3)


def test_names_stand_beside_their_ids_wherever_a_result_goes(
    samples: Path, grocer: cooccur.Baskets
) -> None:
    names = pd.read_csv(samples / "products.csv", dtype=str).set_index("product_id")["name"]
    itemsets, bundles = cooccur.mine(grocer), cooccur.bundles(grocer)
    again = cooccur.load_patterns(itemsets.to_pandas())
    copies = [pickle.loads(pickle.dumps(it)) for it in (itemsets, bundles)]
    for result in [itemsets, bundles, again, *copies]:
        assert [tuple(names[it] for it in ids) for ids in result["ids"]] == result["items"]
    assert again["value"] == copies[0]["value"] == itemsets["value"]
    for result in copies:
        assert {*result.filter(only="category=pets")["items"][0]} == {"cat food", "cat litter"}
    assert cooccur.mine(pickle.loads(pickle.dumps(grocer))).to_dict() == itemsets.to_dict()


def test_lists_take_a_table_and_conditions_take_a_column_of_the_sales(samples: Path) -> None:
    aisles = pd.DataFrame({"id": [1, 2, 3], "aisle": ["tea", "tea", "jam"]})
    by_aisle = cooccur.load([[1, 2], [2, 3]], products=aisles, level="aisle")
    assert by_aisle.item_counts == {"tea": 2, "jam": 1}
    joined = pd.read_csv(samples / "sales.csv").merge(pd.read_csv(samples / "products.csv"))
    found = cooccur.mine(joined, name_col="name", only="category=pets")
    assert found["items"] == [("cat food", "cat litter")]


def test_a_result_never_replaces_its_product_table(samples: Path, tmp_path: Path) -> None:
    products = tmp_path / "products.csv"
    products.write_bytes((samples / "products.csv").read_bytes())
    with pytest.raises((cooccur.Error, OSError), match="input"):
        cooccur.mine(samples / "sales.csv", products=products).save(products)
