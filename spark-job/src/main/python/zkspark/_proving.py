"""Groth16 proofs under a key that stays open."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, overload

from ._driver import Driver
from ._errors import translating_errors
from ._jar import Java
from ._job import Job
from ._results import Resource, Result, opened, stats_of
from ._values import Location, uri


@dataclass(frozen=True)
class Proof(Result):
    """A verified proof: the `public` signals, and as `proof` what snarkjs has in proof.json."""

    public: list[int]
    proof: dict[str, Any] = field(repr=False)


@dataclass(frozen=True)
class ProofsResult(Result):
    """So many `rows` of proofs are in `out`. `skipped` counts files that are not named .wtns."""

    out: Location
    rows: int
    rejected: int
    skipped: int


class ProvingKey(Resource):
    """A .zkey that the executors keep loaded. A witness has `n_vars` values, `n_public` public."""

    def __init__(self, driver: Driver, java: Java) -> None:
        self._driver = driver
        self.curve: str = java.curve().toString()
        self.n_vars: int = java.variables()
        self.n_public: int = java.publicSignals()
        super().__init__(java, curve=self.curve, n_vars=self.n_vars, n_public=self.n_public)

    @overload
    def prove(
        self, witness: Location, *, out: Location | None = None, overwrite: bool = False
    ) -> Proof: ...

    @overload
    def prove(
        self,
        *,
        witnesses: Location,
        out: Location,
        rejects: Location | None = None,
        overwrite: bool = False,
    ) -> ProofsResult: ...

    def prove(
        self,
        witness: Location | None = None,
        *,
        witnesses: Location | None = None,
        out: Location | None = None,
        rejects: Location | None = None,
        overwrite: bool = False,
    ) -> Proof | ProofsResult:
        """Proves one `witness`, and with `out` also writes a folder of proof.json and public.json.

        Or proves a folder or glob of `witnesses` into the table `out`, and sets bad ones aside in
        the table `rejects`, if there is one.
        """
        check_usage(witness, witnesses, out, rejects)
        with translating_errors():
            job = Job(self._driver, {"overwrite": overwrite})
            outputs = job.outputs(out=out, rejects=rejects)
            if witnesses is None or out is None:
                proof = job.run(opened(self), "prove", uri("witness", witness), *outputs)
                signals = [int(signal) for signal in json.loads(proof.publicJson())]
                return Proof(signals, json.loads(proof.json()), stats=stats_of(proof))
            result = job.run(opened(self), "proveAll", uri("witnesses", witnesses), *outputs)
            stats = stats_of(result)
            return ProofsResult(out, stats.rows, result.rejected(), result.skipped(), stats=stats)


def check_usage(witness: object, witnesses: object, out: object, rejects: object) -> None:
    if (witness is None) == (witnesses is None):
        raise ValueError("give either witness or witnesses")
    if witnesses is not None and out is None:
        raise ValueError("witnesses needs out")
    if witnesses is None and rejects is not None:
        raise ValueError("rejects needs witnesses")
