"""Other tools' files, to and from tables."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeAlias, get_args

from ._job import Jobs, OutputOptions, WriteOptions
from ._results import Result, stats_of
from ._tables import Table, TableOptions, Values, table_or_values
from ._values import CONVERTERS, Check, Group, Location, PointEncoding, ScalarEncoding, enum, uri

if TYPE_CHECKING:
    from typing_extensions import Unpack

ExportFormat: TypeAlias = Literal["raw", "hex"]
ImportFormat: TypeAlias = Literal[
    "trusted-setup",
    "ptau",
    "powersoftau",
    "zkey",
    "bellman",
    "wtns",
    "blobs",
    "sidecars",
    ExportFormat,
]


@dataclass(frozen=True)
class ImportResult(Result):
    """The `rows` in all, and those of each of the `tables` below `out`, unless that is the table.

    `header` is what the file says of itself, and `points` has its single points, in hex.
    """

    out: Location
    rows: int
    rejected: int
    tables: dict[str, int]
    header: dict[str, int | bool | str]
    points: dict[str, str] = field(repr=False)

    def table(self, name: str) -> Location:
        """The path of one of the `tables`, as another job's input."""
        if name not in self.tables:
            raise ValueError(f"there is no table {name!r} in {list(self.tables)}")
        return f"{self.out}/{name}" if isinstance(self.out, str) else Path(self.out, name)


@dataclass(frozen=True)
class ExportResult(Result):
    """An export has written a file of so many `bytes`."""

    out: Location
    bytes: int


class ImportOptions(WriteOptions, total=False):
    """The options of `import`."""

    check: Check | None
    group: Group | None
    point_encoding: PointEncoding | None
    scalar_encoding: ScalarEncoding | None
    compressed: bool
    reduce_scalars: bool
    offset: int | None
    count: int | None


class ExportOptions(TableOptions, OutputOptions, total=False):
    """The options of `export`."""

    group: Group | None
    to_encoding: PointEncoding | ScalarEncoding | None
    compressed: bool


class FormatJobs(Jobs):
    """The imports and exports of ZkSpark."""

    def import_(
        self,
        format: ImportFormat,
        path: Location,
        *,
        out: Location,
        rejects: Location | None = None,
        **options: Unpack[ImportOptions],
    ) -> ImportResult:
        """Checks a file, and writes its lists as tables, with the options of the command `import`.

        Bad files among blobs and sidecars go to the table `rejects`, if there is one.
        """
        with self._job(options, ImportOptions) as job:
            kind = enum("Format", *get_args(ImportFormat))(job.api, "format", format)
            builder = job.api.ImportOptions.builder(kind)
            job.configure(builder, "check", "group", "point_encoding", "scalar_encoding")
            job.configure(builder, "compressed", "reduce_scalars", "offset", "count")
            outputs = job.output(out), *([] if rejects is None else job.outputs(rejects=rejects))
            source = uri("path", path)
            result = job.run(job.zk().formats(), "importFrom", source, *outputs, builder.build())
            stats = stats_of(result)
            return ImportResult(
                out,
                stats.rows,
                result.rejected(),
                dict(result.tables()),
                dict(result.header()),
                dict(result.points()),
                stats=stats,
            )

    def export(
        self,
        format: ExportFormat,
        input: Table | Values,
        *,
        out: Location,
        **options: Unpack[ExportOptions],
    ) -> ExportResult:
        """Writes scalars, or with `group` points, as one file, as the command `export` does."""
        with self._job(options, ExportOptions) as job:
            column = "point" if "group" in job else "scalar"
            if column == "scalar" and ("point_column" in job or "point_encoding" in job):
                raise ValueError("point_column and point_encoding need group")
            kind = enum("Format", *get_args(ExportFormat))(job.api, "format", format)
            builder = job.api.ExportOptions.builder(kind)
            job.configure(builder, "check", "group", "compressed", "reduce_scalars")
            if "to_encoding" in job:
                convert = CONVERTERS[f"{column}_encoding"]
                encoding = convert(job.api, f"to_encoding for {column}s", options["to_encoding"])
                (builder.toPointEncoding if "group" in job else builder.toScalarEncoding)(encoding)
            source = table_or_values(job, "input", input, column)
            result = job.run(
                job.zk().formats(), "exportTo", source, job.output(out), builder.build()
            )
            return ExportResult(out, result.bytes(), stats=stats_of(result))
