"""Each way to start a session, in a process of its own."""

import importlib.metadata
import importlib.util
import socket
import zipfile

import pytest

import zkspark
from reference import G1

REFUSAL = """
import zkspark
from pyspark.sql import SparkSession

{}
try:
    zkspark.ZkSpark(spark)
except zkspark.UnusableClusterError as refusal:
    print(refusal)
"""


def test_runs_under_spark_submit_until_the_session_stops(run_script):
    code = f"""
import zkspark
from pyspark.sql import SparkSession

with SparkSession.builder.getOrCreate() as spark:
    zk = zkspark.ZkSpark(spark)
    terms = spark.sql("SELECT x'{G1.compressed(1).hex()}' AS point, 5 AS scalar")
    print(zk.msm(terms, group="g1").hex)
try:
    zk.msm(terms, group="g1")
except zkspark.UnusableClusterError as refusal:
    print(refusal)
"""
    printed = run_script(code, "--jars", zkspark.jar())
    assert f"0x{G1.compressed(5).hex()}\n" in printed
    assert "the session has been stopped\n" in printed


def test_says_that_the_jar_is_missing(run_script):
    start = "spark = SparkSession.builder.getOrCreate()"
    assert "jar is not on this session; start the" in run_script(REFUSAL.format(start))


def test_says_that_the_jar_is_another_version(run_script, tmp_path):
    with zipfile.ZipFile(tmp_path / "other.jar", "w") as other:
        other.writestr("dev/zkspark/python/release.properties", "version=9.9.9")
    jars = f"other.jar,{zkspark.jar()}"
    start = f"spark = SparkSession.builder.config('spark.jars', {jars!r}).getOrCreate()"
    expected = f"this package is {zkspark.__version__}, but the session's jar is 9.9.9"
    assert expected in run_script(REFUSAL.format(start))


@pytest.mark.skipif(not importlib.util.find_spec("grpc"), reason="Spark Connect needs grpcio")
def test_says_that_the_session_is_spark_connect(run_script):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start = f"""
server = SparkSession.builder.config("spark.connect.grpc.binding.address", "127.0.0.1")
server.config("spark.connect.grpc.binding.port", {port})
server.config("spark.plugins", "org.apache.spark.sql.connect.SparkConnectPlugin").getOrCreate()
spark = SparkSession.Builder().remote("sc://127.0.0.1:{port}").create()
"""
    assert "this session is Spark Connect" in run_script(REFUSAL.format(start))


def test_takes_only_a_session(spark):
    with pytest.raises(TypeError, match="must be a SparkSession, not SparkContext"):
        zkspark.ZkSpark(spark.sparkContext)


def test_finds_the_jar_without_pyspark(run_script):
    code = "import sys; sys.modules.update(pyspark=None, py4j=None)\n"
    assert run_script(code + "import zkspark; print(zkspark.jar())") == zkspark.jar() + "\n"


def test_the_wheel_is_typed_and_of_this_version():
    wheel = importlib.metadata.distribution("zkspark")
    assert wheel.version == zkspark.__version__.replace("-SNAPSHOT", ".dev0")
    assert "zkspark/py.typed" in map(str, wheel.files)
