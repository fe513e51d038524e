"""Looking at results, converting them and working on with them."""

import gzip
import pickle
import shutil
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


def test_masks_and_positions_select_rows(rules: cooccur.Patterns) -> None:
    frame = rules.to_pandas()
    strong = [row for row in rules if row["lift"] > 30]
    assert 0 < len(strong) < len(rules)
    masks = [
        [lift > 30 for lift in rules["lift"]],
        frame["lift"] > 30,
        frame.sort_values("lift")["lift"] > 30,
        (frame["lift"] > 30).astype("boolean").replace(False, pd.NA),
        frame["lift"].to_numpy() > 30,
        list(frame["lift"].to_numpy() > 30),
        rules.to_polars()["lift"] > 30,
        frame.index[frame["lift"] > 30],
    ]
    assert all(list(rules[mask]) == strong for mask in masks)
    assert list(rules[[2, -1, 2]]) == [rules[2], rules[-1], rules[2]]
    assert rules[frame.index.to_numpy()[3]] == rules[3]
    assert len(rules[[]]) == 0
    assert len(rules.recommend([["gin"]])[[0]]) == 1
    for wrong in ([True, False], [len(rules)]):
        with pytest.raises(IndexError):
            rules[wrong]


def test_a_filtered_frame_is_taken_back(rules: cooccur.Patterns, shop: cooccur.Baskets) -> None:
    expected = rules.filter(min_lift=30, sort="count")
    frame = (
        rules.to_pandas().query("lift >= 30").sort_values("count", ascending=False, kind="stable")
    )
    for kept in (frame, frame[["lhs", "rhs"]], expected.to_polars(), expected.to_mlxtend()):
        assert rules[kept].to_dict() == expected.to_dict()
    for kept in (frame, expected.to_polars(), expected.to_arrow()):
        assert cooccur.load_patterns(kept).to_dict() == expected.to_dict()
    assert cooccur.load_patterns(frame[["lhs", "rhs"]], on=shop)["count"] == expected["count"]
    with pytest.raises(KeyError):
        rules[:1][frame]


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
    assert (list(copy), copy.ids) == (list(baskets), baskets.ids)
    assert repr(copy) == repr(baskets).replace(f"{samples}/", "")

    fuzzy = cooccur.dig_rules(trees, method="triangle", min_support=0.1, columns="all")[5:9]
    results: list[Any] = [rules, rules.recommend(baskets), fuzzy, cooccur.partition(trees)]
    for result in results:
        assert pickle.loads(pickle.dumps(result)).to_pandas().equals(result.to_pandas())

    with pytest.warns(cooccur.CooccurWarning, match="fits the item counts badly"):
        model = cooccur.fit(cooccur.generate().baskets)
    assert pickle.loads(pickle.dumps(model)).details == model.details


@pytest.mark.filterwarnings("ignore::cooccur.CooccurWarning")
def test_a_pickle_names_no_folder_and_still_spares_its_input(samples: Path, tmp_path: Path) -> None:
    (folder := tmp_path / "private-client").mkdir()
    cooccur.load(BASKETS).save(file := folder / "baskets.csv")
    (rules := cooccur.eclat(file, top=2, rules=True)).save(folder / "rules.csv")
    loaded = cooccur.load_patterns(folder / "rules.csv")
    shop, wildlife = (
        shutil.copy(samples / it, folder) for it in ("shop.csv", "island-wildlife.csv")
    )
    cooccur.fit(shop).save(model := folder / "model.json")
    with_model = cooccur.mine(shop, model=model, top=1)
    queries = cooccur.evaluate_queries(wildlife, wildlife, [("gull", "sparrow")])
    report = cooccur.report(file, eclat=True, top=2)
    for made in (cooccur.load(file), rules, loaded, report, with_model, queries):
        assert b"private-client" not in pickle.dumps(made)
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(rules))))
    assert "baskets.csv" in copy.notes[0]
    with pytest.raises(cooccur.UsageError, match="would overwrite the input"):
        copy.save(file)


def test_a_name_must_suit_what_is_saved(rules: cooccur.Patterns, tmp_path: Path) -> None:
    with pytest.raises(cooccur.UsageError, match="format='csv'"):
        rules.save(tmp_path / "rules.graphml")
    with pytest.raises(cooccur.UsageError, match=r"\.html"):
        cooccur.report(BASKETS, eclat=True, top=2).save(tmp_path / "page.pdf")
    with pytest.warns(cooccur.CooccurWarning) as caught:
        rules.measure_on([["gin"]]).save(tmp_path / "rules.pmml")
    assert "PMML needs a confidence" in str(caught[-1].message)


def test_pickles_of_the_first_release_open() -> None:
    stored = Path(__file__).with_name("fixtures") / "results-v1.pickle"
    baskets, rules, offers = pickle.loads(stored.read_bytes())
    assert [set(basket) for basket in baskets] == [set(basket) for basket in BASKETS]
    assert rules.to_dict() == cooccur.eclat(baskets, rules=True, min_count=2).to_dict()
    assert offers.to_dict() == rules.recommend([["jam"]]).to_dict()


def test_each_kind_of_pickle_from_0_1_0_opens_whole() -> None:
    """That release stored each pickle beside the plain lists and the notes that it showed."""
    stored = Path(__file__).with_name("fixtures") / "0.1.0.pickle.gz"
    kinds = pickle.loads(gzip.decompress(stored.read_bytes()))
    assert len(kinds) == 11
    for kind, (pickled, content, notes) in kinds.items():
        for opened in (pickle.loads(pickled), pickle.loads(pickle.dumps(pickle.loads(pickled)))):
            if isinstance(opened, cooccur.Baskets):
                assert [opened.ids, list(opened)] == content
            else:
                assert (opened.details if kind == "model" else opened.to_dict()) == content
            assert opened.notes == notes
            assert repr(opened)
    assert pickle.loads(kinds["rules"][0]).chance.shuffled == [0, 0, 0]


def test_customers_and_the_hold_out_survive_a_pickle() -> None:
    lines = [
        (order, order % 100, item)
        for order in range(3000)
        for item in [f"a{order % 7}", f"b{order % 11}", *["gin", "tonic"] * (order % 97 == 0)]
    ]
    orders = pd.DataFrame(lines, columns=["order_id", "customer_id", "product"])
    found = cooccur.mine(orders, min_customers=10)
    tested = found.measure_on(orders)
    assert (found["customers"], tested["holds"]) == ([31], [True])
    assert tested["ratio"] == pytest.approx(found["ratio"])
    for patterns in (found, tested):
        assert pickle.loads(pickle.dumps(patterns)).to_dict() == patterns.to_dict()
    assert cooccur.load_patterns(tested.to_pandas())["holds"] == [True]
