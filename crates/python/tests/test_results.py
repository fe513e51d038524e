"""Looking at results, converting them and working on with them."""

import pickle
from pathlib import Path
from typing import Any

import pandas as pd
import polars as pl
import pytest

import cooccur

BASKETS = [["tea", "jam"], ["tea", "jam", "rum"], ["tea"], ["rum"]]


def test_every_view_has_the_same_cells(rules: cooccur.Patterns) -> None:
    columns = rules.to_dict()
    as_lists = {**columns, **{side: [list(it) for it in columns[side]] for side in ("lhs", "rhs")}}
    assert list(columns) == rules.columns
    assert rules.to_pandas().to_dict("list") == columns
    assert rules.to_polars().to_dict(as_series=False) == as_lists
    assert rules.to_arrow().to_pydict() == as_lists
    assert list(rules) == rules.to_pandas().to_dict("records")
    rules.to_arrow().validate(full=True)


def test_a_frame_can_be_changed(rules: cooccur.Patterns) -> None:
    frame = rules.to_pandas()
    frame.loc[0, "count"] = -1
    assert frame["count"][0] == -1 != rules[0]["count"]


def test_rows_and_measures_are_indexed() -> None:
    rules = cooccur.eclat(BASKETS, rules=True, min_count=2, sort="confidence")
    assert rules[0] == dict(
        lhs=("jam",), rhs=("tea",), count=2, support=0.5, confidence=1, lift=4 / 3
    )
    assert list(rules[::-1]) == [rules[-1], rules[0]]
    assert rules["conviction"] == [float("inf"), 1.5]
    assert "phi" in rules.filter(columns="all").columns
    with pytest.raises(IndexError):
        rules[2]


def test_labels_stay_text_when_shown() -> None:
    found = cooccur.eclat([["<script>", "a\x1b[2J"]], top=3)
    assert "<script>" not in found._repr_html_()
    assert "{&lt;script&gt;}" in found._repr_html_()
    assert r"{a\x1b[2J}" in repr(found)


def test_rules_serve_other_baskets() -> None:
    rules = cooccur.eclat(BASKETS, rules=True, min_count=2, lhs="jam")
    new = {"ann": ["jam"], "bo": ["tea", "jam"], "cy": ["rum"]}
    offers = rules.recommend(new, top=1)
    assert (offers["basket"], offers["item"], offers["confidence"]) == (["ann"], ["tea"], [1])
    assert rules.measure_on(new)["confidence"] == [0.5]
    assert rules.list_baskets(new)["basket"] == ["bo"]


@pytest.mark.parametrize("name", ["rules.csv.gz", "rules.json", "rules.parquet"])
def test_saved_rules_load_again(name: str, rules: cooccur.Patterns, tmp_path: Path) -> None:
    rules.save(tmp_path / name)
    assert cooccur.load_patterns(tmp_path / name).to_dict() == rules.to_dict()


def test_other_results_are_saved_too(rules: cooccur.Patterns, tmp_path: Path) -> None:
    offers = rules.recommend([["gin", "tonic"]])
    offers.save(tmp_path / "offers", format="parquet")
    assert pl.read_parquet(tmp_path / "offers").equals(offers.to_polars())
    assert len(offers) > 0


def test_saving_never_replaces_the_input(tmp_path: Path) -> None:
    cooccur.load(BASKETS).save(file := tmp_path / "baskets.csv")
    before = file.read_bytes()
    for data in (file, cooccur.load(file)):
        with pytest.raises(cooccur.UsageError, match="would overwrite the input"):
            cooccur.eclat(data, top=1).filter(min_count=1).save(file)
    with pytest.raises(FileNotFoundError):
        cooccur.eclat(file, top=1).save(tmp_path / "no such folder" / "top.csv")
    assert file.read_bytes() == before


def test_everything_pickles(samples: Path, rules: cooccur.Patterns, trees: pd.DataFrame) -> None:
    baskets = cooccur.load(samples / "orders.csv")
    copy = pickle.loads(pickle.dumps(baskets))
    assert (list(copy), copy.ids, repr(copy)) == (list(baskets), baskets.ids, repr(baskets))

    fuzzy = cooccur.dig_rules(trees, method="triangle", min_support=0.1, columns="all")[5:9]
    results: list[Any] = [rules, rules.recommend(baskets), fuzzy, cooccur.partition(trees)]
    for result in results:
        assert pickle.loads(pickle.dumps(result)).to_pandas().equals(result.to_pandas())

    with pytest.warns(cooccur.CooccurWarning, match="fits the item counts badly"):
        model = cooccur.fit(cooccur.generate().baskets)
    assert pickle.loads(pickle.dumps(model)).details == model.details


def test_pickles_of_the_first_release_open() -> None:
    stored = Path(__file__).with_name("fixtures") / "results-v1.pickle"
    baskets, rules, offers = pickle.loads(stored.read_bytes())
    assert [set(basket) for basket in baskets] == [set(basket) for basket in BASKETS]
    assert rules.to_dict() == cooccur.eclat(baskets, rules=True, min_count=2).to_dict()
    assert offers.to_dict() == rules.recommend([["jam"]]).to_dict()
