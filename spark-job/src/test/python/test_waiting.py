"""What happens while a job runs: messages, progress, job groups and Ctrl-C."""

import os
import signal
import threading

import pytest

import zkspark

ENDLESS = 2**30


def test_messages_reach_the_standard_error_of_python(zk, tmp_path, capsys):
    zk.ceremony.new(curve="bn254", power=1, out=tmp_path / "0")
    zk.ceremony.contribute("ptau", tmp_path / "0", out=tmp_path / "1", name="x" * 65)
    assert "zkspark: the name is too long for its record" in capsys.readouterr().err


def test_jobs_join_the_group_of_the_caller(zk, spark, tmp_path):
    context = spark.sparkContext
    context.setJobGroup("mine", "a test")
    try:
        zk.generate(group="g1", rows=1, out=tmp_path / "out")
    finally:
        context.setLocalProperty("spark.jobGroup.id", None)
    context._jsc.sc().listenerBus().waitUntilEmpty()
    assert context.statusTracker().getJobIdsForGroup("mine")


@pytest.mark.parametrize("in_notebook", [False, True])
def test_ctrl_c_cancels_the_job_and_leaves_nothing(spark, tmp_path, in_notebook):
    seen = []

    def progress(work, share):
        if not seen:
            threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        seen.append((work, 0 <= share < 1, threading.current_thread()))

    zk = zkspark.ZkSpark(spark, device="cpu", progress=progress)
    # A notebook puts Python's own handler in place of PySpark's, which cancels every job.
    pysparks = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, signal.default_int_handler if in_notebook else pysparks)
    try:
        with pytest.raises(KeyboardInterrupt):
            zk.generate(group="g2", rows=ENDLESS, out=tmp_path / "out")
    finally:
        signal.signal(signal.SIGINT, pysparks)

    assert set(seen) == {("generate", True, threading.main_thread())}
    assert list(tmp_path.iterdir()) == []
    spark.sparkContext._jsc.sc().listenerBus().waitUntilEmpty()
    assert list(spark.sparkContext.statusTracker().getActiveJobsIds()) == []
    with zk.fft([1, 2]) as result:
        assert result.scalars()[0] == 3
