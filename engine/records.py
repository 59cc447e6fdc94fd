"""Dataclasses to JSON and back, so that a new field needs no code to save or check it."""

import dataclasses
import json
from functools import cache
from typing import Any, TypeVar

import msgspec

Record = TypeVar("Record")


def plain(value: Any) -> Any:
    """`value` as lists, dicts and scalars, without the fields that hold their defaults."""
    kind: type = type(value)
    if dataclasses.is_dataclass(value):
        defaults = _defaults(kind)
        return {name: plain(item) for name, default in defaults if (item := getattr(value, name)) != default}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value


def checked(data: Any, kind: type[Record]) -> Record:
    """The inverse of `plain`. Raises a ValueError that names the first field of the wrong type."""
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from error


def to_json(data: Any) -> bytes:
    # A lone surrogate has no UTF-8 form, and the escape that stands in for it is also JSON's own.
    compact = json.dumps(data, ensure_ascii=False).encode("utf-8", "backslashreplace")
    try:
        return msgspec.json.format(compact) + b"\n"  # The standard library indents ten times slower.
    except msgspec.DecodeError:  # It refuses that escape, and the file matters more than its looks.
        return compact


@cache
def _defaults(kind: type) -> list[tuple[str, Any]]:
    return [
        (
            field.name,
            field.default if field.default_factory is dataclasses.MISSING else field.default_factory(),
        )
        for field in dataclasses.fields(kind)
    ]
