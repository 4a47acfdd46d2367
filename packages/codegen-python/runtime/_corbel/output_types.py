"""What output types need beyond Pulumi's own decorators."""

import functools
import sys
import typing
from typing import Any

import pulumi

if typing.TYPE_CHECKING:
    from builtins import property as dict_property
    from typing import Annotated as Tagged
else:

    class dict_property(property):
        """A property called `keys`, `values` or `items`, which hides that method of dict.

        Programs expect the property. `Output.all`, `Output.json_dumps`, `copy` and `pprint` call
        the method on every dict, and only the caller tells the two apart.
        """

        def __set_name__(self, owner, name):
            self.method = getattr(dict, name)

        def __get__(self, instance, owner=None):
            caller = sys._getframe(1)
            module = caller.f_globals.get("__name__")
            walks_dicts = module in ("copy", "pprint", "json.encoder", "pulumi.runtime._json") or (
                module == "pulumi.output" and caller.f_code.co_name == "from_input"
            )
            if walks_dicts and instance is not None:
                return self.method.__get__(instance)
            return super().__get__(instance, owner)

    class Tagged:
        """`Tagged[Union[A, B], key, {tag: A, ...}]` is that union, told apart by one property."""

        def __class_getitem__(cls, parts):
            union, key, classes = parts
            members = []
            for member in typing.get_args(union):
                tags = tuple(tag for tag in classes if classes[tag] is member)
                members.append(_variant(member, key, tags) if tags else member)
            return typing.Union[tuple(members)]


def _accept_schema_keys(member: Any) -> None:
    """A union's value can also be read as a dict with the schema's keys, as `rule["portRange"]`."""
    names = {
        getattr(field.fget, "_pulumi_name", name): name
        for name, field in vars(member).items()
        if isinstance(field, property)
    }

    def lookup(method: Any) -> Any:
        return lambda self, key, *rest: method(self, names.get(key, key), *rest)

    for method in ("__getitem__", "__contains__", "get"):
        if method not in vars(member):
            setattr(member, method, lookup(getattr(dict, method)))


@functools.cache
def _variant(member: Any, key: str, tags: tuple) -> type:
    """Stands for a member of a union, so that Pulumi's runtime picks it by its tag alone.

    The runtime takes a dict for a class if it is an instance, or else if it has just that class's
    properties. That fails for members of one shape, and for a property that a newer provider adds.
    """

    _accept_schema_keys(member)

    class ByTag(type):
        def __instancecheck__(cls, value: Any) -> bool:
            return isinstance(value, dict) and dict.get(value, key) in tags

    def never_sent(self: Any) -> int:
        """A required property that no value has, so that the shape never decides."""
        raise AssertionError

    def construct(cls: type, /, __never_sent: Any, **values: Any) -> Any:
        return member(**values)

    guard = property(pulumi.getter(name=" ")(never_sent))
    return ByTag(member.__name__, (member,), {"__never_sent": guard, "__new__": construct})
