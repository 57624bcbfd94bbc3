"""Commitments, proofs and cells of Ethereum's blobs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias, overload

from ._jar import Java
from ._job import DeviceOptions, Job, Jobs, OutputOptions
from ._results import FrameResult, Resource, Result, opened, stats_of
from ._tables import Table, table
from ._values import Location, enum, text, uri, wrong_type

if TYPE_CHECKING:
    from typing_extensions import Unpack

Columns: TypeAlias = str | Iterable[str]

_COLUMN = enum(
    "KzgColumn",
    *("blob", "commitment", "versioned_hash", "blob_proof", "proof", "cells", "cell_proofs"),
)


@dataclass(frozen=True)
class KzgResult(Result):
    """The good `rows`, and the `rejected` ones.

    `unchecked` counts good rows whose blob comes from just 64 cells, and has no commitment.
    """

    out: Location | None
    rows: int
    rejected: int
    unchecked: int


class KzgSetup(Resource):
    """A trusted setup that has passed its checks, which any number of jobs can take as `setup`."""


class KzgOptions(DeviceOptions, OutputOptions, total=False):
    """The options of `kzg`."""

    verify: Columns | None
    from_cells: bool
    column: Mapping[str, str] | None
    blob_column: str | None
    rejects: Location | None


class KzgJobs(Jobs):
    """The jobs of ZkSpark over blobs."""

    def kzg_setup(self, setup: Location, **options: Unpack[DeviceOptions]) -> KzgSetup:
        """Reads and checks a trusted setup once, and lets the executors keep its tables."""
        with self._job(options, DeviceOptions) as job:
            return _read_setup(job, setup)

    @overload
    def kzg(
        self,
        input: Table,
        *,
        setup: Location | KzgSetup,
        emit: Columns,
        mark_rejects: bool = False,
        **options: Unpack[KzgOptions],
    ) -> FrameResult: ...

    @overload
    def kzg(
        self,
        input: Table,
        *,
        setup: Location | KzgSetup,
        mark_rejects: Literal[True],
        **options: Unpack[KzgOptions],
    ) -> FrameResult: ...

    @overload
    def kzg(
        self, input: Table, *, setup: Location | KzgSetup, **options: Unpack[KzgOptions]
    ) -> KzgResult: ...

    @overload
    def kzg(
        self,
        input: Table,
        *,
        setup: Location | KzgSetup,
        out: Location,
        emit: Columns | None = None,
        **options: Unpack[KzgOptions],
    ) -> KzgResult: ...

    def kzg(
        self,
        input: Table,
        *,
        setup: Location | KzgSetup,
        emit: Columns | None = None,
        out: Location | None = None,
        mark_rejects: bool = False,
        **options: Unpack[KzgOptions],
    ) -> FrameResult | KzgResult:
        """Computes the columns in `emit`, and checks the stored ones in `verify`.

        The rows go to the table `out`. Without it they are a DataFrame, unless the job only
        verifies. A bad row ends the job, or goes to the table `rejects`, or with `mark_rejects`
        stays in the DataFrame with a `reason`. `column` maps roles to other names. The other
        options are those of the command `kzg`.
        """
        with self._job(options, KzgOptions) as job, ExitStack() as cleanup:
            rejects = options.get("rejects")
            to_frame = out is None and (emit is not None or mark_rejects)
            if to_frame and rejects is not None:
                raise ValueError("rejects needs out; for a DataFrame, use mark_rejects=True")
            arguments = (
                table(job, "input", input),
                *job.outputs(out=out, rejects=rejects),
                _settings(job, emit, mark_rejects, options),
            )
            if not isinstance(setup, KzgSetup):
                setup = cleanup.enter_context(_read_setup(job, setup))
            method = "kzg" if to_frame or out is not None else "verify"
            result = job.run(job.zk().proofs(), method, opened(setup), *arguments)
            if to_frame:
                return FrameResult(job.driver.spark, result)
            stats = stats_of(result)
            return KzgResult(out, stats.rows, result.rejected(), result.unchecked(), stats=stats)


def _read_setup(job: Job, setup: Location) -> KzgSetup:
    return KzgSetup(job.run(job.zk().proofs(), "setup", uri("setup", setup)), path=setup)


def _settings(job: Job, emit: Columns | None, mark_rejects: bool, options: KzgOptions) -> Java:
    builder = None
    for keyword, names in {"emit": emit, "verify": options.get("verify")}.items():
        if names is not None:
            start = job.api.KzgOptions if builder is None else builder
            builder = getattr(start, keyword)(_columns(job, keyword, names))
    if builder is None:
        raise ValueError("give emit, verify or both")

    renamed = options.get("column") or {}
    if not isinstance(renamed, Mapping):
        raise wrong_type("column", "a dict from roles to names", renamed)
    for role, name in renamed.items():
        builder.column(text("a column's role", role), text("a column's name", name))
    builder.markRejects(job.convert("mark_rejects", mark_rejects))
    return job.configure(builder, "from_cells", "blob_column").build()


def _columns(job: Job, keyword: str, names: Columns) -> Java:
    if isinstance(names, str):
        names = [name.strip() for name in names.split(",")]
    elif not isinstance(names, Iterable):
        raise wrong_type(keyword, "a list of columns", names)
    return job.driver.array(job.api.KzgColumn, [_COLUMN(job.api, keyword, name) for name in names])
