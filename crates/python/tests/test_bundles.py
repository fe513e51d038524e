"""Bundles."""

import pickle
from pathlib import Path

import pytest

import cooccur


@pytest.fixture(scope="module")
def found(shop: cooccur.Baskets) -> cooccur.Bundles:
    return cooccur.bundles(shop, check=True)


def test_bundles_have_their_most_central_item_first(found: cooccur.Bundles) -> None:
    assert found.columns == ["items", "count", "whole", "expected", "ratio", "pair_ratio"]
    assert {"parmesan", "spaghetti", "tomato sauce"} in [set(items) for items in found["items"]]
    assert any(items != tuple(sorted(items)) for items in found["items"])
    members = found.members().to_pandas().groupby("bundle")
    assert [tuple(rows["item"]) for _, rows in members] == found["items"]
    assert all(rows["share"].is_monotonic_decreasing for _, rows in members)
    assert found.to_polars()["items"].to_list() == [list(items) for items in found["items"]]
    assert found.chance is not None
    assert found.chance.shuffled == [0, 0, 0]
    assert f"%  {found[0]['items'][0]}\n" in repr(found)


def test_bundles_are_narrowed_like_data(found: cooccur.Bundles, shop: cooccur.Baskets) -> None:
    with_gin = found.filter(with_all="gin")
    assert list(with_gin) == list(found[["gin" in items for items in found["items"]]])
    assert len(with_gin.list_baskets(shop)) == sum(with_gin["count"]) > 0
    first = cooccur.bundles(shop, top=2)
    assert (list(first), first.total) == (list(found[:2]), len(found))
    assert first.settings is not None
    assert list(cooccur.bundles(shop, **first.settings)) == list(first)


def test_bundles_are_saved_and_measured_again(
    found: cooccur.Bundles, shop: cooccur.Baskets, tmp_path: Path
) -> None:
    assert list(pickle.loads(pickle.dumps(found)).members()) == list(found.members())
    found.save(tmp_path / "bundles.parquet")
    saved = cooccur.load_bundles(tmp_path / "bundles.parquet")
    assert list(saved) == list(found)
    with pytest.raises(cooccur.UsageError, match="shares"):
        saved.members()
    measured = cooccur.load_bundles(tmp_path / "bundles.parquet", on=shop)
    assert list(measured.members()) == list(found.members())
    by_chance = found.measure_on(cooccur.shuffle(shop))
    assert sum(by_chance["count"]) == pytest.approx(sum(by_chance["expected"]), rel=0.3)
