"""Groth16 over the files of circom and snarkjs."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, overload

from ._jar import Java
from ._job import CurveOptions, Job, Jobs, OutputOptions, WriteOptions
from ._proving import Proof, ProofsResult, ProvingKey, check_usage
from ._results import Result, stats_of
from ._values import Location, uri
from ._verifying import AnyProof, Signals, VerifyingKey

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class SetupResult(Result):
    """A new key. `warning` says why it is not safe yet."""

    out: Location
    n_constraints: int
    n_vars: int
    n_public: int
    power: int
    circuit_hash: str
    warning: str


class KeyOptions(CurveOptions, total=False):
    """How to open a key for proving."""

    r1cs: Location | None
    expected_proofs: int | None


class ProveOptions(KeyOptions, OutputOptions):
    """The options of `groth16 prove`."""


class Groth16(Jobs):
    """The `groth16` commands, as `ZkSpark.groth16` has them."""

    def setup(
        self, *, r1cs: Location, ptau: Location, out: Location, **options: Unpack[WriteOptions]
    ) -> SetupResult:
        """Writes a circuit's key, which is unsafe until someone has contributed to it."""
        with self._job(options, WriteOptions) as job:
            arguments = uri("r1cs", r1cs), uri("ptau", ptau), job.output(out)
            result = job.run(job.zk().groth16(), "setup", *arguments)
            return SetupResult(
                out,
                result.constraints(),
                result.variables(),
                result.publicSignals(),
                result.power(),
                result.circuitHash(),
                result.warning(),
                stats=stats_of(result),
            )

    def open(self, zkey: Location, **options: Unpack[KeyOptions]) -> ProvingKey:
        """Opens a key for any number of proofs.

        With `r1cs`, an error names the first constraint that a witness fails. From some hundreds
        of `expected_proofs` on, each GPU first spends time and memory on making each one faster.
        """
        with self._job(options, KeyOptions) as job:
            return _open(job, zkey)

    @overload
    def prove(
        self,
        *,
        zkey: Location,
        witness: Location,
        out: Location | None = None,
        **options: Unpack[ProveOptions],
    ) -> Proof: ...

    @overload
    def prove(
        self,
        *,
        zkey: Location,
        witnesses: Location,
        out: Location,
        rejects: Location | None = None,
        **options: Unpack[ProveOptions],
    ) -> ProofsResult: ...

    def prove(
        self,
        *,
        zkey: Location,
        witness: Location | None = None,
        witnesses: Location | None = None,
        out: Location | None = None,
        rejects: Location | None = None,
        **options: Unpack[ProveOptions],
    ) -> Proof | ProofsResult:
        """Opens a key for one call of ProvingKey.prove."""
        check_usage(witness, witnesses, out, rejects)
        with self._job(options, ProveOptions) as job, _open(job, zkey) as key:
            # The overloads above have told the two uses apart already.
            prove: Callable[..., Proof | ProofsResult] = key.prove
            overwrite = job["overwrite"]
            return prove(
                witness, witnesses=witnesses, out=out, rejects=rejects, overwrite=overwrite
            )

    def verifying_key(self, key: Location, **options: Unpack[CurveOptions]) -> VerifyingKey:
        """Reads and checks a verification_key.json or a .zkey, for any number of proofs."""
        with self._job(options, CurveOptions) as job:
            return VerifyingKey(job.driver, _verifying_key(job, uri("key", key)))

    def verify(
        self,
        *,
        key: Location,
        proof: AnyProof,
        public: Signals | None = None,
        **options: Unpack[CurveOptions],
    ) -> Literal[True]:
        """Reads a key for one call of VerifyingKey.verify."""
        return self.verifying_key(key, **options).verify(proof, public)

    def export_key(
        self, *, zkey: Location, out: Location | None = None, **options: Unpack[WriteOptions]
    ) -> dict[str, Any]:
        """Returns what snarkjs has in verification_key.json, and with `out` writes that file."""
        with self._job(options, WriteOptions) as job:
            key = _verifying_key(job, uri("zkey", zkey))
            for output in job.outputs(out=out):
                job.run(key, "export", output)
            return dict(json.loads(key.json()))


def _open(job: Job, zkey: Location) -> ProvingKey:
    expected = [job["expected_proofs"]] if "expected_proofs" in job else []
    key = job.run(job.zk().groth16(), "open", uri("zkey", zkey), *expected)
    try:
        view = job.run(key, "withCircuit", job["r1cs"]) if "r1cs" in job else key
        return ProvingKey(job.driver, view)
    except BaseException:
        key.close()
        raise


def _verifying_key(job: Job, path: str) -> Java:
    return job.run(job.zk().groth16(), "verifyingKey", path)
