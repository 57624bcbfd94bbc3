"""The tests run on the installed wheel, with one session of the PySpark beside it."""

import os
import subprocess
import sys
from pathlib import Path

import pyspark
import pytest
from pyspark.sql import SparkSession

import samples
import zkspark

# Sessions start faster, and stay on loopback.
_DEFAULTS = """
spark.master local[2]
spark.ui.enabled false
spark.ui.showConsoleProgress false
spark.sql.shuffle.partitions 2
spark.log.level ERROR
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
"""


@pytest.fixture(scope="session", autouse=True)
def _environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conf")
    (folder / "spark-defaults.conf").write_text(_DEFAULTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(Path(pyspark.__file__).parent))
        patch.setenv("SPARK_CONF_DIR", str(folder))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        patch.chdir(tmp_path_factory.mktemp("driver"))
        yield


@pytest.fixture(scope="session")
def spark():
    with SparkSession.builder.config("spark.jars", zkspark.jar()).getOrCreate() as session:
        yield session


@pytest.fixture(scope="session")
def zk(spark):
    return zkspark.ZkSpark(spark, device="cpu")


@pytest.fixture(scope="session")
def setup_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("setup") / "trusted_setup.txt"
    path.write_text(samples.trusted_setup())
    return path


@pytest.fixture
def run_script(tmp_path):
    """Runs code in a new process in tmp_path, under Python or else spark-submit, for its output."""

    def run(code, *submit_options):
        script = tmp_path / "script.py"
        script.write_text(code)
        submit = Path(os.environ["SPARK_HOME"], "bin/spark-submit")
        command = [submit, *submit_options] if submit_options else [sys.executable]
        done = subprocess.run([*command, script], cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
