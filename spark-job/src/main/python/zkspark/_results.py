"""The results that several jobs share."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._errors import translating_errors

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession
    from typing_extensions import Self

    from ._jar import Java
    from ._values import Location


@dataclass(frozen=True)
class JobStats:
    """What a job did. `task_seconds` has `read`, `compute` and `write`, summed over its tasks."""

    curve: str
    device: str
    rows: int
    executors_used: int
    gpus_used: int
    task_seconds: dict[str, float]


def stats_of(result: Java) -> JobStats:
    stats = result.stats()
    times = {"read": stats.readTime(), "compute": stats.computeTime(), "write": stats.writeTime()}
    return JobStats(
        curve=stats.curve().toString(),
        device=stats.device().name().lower(),
        rows=stats.rows(),
        executors_used=stats.executorsUsed(),
        gpus_used=stats.gpusUsed(),
        task_seconds={part: time.toNanos() / 1e9 for part, time in times.items()},
    )


@dataclass(frozen=True)
class Result:
    """Plain values, which outlive the session. Equality and printing leave `stats` out."""

    stats: JobStats = field(kw_only=True, repr=False, compare=False)


@dataclass(frozen=True)
class KeyedResult(Result):
    """A job by key has written the answers for so many `keys`."""

    out: Location
    keys: int


class Resource:
    """Holds memory on the executors until it is closed, or its `with` block ends."""

    def __init__(self, java: Java, **shown: object) -> None:
        self._java = java
        self._shown = shown
        self._closed = False

    def close(self) -> None:
        """Frees the memory. Closing again does nothing."""
        self._closed = True
        with translating_errors():
            self._java.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        fields = [f"{name}={value!r}" for name, value in self._shown.items()]
        return f"<{' '.join([type(self).__name__, *fields])}{' closed' if self._closed else ''}>"


def opened(resource: Resource) -> Java:
    """The Java object of a resource, unless that has been closed."""
    if resource._closed:
        raise ValueError(f"the {type(resource).__name__} has been closed")
    return resource._java


class FrameResult(Resource):
    """A finished result of so many `rows`, which the executors keep until it is closed."""

    def __init__(self, spark: SparkSession, java: Java) -> None:
        from pyspark.sql import DataFrame

        self._df = DataFrame(java.dataFrame(), spark)
        self.rows: int = java.rows()
        self.stats = stats_of(java)
        super().__init__(java, rows=self.rows, columns=self._df.columns)

    @property
    def df(self) -> DataFrame:
        """The rows. Finish with them before closing: afterwards, each action repeats the job."""
        opened(self)
        return self._df

    def scalars(self) -> list[int]:
        """Collects the column `scalar` on the driver, in the order of the rows."""
        return [int.from_bytes(row[0], "big") for row in self.df.select("scalar").collect()]

    def points(self) -> list[bytes]:
        """Collects the column `point`, which is uncompressed, in the order of the rows."""
        return [bytes(row[0]) for row in self.df.select("point").collect()]


def keyed_result(
    spark: SparkSession, java: Java, out: Location | None
) -> FrameResult | KeyedResult:
    """The result of a job by key: its rows, or with `out` the number of keys that it wrote."""
    if out is None:
        return FrameResult(spark, java)
    return KeyedResult(out, java.keys(), stats=stats_of(java))
