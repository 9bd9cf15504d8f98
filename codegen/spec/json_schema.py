"""The JSON Schema of a spec file, for editors."""

from typing import Any

from .schema import SpecKeys


def json_schema() -> dict[str, Any]:
    op = SpecKeys.model_json_schema(ref_template="#/definitions/{model}")
    definitions = op.pop("$defs") | {"SpecKeys": op}
    one = {"$ref": "#/definitions/SpecKeys"}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "opmill spec",
        "description": "One op, or a list of ops.",
        "anyOf": [one, {"type": "array", "items": one}],
        "definitions": definitions,
    }
