"""Threads, signals and processes."""

import multiprocessing
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import cooccur


def test_ctrl_c_stops_a_search_while_other_threads_run() -> None:
    endless = cooccur.load(np.random.default_rng(1).random((2000, 150)) < 0.8)
    # A shell's background jobs start with the signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # The timer's thread could never run if the search held the GIL.
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        cooccur.count(endless, min_count=20)
    assert cooccur.count(endless, min_count=20, max_len=1) == 150


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_worker_processes_mine_too(method: str, shop: cooccur.Baskets) -> None:
    expected = cooccur.mine(shop).to_dict()
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply_async(cooccur.mine, [shop]).get(60).to_dict() == expected
        with pytest.raises(cooccur.UsageError):
            pool.apply_async(cooccur.eclat, [shop]).get(60)


def test_results_do_not_depend_on_threads(shop: cooccur.Baskets) -> None:
    expected = cooccur.mine(shop).to_dict()
    try:
        for threads in (1, 3):
            cooccur.set_threads(threads)
            with ThreadPoolExecutor(3) as pool:
                assert all(it.to_dict() == expected for it in pool.map(cooccur.mine, [shop] * 6))
    finally:
        cooccur.set_threads(None)
    with pytest.raises(cooccur.UsageError):
        cooccur.set_threads(0)
