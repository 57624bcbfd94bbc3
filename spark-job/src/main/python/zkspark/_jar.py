"""Finds the jar, and checks that a session runs it."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import UnusableClusterError
from ._version import __version__

if TYPE_CHECKING:
    from pyspark.sql import SparkSession

Java: TypeAlias = Any
"""An object, class or package in the driver's JVM. Py4J has no types for them."""

_HOW_TO_ADD = (
    'start the session with .config("spark.jars", zkspark.jar()), or give that file to --jars. '
    "Spark takes jars only as its JVM starts, so restart this Python process or notebook kernel"
)


def jar() -> str:
    """The path of the jar that this package carries, for `spark.jars` or `--jars`."""
    path = Path(__file__).absolute().with_name("zkspark.jar")
    if not path.is_file():
        raise FileNotFoundError(f"{path} is no file; the jar is there once pip installs the wheel")
    return str(path)


def jvm_with_jar(spark: SparkSession) -> Java:
    """The session's JVM, if this release's jar is in it."""
    from py4j.java_gateway import JavaClass  # type: ignore[import-untyped]
    from pyspark.sql import SparkSession

    if any(kind.__module__.startswith("pyspark.sql.connect.") for kind in type(spark).__mro__):
        raise UnusableClusterError(
            "this session is Spark Connect, but jobs need the driver's JVM; "
            "start a classic one, with .master(...) in place of .remote(...)"
        )
    if not isinstance(spark, SparkSession):
        raise TypeError(f"spark must be a SparkSession, not {type(spark).__name__}")

    jvm: Java = spark._jvm
    # Py4J takes any name that is no class for a package.
    if not isinstance(jvm.dev.zkspark.api.ZkSpark, JavaClass):
        raise UnusableClusterError(f"zkspark's jar is not on this session; {_HOW_TO_ADD}")
    release = jvm.dev.zkspark.python.Release
    version = release.version() if isinstance(release, JavaClass) else "an earlier release"
    if version != __version__:
        raise UnusableClusterError(
            f"this package is {__version__}, but the session's jar is {version}; {_HOW_TO_ADD}"
        )
    return jvm
