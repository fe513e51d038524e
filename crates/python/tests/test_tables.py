"""Partitioning, digging, combinatorial rules and redescriptions."""

import pickle
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.stats

import cooccur


def test_a_frame_is_partitioned_like_its_file(trees: pd.DataFrame, tmp_path: Path) -> None:
    trees.to_csv(tmp_path / "trees.csv", index=False)
    expected = cooccur.partition(tmp_path / "trees.csv", breaks=[0, 10, 30], select="!girth")
    for frame in [trees, pl.from_pandas(trees), trees.astype(str), trees.convert_dtypes()]:
        found = cooccur.partition(frame, breaks=[0, 10, 30], select="!girth")
        assert found.to_dict() == expected.to_dict()
    assert expected.to_pandas()["height=(10;30]"].equals(trees["height"] > 10)


def test_a_frame_keeps_its_rows_and_its_categories() -> None:
    size = pd.Categorical([3, None, 1, 2], categories=[3, 1, 2], ordered=True)
    found = cooccur.partition(pd.DataFrame({"size": size}), subsets=[2])
    assert list(found.to_dict().values()) == [
        [True, False, True, False],
        [False, False, True, True],
        [False, True, False, False],
    ]


def test_long_codes_are_not_rounded() -> None:
    cards = pd.DataFrame({"card": [2**60, 2**60 + 1]})
    assert cooccur.partition(cards).columns == [f"card={code}" for code in cards["card"]]


def test_a_callback_gets_what_it_declares(trees: pd.DataFrame) -> None:
    predicates = cooccur.partition(trees, method="triangle")
    table = predicates.to_pandas().astype(float)

    def check(
        condition: tuple[str, ...], weights: Any, indices: Any, pp: Any, support: float
    ) -> int:
        expected = table[list(condition)].prod(axis=1)
        assert weights == pytest.approx(expected.to_numpy())
        assert list(indices) == list(np.flatnonzero(expected))
        assert support == pytest.approx(expected.mean(), abs=1e-3)
        assert pp["kind=oak"] == pytest.approx(expected @ table["kind=oak"], abs=0.1)
        return threading.get_ident()

    threads = cooccur.dig(predicates, check, partitioned=True, condition="!kind", focus="kind")
    assert threads == [threading.get_ident()] * (4 * 4 * 3)
    assert cooccur.dig(trees, lambda: 1, first=3) == [1, 1, 1]
    assert len(cooccur.dig(trees, lambda **given: given, first=1)[0]) == 10
    with pytest.raises(TypeError, match="cannot be given 'rows'"):
        cooccur.dig(trees, lambda rows: rows)


def test_a_callback_may_mine_and_may_fail(trees: pd.DataFrame) -> None:
    def count(indices: Any) -> int:
        return len(cooccur.partition(trees.iloc[indices], select="kind"))

    assert cooccur.dig(trees, count, condition="moss") == cooccur.dig(
        trees, lambda sum: sum, condition="moss"
    )
    with pytest.raises(ZeroDivisionError):
        cooccur.dig(trees, lambda condition: 1 / (2 - len(condition)))


def test_rules_are_counted_in_the_table(trees: pd.DataFrame) -> None:
    table = cooccur.partition(trees).to_pandas()
    rules = cooccur.dig_rules(trees, consequent="kind", min_support=0.1, min_len=1, sort="lift")
    assert len(rules) > 5
    assert rules["lift"] == sorted(rules["lift"], reverse=True)
    for rule in rules:
        assert rule["rhs"][0].startswith("kind=")
        assert rule["count"] == table[[*rule["lhs"], *rule["rhs"]]].all(axis=1).sum() >= 30


def test_correlations_are_scipys(trees: pd.DataFrame) -> None:
    found = cooccur.dig_correlations(trees, condition="kind", x="height", min_len=1)
    assert len(found) == 2
    for row in found:
        rows = trees[trees["kind"] == row["condition"][0].removeprefix("kind=")]
        expected = scipy.stats.pearsonr(rows["height"], rows["girth"])
        assert (row["estimate"], row["p_value"]) == pytest.approx(tuple(expected))


def test_scarf_takes_what_a_parameter_file_does(samples: Path) -> None:
    expected = cooccur.scarf_file(samples / "members.scarf")
    lhs: Any = {"age": "scaled", "household size": ["small", "medium", "large"]}
    lhs |= {"garden": "single", "region": "all", "newsletter": "single"}
    for table in [samples / "members.csv", pd.read_csv(samples / "members.csv")]:
        found = cooccur.scarf(
            table, lhs=lhs, rhs="renews", pattern=[1, 2], rulecount=3, min_support=240, min_lift=1.5
        )
        assert (found.to_dict(), found.xml) == (expected.to_dict(), expected.xml)
    assert len(expected) == 3
    assert expected.text.startswith(expected[0]["rule"])


def test_redescriptions_are_found_and_evaluated(trees: pd.DataFrame, tmp_path: Path) -> None:
    left, right = trees[["height", "girth"]], trees[["kind", "moss"]]
    left.to_csv(tmp_path / "left.csv", index=False)
    found = cooccur.redescribe(left, right, max_vars=(2, 1))
    assert len(found) > 0
    from_file = cooccur.redescribe(tmp_path / "left.csv", pl.from_pandas(right), max_vars=(2, 1))
    assert from_file.to_dict() == found.to_dict()

    found[:1].save(tmp_path / "found.queries")
    assert list(cooccur.evaluate_queries(left, right, tmp_path / "found.queries")) == [found[0]]
    copy = pickle.loads(pickle.dumps(found))
    with pytest.raises(cooccur.UsageError, match="evaluate_queries"):
        copy.save(tmp_path / "found.tex")
    assert cooccur.evaluate_queries(left, right, copy).to_dict() == found.to_dict()


def test_the_rows_of_two_frames_are_matched_by_index(trees: pd.DataFrame) -> None:
    left = trees[["height"]].assign(longitude=trees.index / 9, latitude=trees["girth"])
    found = cooccur.evaluate_queries(left, trees[["moss"]][::-1], [("15<height", "moss")])
    assert found["card_Exx"] == [((trees["height"] >= 15) & trees["moss"]).sum()]
    assert "<svg" in found.map("r1")


def test_a_target_gives_rules_or_means() -> None:
    ages = np.arange(400) % 80
    frame = pd.DataFrame({"age": ages, "town": ["x", "y", "z", "z"] * 100, "old": ages > 55})
    rules = cooccur.mine(frame, target="old=True", check=True)
    assert (rules["lhs"], rules["rhs"], rules["count"]) == ([("age>55",)], [("old=T",)], [120])
    assert rules.chance is not None
    assert rules.chance.shuffled == [0, 0, 0]
    assert rules.measure_on(frame[:60])["count"] == [4]
    means = cooccur.mine(frame, target="age", ignore_col="town", sort="lift")
    assert (means[0]["lhs"], means[0]["mean"]) == (("old=T",), pytest.approx(67.5))
    with pytest.raises(cooccur.UsageError, match="need target"):
        cooccur.mine(frame, keep_similar=True)


def test_table_jobs_are_checked_and_arranged(trees: pd.DataFrame, samples: Path) -> None:
    rules = cooccur.dig_rules(trees, sort="leverage", top=3, check=True, shuffles=1)
    assert rules.chance is not None
    assert (rules.chance.real, rules.chance.shuffled) == (3, [0])
    found = cooccur.scarf_file(samples / "members.scarf", check=True, top=1, columns=["lift"])
    assert found.chance is not None
    assert (found.columns, len(found), found.chance.shuffled) == (["lift"], 1, [0, 0, 0])
    assert len(cooccur.dig_correlations(trees, sort="p_value", top=1, alternative="less")) == 1
