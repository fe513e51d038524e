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


def test_recommendations_are_the_same_frame_by_every_path(shop: cooccur.Baskets) -> None:
    rules = cooccur.eclat(shop, rules=True, min_count=30, min_confidence=0.3, max_rhs=2)
    for found in (rules.recommend(shop), rules.list_baskets(shop)):
        frame, stored = found.to_pandas(), pickle.loads(pickle.dumps(found))
        assert len(frame) > 2 * len(shop)
        assert frame.equals(stored.to_pandas())
        assert found[5:9].to_pandas().equals(frame[5:9].reset_index(drop=True))
    offers = rules.recommend(shop, by="lift").to_pandas()
    assert any(len(it) > 1 for it in offers["rhs"])
    assert all(item in rhs for item, rhs in zip(offers["item"], offers["rhs"], strict=True))
    assert not offers.duplicated(["basket", "item"]).any()
