import json

import pytest

import samples
import zkspark
from reference import BN254


@pytest.fixture(scope="module")
def files(zk, tmp_path_factory):
    """A circuit and its key, with two good witnesses and a bad one."""
    folder = tmp_path_factory.mktemp("groth16")
    (folder / "r1cs").write_bytes(samples.r1cs())
    (folder / "all").mkdir()
    for name, values in {"a": (33, 3, 11), "b": (2**200, 2**100, 2**100), "bad": (5, 2, 2)}.items():
        (folder / f"all/{name}.wtns").write_bytes(samples.witness(*values))
    zk.ceremony.new(curve="bn254", power=2, out=folder / "ptau")
    key = zk.groth16.setup(r1cs=folder / "r1cs", ptau=folder / "ptau", out=folder / "initial")
    assert (key.n_constraints, key.n_vars, key.n_public, key.power) == (1, 4, 1, 2)
    assert "anyone can forge" in key.warning
    zk.ceremony.contribute("zkey", key.out, out=folder / "zkey", name="first")
    return folder


def test_the_key_verifies_against_its_circuit(zk, files, tmp_path):
    options = {"r1cs": files / "r1cs", "ptau": files / "ptau", "scratch": tmp_path}
    result = zk.ceremony.verify("zkey", files / "zkey", **options)
    assert [each.name for each in result.contributions] == ["first"]


def test_proves_and_verifies_files(zk, files, tmp_path):
    proof = zk.groth16.prove(zkey=files / "zkey", witness=files / "all/a.wtns", out=tmp_path / "p")
    assert repr(proof) == "Proof(public=[33])"
    assert json.loads((tmp_path / "p/proof.json").read_text()) == proof.proof
    key = zk.groth16.export_key(zkey=files / "zkey", out=tmp_path / "key.json")
    assert json.loads((tmp_path / "key.json").read_text()) == key
    # Nobody has contributed to the ceremony, so alpha is the generator.
    assert key["vk_alpha_1"] == ["1", "2", "1"]
    paths = {name: tmp_path / f"p/{name}.json" for name in ("proof", "public")}
    assert zk.groth16.verify(key=tmp_path / "key.json", **paths)


def test_an_open_key_proves_values_that_verify(zk, files):
    verifier = zk.groth16.verifying_key(files / "zkey")
    with zk.groth16.open(files / "zkey", r1cs=files / "r1cs", expected_proofs=2) as key:
        assert repr(key) == "<ProvingKey curve='bn254' n_vars=4 n_public=1>"
        proof = key.prove(files / "all/b.wtns")
        with pytest.raises(zkspark.VerificationError, match="constraint 0"):
            key.prove(files / "all/bad.wtns")
    with pytest.raises(ValueError, match="the ProvingKey has been closed"):
        key.prove(files / "all/b.wtns")

    assert proof.public == [2**200]
    assert verifier.verify(proof)
    with pytest.raises(zkspark.VerificationError):
        verifier.verify(proof, [2**200 + 1])
    with pytest.raises(zkspark.InvalidInputError) as malformed:
        verifier.verify(proof.proof, [2**200 + BN254.r])
    assert malformed.type is zkspark.InvalidInputError
    with pytest.raises(TypeError, match="two paths, or a dict and a list"):
        verifier.verify(proof.proof)


def test_proves_many_witnesses(zk, spark, files, tmp_path):
    options = {"zkey": files / "zkey", "witnesses": files / "all", "out": tmp_path / "proofs"}
    with pytest.raises(zkspark.VerificationError, match="give the circuit with `r1cs` to learn"):
        zk.groth16.prove(**options)
    result = zk.groth16.prove(**options, rejects=tmp_path / "bad")
    assert (result.rows, result.rejected, result.skipped) == (2, 1, 0)
    rows = spark.read.parquet(str(result.out)).sort("name").collect()
    assert [json.loads(row.public) for row in rows] == [["33"], [str(2**200)]]
    assert zk.groth16.verify(key=files / "zkey", proof=json.loads(rows[0].proof), public=[33])
