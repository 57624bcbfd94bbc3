import pickle

import pytest

import zkspark
from reference import BN254, G1, G2, R

POINTS = [G1.compressed(log) for log in (1, 10, 100)]


@pytest.fixture(scope="module")
def terms(spark):
    rows = [("a", 0, POINTS[0], 2), ("a", 1, POINTS[1], 3), ("b", 0, POINTS[2], -1)]
    return spark.createDataFrame(rows, "poly string, index long, point binary, scalar long")


def test_a_sum_is_plain_values(zk, terms):
    result = zk.msm(terms, group="g1")
    assert result.compressed == G1.compressed(2 + 30 - 100)
    assert result.uncompressed == G1.uncompressed(2 + 30 - 100)
    assert type(result.compressed) is bytes
    assert repr(result) == f"MsmResult(hex='0x{G1.compressed(-68).hex()}')"
    assert pickle.loads(pickle.dumps(result)) == result
    stats = result.stats
    assert (stats.curve, stats.device, stats.rows) == ("bls12-381", "cpu", 3)
    assert (stats.executors_used, stats.gpus_used) == (1, 0)
    assert sorted(stats.task_seconds) == ["compute", "read", "write"]


def test_every_kind_of_table_pairs_with_every_other(zk, spark, tmp_path):
    rows = [(0, POINTS[0], 4), (1, POINTS[1], 5), (2, POINTS[2], 6)]
    frame = spark.createDataFrame(rows, "index long, point binary, scalar long")
    path = tmp_path / "a table [1] 100%"
    frame.write.parquet(str(path))
    frame.createOrReplaceTempView("terms")
    kinds = [frame, path, str(path), "table:terms"]
    for points, scalars in zip([*kinds, POINTS], [[4, 5, 6], *kinds], strict=True):
        assert zk.msm(points=points, scalars=scalars, group="g1").compressed == G1.compressed(654)


def test_a_path_object_follows_the_current_folder(zk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    zk.generate(group="g1", rows=1, out=type(tmp_path)("terms"))
    assert (tmp_path / "terms/_SUCCESS").exists()


@pytest.mark.parametrize(("group", "curve", "name"), [(G2, None, "g2"), (BN254, "bn128", "G1")])
def test_integers_have_their_full_size(zk, group, curve, name):
    points, scalars = [group.uncompressed(1), group.uncompressed(3)], [group.r - 2, -(2**250)]
    result = zk.msm(points=points, scalars=scalars, group=name, curve=curve)
    assert result.uncompressed == group.uncompressed(-2 - 3 * 2**250)


def test_lists_of_bytes_and_text_have_encodings(zk):
    points, scalars = ["0x" + POINTS[1].hex()], [(7).to_bytes(32, "little")]
    result = zk.msm(points=points, scalars=scalars, group="g1", scalar_encoding="le")
    assert result.compressed == G1.compressed(70)


def test_options_reach_the_job(zk, spark):
    rows = [(2 - i, value.to_bytes(32, "little")) for i, value in enumerate([R + 7, 5, 9])]
    scalars = spark.createDataFrame(rows, "position long, value binary")
    points = spark.createDataFrame(list(enumerate(POINTS)), "index long, base binary")
    result = zk.msm(
        points=points,
        scalars=scalars,
        group="g1",
        point_column="base",
        scalar_column="value",
        index_column="position",
        point_encoding="zcash",
        scalar_encoding="le",
        reduce_scalars=True,
        scalars_from=1,
        prefix=True,
        check="curve",
        base_groups=2,
        window_groups=2,
        window_bits=4,
        gpu_memory="1g",
    )
    assert result.compressed == G1.compressed(5 + 70)


def test_positions_may_come_from_the_files(zk, spark, tmp_path):
    frame = spark.createDataFrame([(1, 3), (0, 4)], "index long, scalar long")
    frame.coalesce(1).write.parquet(str(tmp_path / "scalars"))
    tables = {"points": POINTS[:2], "scalars": tmp_path / "scalars", "group": "g1"}
    assert zk.msm(**tables).compressed == G1.compressed(34)
    assert zk.msm(**tables, index_column="none").compressed == G1.compressed(43)


def test_sums_by_key(zk, spark, terms, tmp_path):
    with zk.msm(terms, group="g1", by="poly") as sums:
        assert sums.points() == [G1.uncompressed(32), G1.uncompressed(-100)]
        assert repr(sums) == "<FrameResult rows=2 columns=['poly', 'point']>"
    out = tmp_path / "sums"
    result = zk.msm(points=POINTS, scalars=terms, group="g1", by="poly", prefix=True, out=out)
    assert (result.out, result.keys) == (out, 2)
    written = dict(spark.read.parquet(str(out)).collect())
    assert written == {"a": G1.uncompressed(32), "b": G1.uncompressed(-1)}


def test_cached_bases_serve_until_closed(zk, terms):
    with zk.cache_bases(POINTS, group="g1") as bases:
        assert repr(bases) == "<CachedBases size=3 group='g1' curve='bls12-381'>"
        assert zk.msm(points=bases, scalars=[1, 2, 3], group="g1").compressed == G1.compressed(321)
        with zk.msm(points=bases, scalars=terms, group="g1", by="poly", prefix=True) as sums:
            assert sums.points() == [G1.uncompressed(32), G1.uncompressed(-1)]
    bases.close()
    with pytest.raises(ValueError, match="the CachedBases has been closed"):
        zk.msm(points=bases, scalars=[1, 2, 3], group="g1")


def test_a_generated_table_has_the_sum_that_was_promised(spark, tmp_path):
    zk = zkspark.ZkSpark(spark, curve="bn254", device="cpu")
    out = tmp_path / "terms"
    first = zk.generate(group="g1", rows=5, out=out)
    promised = zk.generate(group="g1", rows=5, out=out, seed=2**40, overwrite=True)
    total = None
    for row in spark.read.parquet(str(out)).collect():
        x, y, scalar = (int.from_bytes(v, "big") for v in (row[1][:32], row[1][32:], row[2]))
        total = BN254.add(total, BN254.times(scalar, ((x, 0), (y, 0))))
    assert promised.uncompressed == b"".join(part[0].to_bytes(32, "big") for part in total)
    assert zk.msm(out, group="g1") == promised != first
