import pytest

import samples
from reference import BN254, G1, R


def test_imports_a_witness(zk, tmp_path):
    (tmp_path / "w.wtns").write_bytes(samples.witness(33, 3, 11))
    result = zk.import_("wtns", tmp_path / "w.wtns", out=tmp_path / "out")
    assert (result.rows, result.tables, result.header) == (4, {"witness": 4}, {"n_vars": 4})
    zk.export("hex", result.table("witness"), out=tmp_path / "text", to_encoding="decimal")
    assert (tmp_path / "text").read_text().split() == ["1", "33", "3", "11"]
    with pytest.raises(ValueError, match=r"no table 'a' in \['witness'\]"):
        result.table("a")


def test_raw_points_change_their_encoding(zk, tmp_path):
    (tmp_path / "in").write_bytes(b"head" + b"".join(G1.compressed(i) for i in (5, 6, 7)))
    options = {"group": "g1", "compressed": True, "offset": 4, "count": 2, "check": "curve"}
    assert zk.import_("raw", tmp_path / "in", out=tmp_path / "table", **options).rows == 2
    result = zk.export("raw", tmp_path / "table", out=tmp_path / "le", group="g1", to_encoding="le")
    expected = b"".join(part[0].to_bytes(48, "little") for i in (5, 6) for part in G1.times(i))
    assert (result.bytes, (tmp_path / "le").read_bytes()) == (192, expected)


def test_text_is_read_on_the_curve_that_is_named(zk, tmp_path):
    (tmp_path / "in").write_text(f"{R}\n")
    options = {"curve": "bn254", "scalar_encoding": "decimal", "reduce_scalars": True}
    zk.import_("hex", tmp_path / "in", out=tmp_path / "table", **options)
    zk.export("raw", tmp_path / "table", out=tmp_path / "out")
    assert int.from_bytes((tmp_path / "out").read_bytes(), "big") == R % BN254.r


def test_bad_files_are_set_aside(zk, spark, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/good.bin").write_bytes(bytes(131072))
    (tmp_path / "in/short.bin").write_bytes(bytes(5))
    result = zk.import_("blobs", tmp_path / "in", out=tmp_path / "out", rejects=tmp_path / "bad")
    assert (result.rows, result.rejected, result.tables) == (1, 1, {})
    assert spark.read.parquet(str(tmp_path / "bad")).first().name == "short.bin"
