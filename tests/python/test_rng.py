"""Random state: its fields, pickling, threads and forks."""

import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import opmill
from support import assert_same


def draw(count, rng=None):
    return opmill.probablistic_merge(np.zeros(count, np.float32), 1, 0.5, rng=rng)


def test_the_offset_is_a_position_in_the_seeds_stream():
    rng = opmill.Rng(7)
    whole = draw(300, rng)
    assert (rng.seed, rng.offset) == (7, 300)
    rng.offset = 100
    assert_same(draw(200, rng), whole[100:])
    rng.seed, rng.offset = 8, 0
    assert (draw(300, rng) != whole).any()


def test_pickling_keeps_the_position():
    rng = opmill.Rng(2**64 - 1, offset=2**63)
    twin = pickle.loads(pickle.dumps(rng))
    assert repr(twin) == f"opmill.Rng(seed={2**64 - 1}, offset={2**63})"
    assert_same(draw(100, twin), draw(100, rng))


def test_no_seed_gives_a_fresh_one():
    assert opmill.Rng().seed != opmill.Rng().seed


def test_calls_with_no_rng_use_the_default():
    default = opmill.default_rng()
    before = opmill.Rng(default.seed, default.offset)
    assert_same(draw(100), draw(100, before))
    assert default.offset == before.offset


def test_a_forked_child_draws_its_own_values():
    code = """if True:
        import os, opmill
        seed = opmill.default_rng().seed
        if os.fork() == 0:
            os._exit(int(opmill.default_rng().seed != seed))
        print(os.waitstatus_to_exitcode(os.wait()[1]), opmill.default_rng().seed == seed)
    """
    assert subprocess.check_output([sys.executable, "-c", code], timeout=60).split() == [
        b"1",
        b"True",
    ]


def test_threads_that_share_an_rng_never_get_the_same_values():
    count, calls, rng = 200_000, 64, opmill.Rng(3)
    with ThreadPoolExecutor(4) as pool:
        found = [each.tobytes() for each in pool.map(lambda _: draw(count, rng), range(calls))]
    alone = opmill.Rng(3)
    assert sorted(found) == sorted(draw(count, alone).tobytes() for _ in range(calls))
    assert rng.offset == alone.offset


def test_a_large_call_lets_other_threads_run():
    x = np.broadcast_to(np.float32(1), (2**24,))
    go, ran = threading.Event(), []
    other = threading.Thread(target=lambda: go.wait() and ran.append(True))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so that only the call can hand the GIL over
    try:
        go.set()
        for _ in range(500):
            if not ran:
                opmill.equals_with_eps(x, x)
        ran_during_calls = bool(ran)
    finally:
        sys.setswitchinterval(interval)
        other.join()
    assert ran_during_calls
