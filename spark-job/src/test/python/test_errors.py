import re
import zipfile

import pytest
from py4j.protocol import Py4JJavaError
from pyspark.errors import PythonException
from pyspark.sql.functions import udf

import zkspark
from reference import G1, R
from zkspark._advice import in_keywords

G = G1.compressed(1)


def test_each_exception_of_the_api_has_its_error():
    with zipfile.ZipFile(zkspark.jar()) as jar:
        names = re.findall(
            r"^dev/zkspark/api/(\w+)Exception\.class", "\n".join(jar.namelist()), re.M
        )
    translated = {kind.__name__ for kind in zkspark._errors._REFUSALS.values()}
    assert {f"{name}Error" for name in names} == translated - {"ValueError"} | {"ZkSparkError"}


def test_bad_input_is_named_with_advice_in_keywords(zk):
    with pytest.raises(zkspark.InvalidInputError) as raised:
        zk.msm(points=[G, G], scalars=[1, R], group="g1")
    assert re.match(r"the DataFrame of scalars, index 1, .*reduce_scalars=True", str(raised.value))
    assert raised.value.__suppress_context__


def test_an_output_is_not_replaced_unasked(zk, tmp_path):
    out = tmp_path / "my--size"
    out.write_text("mine")
    with pytest.raises(zkspark.InvalidOutputError, match=r"my--size exists; use overwrite=True to"):
        zk.fft([1], out=out)
    assert out.read_text() == "mine"


def test_a_demand_for_a_gpu_is_met_or_refused(zk):
    try:
        device = zk.msm(points=[G], scalars=[1], group="g1", device="gpu").stats.device
    except zkspark.UnusableClusterError as refusal:
        device = re.search(r'device="(\w+)" runs without one', str(refusal))[1]
    assert device == zk.msm(points=[G], scalars=[1], group="g1", device="auto").stats.device


def test_a_fault_in_the_dataframe_keeps_its_own_message(zk, spark):
    rows = spark.range(1).withColumnRenamed("id", "index")
    with pytest.raises((PythonException, zkspark.ZkSparkError), match="ZeroDivisionError"):
        zk.fft(rows.withColumn("scalar", udf(lambda i: 1 // i, "long")("index")))


def test_any_other_failure_keeps_its_stack_trace(zk, spark):
    rows = spark.sql(
        "SELECT id AS index, java_method('java.net.URI', 'create', ':') AS scalar FROM range(1)"
    )
    with pytest.raises(zkspark.ZkSparkError, match=r"^java.net.URISyntaxException: .*$") as raised:
        zk.fft(rows)
    assert isinstance(raised.value.__cause__, Py4JJavaError)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda zk: zk.fft("t", cosett=7), TypeError, "'cosett'; did you mean coset?"),
        (lambda zk: zk.kzg_setup("t", x=1), TypeError, "the options are device, gpu_memory"),
        (lambda zk: zk.fft({1}), TypeError, "input must be a Spark DataFrame, a path or"),
        (lambda zk: zk.fft([1, b""]), TypeError, "must be all int, all bytes or all str"),
        (lambda zk: zk.fft([1], group="g1"), TypeError, "the points in input must be all bytes"),
        (lambda zk: zk.fft("t", out=3), TypeError, "out must be a str or a path, not int"),
        (lambda zk: zk.fft("t", inverse="no"), TypeError, "inverse must be True or False"),
        (lambda zk: zk.fft("t", size=4.0), TypeError, "size must be an int, not float"),
        (lambda zk: zk.fft("t", root=2**31), ValueError, "root must fit in a signed integer"),
        (lambda zk: zk.fft("t", size=3), ValueError, "the size must be a power of two, not 3"),
        (lambda zk: zk.fft("t", coset=R), ValueError, "below the group order r"),
        (lambda zk: zk.fft("t", group="g3"), ValueError, "group must be one of g1, g2, not 'g3'"),
        (lambda zk: zk.fft("t", curve="p256"), ValueError, "bls12-381 or bn254, but was 'p256'"),
        (lambda zk: zk.fft("t", gpu_memory="4"), ValueError, "gpu_memory needs a unit"),
        (lambda zk: zk.fft("t", overwrite=True), ValueError, "overwrite needs out"),
        (lambda zk: zk.fft(""), ValueError, "path is empty"),
        (lambda zk: zk.fft([1], size=2**29, curve="bn254"), ValueError, "size=536870912 is too"),
        (lambda zk: zk.fft("absent"), zkspark.InvalidInputError, "absent"),
        (lambda zk: zk.fft("table:absent"), zkspark.InvalidInputError, "table:absent"),
        (lambda zk: zk.msm(points="t", group="g1"), ValueError, "both points and scalars"),
        (lambda zk: zk.msm("t", group="g1", out="o"), ValueError, "out needs by"),
        (lambda zk: zk.msm("t", group="g1", prefix=True), ValueError, "and scalars_from need"),
        (lambda zk: zk.kzg("t", setup="s"), ValueError, "give emit, verify or both"),
        (lambda zk: zk.kzg("t", setup="s", emit=[]), ValueError, "must be at least 1"),
        (lambda zk: zk.kzg("t", setup="s", emit="x"), ValueError, "emit must be one of blob,"),
        (lambda zk: zk.kzg("t", setup="s", emit="blob", rejects="r"), ValueError, "needs out"),
        (lambda zk: zk.export("zkey", "t", out="o"), ValueError, "one of raw, hex, not 'zkey'"),
        (lambda zk: zk.ceremony.verify("zkey", "k"), ValueError, "takes r1cs and ptau"),
        (lambda zk: zk.ceremony.contribute("ptau", "p", out="o", beacon=b"1"), ValueError, "go to"),
        (lambda zk: zk.groth16.prove(zkey="k"), ValueError, "either witness or witnesses"),
    ],
)
def test_wrong_usage(zk, call, error, message):
    with pytest.raises(error, match=re.escape(message)):
        call(zk)


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("--check curve skips this test", 'check="curve" skips this test'),
        ("check --group and --point-encoding", "check `group` and `point_encoding`"),
        ("--size 8 pads it; --prefix pairs them", "size=8 pads it; prefix=True pairs them"),
        ("--by point would give", 'by="point" would give'),
        ("raise --executor-memory, or", "raise spark.executor.memory, or"),
        ("cached with check(CURVE), so", 'cached with check="curve", so'),
        ("/a --by b, column 'c --size d': use --by", "/a --by b, column 'c --size d': use `by`"),
        ("the job's key 'a --b' isn't; --size 4", "the job's key 'a --b' isn't; size=4"),
    ],
)
def test_advice(message, expected):
    assert in_keywords(message) == expected
