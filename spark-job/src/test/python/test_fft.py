import pytest

from reference import BN254, G1, R, bit_reversed, dft, evaluate, roots

VALUES = [3, R - 1, 2**200, 7]


@pytest.fixture(scope="module")
def polynomials(spark):
    rows = [(key, i, key * 10 + i) for key in (1, 2) for i in range(4)]
    return spark.createDataFrame(rows, "poly int, index long, scalar long")


@pytest.mark.parametrize("shift", [7, R - 2])
def test_a_coset_is_any_integer(zk, shift):
    with zk.fft(VALUES, coset=shift, verify=True) as result:
        assert result.scalars() == dft(VALUES, shift)


def test_options_reach_the_job(zk):
    options = {"root": 5, "size": 8, "output_order": "bit-reversed", "partitions": 2}
    with zk.fft(VALUES, **options) as result:
        assert result.scalars() == bit_reversed(dft([*VALUES, 0, 0, 0, 0], base=5))


def test_a_result_is_the_next_input_and_names_its_curve(zk):
    with zk.fft(range(4), curve="bn254", output_order="bit-reversed") as values:
        assert values.scalars() == bit_reversed(dft(range(4), base=5, r=BN254.r))
        with zk.fft(values, inverse=True, input_order="bit-reversed") as back:
            assert (back.scalars(), back.stats.curve) == ([0, 1, 2, 3], "bn254")
    with pytest.raises(ValueError, match="the FrameResult has been closed"):
        values.df.count()
    assert repr(values) == "<FrameResult rows=4 columns=['index', 'scalar'] closed>"


def test_points_go_to_a_table(zk, spark, tmp_path):
    out = str(tmp_path / "out")
    result = zk.fft([G1.compressed(value) for value in VALUES], group="g1", out=out)
    assert repr(result) == f"FftResult(out={out!r}, size=4)"
    written = [row.point for row in spark.read.parquet(out).sort("index").collect()]
    assert written == [G1.uncompressed(value) for value in dft(VALUES)]


def test_transforms_by_key(zk, polynomials, tmp_path):
    assert zk.fft(polynomials, by="poly", out=tmp_path / "out").keys == 2
    with zk.fft(tmp_path / "out", by="poly") as twice:
        assert twice.scalars() == dft(dft(range(10, 14))) + dft(dft(range(20, 24)))


def test_fk20_commits_to_each_quotient(zk, polynomials, tmp_path):
    tau = 5
    options = {"powers": [G1.compressed(tau**i) for i in range(4)], "by": "poly", "cell_size": 1}
    expected = [
        G1.uncompressed((evaluate(p, tau) - evaluate(p, x)) * pow(tau - x, -1, R))
        for p in (range(10, 14), range(20, 24))
        for x in roots(8, base=5)
    ]
    with zk.fk20(polynomials, root=5, **options) as proofs:
        assert proofs.points() == expected
    assert zk.fk20(polynomials, out=tmp_path / "out", **options).keys == 2
