"""Checks the value of each keyword, and converts it to what the Java API takes."""

from __future__ import annotations

import operator
import os
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Literal, SupportsIndex, TypeAlias

if TYPE_CHECKING:
    from ._jar import Java

Location: TypeAlias = str | os.PathLike[str]
Group: TypeAlias = Literal["g1", "g2"]
Device: TypeAlias = Literal["auto", "gpu", "cpu"]
Check: TypeAlias = Literal["subgroup", "curve"]
Order: TypeAlias = Literal["natural", "bit-reversed"]
PointEncoding: TypeAlias = Literal["zcash", "gnark", "eip2537", "montgomery", "le", "arkworks"]
ScalarEncoding: TypeAlias = Literal["be", "le", "montgomery", "decimal"]

Converter: TypeAlias = Callable[["Java", str, object], "Java"]
"""Takes the package dev.zkspark.api, a keyword and its value."""


def wrong_type(keyword: str, expected: str, value: object) -> TypeError:
    """Names the value's type alone, since the value may be a secret."""
    return TypeError(f"{keyword} must be {expected}, not {type(value).__name__}")


def text(keyword: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(keyword, "a str", value)
    return value


def one_of(keyword: str, value: object, *names: str) -> str:
    """The name that the value spells, in any letter case and with either `-` or `_`."""
    spelt = text(keyword, value).lower().replace("_", "-")
    for name in names:
        if name.replace("_", "-") == spelt:
            return name
    raise ValueError(f"{keyword} must be one of {', '.join(names)}, not {value!r}")


def uri(keyword: str, value: object) -> str:
    """A string is a Hadoop URI already. A path object is local, whatever Hadoop's default is."""
    if isinstance(value, os.PathLike):
        return f"file:{Path(value).absolute()}"
    if not isinstance(value, str):
        raise wrong_type(keyword, "a str or a path", value)
    return value


def _whole(keyword: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(keyword, "an int", value)
    return operator.index(value)


def _integer(bits: int) -> Converter:
    def convert(_: Java, keyword: str, value: object) -> int:
        number = _whole(keyword, value)
        if not -(2 ** (bits - 1)) <= number < 2 ** (bits - 1):
            raise ValueError(f"{keyword} must fit in a signed integer of {bits} bits")
        return number

    return convert


def _big_integer(_: Java, keyword: str, value: object) -> Decimal:
    """Py4J carries decimals of any size, and the JVM's side of a call makes them integers."""
    return Decimal(_whole(keyword, value))


def _switch(_: Java, keyword: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_type(keyword, "True or False", value)
    return value


def _name(_: Java, keyword: str, value: object) -> str:
    return text(keyword, value)


def _location(_: Java, keyword: str, value: object) -> str:
    return uri(keyword, value)


def _bytes(_: Java, keyword: str, value: object) -> bytes:
    if isinstance(value, bytes | bytearray):
        return bytes(value)
    if not isinstance(value, str):
        raise wrong_type(keyword, "bytes or their hex", value)
    try:
        return bytes.fromhex(value.lower().removeprefix("0x"))
    except ValueError:
        raise ValueError(f"{keyword} takes bytes in hexadecimal, two digits each") from None


def _size(api: Java, keyword: str, value: object) -> Java:
    if isinstance(value, str):
        size = re.fullmatch(r"(\d+)([kmg])b?", value.lower())
        if size is None:
            raise ValueError(f"{keyword} needs a unit, as in '512m' or '4g', but is {value!r}")
        value = int(size[1]) * {"k": 2**10, "m": 2**20, "g": 2**30}[size[2]]
    return _integer(64)(api, keyword, value)


def _curve(api: Java, keyword: str, value: object) -> Java:
    return api.Curve.named(text(keyword, value))


def _device(api: Java, keyword: str, value: object) -> Java:
    name = one_of(keyword, value, "auto", "gpu", "cpu")
    return None if name == "auto" else api.Device.valueOf(name.upper())


def enum(java_type: str, *names: str) -> Converter:
    """Converts one of the names to the constant of an enum of the API."""
    spelt_out = {"be": "big-endian", "le": "little-endian"}

    def convert(api: Java, keyword: str, value: object) -> Java:
        name = one_of(keyword, value, *names)
        return getattr(api, java_type).valueOf(spelt_out.get(name, name).upper().replace("-", "_"))

    return convert


CONVERTERS: Mapping[str, Converter] = {
    "base_groups": _integer(32),
    "beacon": _bytes,
    "blob_column": _name,
    "by": _name,
    "cell_size": _integer(32),
    "check": enum("PointCheck", "subgroup", "curve"),
    "compressed": _switch,
    "coset": _big_integer,
    "count": _integer(64),
    "curve": _curve,
    "device": _device,
    "expected_proofs": _integer(64),
    "from_cells": _switch,
    "gpu_memory": _size,
    "group": enum("Group", "g1", "g2"),
    "index_column": _name,
    "input_order": enum("Order", "natural", "bit-reversed"),
    "inverse": _switch,
    "iterations_exp": _integer(32),
    "mark_rejects": _switch,
    "max_iterations_exp": _integer(32),
    "name": _name,
    "offset": _integer(64),
    "output_order": enum("Order", "natural", "bit-reversed"),
    "overwrite": _switch,
    "partitions": _integer(32),
    "point_column": _name,
    "point_encoding": enum(
        "PointEncoding", "zcash", "gnark", "eip2537", "montgomery", "le", "arkworks"
    ),
    "power": _integer(32),
    "prefix": _switch,
    "ptau": _location,
    "r1cs": _location,
    "reduce_scalars": _switch,
    "resume": _switch,
    "root": _integer(32),
    "rows": _integer(64),
    "scalar_column": _name,
    "scalar_encoding": enum("ScalarEncoding", "be", "le", "montgomery", "decimal"),
    "scalars_from": _integer(64),
    "scratch": _location,
    "seed": _integer(64),
    "size": _integer(64),
    "verify": _switch,
    "window_bits": _integer(32),
    "window_groups": _integer(32),
}
