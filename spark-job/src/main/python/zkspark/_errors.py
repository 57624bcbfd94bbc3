"""This package's exceptions, and their translation from Java's."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ._advice import in_keywords

if TYPE_CHECKING:
    from ._jar import Java


class ZkSparkError(Exception):
    """A job failed. Unless a subclass says why, `__cause__` has the JVM's stack trace."""


class InvalidInputError(ZkSparkError):
    """A table or file cannot be used. The message names the place, and never shows a scalar."""


class VerificationError(InvalidInputError):
    """A proof, witness, ceremony or blob is well formed, but fails a check."""


class InvalidOutputError(ZkSparkError):
    """The output exists already, or overlaps an input. Nothing has been written."""


class UnusableClusterError(ZkSparkError):
    """The session cannot run the job: it lacks the jar or a GPU, or its settings cannot work."""


class WrongResultError(ZkSparkError):
    """A job checked its own FFT and found it wrong, through a faulty machine or a bug."""


_REFUSALS: dict[str, type[Exception]] = {
    "dev.zkspark.api.InvalidInputException": InvalidInputError,
    "dev.zkspark.api.VerificationException": VerificationError,
    "dev.zkspark.api.InvalidOutputException": InvalidOutputError,
    "dev.zkspark.api.UnusableClusterException": UnusableClusterError,
    "dev.zkspark.api.WrongResultException": WrongResultError,
    "java.lang.IllegalArgumentException": ValueError,
}


@contextmanager
def translating_errors() -> Iterator[None]:
    """Turns the JVM's exceptions into ours, but for Spark's own about the caller's DataFrame."""
    from py4j.protocol import Py4JJavaError  # type: ignore[import-untyped]
    from pyspark.errors import IllegalArgumentException

    try:
        yield
    except Py4JJavaError as error:
        refusal = _refusal(error.java_exception)
        if refusal:
            raise refusal from None
        raise ZkSparkError(_first_cause(error.java_exception)) from error
    except IllegalArgumentException as error:
        # PySpark has raised this one in place of Py4J's.
        original = error.__context__
        if isinstance(original, Py4JJavaError) and (refusal := _refusal(original.java_exception)):
            raise refusal from None
        raise


def _refusal(failure: Java) -> Exception | None:
    kind = _REFUSALS.get(failure.getClass().getName())
    if kind is None:
        return None
    # The API's message names Java's methods. That of its own cause names the commands' options.
    cause = failure.getCause()
    is_reworded = cause is not None and cause.getClass().getName().startswith("dev.zkspark.")
    return kind(in_keywords(str((cause if is_reworded else failure).getMessage())))


def _first_cause(failure: Java) -> str:
    """Spark wraps a task's exception in one whose message holds whole stack traces."""
    while (cause := failure.getCause()) is not None:
        failure = cause
    return str(failure.toString()).splitlines()[0]
