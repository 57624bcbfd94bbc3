"""The object that has every job."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from ._ceremony import Ceremony, PrepareJobs
from ._driver import Driver
from ._fft import FftJobs
from ._fk20 import Fk20Jobs
from ._formats import FormatJobs
from ._groth16 import Groth16
from ._job import CurveOptions
from ._kzg import KzgJobs
from ._msm import MsmJobs
from ._values import Device

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


def _to_stderr(line: str) -> None:
    print(f"zkspark: {line}", file=sys.stderr, flush=True)


class ZkSpark(MsmJobs, FftJobs, Fk20Jobs, KzgJobs, FormatJobs, PrepareJobs):
    """Runs jobs on a session, which it never stops or changes. Threads may share it.

    A method has the name of its command, and takes that command's options with `_` for `-`. It
    returns when its work is done, and Ctrl-C cancels it.

    Args:
        spark: A session that has `zkspark.jar()` among its jars.
        curve: The default of each job's `curve`.
        device: The default of each job's `device`.
        gpu_memory: The default of each job's `gpu_memory`: bytes, or a size such as "4g".
        messages: Takes warnings, and a line of progress every ten seconds.
        progress: Takes the running work's name and the share of it that is done, each second, in
            place of those lines.
    """

    def __init__(
        self,
        spark: SparkSession,
        *,
        curve: str | None = None,
        device: Device = "auto",
        gpu_memory: int | str | None = None,
        messages: Callable[[str], object] = _to_stderr,
        progress: Callable[[str, float], object] | None = None,
    ) -> None:
        defaults = CurveOptions(curve=curve, device=device, gpu_memory=gpu_memory)
        super().__init__(Driver(spark, messages, progress), defaults)
        self.groth16 = Groth16(self._driver, defaults)
        self.ceremony = Ceremony(self._driver, defaults)
        # Bad settings are refused here, rather than by the first job.
        with self._job({}, CurveOptions) as job:
            job.zk()

    def __repr__(self) -> str:
        settings = (f" {name}={value!r}" for name, value in self._defaults.items() if value)
        return f"<ZkSpark master={self._driver.spark.sparkContext.master!r}{''.join(settings)}>"
