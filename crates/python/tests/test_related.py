"""Related items."""

import pickle

import pytest

import cooccur


def test_each_item_has_a_full_list(shop: cooccur.Baskets) -> None:
    found = cooccur.related(shop, top=3)
    frame = found.to_pandas()
    assert list(frame) == ["item", "rank", "related", "score", "count", "fallback"]
    assert frame.groupby("item").size().eq(3).all()
    assert frame.query("item == 'gin' and not fallback")["related"].iloc[0] == "tonic"
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()


def test_baskets_keep_their_names_and_an_unknown_one_gets_best_sellers(
    shop: cooccur.Baskets,
) -> None:
    carts = {"ann": ["gin", "tonic"], "bo": ["anvil"]}
    found = cooccur.related(shop, for_baskets=carts, top=1)
    assert (found["basket"], found["fallback"]) == (["ann", "bo"], [False, True])
    assert found["item"][0] == "limes"


def test_the_evaluation_has_each_method_and_takes_no_baskets(shop: cooccur.Baskets) -> None:
    tried = cooccur.related(shop, evaluate=True, seed=2)
    assert tried["method"] == ["related", "cosine", "best-sellers"] * 2
    with pytest.raises(cooccur.UsageError, match="for_baskets or evaluate"):
        cooccur.related(shop, evaluate=True, for_baskets=[["gin"]])
