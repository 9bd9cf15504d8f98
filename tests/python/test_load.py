"""opmill.load: its ops have all that the built-in ones do, and its cache stays sound."""

import importlib
import os
import pickle
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import opmill
import pytest
from support import assert_same, needs

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples/own_ops"
AWKWARD_DOC = 'Ends */ a comment, "quotes" \\ {{ 7 * 7 }} {% raw %} ??/ caf\xe9'

SPECS = f"""\
- name: tilt
  family: own
  opNum: 100
  doc: '{AWKWARD_DOC}'
  arity: 2
  dtypes: [f32]
  extraArgs: [{{name: slope, default: 2}}]
  formula: int(x) * slope + relu(y)
  gradient: auto
  aliases: [{{name: step, defaults: {{slope: 1}}}}]
- {{name: int, family: own, opNum: 101, arity: 1, dtypes: f32, formula: x * x, gradient: auto}}
"""
X, Y = np.random.default_rng(0).integers(-9, 9, (2, 6, 70)).astype(np.float32)


def spec(formula, name="trial"):
    fixed = "family: own\nopNum: 1\narity: 1\ndtypes: [f32]\ngradient: none"
    return f"name: {name}\n{fixed}\nformula: {formula}\n"


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("specs")
    (folder / "own.yml").write_text(SPECS, encoding="utf-8")
    for name in ("masked_mean", "min_max_scale", "salt_and_pepper", "bray_curtis"):
        text = (EXAMPLES / f"{name}.yaml").read_text()
        (folder / f"{name}.yaml").write_text(text.replace("[float]", "[f32]").replace(", f64", ""))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPMILL_CACHE", str(tmp_path_factory.mktemp("cache")))
        pack = opmill.load(folder)
        shutil.rmtree(folder)  # nothing may need the files again
        yield pack


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("OPMILL_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_broadcasting_axes_and_gradients(mine):
    assert_same(mine.tilt(X, Y[0], slope=3), X * X * 3 + np.maximum(Y[0], 0))
    assert_same(mine.step(X.T, 1), X.T * X.T + 1)
    dx, dy = mine.tilt.grad(np.ones_like(X), X, Y[0])
    assert_same(dx, 4 * X)
    assert_same(dy, np.float32(6) * (Y[0] > 0))
    for axis in (0, 1, None):
        wanted = np.sum(X * (Y > 0), axis) / np.maximum(np.sum(Y > 0, axis, np.float32), 1)
        assert_same(mine.masked_mean(X, Y > 0, axis=axis), wanted)
    a, b = X[:, None], Y[None]
    assert_same(mine.bray_curtis.all_pairs(X, Y), abs(a - b).sum(2) / abs(a + b).sum(2))


def test_every_target_and_thread_count_gives_the_same_bits(mine):
    x = np.random.default_rng(1).random((1500, 701), np.float32)

    def results():
        scaled = [mine.min_max_scale(x, axis=axis) for axis in (0, 1)]
        sums = [mine.bray_curtis(x, x[::-1], axis=axis) for axis in (0, 1, None)]
        return [*scaled, *sums, mine.salt_and_pepper(x, rng=opmill.Rng(1))]

    wanted = results()
    np.testing.assert_allclose(wanted[0], (x - x.min(0)) / np.ptp(x, 0), rtol=1e-6)
    try:
        for threads, target in enumerate(opmill.targets(), 1):
            opmill.set_target(target)
            opmill.set_threads(threads)
            for pair in zip(results(), wanted, strict=True):
                assert_same(*pair)
    finally:
        opmill.set_target(None)
        opmill.set_threads(0)


def test_metadata(mine):
    assert mine.tilt.doc == AWKWARD_DOC
    assert mine.step.canonical is mine.tilt is mine.op("own", 100)
    assert len(mine.ops()) == 7
    assert not hasattr(opmill, "tilt")
    with pytest.raises(AttributeError, match="did you mean 'tilt'"):
        _ = mine.tlit


def test_a_pickle_works_in_another_process(mine):
    assert pickle.loads(pickle.dumps(mine)).tilt is mine.tilt
    code = "import pickle, sys, numpy; print(pickle.load(sys.stdin.buffer)(numpy.float32([3]), 1))"
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(mine.tilt), capture_output=True, check=True
    )
    assert done.stdout == b"[19.]\n"


def test_dask(mine):
    da = pytest.importorskip("dask.array")
    lazy = da.from_array(X, (4, 30))
    assert_same(mine.tilt(lazy, Y).compute(), 2 * X * X + np.maximum(Y, 0))
    noisy = [mine.salt_and_pepper(each, 0.5, rng=opmill.Rng(3)) for each in (lazy, X)]
    assert_same(noisy[0].compute(), noisy[1])


def test_pytorch(mine):
    torch = pytest.importorskip("torch")
    importlib.import_module("opmill.torch")

    def loss(x):
        return mine.tilt(x, x).sum()

    for function in (loss, torch.compile(loss, backend="aot_eager", fullgraph=True)):
        x = torch.tensor(X, requires_grad=True)
        function(x).backward()
        assert_same(x.grad.numpy(), 4 * X + (X > 0))


@needs("gelu")
def test_a_copied_built_in_gives_the_same_bits(tmp_path, cache):
    text = (ROOT / "specs/activation/gelu.yaml").read_text()
    text = text.replace("name: gelu", "name: copied").replace("family: ", "family: own_")
    (tmp_path / "copied.yaml").write_text(text.replace("[float]", "[f32]"))
    copied = opmill.load(tmp_path / "copied.yaml").copied
    x = np.arange(0, 2**32, 4099, np.uint32).view(np.float32)
    x = x[x == x]
    assert copied(x).tobytes() == opmill.gelu(x).tobytes()
    assert_same(copied.grad(x, x)[0], opmill.gelu.grad(x, x)[0])


def test_shadowing_warns_and_leaves_the_built_in_alone(tmp_path, cache):
    # The built-in norm2 is called by the built-in euclidean.
    own = [spec("abs(norm2(x)) + 100", "norm2"), spec("euclidean(x, 0) + norm2(x)")]
    (tmp_path / "a.yaml").write_text(own[0] + "---\n" + own[1].replace("opNum: 1", "opNum: 2"))
    with pytest.warns(UserWarning, match="'norm2' shadows a built-in op"):
        pack = opmill.load(tmp_path / "a.yaml")
    assert pack.trial(np.float32([3, 4])) == 5 + 105


CALL = """if True:
    import sys, numpy, opmill
    z = opmill.load(sys.argv[1]).trial(numpy.float32([3]))
    print(z, "jinja2" in sys.modules or "pydantic" in sys.modules)
"""


def start(path, **options):
    command = [sys.executable, "-c", CALL, path]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def output(process):
    return process.communicate(timeout=120)[0].strip()


def test_the_cache_follows_content_and_survives_damage(tmp_path, cache, monkeypatch):
    path = tmp_path / "a.yaml"
    path.write_text(spec("x + 1"))
    racers = [start(path) for _ in range(3)]
    assert sorted(map(output, racers)) == ["[4.] False", "[4.] False", "[4.] True"]
    [library] = cache.glob("*.so")
    library.write_bytes(library.read_bytes()[:1000])
    assert output(start(path)) == "[4.] True"

    first, before = opmill.load(path), path.stat()
    path.write_text(spec("x + 2"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert [pack.trial(np.float32(3)) for pack in (first, opmill.load(path))] == [4, 5]

    monkeypatch.setenv("CC", "cc -DANOTHER")
    assert output(start(path)) == "[5.] True"


def test_a_killed_build_leaves_the_cache_sound(tmp_path, cache):
    path = tmp_path / "a.yaml"
    path.write_text(spec("x * 2"))
    killed = start(path, start_new_session=True)
    while killed.poll() is None and not list(cache.glob("*.work*/pack.c")):
        time.sleep(0.005)
    os.killpg(killed.pid, signal.SIGKILL)
    assert output(killed) == ""
    assert output(start(path)) == "[6.] True"
    assert not list(cache.glob("*.work*"))


def test_errors_name_their_cause(tmp_path, cache, monkeypatch):
    path = tmp_path / "a.yaml"
    with pytest.raises(FileNotFoundError, match=r"a\.yaml' does not exist"):
        opmill.load(path)
    path.write_text(spec("sigmod(x)"))
    with pytest.raises(ValueError, match=r"a\.yaml:7:10: error: .* did you mean 'sigmoid'"):
        opmill.load(path)
    path.write_text(spec("x"))
    with pytest.raises(ValueError, match="unknown target 'avx3'"):
        opmill.load(path, targets=["avx3"])
    monkeypatch.setenv("OPMILL_CACHE", str(path))
    with pytest.raises(RuntimeError, match="set OPMILL_CACHE"):
        opmill.load(path)
    monkeypatch.setenv("CC", "no-such-compiler")
    with pytest.raises(RuntimeError, match="CC is 'no-such-compiler'"):
        opmill.load(path)
