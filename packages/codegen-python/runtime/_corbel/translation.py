"""From Python's names to the schema's, wherever Pulumi's runtime does not do it."""

import collections.abc
import functools
import importlib
import inspect
import typing
from typing import Any

import pulumi
from pulumi import _types

if typing.TYPE_CHECKING:
    from typing import Annotated as ChosenBy
    from typing import Union as OneOf
else:

    class OneOf:
        """A union that Pulumi's runtime, which fails on a list or dict in one, takes for Any."""

        def __class_getitem__(cls, members):
            return typing.Annotated[Any, members if isinstance(members, tuple) else (members,)]

    class ChosenBy:
        """`ChosenBy[OneOf[A, B], key, {tag: A, ...}]` is that union, told apart by one property."""

        def __class_getitem__(cls, parts):
            union, key, classes = parts
            return typing.Annotated[Any, union, _Tags(key, classes)]


class _Tags:
    def __init__(self, key: str, classes: dict) -> None:
        self.key = key
        self.classes = classes


def to_wire(value: Any, *hints: Any) -> Any:
    """Gives the objects in a value their schema's keys and defaults. Outputs stay where they are."""
    if isinstance(value, pulumi.Output):
        return value.apply(lambda known: to_wire(known, *hints))
    if inspect.isawaitable(value):
        return to_wire(pulumi.Output.from_input(value), *hints)
    if _types.is_input_type(type(value)):
        return _object_to_wire(type(value), vars(value))
    if isinstance(value, collections.abc.Mapping):
        # An output type is a dict whose properties may hide the methods of dict.
        items = dict.items(value) if isinstance(value, dict) else value.items()
        return _mapping_to_wire(dict(items), _choices(hints))
    if isinstance(value, collections.abc.Sequence) and not isinstance(value, (str, bytes)):
        elements = _elements(_choices(hints), collections.abc.Sequence)
        return [to_wire(item, *elements) for item in value]
    return value


def _mapping_to_wire(given: dict, choices: list) -> Any:
    """Finds the class that a dict stands for: by its tag, or else by its shape."""
    misfits = {cls: _misfit(cls, given) for cls in choices if _types.is_input_type(cls)}
    least = min(misfits.values(), default=None)
    best = [cls for cls in misfits if misfits[cls] == least]

    is_unknown_member = False
    for tags in (choice for choice in choices if isinstance(choice, _Tags)):
        spellings = [name for cls in misfits for name, (key, _) in _fields(cls).items() if key == tags.key]
        name = next((name for name in spellings if name in given), tags.key)
        tag = given.get(name)
        if len(best) > 1 and (isinstance(tag, pulumi.Output) or inspect.isawaitable(tag)):
            later = pulumi.Output.from_input(tag)
            return later.apply(lambda known: _mapping_to_wire({**given, name: known}, choices))
        if isinstance(tag, (str, int, float)):
            if tags.classes.get(tag) in misfits:
                return _dict_to_wire(tags.classes[tag], given)
            is_unknown_member = len(best) > 1

    elements = _elements(choices, collections.abc.Mapping)
    if least is None or ((elements or Any in choices) and any(least)):
        return {key: to_wire(item, *elements) for key, item in given.items()}
    contradicts_all = len(misfits) > 1 and least[0] > 0
    return _dict_to_wire(best[0], given, presets=not (is_unknown_member or contradicts_all))


def _dict_to_wire(cls: type, given: dict, presets: bool = True) -> dict:
    """Either spelling of a key will do, and unknown keys go as they are.

    Without `presets`, the class lends only its keys, and not its defaults or constants.
    """
    fields = _fields(cls)
    known = {name: given.pop(name, given.pop(key, None)) for name, (key, _) in fields.items()}
    return {**given, **_object_to_wire(cls, vars(cls(**known)) if presets else known)}


def _object_to_wire(cls: type, values: dict) -> dict:
    return {
        key: to_wire(values[name], hint)
        for name, (key, hint) in _fields(cls).items()
        if values.get(name) is not None
    }


@functools.cache
def _fields(cls: type) -> dict:
    """The schema's key and the type of each property, by its Python name."""
    fields = {}
    scope = {"Output": pulumi.Output, "T": Any}
    for name, key in _types.input_type_py_to_pulumi_names(cls).items():
        hints = typing.get_type_hints(getattr(cls, name).fget, localns=scope, include_extras=True)
        fields[name] = (key, hints.get("return", Any))
    return fields


def _choices(hints: Any) -> list:
    """The alternatives that some annotations allow, with unions opened."""
    choices = []
    for hint in hints:
        origin = typing.get_origin(hint)
        if origin is typing.Union:
            choices += _choices(typing.get_args(hint))
        elif origin is typing.Annotated:
            choices += _choices(hint.__metadata__)
        elif isinstance(hint, tuple):
            choices += _choices(hint)
        elif isinstance(hint, str):
            choices += _find_foreign(hint)
        else:
            choices.append(hint)
    return choices


def _find_foreign(name: str) -> list:
    """A class of a package whose schema was not at hand, which may have no such class."""
    module, _, member = name.partition(":")
    try:
        return [getattr(importlib.import_module(module), member)]
    except (ImportError, AttributeError):
        return []


def _elements(choices: list, container: Any) -> list:
    return [typing.get_args(c)[-1] for c in choices if typing.get_origin(c) is container]


def _misfit(cls: type, given: dict) -> tuple:
    """How many constants a dict contradicts, keys it adds, and required properties it lacks."""
    wrong, unknown, missing = 0, len(given), 0
    parameters = inspect.signature(cls).parameters
    for name, (key, hint) in _fields(cls).items():
        value = given.get(name, given.get(key))
        unknown -= name in given or key in given
        missing += value is None and parameters[name].default is inspect.Parameter.empty
        if isinstance(value, (str, int)):
            literals = [c for c in _choices([hint]) if typing.get_origin(c) is typing.Literal]
            wrong += any(value not in typing.get_args(literal) for literal in literals)
    return wrong, unknown, missing
