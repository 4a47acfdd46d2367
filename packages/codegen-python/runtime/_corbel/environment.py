"""Defaults from environment variables. One that is empty, or does not parse, counts as unset."""

import json
import math
import os
import re
from typing import Any, Callable, Optional


def get_env(*names: str) -> Optional[str]:
    return _first_parsed(str, names)


def get_env_bool(*names: str) -> Optional[bool]:
    return _first_parsed(_boolean, names)


def get_env_int(*names: str) -> Optional[int]:
    return _first_parsed(_integer, names)


def get_env_float(*names: str) -> Optional[float]:
    return _first_parsed(_number, names)


def get_env_list(item_type: str, *names: str) -> Optional[list]:
    parse = dict(string=str, boolean=_boolean, integer=_integer, number=_number)[item_type]
    return _first_parsed(lambda text: _list(text, parse), names)


def _first_parsed(parse: Callable[[str], Any], names: tuple) -> Any:
    values = (parse(text) for text in map(os.environ.get, names) if text)
    return next((value for value in values if value is not None), None)


def _boolean(text: str) -> Optional[bool]:
    if text.strip() in ("1", "t", "T", "true", "TRUE", "True"):
        return True
    return False if text.strip() in ("0", "f", "F", "false", "FALSE", "False") else None


def _number(text: str) -> Optional[float]:
    try:
        number = float(int(text, 0) if re.match(r"\s*0[xob]", text, re.IGNORECASE) else text)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def _integer(text: str) -> Optional[int]:
    number = _number(text)
    if number is None or not number.is_integer():
        return None
    # Pulumi sends numbers as doubles, so a long ID would lose its last digits.
    is_rounded = re.fullmatch(r"\s*[+-]?[\d_]+\s*", text) and int(text) != number
    return None if is_rounded else int(number)


def _list(text: str, parse: Any) -> Optional[list]:
    """A JSON array, or else items between semicolons."""
    try:
        array = json.loads(text)
    except ValueError:
        array = None
    if isinstance(array, list):
        items = [_json_item(item, parse) for item in array]
    else:
        items = [parse(item) for item in text.split(";")]
    return None if None in items else items


def _json_item(item: Any, parse: Any) -> Any:
    value = parse(str(item))
    # To Python, True is 1.
    return value if value == item and isinstance(value, bool) == isinstance(item, bool) else None
