"""ONNX's ops, from their schemas and its shape inference."""

from typing import Any

import onnx

from .row import PROBE_SHAPE, row

VERSION = onnx.__version__
_ANY_NUMBER = 2**31 - 1
_PLAIN_VALUES = {"INT": onnx.TensorProto.FLOAT, "FLOAT": 1.0, "STRING": "LEFT"}


def _keeps_shape(schema: Any) -> bool | None:
    """None if the schema does not say how to call the op, or what shape comes out."""
    required = {name: each.type.name for name, each in schema.attributes.items() if each.required}
    if not set(required.values()) <= set(_PLAIN_VALUES):
        return None
    names = [f"x{k}" for k in range(schema.min_input)]
    outputs = [f"z{k}" for k in range(schema.min_output)]
    values = {name: _PLAIN_VALUES[kind] for name, kind in required.items()}
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node(schema.name, names, outputs, domain=schema.domain, **values)],
        "probe",
        [onnx.helper.make_tensor_value_info(x, onnx.TensorProto.FLOAT, PROBE_SHAPE) for x in names],
        [],
    )
    opset = onnx.helper.make_opsetid(schema.domain, schema.since_version)
    model = onnx.helper.make_model(graph, opset_imports=[opset])
    try:
        results = onnx.shape_inference.infer_shapes(model, strict_mode=True).graph.value_info
    except onnx.shape_inference.InferenceError:
        return False
    if not results or not results[0].type.tensor_type.HasField("shape"):
        return None
    return [each.dim_value for each in results[0].type.tensor_type.shape.dim] == PROBE_SHAPE


def _describe(schema: Any) -> dict[str, Any]:
    words = {*schema.attributes, *(each.name for each in schema.inputs)}
    most = None if schema.max_input == _ANY_NUMBER else schema.max_input
    if "keepdims" in schema.attributes and "split" not in words:
        return row(1, 1, "reduction", random=False)
    random = "seed" in schema.attributes
    same_shape = "along_axis" if {"axis", "axes"} & words else "elementwise"
    kind = {True: same_shape, False: "other", None: None}[None if random else _keeps_shape(schema)]
    return row(schema.min_input, most, kind, random=random)


def describe_all() -> dict[str, dict[str, Any]]:
    """Each op that any opset has had, as it last was."""
    schemas = sorted(onnx.defs.get_all_schemas_with_history(), key=lambda it: it.since_version)
    return {name: _describe(each) for name, each in {it.name: it for it in schemas}.items()}
