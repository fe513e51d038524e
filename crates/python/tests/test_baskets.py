"""Searches agree with the command line and with mlxtend."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import pandas as pd
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder

import cooccur


def command(*words: object) -> str:
    line = [sys.executable, "-m", "cooccur", *map(str, words)]
    return subprocess.run(line, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize(
    ("words", "options"),
    [
        ("mine", {}),
        ("mine --rules --pi 0.9 --theta 1", {"rules": True, "pi": 0.9, "theta": 1}),
        ("mine --k 9 --a 0.001 --n 99 --max-len 3", {"k": 9, "a": 0.001, "n": 99, "max_len": 3}),
        ("eclat --min-count 20 --closed", {"min_count": 20, "closed": True}),
        ("eclat --min-support 0.01 --maximal", {"min_support": 0.01, "maximal": True}),
        (
            "eclat --top 9 --with milk --without ham --exclude bread --columns length",
            {"top": 9, "with_all": "milk", "without": ["ham"], "exclude": "bread"}
            | {"columns": "length"},
        ),
        (
            "eclat --min-count 9 --rules --max-rhs 2 --lhs-any milk --lhs-any ham --min phi=0.05 "
            "--max lift=9 --sort jaccard --reverse --drop-redundant",
            {"min_count": 9, "rules": True, "max_rhs": 2, "lhs_any": {"milk", "ham"}}
            | {"min": {"phi": 0.05}, "max": {"lift": 9}, "sort": "jaccard", "reverse": True}
            | {"drop_redundant": True},
        ),
    ],
)
def test_a_search_saves_what_the_command_prints(
    words: str, options: dict[str, Any], samples: Path, tmp_path: Path
) -> None:
    name, *rest = words.split()
    found = getattr(cooccur, name)(samples / "shop.csv", **options)
    found.save(tmp_path / "found.csv")
    assert len(found) > 0
    assert (tmp_path / "found.csv").read_text() == command(name, samples / "shop.csv", *rest)


def test_the_command_has_its_exit_codes() -> None:
    def code(*words: str) -> int:
        return subprocess.run([sys.executable, "-m", "cooccur", *words]).returncode

    assert (code("--version"), code("mine", "no such file"), code("mine")) == (0, 1, 2)


def test_mlxtend_gives_the_same_frames(lists: list[list[str]]) -> None:
    def in_order(frame: pd.DataFrame, *sides: str) -> pd.DataFrame:
        keys = frame[list(sides)].map(sorted).astype(str)
        return frame.loc[keys.sort_values(list(sides)).index].reset_index(drop=True)

    encoder = TransactionEncoder().fit(lists)
    one_hot = pd.DataFrame(encoder.transform(lists), columns=encoder.columns_)
    theirs = fpgrowth(one_hot, min_support=0.0201, use_colnames=True)
    itemsets = cooccur.eclat(one_hot, min_support=0.0201)
    ours = itemsets.to_mlxtend()
    pd.testing.assert_frame_equal(in_order(ours, "itemsets"), in_order(theirs, "itemsets"))

    expected = in_order(association_rules(ours, min_threshold=0.301), "antecedents", "consequents")
    rules = itemsets.to_rules(one_hot, max_rhs=9).filter(min_confidence=0.301).to_mlxtend()
    assert len(expected) > 100
    pd.testing.assert_frame_equal(in_order(rules, "antecedents", "consequents"), expected)


def test_counting_has_no_limit() -> None:
    baskets = [range(70)] * 2
    assert cooccur.count(baskets, min_count=2) == 2**70 - 1
    with pytest.raises(cooccur.TooManyResultsError, match=r"more than 100 .* cooccur\.count\(\)"):
        cooccur.eclat(baskets, min_count=2, max_results=100)


def test_the_check_searches_shuffled_copies(shop: cooccur.Baskets) -> None:
    found = cooccur.eclat(shop, min_count=20, min_len=2, check=True, shuffles=2, seed=5)
    copies = [cooccur.shuffle(shop, seed=seed) for seed in (5, 6)]
    assert found.chance is not None
    assert found.chance.real == len(found)
    assert found.chance.shuffled == [cooccur.count(it, min_count=20, min_len=2) for it in copies]
    assert copies[0].item_counts == shop.item_counts


def test_a_description_is_the_commands(samples: Path, shop: cooccur.Baskets) -> None:
    printed = command("describe", samples / "shop.csv", "--to", "json")
    assert cooccur.describe(shop) == json.loads(printed)


@pytest.mark.filterwarnings("ignore::cooccur.CooccurWarning")
def test_generating_and_fitting_are_the_commands(tmp_path: Path) -> None:
    baskets, planted = cooccur.generate(seed=7, baskets=3000, patterns=500, sizes="poisson")
    baskets.save(file := tmp_path / "baskets.csv")
    assert file.read_text() == command("generate", "--seed=7", "--baskets=3000", "--patterns=500")
    assert len(planted) == 500

    model = cooccur.fit(baskets, trim="auto", estimator="mle", baseline="arules")
    options = ["--trim=auto", "--estimator=mle", "--baseline=arules", "--to=json"]
    assert model.details == json.loads(command("fit", file, *options))
    assert "<svg" in model.plot()

    model.save(saved := tmp_path / "model.json")
    assert cooccur.load_model(saved).k == model.k
    counted = int(command("mine", file, "--model", saved, "--count"))
    assert len(cooccur.mine(baskets, model=model)) == counted
    assert len(cooccur.mine(baskets, model=saved)) == counted


def test_a_report_is_the_commands(samples: Path, tmp_path: Path) -> None:
    cooccur.report(samples / "shop.csv", title="March", top=9).save(tmp_path / "ours.html")
    command("report", samples / "shop.csv", "--title=March", "--top=9", "-o", tmp_path / "its.html")
    assert (tmp_path / "ours.html").read_bytes() == (tmp_path / "its.html").read_bytes()


def test_a_report_with_groups_is_the_commands(samples: Path, tmp_path: Path) -> None:
    page = cooccur.report(samples / "sales.csv", by="store").html
    command("report", samples / "sales.csv", "--by=store", "-o", tmp_path / "its.html")
    assert "What differs by store" in page
    assert page.encode() == (tmp_path / "its.html").read_bytes()


def test_a_report_on_an_outcome_is_the_commands(samples: Path, tmp_path: Path) -> None:
    page = cooccur.report(samples / "members.csv", target="renews=y", top=2).html
    command(
        "report",
        samples / "members.csv",
        "--target=renews=y",
        "--top=2",
        "-o",
        tmp_path / "its.html",
    )
    assert page.encode() == (tmp_path / "its.html").read_bytes()


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, cooccur.UsageError, "min_count=N, min_support=F or top=K"),
        ({"min_support": 5}, ValueError, "min_support is a share .* use min_count$"),
        ({"min_count": -1}, cooccur.UsageError, "min_count=-1 is out of range"),
        ({"min_count": 0.5}, TypeError, "argument 'min_count'"),
        ({"min_suport": 0.5}, TypeError, "unexpected keyword argument 'min_suport'"),
        ({"top": 1, "min_confidence": 0.5}, cooccur.UsageError, "add rules=True"),
        ({"top": 1, "sort": "--lift"}, cooccur.UsageError, 'no column "--lift"'),
        ({"top": 1, "only": []}, cooccur.UsageError, "only names no item"),
        ({"top": 1, "closed": True, "maximal": True}, cooccur.UsageError, "not both"),
    ],
)
def test_bad_settings_fail_before_the_data_is_read(
    options: dict[str, Any], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        cooccur.eclat("no such file.csv", **options)


def test_an_empty_result_warns_at_the_users_line(shop: cooccur.Baskets) -> None:
    with pytest.warns(cooccur.CooccurWarning, match="most frequent item") as caught:
        found = cooccur.eclat(shop, min_support=1.0)
    assert caught[0].filename == __file__
    assert found.to_pandas().shape == found.to_polars().shape == (0, 3)
    assert repr(found).startswith("0 itemsets")
