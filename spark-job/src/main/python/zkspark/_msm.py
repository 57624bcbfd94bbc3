"""Multi-scalar multiplications, and tables to try them on."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, overload

from ._jar import Java
from ._job import Job, Jobs, OutputOptions, WriteOptions
from ._results import FrameResult, KeyedResult, Resource, Result, keyed_result, opened, stats_of
from ._tables import Table, TableOptions, Values, table, table_or_values
from ._values import Group, Location

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class MsmResult(Result):
    """One point, in its curve's default encoding. `hex` is `0x` and the `compressed` bytes."""

    hex: str
    compressed: bytes = field(repr=False)
    uncompressed: bytes = field(repr=False)


class CachedBases(Resource):
    """So many checked points (`size`), which any number of MSMs can take as `points`."""

    def __init__(self, java: Java) -> None:
        self.size: int = java.size()
        self.group: str = java.group().name().lower()
        self.curve: str = java.curve().toString()
        self.stats = stats_of(java)
        super().__init__(java, size=self.size, group=self.group, curve=self.curve)


class MsmOptions(TableOptions, OutputOptions, total=False):
    """The options of `msm`."""

    points: Table | Values | CachedBases | None
    scalars: Table | Values | None
    prefix: bool
    scalars_from: int | None
    base_groups: int | None
    window_groups: int | None
    window_bits: int | None


class MsmJobs(Jobs):
    """The MSMs of ZkSpark."""

    def generate(
        self,
        *,
        group: Group,
        rows: int,
        out: Location,
        seed: int = 0,
        **options: Unpack[WriteOptions],
    ) -> MsmResult:
        """Writes a table of points and scalars that follow from `seed`, and returns its MSM."""
        with self._job(options, WriteOptions) as job:
            shape = job.convert("group", group), job.convert("rows", rows)
            arguments = *shape, job.convert("seed", seed), job.output(out)
            return _sum(job.run(job.zk(), "generate", *arguments))

    @overload
    def msm(
        self, input: Table | None = None, *, group: Group, **options: Unpack[MsmOptions]
    ) -> MsmResult: ...

    @overload
    def msm(
        self, input: Table | None = None, *, group: Group, by: str, **options: Unpack[MsmOptions]
    ) -> FrameResult: ...

    @overload
    def msm(
        self,
        input: Table | None = None,
        *,
        group: Group,
        by: str,
        out: Location,
        **options: Unpack[MsmOptions],
    ) -> KeyedResult: ...

    def msm(
        self,
        input: Table | None = None,
        *,
        group: Group,
        by: str | None = None,
        out: Location | None = None,
        **options: Unpack[MsmOptions],
    ) -> MsmResult | FrameResult | KeyedResult:
        """The sum of scalar times point: over `input`, or over `points` and `scalars` by position.

        With `by` there is a sum for each value of that column, in a DataFrame or in the table
        `out`. The other options are those of the command `msm`.
        """
        with self._job(options, MsmOptions) as job:
            if by is None and out is not None:
                raise ValueError("out needs by; one sum is returned, and not written")
            tables = _tables(job, input, options.get("points"), options.get("scalars"))
            arguments = *tables, *job.outputs(out=out), _settings(job, group)
            if by is None:
                return _sum(job.run(job.zk(), "msm", *arguments))
            result = job.run(job.zk(), "msmBy", job.convert("by", by), *arguments)
            return keyed_result(job.driver.spark, result, out)

    def cache_bases(
        self, points: Table | Values, *, group: Group, **options: Unpack[TableOptions]
    ) -> CachedBases:
        """Reads and checks points once, and keeps them on the executors and their GPUs."""
        with self._job(options, TableOptions) as job:
            source = table_or_values(job, "points", points, "point")
            return CachedBases(job.run(job.zk(), "cacheBases", source, _settings(job, group)))


def _tables(job: Job, terms: object, points: object, scalars: object) -> list[Java]:
    if terms is not None and points is None and scalars is None:
        return [table(job, "input", terms)]
    if terms is not None or points is None or scalars is None:
        raise ValueError("give either one table, or both points and scalars")
    if isinstance(points, CachedBases):
        bases = opened(points)
    else:
        bases = table_or_values(job, "points", points, "point")
    return [bases, table_or_values(job, "scalars", scalars, "scalar")]


def _settings(job: Job, group: Group) -> Java:
    builder = job.api.MsmOptions.builder(job.convert("group", group))
    job.configure(builder, "check", "reduce_scalars", "prefix", "scalars_from")
    return job.configure(builder, "base_groups", "window_groups", "window_bits").build()


def _sum(result: Java) -> MsmResult:
    return MsmResult(
        result.hex(),
        bytes(result.compressed()),
        bytes(result.uncompressed()),
        stats=stats_of(result),
    )
