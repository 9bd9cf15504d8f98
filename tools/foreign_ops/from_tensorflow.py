"""TensorFlow's raw ops, from their definitions and from running those that keep a shape."""

from typing import Any

import numpy as np
import tensorflow as tf
from tensorflow.python.framework import op_def_registry

from .row import PROBE_SHAPE, row

VERSION = tf.__version__
_PROBE_TYPES = (tf.float32, tf.int32, tf.bool)


def _input_type(definition: Any, argument: Any) -> Any:
    if argument.type:
        allowed = [argument.type]
    elif argument.type_attr:
        [attribute] = (each for each in definition.attr if each.name == argument.type_attr)
        allowed = attribute.allowed_values.list.type or [tf.float32.as_datatype_enum]
    else:
        allowed = []
    return next((each for each in _PROBE_TYPES if each.as_datatype_enum in allowed), None)


def _call(definition: Any, values: Any) -> Any:
    """The first result, with every input holding `values`."""
    inputs = {}
    for argument in definition.input_arg:
        tensor = tf.cast(values, _input_type(definition, argument))
        inputs[argument.name] = [tensor, tensor] if argument.number_attr else tensor
    return tf.nest.flatten(getattr(tf.raw_ops, definition.name)(**inputs))[0]


def _probed_kind(definition: Any) -> str | None:
    arguments = definition.input_arg
    if definition.is_stateful or not arguments or not definition.output_arg:
        return "other"
    if any(each.is_ref or _input_type(definition, each) is None for each in arguments):
        return None
    values = np.random.default_rng(0).uniform(0.1, 0.9, PROBE_SHAPE)
    try:
        # Shapes are checked in a graph, as a kernel may abort on inputs that make no sense to it.
        with tf.Graph().as_default():
            shape = _call(definition, tf.compat.v1.placeholder(tf.float64, PROBE_SHAPE)).shape
    except ValueError:
        return "other"
    except (TypeError, NotImplementedError):  # it needs an attribute, or is withdrawn
        return None
    if shape.rank is None:
        return None
    if shape.as_list() != PROBE_SHAPE:
        return "other"
    moved = values.copy()
    moved.flat[0] /= 2
    try:
        before, after = (_call(definition, each).numpy().ravel()[1:] for each in (values, moved))
    except tf.errors.OpError:
        return None
    return "elementwise" if before.tobytes() == after.tobytes() else "along_axis"


def _describe(definition: Any) -> dict[str, Any]:
    attributes = {each.name for each in definition.attr}
    names = [each.name for each in definition.input_arg]
    reduces = "keep_dims" in attributes or "output_type" in attributes
    if reduces and len(names) == 2 and names[1] in ("reduction_indices", "dimension"):
        return row(1, 1, "reduction", random=False)
    random = "seed" in (*attributes, *names)
    listed = any(each.number_attr or each.type_list_attr for each in definition.input_arg)
    kind = None if random else _probed_kind(definition)
    return row(len(names), None if listed else len(names), kind, random=random)


def describe_all() -> dict[str, dict[str, Any]]:
    definitions = filter(None, map(op_def_registry.get, dir(tf.raw_ops)))
    return {each.name: _describe(each) for each in definitions}
