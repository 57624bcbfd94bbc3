"""All cell proofs of polynomials of any size."""

from __future__ import annotations

from typing import TYPE_CHECKING, overload

from ._job import Jobs, OutputOptions
from ._results import FrameResult, KeyedResult, keyed_result
from ._tables import Table, TableOptions, Values, table, table_or_values
from ._values import Location

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Fk20Options(TableOptions, OutputOptions, total=False):
    """The options of `fk20`."""

    root: int | None


class Fk20Jobs(Jobs):
    """The FK20 proofs of ZkSpark."""

    @overload
    def fk20(
        self,
        input: Table,
        *,
        powers: Table | Values,
        by: str,
        cell_size: int,
        **options: Unpack[Fk20Options],
    ) -> FrameResult: ...

    @overload
    def fk20(
        self,
        input: Table,
        *,
        powers: Table | Values,
        by: str,
        cell_size: int,
        out: Location,
        **options: Unpack[Fk20Options],
    ) -> KeyedResult: ...

    def fk20(
        self,
        input: Table,
        *,
        powers: Table | Values,
        by: str,
        cell_size: int,
        out: Location | None = None,
        **options: Unpack[Fk20Options],
    ) -> FrameResult | KeyedResult:
        """Proves every cell of one polynomial for each value of the column `by`.

        `input` has the coefficients, and `powers` the powers of tau in G1. The proofs go to a
        DataFrame or the table `out`. The other options are those of the command `fk20`.
        """
        with self._job(options, Fk20Options) as job:
            builder = job.api.Fk20Options.cellSize(job.convert("cell_size", cell_size))
            result = job.run(
                job.zk().proofs(),
                "fk20",
                job.convert("by", by),
                table_or_values(job, "powers", powers, "point"),
                table(job, "input", input),
                *job.outputs(out=out),
                job.configure(builder, "root", "check", "reduce_scalars").build(),
            )
            return keyed_result(job.driver.spark, result, out)
