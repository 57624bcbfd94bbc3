"""Turns what a caller gives as a table into the API's Table."""

from __future__ import annotations

import operator
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, SupportsIndex, TypeAlias, Union

from ._jar import Java
from ._job import CurveOptions, Job
from ._results import FrameResult
from ._values import Check, Location, PointEncoding, ScalarEncoding, uri, wrong_type

if TYPE_CHECKING:
    from pyspark.sql import DataFrame

Table: TypeAlias = Union["DataFrame", FrameResult, Location]
Values: TypeAlias = Sequence[int] | Sequence[bytes] | Sequence[str]

_CATALOG = "table:"


class TableOptions(CurveOptions, total=False):
    """How to read tables of points and scalars."""

    check: Check | None
    reduce_scalars: bool
    point_column: str | None
    scalar_column: str | None
    index_column: str | None
    point_encoding: PointEncoding | None
    scalar_encoding: ScalarEncoding | None


def table(job: Job, keyword: str, source: object) -> Java:
    """A DataFrame, an open result, a path, or `table:NAME`, with the job's options for tables."""
    from pyspark.sql import DataFrame

    if isinstance(source, FrameResult):
        source = source.df
    if isinstance(source, DataFrame):
        found = job.api.Table.of(source._jdf)
    elif isinstance(source, str) and source.startswith(_CATALOG):
        found = job.api.Table.named(source.removeprefix(_CATALOG))
    elif isinstance(source, str | os.PathLike):
        found = job.api.Table.parquet(uri(keyword, source))
    else:
        raise wrong_type(keyword, "a Spark DataFrame, a path or 'table:NAME'", source)

    options = "point_column", "scalar_column", "point_encoding", "scalar_encoding"
    found = job.configure(found, *options, prefix="with_")
    if "index_column" in job and job["index_column"].lower() == "none":
        return found.withoutIndex()
    return job.configure(found, "index_column", prefix="with_")


def table_or_values(job: Job, keyword: str, source: object, column: str) -> Java:
    """As `table`, but a list serves too, as the column `point` or `scalar`."""
    if not isinstance(source, list | tuple | range):
        return table(job, keyword, source)

    if column == "scalar" and all(isinstance(value, SupportsIndex) for value in source):
        # No numeric type of Spark's holds 255 bits.
        digits = _indexed(job, "scalar string", [str(operator.index(value)) for value in source])
        return digits.withScalarEncoding(job.convert("scalar_encoding", "decimal"))
    for python_type, spark_type in ((bytes, bytearray), "binary"), (str, "string"):
        if all(isinstance(value, python_type) for value in source):
            found = _indexed(job, f"{column} {spark_type}", source)
            return job.configure(found, f"{column}_encoding", prefix="with_")
    integers = "all int, " if column == "scalar" else ""
    raise TypeError(f"the {column}s in {keyword} must be {integers}all bytes or all str")


def _indexed(job: Job, column: str, values: Sequence[object]) -> Java:
    rows = job.driver.spark.createDataFrame(list(enumerate(values)), f"index long, {column}")
    return job.api.Table.of(rows._jdf)
