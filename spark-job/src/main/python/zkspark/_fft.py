"""FFTs over scalars and points."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, overload

from ._jar import Java
from ._job import Job, Jobs, OutputOptions
from ._results import FrameResult, KeyedResult, Result, keyed_result, stats_of
from ._tables import Table, TableOptions, Values, table_or_values
from ._values import Group, Location, Order

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class FftResult(Result):
    """An FFT has written `size` rows, which are more than it read if it padded them."""

    out: Location
    size: int


class FftOptions(TableOptions, OutputOptions, total=False):
    """The options of `fft`."""

    group: Group | None
    inverse: bool
    root: int | None
    coset: int | None
    input_order: Order | None
    output_order: Order | None
    size: int | None
    verify: bool
    partitions: int | None


class FftJobs(Jobs):
    """The FFTs of ZkSpark."""

    @overload
    def fft(
        self, input: Table | Values, *, by: str | None = None, **options: Unpack[FftOptions]
    ) -> FrameResult: ...

    @overload
    def fft(
        self, input: Table | Values, *, out: Location, **options: Unpack[FftOptions]
    ) -> FftResult: ...

    @overload
    def fft(
        self, input: Table, *, by: str, out: Location, **options: Unpack[FftOptions]
    ) -> KeyedResult: ...

    def fft(
        self,
        input: Table | Values,
        *,
        by: str | None = None,
        out: Location | None = None,
        **options: Unpack[FftOptions],
    ) -> FrameResult | FftResult | KeyedResult:
        """Transforms scalars, or with `group` points, into a DataFrame or the table `out`.

        With `by` there is an FFT for each value of that column. The other options are those of the
        command `fft`.
        """
        with self._job(options, FftOptions) as job:
            source = table_or_values(job, "input", input, "point" if "group" in job else "scalar")
            arguments = source, *job.outputs(out=out), _settings(job)
            if by is not None:
                result = job.run(job.zk(), "fftBy", job.convert("by", by), *arguments)
                return keyed_result(job.driver.spark, result, out)
            result = job.run(job.zk(), "fft", *arguments)
            if out is None:
                return FrameResult(job.driver.spark, result)
            return FftResult(out, result.size(), stats=stats_of(result))


def _settings(job: Job) -> Java:
    start = job.api.FftOptions
    builder = start.overPoints(job["group"]) if "group" in job else start.overScalars()
    if "coset" in job:
        job.run(builder, "coset", job["coset"])
    job.configure(builder, "inverse", "root", "input_order", "output_order", "size")
    return job.configure(builder, "verify", "partitions", "check", "reduce_scalars").build()
