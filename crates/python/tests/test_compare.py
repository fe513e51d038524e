"""Substitutes, and what differs between groups."""

import pickle
from pathlib import Path

import pandas as pd
import pytest

import cooccur

CHAIN = Path(__file__).parents[3] / "bench-data" / "chain.csv"


def test_substitutes_come_as_patterns() -> None:
    found = cooccur.mine(CHAIN, avoid=True)
    assert set(found["items"]) == {("butter", "margarine"), ("cola", "diet cola")}
    assert max(found["ratio"]) < 0.6
    assert found.settings is not None
    assert cooccur.mine(CHAIN, **found.settings).to_dict() == found.to_dict()
    with pytest.warns(cooccur.CooccurWarning, match="tastes of different people"):
        cooccur.mine(CHAIN, avoid=True, no_customer=True)
    with pytest.raises(cooccur.UsageError, match="avoid=True gives only pairs"):
        cooccur.mine(CHAIN, avoid=True, rules=True)


def test_a_renamed_product_is_no_substitute(tmp_path: Path) -> None:
    frame = pd.read_csv(CHAIN, parse_dates=["date"])
    frame.loc[(frame["product"] == "milk") & (frame["date"] > "2025-07"), "product"] = "milk 1L"
    frame.to_csv(tmp_path / "renamed.csv", index=False)
    assert ("milk", "milk 1L") in cooccur.mine(frame.drop(columns="date"), avoid=True)["items"]

    loaded = pickle.loads(pickle.dumps(cooccur.load(frame)))
    for data in (tmp_path / "renamed.csv", frame, loaded):
        found = cooccur.mine(data, avoid=True)
        assert set(found["items"]) == {("butter", "margarine"), ("cola", "diet cola")}
    assert "by selling at different times" in cooccur.report(frame).html


def test_a_file_a_frame_and_loaded_baskets_compare_alike() -> None:
    found = cooccur.compare(CHAIN, by="store", check=True)
    assert (found["items"], found["group"]) == ([("lemons", "salmon")], ["harbour"])
    assert found.chance is not None
    assert (found.total, list(found.chance.shuffled)) == (1, [0, 0, 0])
    assert cooccur.compare(pd.read_csv(CHAIN), by="store").to_dict() == found.to_dict()

    baskets = pickle.loads(pickle.dumps(cooccur.load(CHAIN, by="store")))
    assert cooccur.compare(baskets, **found.settings).to_dict() == found.to_dict()
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


def test_each_group_has_a_row() -> None:
    frame = pd.read_csv(CHAIN, parse_dates=["date"])
    found = cooccur.compare(frame, by="date:quarter", each_group=True, top=1).to_pandas()
    assert sorted(found["group"]) == [f"2025-Q{quarter}" for quarter in range(1, 5)]
    assert (found["count"] / found["expected"]).equals(found["ratio"])


def test_baskets_without_groups_are_refused() -> None:
    with pytest.raises(cooccur.Error, match=r"no groups to compare.*by="):
        cooccur.compare(CHAIN)
    with pytest.raises(cooccur.UsageError, match="give by to load"):
        cooccur.compare(cooccur.load(CHAIN), by="store")
    with pytest.raises(TypeError, match="by"):
        cooccur.mine(CHAIN, by="store")  # type: ignore[call-arg]
