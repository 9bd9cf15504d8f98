"""Checks a file's tree against the schema, and words each fault for the spec's author."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from ..errors import SpecError, SpecErrors, suggest
from .schema import MODELS, UNSPLIT, SpecKeys
from .yaml_tree import Item

_EXPECTED = {
    "string_type": "text",
    "bool_type": "true or false",
    "int_type": "a whole number",
    "float_type": "a number",
    "float_parsing": "a number",
    "list_type": "a list",
    "dict_type": "a mapping of keys to values",
    "model_type": "a mapping of keys to values",
}


def _unknown_key(path: list[str | int]) -> str:
    *parents, key = path
    if ":" in str(key):
        return f"unknown key '{key}'; put a space after the colon"
    if str(key).isdigit():
        return f"unknown key '{key}'; write a decimal with a point, not a comma"
    if key in ("ops", "specs") and not parents:
        return f"unknown key '{key}'; a file of several ops is just their list"
    owners = [MODELS[part] for part in parents if isinstance(part, str) and part in MODELS]
    return f"unknown key '{key}'{suggest(str(key), (owners or [SpecKeys])[-1].model_fields)}"


def _describe(root: Item, error: ErrorDetails) -> SpecError:
    path = [part for part in error["loc"] if part not in ("[key]", UNSPLIT)]
    item = root.at(*path)
    kind = error["type"]
    if kind == "missing":
        return SpecError(item.place, f"the key '{path[-1]}' is missing")
    if kind == "extra_forbidden":
        return SpecError(item.key_place or item.place, _unknown_key(path))
    place = item.key_place if item.key_place and "[key]" in error["loc"] else item.place
    if "[key]" in error["loc"] and isinstance(item.data, list):
        # A list of names stands for a mapping with those keys.
        place = item.at(item.data.index(path[-1])).place
    if kind == "value_error":
        return SpecError(place, str(error["ctx"]["error"]))
    key = next((f"'{part}'" for part in reversed(path) if isinstance(part, str)), "a spec")
    if item.data is None:
        return SpecError(item.key_place or place, f"{key} has no value")
    if kind == "model_type" and "extraArgs" in path:
        return SpecError(place, f"each of {key} must be a mapping, like {{name: a, default: 1}}")
    if kind in _EXPECTED:
        return SpecError(place, f"{key} must be {_EXPECTED[kind]}")
    return SpecError(place, f"{key}: {error['msg'][0].lower()}{error['msg'][1:]}")


def validate(root: Item) -> SpecKeys:
    try:
        return SpecKeys.model_validate(root.data)
    except ValidationError as invalid:
        # Unknown keys first, as a misspelt key also shows up as a missing one.
        errors = sorted(invalid.errors(), key=lambda error: error["type"] != "extra_forbidden")
        faults: list[SpecError] = []
        for error in errors:
            meant = f"did you mean '{error['loc'][-1]}'?" if error["type"] == "missing" else None
            if not (meant and any(meant in fault.message for fault in faults)):
                faults.append(_describe(root, error))
        raise SpecErrors(faults) from None
