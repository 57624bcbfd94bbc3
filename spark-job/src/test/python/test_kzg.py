import hashlib

import pytest

import samples
import zkspark
from reference import G1, evaluate

POLYNOMIAL = [9, 4, 1]
BLOB = samples.blob(POLYNOMIAL)
COMMITMENT = G1.compressed(evaluate(POLYNOMIAL, samples.TAU))


@pytest.fixture(scope="module")
def setup(zk, setup_file):
    with zk.kzg_setup(setup_file) as checked:
        yield checked


@pytest.fixture(scope="module")
def stored(spark):
    rows = [("good", BLOB, COMMITMENT), ("wrong", BLOB, G1.compressed(1))]
    return spark.createDataFrame(rows, "name string, blob binary, stored binary").coalesce(1)


def test_emits_into_a_dataframe(zk, spark, setup):
    blobs = spark.createDataFrame([(BLOB, 3)], "data binary, z long")
    emit = ["commitment", "versioned_hash", "proof"]
    with zk.kzg(blobs, setup=setup, emit=emit, blob_column="data") as result:
        row = result.df.first()
    assert row.commitment == COMMITMENT
    assert row.versioned_hash == b"\1" + hashlib.sha256(COMMITMENT).digest()[1:]
    # x^2 + 4x + 9 = (x - 3)(x + 7) + 30
    assert (row.proof, int.from_bytes(row.y, "big")) == (G1.compressed(samples.TAU + 7), 30)


def test_a_row_that_fails_ends_the_job_or_is_set_aside(zk, spark, setup, stored, tmp_path):
    options = {"setup": setup, "verify": "commitment", "column": {"commitment": "stored"}}
    with pytest.raises(zkspark.VerificationError, match=r"column 'stored'.*; `rejects` sets"):
        zk.kzg(stored, **options)

    result = zk.kzg(stored, rejects=tmp_path / "bad", **options)
    assert repr(result) == "KzgResult(out=None, rows=1, rejected=1, unchecked=0)"
    assert spark.read.parquet(str(tmp_path / "bad")).select("name").collect() == [("wrong",)]

    zk.kzg(stored, out=tmp_path / "good", rejects=tmp_path / "bad", overwrite=True, **options)
    assert spark.read.parquet(str(tmp_path / "good")).select("name").collect() == [("good",)]

    with zk.kzg(stored, mark_rejects=True, **options) as marked:
        assert marked.df.where("reason IS NOT NULL").select("name").collect() == [("wrong",)]


def test_recovers_a_blob_from_half_of_its_cells(zk, spark, setup, tmp_path):
    cells = [cell if i % 2 else None for i, cell in enumerate(samples.cells(POLYNOMIAL))]
    rows = spark.createDataFrame([(cells,)], "cells array<binary>")
    result = zk.kzg(rows, setup=setup, from_cells=True, emit="blob", out=tmp_path / "blobs")
    assert (result.rows, result.unchecked) == (1, 1)
    with zk.kzg(tmp_path / "blobs", setup=setup, emit="blob, commitment") as recovered:
        assert recovered.df.collect() == [(BLOB, COMMITMENT)]
