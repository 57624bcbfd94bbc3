"""Runs calls in the driver's JVM, shows their messages, and cancels them on Ctrl-C."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from ._advice import in_keywords
from ._errors import UnusableClusterError
from ._jar import Java, jvm_with_jar

if TYPE_CHECKING:
    from pyspark.sql import SparkSession


class Driver:
    """One session's JVM, and where its jobs' messages and progress go."""

    def __init__(
        self,
        spark: SparkSession,
        messages: Callable[[str], object],
        progress: Callable[[str, float], object] | None,
    ) -> None:
        self.spark = spark
        self._jvm = jvm_with_jar(spark)
        self.api: Java = self._jvm.dev.zkspark.api
        self._messages = messages
        self._progress = progress
        self._inbox = self._jvm.dev.zkspark.python.Inbox()
        self._instances: dict[tuple[Java, int | None], Java] = {}
        self._calls = self._jvm.dev.zkspark.python.Call

    def instance(self, device: Java, gpu_memory: int | None) -> Java:
        """Java's ZkSpark with these settings. It is kept, as it says some things only once."""
        if (device, gpu_memory) not in self._instances:
            builder = self.api.ZkSpark.builder(self.spark._jsparkSession)
            builder.messages(self._inbox.messages())
            if self._progress is not None:
                builder.progress(self._inbox.progress())
            if device is not None:
                builder.device(device)
            if gpu_memory is not None:
                builder.gpuMemory(gpu_memory)
            self._instances.setdefault((device, gpu_memory), self.run(builder, "build"))
        return self._instances[device, gpu_memory]

    def array(self, element_type: Java, elements: list[Java]) -> Java:
        """A Java array, which Py4J does not make of a list."""
        gateway: Java = self.spark.sparkContext._gateway
        array = gateway.new_array(element_type, len(elements))
        array[:] = elements
        return array

    def run(self, target: Java, method: str, *arguments: object) -> Java:
        """Calls a method that may take long. If anything interrupts the wait, it is cancelled."""
        if self.spark.sparkContext._jsc is None:
            raise UnusableClusterError("the session has been stopped")
        call = self._calls.start(self._inbox, target, method, list(arguments))
        # PySpark's handler of Ctrl-C calls the JVM, which fails on a thread that is waiting for it.
        with ThreadPoolExecutor(max_workers=2) as waiters:
            try:
                while notice := waiters.submit(_next_notice, call).result():
                    self._show(*notice)
            except BaseException:
                waiters.submit(call.cancel).result()
                raise
        return call.result()

    def _show(self, text: str, share: float | None) -> None:
        if share is None:
            self._messages(in_keywords(text))
        elif self._progress is not None:
            self._progress(text, share)


def _next_notice(call: Java) -> tuple[str, float | None] | None:
    notice = call.nextNotice()
    return None if notice is None else (notice.text(), notice.share())
