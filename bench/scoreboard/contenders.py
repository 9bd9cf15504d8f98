"""How each contender turns a form into something to time."""

import ast
import ctypes
import importlib
import sys
import timeit
from collections.abc import Callable
from importlib import metadata
from pathlib import Path
from typing import Any

import numpy as np

from .arrays import Array, Arrays, numpy_dtype
from .case import Form


class Runner:
    """A form, bound to a case's arrays."""

    def __init__(self, form: Form, names: dict[str, Any]) -> None:
        self.names = names
        self.code = form.code
        exec(form.setup, names)
        self.time: Callable[[int], float] = timeit.Timer(form.code, globals=names).timeit

    def run(self) -> Any:
        *body, last = ast.parse(self.code).body
        if not isinstance(last, ast.Expr):
            exec(self.code, self.names)
            return None
        exec(compile(ast.Module(body, []), "<form>", "exec"), self.names)
        return eval(compile(ast.Expression(last.value), "<form>", "eval"), self.names)


class Contender:
    """One whose forms are Python, on NumPy arrays."""

    title = "NumPy"
    package = "numpy"
    caveat = ""

    def __init__(self, target: str | None, threads: int) -> None:
        self.version = metadata.version(self.package)
        self.names: dict[str, Any] = {"np": np, "rng": np.random.Generator(np.random.SFC64(0))}
        self.load(target, threads)

    def load(self, target: str | None, threads: int) -> None:
        pass

    def operands(self, named: dict[str, Any]) -> dict[str, Any]:
        return named

    def bind(self, form: Form, arrays: Arrays) -> Runner:
        return Runner(
            form, self.names | self.operands(arrays.named_in(f"{form.setup} {form.code}"))
        )

    def as_array(self, result: Any) -> Array:
        return np.asarray(result)


class Opmill(Contender):
    title = "opmill"

    def load(self, target: str | None, threads: int) -> None:
        import opmill

        self.version = opmill.__version__
        self.target = opmill.target()
        self.names |= {"opmill": opmill, "rng": opmill.Rng(0)}

    def lacks(self, form: Form) -> str | None:
        """The op, or the op's method, that a form calls and this build does not have."""
        call = form.code.partition("(")[0]
        try:
            eval(call, self.names)
        except AttributeError:
            return call.removeprefix("opmill.")
        return None


class SciPy(Contender):
    title = "SciPy"
    package = "scipy"

    def load(self, target: str | None, threads: int) -> None:
        self.names["special"] = importlib.import_module("scipy.special")
        self.names["distance"] = importlib.import_module("scipy.spatial.distance")
        self.names["blas"] = importlib.import_module("scipy.linalg.blas")


class PyTorch(Contender):
    title = "PyTorch"
    package = "torch"

    def load(self, target: str | None, threads: int) -> None:
        import torch

        torch.set_num_threads(threads)
        self.torch = torch
        self.names |= {"torch": torch, "F": torch.nn.functional, "aten": torch.ops.aten}
        self.names["nn"] = torch._C._nn  # the same kernels as F, with out=

    def _tensor(self, array: Array) -> Any:
        if array.dtype.name == "bfloat16":
            return self.torch.from_numpy(array.view(np.int16)).view(self.torch.bfloat16)
        return self.torch.from_numpy(array)

    def operands(self, named: dict[str, Any]) -> dict[str, Any]:
        return {k: self._tensor(x) if isinstance(x, np.ndarray) else x for k, x in named.items()}

    def as_array(self, result: Any) -> Array:
        if getattr(result, "dtype", None) == self.torch.bfloat16:
            return np.asarray(result.view(self.torch.int16)).view(numpy_dtype("bf16"))
        return np.asarray(result)


class NumExpr(Contender):
    """A form is an expression for z, compiled beforehand."""

    title = package = "numexpr"

    def load(self, target: str | None, threads: int) -> None:
        self.compiler = importlib.import_module("numexpr.necompiler")

    def bind(self, form: Form, arrays: Arrays) -> Runner:
        names = self.names | arrays.named_in(f"{form.setup} {form.code} z")
        exec(form.setup, names)
        used, uses_vml = self.compiler.getExprNames(form.code, {"truediv": True})
        for name in used:  # a Python float would make the whole expression f64
            names[name] = np.asarray(names[name], getattr(names[name], "dtype", arrays.dtype))
        signature = [(name, self.compiler.getType(names[name])) for name in used]
        names["kernel"] = self.compiler.NumExpr(form.code, signature, truediv=True)
        call = f"kernel({', '.join(used)}, out=z, casting='unsafe', ex_uses_vml={uses_vml})"
        return Runner(Form(call), names)


class OnnxRuntime(Contender):
    """A form is a graph's body in ONNX's text syntax, run through IOBinding."""

    title = "ONNX Runtime"
    package = "onnxruntime"

    def load(self, target: str | None, threads: int) -> None:
        import onnx
        import onnxruntime

        self.onnx, self.runtime = onnx, onnxruntime
        self.options = onnxruntime.SessionOptions()
        self.options.intra_op_num_threads = threads
        self.options.log_severity_level = 4
        # Its idle threads would otherwise spin through the next contender's turn.
        self.options.add_session_config_entry("session.force_spinning_stop", "1")
        if target == "avx2":
            self.caveat = "cannot be held to AVX2"

    def bind(self, form: Form, arrays: Arrays) -> Runner:
        helper, z = self.onnx.helper, arrays["z"]
        opset = 21 if "Random" in form.code else 23  # the runtime has no later samplers
        model = self.onnx.parser.parse_model(
            f'<ir_version: 10, opset_import: ["": {opset}, "com.microsoft": 1]>'
            f"form () => () {{ {form.code.replace(';', ' ')} }}"
        )
        made = {name for node in model.graph.node for name in node.output}
        used = {name for node in model.graph.node for name in node.input if name} - made
        bound = {name: arrays[name] for name in used if isinstance(arrays[name], np.ndarray)}
        for name in used - set(bound):
            constant = np.asarray(arrays[name], arrays.dtype)
            model.graph.initializer.append(self.onnx.numpy_helper.from_array(constant, name))
        types = {k: helper.np_dtype_to_tensor_dtype(x.dtype) for k, x in (bound | {"z": z}).items()}
        for name, array in (bound | {"z": z}).items():
            listed = model.graph.output if name == "z" else model.graph.input
            listed.append(helper.make_tensor_value_info(name, types[name], array.shape))
        session = self.runtime.InferenceSession(
            model.SerializeToString(), self.options, providers=["CPUExecutionProvider"]
        )
        binding = session.io_binding()
        for name, array in (bound | {"z": z}).items():
            attach = binding.bind_output if name == "z" else binding.bind_input
            attach(name, "cpu", 0, types[name], array.shape, array.ctypes.data)
        names = {"run": session.run_with_iobinding, "binding": binding}
        return Runner(Form("run(binding)"), names)


class NumKong(Contender):
    title = "NumKong"
    package = "numkong"

    def load(self, target: str | None, threads: int) -> None:
        import numkong

        self.names["nk"] = numkong
        if target == "avx2":
            for name, present in numkong.get_capabilities().items():
                if present and name not in ("serial", "haswell", "alder", "sierra"):
                    numkong.disable_capability(name)


class Mkl(Contender):
    """VML in its high-accuracy mode, and VSL's Philox. X is the address of x, and so on."""

    title = "MKL"
    package = "mkl"

    _HIGH_ACCURACY = 0x2 | 0x100 | 0x140000  # VML_HA, VML_ERRMODE_IGNORE, VML_FTZDAZ_OFF
    _PHILOX = 16 << 20  # VSL_BRNG_PHILOX4X32X10

    def load(self, target: str | None, threads: int) -> None:
        found = sorted(Path(sys.prefix, "lib").glob("libmkl_rt.so*"))
        if not found:
            raise ImportError("no libmkl_rt")
        mkl = ctypes.CDLL(str(found[-1]))
        mkl.vmlSetMode(self._HIGH_ACCURACY)
        stream = ctypes.c_void_p()
        mkl.vslNewStream(ctypes.byref(stream), self._PHILOX, 0)
        self.names |= {"mkl": mkl, "stream": stream, "f32": ctypes.c_float, "f64": ctypes.c_double}

    def operands(self, named: dict[str, Any]) -> dict[str, Any]:
        arrays = {k: x for k, x in named.items() if isinstance(x, np.ndarray)}
        return named | {k.upper(): ctypes.c_void_p(x.ctypes.data) for k, x in arrays.items()}


PEERS: dict[str, type[Contender]] = {
    "numpy": Contender,
    "scipy": SciPy,
    "torch": PyTorch,
    "numexpr": NumExpr,
    "onnx": OnnxRuntime,
    "numkong": NumKong,
    "mkl": Mkl,
}


def load_peers(target: str | None, threads: int) -> tuple[dict[str, Contender], list[str]]:
    """Those that are installed, and the titles of the rest."""
    loaded, missing = {}, []
    for key, kind in PEERS.items():
        try:
            loaded[key] = kind(target, threads)
        except ImportError:
            missing.append(kind.title)
    return loaded, missing
