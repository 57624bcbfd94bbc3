import pytest

import zkspark
from reference import BN254


@pytest.fixture(scope="module")
def start(zk, tmp_path_factory):
    path = tmp_path_factory.mktemp("ceremony") / "start.ptau"
    result = zk.ceremony.new(curve="bn254", power=2, out=path)
    assert repr(result) == "CeremonyResult(power=2, contributions=())"
    return path


def test_verifying_lists_the_contributions(zk, start, tmp_path):
    one, two = tmp_path / "1.ptau", tmp_path / "2.ptau"
    first = zk.ceremony.contribute("ptau", start, out=one, name="première")
    second = zk.ceremony.contribute("ptau", one, out=two, beacon=b"\xff\1", iterations_exp=10)
    assert (first.number, second.number, second.out) == (1, 2, two)
    assert zk.ceremony.verify("ptau", two).contributions == (
        zkspark.Contribution(1, "première", first.hash, None, None),
        zkspark.Contribution(2, "", second.hash, b"\xff\1", 10),
    )
    again = zk.ceremony.contribute(
        "ptau", one, out=two, beacon="0xFF01", iterations_exp=10, overwrite=True
    )
    assert again == second
    with pytest.raises(zkspark.InvalidInputError, match="pass max_iterations_exp=10"):
        zk.ceremony.verify("ptau", two, max_iterations_exp=9)


def test_a_ceremony_without_contributions_does_not_verify(zk, start):
    with pytest.raises(zkspark.VerificationError, match="contribut"):
        zk.ceremony.verify("ptau", start)


def test_prepares_a_part_of_a_ceremony(zk, start, tmp_path):
    result = zk.prepare("ptau", start, out=tmp_path / "final.ptau", power=1, resume=True)
    assert (result.power, result.resumed_blocks, result.warnings) == (1, 0, ())
    header = zk.import_("ptau", result.out, out=tmp_path / "tables").header
    assert (header["power"], header["ceremony_power"], header["prepared"]) == (1, 2, True)


def test_takes_a_challenge_of_bellman(zk, tmp_path):
    tau, alpha, beta = 3, 5, 7
    # EIP-197's generator of G2. Its multiples here come from an MSM, and pairings check them.
    g2 = bytes.fromhex(
        "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"
        "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"
        "090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"
        "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"
    )
    tau_g2, beta_g2 = (
        zk.msm(points=[g2], scalars=[k], group="g2", curve="bn254").uncompressed
        for k in (tau, beta)
    )

    def g1(*logs):
        return b"".join(map(BN254.uncompressed, logs))

    challenge = tmp_path / "challenge"
    lists = g1(1, tau, tau**2), g2, tau_g2, g1(alpha, alpha * tau, beta, beta * tau), beta_g2
    challenge.write_bytes(bytes(64) + b"".join(lists))
    assert zk.ceremony.verify("powersoftau", challenge).power == 1
    zk.prepare("powersoftau", challenge, out=tmp_path / "radix")
    assert (tmp_path / "radix/phase1radix2m1").read_bytes().startswith(g1(alpha, beta))
    zk.prepare("powersoftau", challenge, out=tmp_path / "final", to="ptau")
    assert (tmp_path / "final").read_bytes().startswith(b"ptau")
